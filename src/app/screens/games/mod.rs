//! The list of saved games, and Continue on the home screen.

mod deleted;
mod row;

use std::rc::Rc;

use pipseed_store::{GameId, ReadError, Save};
use slint::{Model, ModelRc, VecModel};

use crate::app::shared::action::{Action, Route};
use crate::app::shared::context::Context;
use crate::app::shared::models::nth;
use crate::app::ui::{GameRow, Games, Screen, ToastKind};

pub use self::deleted::DeletedGames;

/// Saves are read in batches, so that a long list holds up neither the screen nor the disk. The
/// first fills a screen.
const FIRST_BATCH: usize = 20;
const LATER_BATCH: usize = 400;

type Listed = (GameId, Result<Save, ReadError>);
/// The saves that are still to be read.
type Unread = Box<dyn Iterator<Item = Listed> + Send>;

struct Batch<T> {
    /// How many saves came before it.
    start: usize,
    games: Vec<T>,
    is_last: bool,
}

pub struct GameList {
    cx: Rc<Context>,
    latest: Option<(GameId, Save)>,
    listed: Vec<GameId>,
    rows: Rc<VecModel<GameRow>>,
    /// Counts the readings of the saves, so that a new one stops the last.
    reading: u64,
    /// The deletions of this visit to the list, to be taken back last first.
    deleted: Vec<GameId>,
}

impl GameList {
    pub fn new(cx: Rc<Context>) -> Self {
        on!(cx, Games.on_continue_latest, |list| {
            list.ask(Action::OpenSave, list.latest.as_ref().map(|(id, _)| id))
        });
        on!(cx, Games.on_open, |list, row| list.ask(Action::OpenSave, nth(&list.listed, row)));
        on!(cx, Games.on_delete, |list, row| list.ask(Action::DeleteSave, nth(&list.listed, row)));
        on!(cx, Games.on_restore, |list| list.restore());
        let rows = Rc::new(VecModel::default());
        cx.ui::<Games>().set_rows(ModelRc::from(rows.clone()));
        // Read here and now, so that the first frame already has it.
        let mut unread: Unread = Box::new(cx.disk.store().games());
        let games: Vec<_> = unread.by_ref().take(FIRST_BATCH).map(if_unfinished).collect();
        let mut list =
            Self { cx, latest: None, listed: Vec::new(), rows, reading: 0, deleted: Vec::new() };
        if list.find_latest(Batch { start: 0, is_last: games.len() < FIRST_BATCH, games }) {
            list.read(Some(unread), if_unfinished, Self::find_latest, FIRST_BATCH);
        }
        list
    }

    fn ask(&self, action: fn(GameId) -> Action, id: Option<&GameId>) {
        if let Some(id) = id {
            self.cx.ask(action(id.clone()));
        }
    }

    pub fn show_latest(&self) {
        let games = self.cx.ui::<Games>();
        let row = self.latest.as_ref().map(|(_, save)| row::of_save(save));
        games.set_can_continue(row.is_some());
        games.set_latest(row.unwrap_or_default());
    }

    pub fn enter(&mut self) {
        self.deleted.clear();
        self.refresh();
    }

    /// Shows what has changed in the saves, on whichever screen shows them.
    pub fn refresh(&mut self) {
        self.reading += 1;
        match self.cx.screen() {
            Screen::Home => self.read(None, if_unfinished, Self::find_latest, 0),
            Screen::Games => {
                self.cx.disk.run(
                    |saves| saves.store.deleted().next().is_some(),
                    |list: &mut Self, any| list.cx.ui::<Games>().set_has_deleted(any),
                );
                let row = |(id, save): Listed| (row_of(&id, &save), id);
                self.read(None, row, Self::show_rows, 0);
            }
            _ => {}
        }
    }

    /// Reads on from the `done` saves, a batch at a time, for as long as `take` wants more.
    fn read<T: Send + 'static>(
        &self,
        unread: Option<Unread>,
        digest: impl Fn(Listed) -> T + Send + 'static,
        take: fn(&mut Self, Batch<T>) -> bool,
        done: usize,
    ) {
        let (reading, screen) = (self.reading, self.cx.screen());
        let size = if done == 0 { FIRST_BATCH } else { LATER_BATCH };
        self.cx.disk.run(
            move |saves| {
                let mut unread = unread.unwrap_or_else(|| Box::new(saves.games()));
                let games: Vec<_> = unread.by_ref().take(size).map(&digest).collect();
                (Batch { start: done, is_last: games.len() < size, games }, unread, digest)
            },
            move |list: &mut Self, (batch, unread, digest)| {
                if (list.reading, list.cx.screen()) == (reading, screen) && take(list, batch) {
                    list.read(Some(unread), digest, take, done + size);
                }
            },
        );
    }

    fn find_latest(&mut self, batch: Batch<(GameId, Option<Save>)>) -> bool {
        // The last one found stays on the screen until it is known to be out of date.
        self.latest
            .take_if(|(id, _)| batch.is_last || batch.games.iter().any(|game| game.0 == *id));
        let found = batch.games.into_iter().find_map(|(id, save)| Some((id, save?)));
        let reads_on = found.is_none() && !batch.is_last;
        self.latest = found.or(self.latest.take());
        self.show_latest();
        reads_on
    }

    /// Rows are replaced where they stand, so that the list does not scroll.
    fn show_rows(&mut self, batch: Batch<(GameRow, GameId)>) -> bool {
        let end = batch.start + batch.games.len();
        for (index, (row, id)) in (batch.start..).zip(batch.games) {
            if index < self.listed.len() {
                self.listed[index] = id;
                self.rows.set_row_data(index, row);
            } else {
                self.listed.push(id);
                self.rows.push(row);
            }
        }
        if batch.is_last {
            (end..self.listed.len()).rev().for_each(|index| _ = self.rows.remove(index));
            self.listed.truncate(end);
        }
        self.cx.ui::<Games>().set_listed(true);
        if batch.start == 0 {
            self.cx.refocus();
        }
        !batch.is_last
    }

    pub fn open(&self, id: GameId) {
        let asked_from = self.cx.screen();
        self.cx.disk.run(
            move |saves| saves.open(&id),
            move |list: &mut Self, opened| match opened {
                // A double tap, or the player has moved on.
                _ if list.cx.screen() != asked_from => {}
                Ok((slot, save)) => list.cx.go(Route::Resume(slot, Box::new(save))),
                Err(error) => list.cx.toasts.report(&error),
            },
        );
    }

    pub fn delete(&mut self, id: GameId) {
        // At once, so that a second tap can't find the same game there while the disk is busy.
        if let Some(index) = self.listed.iter().position(|listed| *listed == id) {
            self.listed.remove(index);
            self.rows.remove(index);
        }
        self.cx.disk.run(
            move |saves| saves.delete(&id),
            |list: &mut Self, deleted| match deleted {
                Ok(id) => {
                    list.deleted.push(id);
                    list.cx.toasts.show(ToastKind::Deleted, "");
                }
                Err(error) => list.cx.toasts.report(&error),
            },
        );
        self.refresh();
    }

    fn restore(&mut self) {
        let Some(id) = self.deleted.pop() else { return };
        if self.deleted.is_empty() {
            self.cx.toasts.dismiss(ToastKind::Deleted);
        }
        self.cx.disk.run(
            move |saves| saves.store.restore(&id),
            |list: &mut Self, result| {
                result.unwrap_or_else(|error| list.cx.toasts.report(&error.into()))
            },
        );
        self.refresh();
    }
}

fn row_of(id: &GameId, save: &Result<Save, ReadError>) -> GameRow {
    let (file, second_copy) = (id.file_name().into(), id.is_second_copy());
    GameRow { file, second_copy, ..row::of_file(id, save) }
}

/// Drops each finished game as it is read, since a batch of whole games is megabytes.
fn if_unfinished((id, save): Listed) -> (GameId, Option<Save>) {
    (id, save.ok().filter(Save::can_be_continued))
}
