//! Moving between screens, and passing each presenter's actions to the others.

use std::sync::Arc;

use pipseed_net::{Invite, Status};
use pipseed_rules::table::Table;
use pipseed_store::{InUse, Save, Saved, Slot};

use super::action::{Action, Incoming};
use super::context::Context;
use super::play::PlayScreen;
use super::ui::{self, Overlay, Screen, Setup, Shell};
use super::{App, about};

impl App {
    pub(super) fn connect(cx: &Context) {
        cx.ui::<Shell>().on_without_last(|text| {
            let mut letters = text.chars();
            letters.next_back();
            letters.as_str().into()
        });
        on!(cx, Shell.on_go, |app, screen| app.go(screen));
        on!(cx, Shell.on_back, |app| app.back());
        on!(cx, Net.on_leave, |app| app.leaving.take().into_iter().for_each(|it| app.run(it)));
        on!(cx, Net.on_change_game, |app| app.change_game());
        on!(cx, Shell.on_copy, |app, text| app.cx.copy(&text));
        let handle = cx.handle.clone();
        cx.ui::<Shell>().on_run_events(move || handle.run_events());
    }

    pub(super) fn run_actions(&mut self) {
        while let Some(action) = self.cx.next_action() {
            self.run(action);
        }
    }

    fn run(&mut self, action: Action) {
        let cx = self.cx.clone();
        match action {
            Action::Go(screen) => self.go(screen),
            Action::GoBack => self.go(self.opened_from),
            Action::Leave(then) if self.table.is_needed_by_others() => {
                self.leaving = Some(*then);
                cx.ui::<ui::Play>().set_overlay(Overlay::Leave);
            }
            Action::Leave(then) => self.run(*then),
            Action::Open(Incoming::Invite(text)) => {
                self.go(Screen::Join);
                self.join.take_invite(&text);
            }
            Action::Open(Incoming::Record(text)) => self.import.read_text(text),
            Action::Open(Incoming::File(document)) => self.import.read_document(document),
            Action::Copied(text) => {
                self.export.note_copied(&text);
                cx.ui::<Shell>().set_copied(text.into());
            }
            Action::Report(error) => cx.toasts.report(&error),
            Action::SetUp { dominoes } => self.setup.open(dominoes, false),
            Action::SuggestGame { dominoes, rules, opponent } => {
                self.setup.suggest(dominoes, rules, opponent)
            }
            Action::Rate(game) => self.ladder.add(game),
            Action::Analyse(table) => self.play = Some(PlayScreen::of_position(cx, *table)),
            Action::PlayLocal(table) => self.begin_local(*table, None),
            Action::PlayCopy(table) => {
                let moves = table.view(None).game.moves().len();
                self.begin_local(*table, Some(moves));
            }
            Action::OpenSave(id) => {
                self.poller.stop();
                self.games.open(id);
            }
            Action::DeleteSave(id) => {
                self.poller.stop();
                self.games.delete(id);
            }
            Action::Resume(slot, save) => self.resume(slot, *save),
            Action::ShowRecord(record) => self.play = Some(PlayScreen::of_import(cx, *record)),
            Action::Export(view, notes) => self.export.open(*view, &notes),
            Action::BeginTask(task) => match PlayScreen::of_task(cx, task) {
                Some(play) => self.play = Some(play),
                None => self.go(Screen::Learn),
            },
            Action::TaskDone(task) => self.learn.note_done(&task),
            Action::NextTask(task) => self.learn.go_past(task),
            Action::Host(config) => {
                self.go(Screen::Lobby);
                self.table.host(*config);
            }
            Action::Join(config, invite) => self.table.join(*config, invite),
            Action::Send(command) => self.table.send(command),
            Action::BackToTable => {
                cx.ui::<Setup>().set_changing(false);
                self.table.status().cloned().into_iter().for_each(|it| self.follow_table(it));
            }
            Action::TableChanged(_) if cx.ui::<Setup>().get_changing() => {}
            Action::TableChanged(status) => self.follow_table(*status),
            Action::TableFailed => {
                cx.ui::<Setup>().set_changing(false);
                self.play = None;
            }
            Action::Said(seat, phrase) => self.in_play(|play| play.show_phrase(seat, phrase)),
            Action::ShowSettings => {
                self.settings.show();
                cx.ask(Action::Redraw);
            }
            Action::Redraw => {
                self.games.show_latest();
                self.ladder.show();
                if cx.screen() == Screen::Learn {
                    self.learn.show_progress();
                }
                self.in_play(PlayScreen::follow_settings);
            }
            Action::RefreshGames => self.games.refresh(),
            Action::UpdateDevice => self.update_device(),
        }
    }

    pub(super) fn go(&mut self, screen: Screen) {
        (self.play, self.opened_from) = (None, Screen::Home);
        self.cx.ui::<Setup>().set_changing(false);
        self.join.close();
        self.table.leave();
        self.poller.stop();
        if screen != Screen::Import {
            self.import.close();
        }
        self.cx.ui::<Setup>().set_more(false);
        self.ladder.follow(self.cx.screen(), screen);
        self.cx.show(screen);
        match screen {
            Screen::Home | Screen::Games => {
                self.games.enter();
                self.poller.start();
            }
            Screen::Deleted => self.deleted.list(),
            Screen::Join => self.join.open(),
            Screen::About => about::show(&self.cx),
            Screen::Learn => self.learn.show_progress(),
            Screen::Editor => self.editor.show(),
            Screen::Results | Screen::Fairness => self.results.count(),
            _ => {}
        }
    }

    /// False at the home screen.
    fn back(&mut self) -> bool {
        let sheet = self.cx.ui::<ui::Play>();
        if sheet.get_overlay() != Overlay::None {
            sheet.set_overlay(Overlay::None);
            return true;
        }
        match (&mut self.play, self.cx.screen()) {
            (Some(play), _) => play.back(),
            (None, Screen::Home) => return false,
            (None, Screen::Results | Screen::Fairness | Screen::Editor) => self.go(Screen::Learn),
            (None, Screen::Import | Screen::Deleted) => self.go(Screen::Games),
            (None, Screen::About) => self.go(Screen::Settings),
            (None, Screen::Setup) if self.cx.ui::<Setup>().get_more() => {
                self.cx.ui::<Setup>().set_more(false)
            }
            (None, _) if self.cx.ui::<Setup>().get_changing() => self.run(Action::BackToTable),
            (None, _) => self.run(Action::Leave(Box::new(Action::GoBack))),
        }
        true
    }

    /// Takes a link, or any text with one in it.
    pub(super) fn open_invite(&mut self, text: &str) {
        // A second tap on the link, or a host's tap on their own, must not cost the seat.
        if !text.parse().is_ok_and(|invite: Invite| self.table.is_table_of(&invite)) {
            self.open(Incoming::Invite(text.to_owned()));
        }
    }

    pub(super) fn open(&self, incoming: Incoming) {
        self.cx.ask(Action::Leave(Box::new(Action::Open(incoming))));
    }

    pub(super) fn in_play(&mut self, method: impl FnOnce(&mut PlayScreen)) {
        if let Some(play) = &mut self.play {
            method(play);
        }
    }

    fn begin_local(&mut self, table: Table, copied_moves: Option<usize>) {
        self.table.leave();
        self.play = Some(PlayScreen::begin_local(self.cx.clone(), table, copied_moves));
    }

    fn resume(&mut self, slot: Arc<Slot>, save: Save) {
        let (cx, opened_from) = (self.cx.clone(), self.cx.screen());
        self.export.note_opened(&save);
        match save.game {
            Saved::Local(_) | Saved::Archived(_) => self.play = PlayScreen::resume(cx, slot, save),
            Saved::Hosted(_) | Saved::Joined(_) => {
                let Some(slot) = Arc::into_inner(slot) else {
                    return cx.toasts.report(&InUse.into());
                };
                self.go(Screen::Lobby);
                self.table.resume(slot, save);
            }
        }
        self.opened_from = opened_from;
    }

    fn change_game(&mut self) {
        if let Some(Status { start: Some(start), time, .. }) = self.table.status() {
            self.play = None;
            self.setup.change(start, *time);
        }
    }

    fn follow_table(&mut self, status: Status) {
        self.join.close();
        self.play = PlayScreen::follow(self.play.take(), self.cx.clone(), status);
        if self.play.is_none() && self.cx.screen() != Screen::Lobby {
            self.cx.show(Screen::Lobby);
        }
    }
}
