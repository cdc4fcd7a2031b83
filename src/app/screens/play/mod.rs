//! A game on the screen. The table is always up to date and saved; a stage trails it, showing
//! one step at a time, so that nothing which interrupts an animation can harm the game.

mod analysis;
mod archived;
mod ayo;
mod branch;
mod connect;
mod cues;
mod dominoes;
mod help;
mod hint;
mod history;
mod local;
pub mod names;
mod pace;
mod remote;
mod revealed;
mod review;
mod review_panel;
mod scene;
mod source;
mod stage;
mod state;
mod steps;
mod task;
mod time;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use pipseed_engine::{Answer, Budget};
use pipseed_net::Status;
use pipseed_rules::game::Seat;
use pipseed_rules::games::{Moment, State};
use pipseed_rules::record::Imported;
use pipseed_rules::table::{Table, name_computers};
use pipseed_session::Phrase;
use pipseed_store::{Archived, Save, Saved, Slot};
use slint::Timer;

use self::archived::ArchivedGame;
use self::branch::Branch;
use self::cues::SoundCues;
use self::help::Help;
use self::hint::Asked;
use self::local::LocalGame;
use self::pace::Pace;
use self::remote::RemoteGame;
use self::review::Review;
use self::source::Source;
use self::stage::Stage;
use self::state::{PlayState, PlayerAction};
use self::task::TaskGame;
use self::time::Timekeeper;
use super::action::Action;
use super::choices::unnamed;
use super::context::Context;
use super::records::word_record_error;
use super::tasks::Task;
use super::ui::{self, Screen, ToastKind};

pub(super) struct PlayScreen {
    cx: Rc<Context>,
    source: Source,
    stage: Stage,
    /// An earlier moment that is on the screen. The stage waits meanwhile, and the table does not.
    past: Option<(Moment, Stage)>,
    /// Moves that were not played. While they are on the screen, the stage is theirs.
    branch: Option<Branch>,
    /// Runs only while a step is being shown.
    timer: Timer,
    resting: bool,
    time: Timekeeper,
    cues: SoundCues,
    hint: Option<Asked>,
    /// What the player is being asked to give up the rating for.
    wanted_help: Option<Help>,
    review: Option<Review>,
    /// By seat, the phrase that has just been said.
    said: [Option<Phrase>; Seat::MAX],
    clear_phrases: Timer,
}

impl PlayScreen {
    /// `copied_moves` is set for a copy of another game.
    pub fn begin_local(cx: Rc<Context>, table: Table, copied_moves: Option<usize>) -> Self {
        Self::open(cx.clone(), Source::Local(Box::new(LocalGame::begin(cx, table, copied_moves))))
    }

    /// `None` for the save of a network table.
    pub fn resume(cx: Rc<Context>, slot: Arc<Slot>, save: Save) -> Option<Self> {
        match save.game.clone() {
            Saved::Local(table) => Some(Self::open(
                cx.clone(),
                Source::Local(Box::new(LocalGame::resume(cx, table, slot, save))),
            )),
            Saved::Archived(kept) => Some(Self::of_kept(ArchivedGame {
                kept,
                opened_from: Screen::Games,
                cx,
                slot: Some(slot),
                save,
            })),
            Saved::Hosted(_) | Saved::Joined(_) => None,
        }
    }

    fn of_kept(game: ArchivedGame) -> Self {
        Self::open(game.cx.clone(), Source::Archived(Box::new(game)))
    }

    /// It is saved once a move has been tried.
    pub fn of_position(cx: Rc<Context>, table: Table) -> Self {
        let kept = Archived { table, notes: Vec::new(), deals: Vec::new() };
        let (slot, save) =
            (Some(Arc::new(cx.disk.store().create())), Save::now(Saved::Archived(kept.clone())));
        let mut play =
            Self::of_kept(ArchivedGame { kept, opened_from: Screen::Editor, cx, slot, save });
        play.analyse();
        play
    }

    /// Also saves it, for the list of games.
    pub fn of_import(cx: Rc<Context>, imported: Imported) -> Self {
        let table = imported.table(|seat| unnamed(seat.index(), &cx.ui()));
        let kept = Archived { table, notes: imported.notes, deals: Vec::new() };
        let slot = cx.disk.store().claim_for_import(&kept).ok().map(Arc::new);
        // The same record may have been imported and analysed before.
        let variations =
            slot.iter().flat_map(|slot| slot.read()).flat_map(|it| it.variations).collect();
        let save = Save { variations, ..Save::now(Saved::Archived(kept.clone())) };
        slot.iter().for_each(|slot| cx.save_game(slot.clone(), save.clone()));
        let play =
            Self::of_kept(ArchivedGame { kept, opened_from: Screen::Import, cx, slot, save });
        if let Some(warning) = imported.warnings.first() {
            play.cx
                .toasts
                .show(ToastKind::RecordInDoubt, &word_record_error(warning, &play.cx.ui()));
        } else if let Some(overrun) = imported.game.overrun {
            play.cx
                .toasts
                .show(ToastKind::MovesDropped, &word_record_error(&overrun, &play.cx.ui()));
        }
        play
    }

    pub fn of_task(cx: Rc<Context>, task: Task) -> Option<Self> {
        let game = TaskGame::new(task, &cx.ui())?;
        cx.refocus();
        Some(Self::open(cx, Source::Task(Box::new(game))))
    }

    /// Shows a network table's game, on the `open` screen if that has it. `None` if it has no game yet.
    pub fn follow(open: Option<Self>, cx: Rc<Context>, status: Status) -> Option<Self> {
        let later = RemoteGame::new(status)?;
        if let Some(mut play) = open
            && !play.keep_time()
            && let Source::Remote(game) = &mut play.source
            && game.is_same_game(&later)
        {
            game.follow(later);
            play.catch_up(true);
            return Some(play);
        }
        Some(Self::open(cx, Source::Remote(Box::new(later))))
    }

    pub fn back(&mut self) {
        match self.source {
            _ if self.branch.is_some() => self.leave_branch(),
            _ if self.is_reviewing() => self.close_review(),
            Source::Archived(ref game) => self.cx.ask(Action::Go(game.opened_from)),
            _ if self.past.is_some() => self.stop_looking_back(),
            Source::Task(_) => self.cx.ask(Action::Go(Screen::Learn)),
            Source::Local(_) | Source::Remote(_) => {
                self.cx.ask(Action::Leave(Box::new(Action::GoBack)))
            }
        }
    }

    fn open(cx: Rc<Context>, source: Source) -> Self {
        let state = source.state(true);
        cx.ui::<ui::Ayo>().set_flipped(false);
        cx.ui::<ui::Ladder>().set_changes(Default::default());
        let mut play = Self {
            cx,
            source,
            stage: Stage::new(&state.view.game),
            past: None,
            branch: None,
            timer: Timer::default(),
            resting: true,
            time: Timekeeper::default(),
            cues: SoundCues::new(&state),
            hint: None,
            wanted_help: None,
            review: None,
            said: Default::default(),
            clear_phrases: Timer::default(),
        };
        play.step();
        play.cx.show(play.stage.screen());
        play
    }

    /// Whatever is on the screen.
    fn state(&self) -> PlayState {
        self.branch.as_ref().map_or_else(|| self.game_state(), Branch::state)
    }

    /// The game itself, whatever is on the screen.
    fn game_state(&self) -> PlayState {
        let mut present = self.source.state(self.resting || self.past.is_some());
        name_computers(&mut present.view.players);
        let state = PlayState { can_move: present.can_move && self.past.is_none(), ..present };
        let (advice, blamed) = match self.past {
            Some(_) => self.better_and_played(&state).unzip(),
            None => (
                state.advice.or(self.hint(&state).map(|hint| hint.mv)).filter(|_| self.resting),
                None,
            ),
        };
        PlayState { advice, blamed, ..state }
    }

    fn task(&self) -> Option<&Task> {
        if let Source::Task(game) = &self.source { Some(&game.task) } else { None }
    }

    fn stage_in_view(&mut self) -> &mut Stage {
        self.past.as_mut().map_or(&mut self.stage, |(_, stage)| stage)
    }

    fn kept(&self) -> Option<&ArchivedGame> {
        if let Source::Archived(game) = &self.source { Some(game) } else { None }
    }

    /// Does nothing while some of the game is still secret.
    fn export(&self) {
        let view = self.game_state().view;
        let (mut notes, tried) = match self.kept() {
            Some(game) => (game.kept.notes.clone(), game.save.variations.clone()),
            None => (Vec::new(), self.source.variations()),
        };
        // A record has no place for moves after its last.
        for variation in tried.iter().filter(|it| it.from.moves < view.game.moves_in(it.from.hand))
        {
            notes.resize(notes.len().max(variation.from.hand + 1), Default::default());
            notes[variation.from.hand].add_variation(variation);
        }
        if view.game.disclosed().is_some() {
            self.cx.ask(Action::Export(Box::new(view), notes));
        }
    }

    /// The whole game, if a copy may be played on from an earlier move. While a match is under way,
    /// a copy would give its tiles away, and at a network table it would be a way to cheat.
    fn forkable(&self, state: &PlayState) -> Option<State> {
        match &self.source {
            Source::Archived(game) => Some(game.kept.table.game().clone()),
            Source::Task(_) => None,
            _ if state.view.is_over() => state.view.game.disclosed(),
            Source::Local(_) => state.view.game.disclosed().filter(|game| !game.has_secrets()),
            Source::Remote(_) => None,
        }
    }

    fn request(&mut self, request: PlayerAction) {
        if self.keep_time() {
            return self.step();
        }
        if self.branch.is_some() {
            return self.request_in_branch(request);
        }
        let (undoes, plays) =
            (matches!(request, PlayerAction::Undo), matches!(request, PlayerAction::Play(..)));
        if matches!(request, PlayerAction::Rematch) {
            (self.hint, self.review) = (None, None);
        }
        if undoes || matches!(request, PlayerAction::Rematch) {
            self.cx.ui::<ui::Ladder>().set_changes(Default::default());
        }
        let interrupts = matches!(
            request,
            PlayerAction::Undo
                | PlayerAction::Rematch
                | PlayerAction::Resign(_)
                | PlayerAction::OfferEnd(_)
        );
        if interrupts {
            self.past = None;
        }
        let changed = match &mut self.source {
            Source::Local(game) => game.request(request),
            Source::Remote(game) => {
                if let Some(command) = game.request(request) {
                    self.cx.ask(Action::Send(command));
                }
                false
            }
            Source::Task(game) => game.request(request),
            Source::Archived(_) => false,
        };
        if interrupts {
            self.step()
        } else {
            self.catch_up(changed)
        }
        if plays {
            self.refute_if_wrong();
        }
        if undoes && self.resting {
            // A pass that made itself again would bar the way further back.
            self.timer.stop();
        }
    }

    fn refute_if_wrong(&self) {
        let Source::Task(game) = &self.source else { return };
        let Some(question) = game.refutation() else { return };
        let (wrong, budget) = (question.wrong, Budget::new(Duration::MAX));
        self.cx.ask_engine(question, budget, move |play: &mut Self, found| {
            if let (Source::Task(game), Some(answer)) = (&mut play.source, found.flatten()) {
                game.refute(wrong, answer);
                play.catch_up(true);
            }
        });
    }

    fn take_answer(&mut self, answer: Answer) {
        let timed_out = self.keep_time();
        if let Source::Local(game) = &mut self.source {
            let changed = game.take_answer(answer) || timed_out;
            self.catch_up(changed);
        }
    }

    /// A step that is being shown is not cut short: its timer brings on the next.
    fn catch_up(&mut self, changed: bool) {
        if changed && self.resting { self.step() } else { self.draw() }
    }
}
