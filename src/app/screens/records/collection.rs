//! A file of records, read once to list its games and again to open one.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use pipseed_engine::Budget;
use pipseed_rules::game::Seat;
use pipseed_rules::games::State;
use pipseed_rules::record::{Fault, Games, Imported, Notes, RecordError};
use pipseed_rules::text::is_control;

use crate::app::shared::convert::Convert;
use crate::app::shared::models::int;
use crate::app::shared::rounds::pits;
use crate::app::ui::{Cause, RecordRow};

// The markup words these two limits.
const MAX_BYTES: u64 = 512 << 20;
const MAX_GAMES: usize = 1_000_000;

pub enum ImportError {
    Refused(Cause),
    System(io::Error),
}

impl From<io::Error> for ImportError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::PermissionDenied => Self::Refused(Cause::Forbidden),
            _ => Self::System(error),
        }
    }
}

#[derive(Clone)]
pub struct Collection {
    bytes: Arc<Vec<u8>>,
    /// For each game, how many records come before it.
    starts: Arc<Vec<usize>>,
}

impl Collection {
    pub fn load(file: &File) -> Result<Vec<u8>, ImportError> {
        let mut bytes = Vec::new();
        // A pipe or a device has no size to go by.
        if file.metadata()?.len() > MAX_BYTES
            || file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES
        {
            return Err(ImportError::Refused(Cause::TooLarge));
        }
        Ok(bytes)
    }

    /// Plays through every game, and describes each, or its fault.
    pub fn list(bytes: Vec<u8>, budget: &Budget) -> Result<(Self, Vec<RecordRow>), ImportError> {
        let mut games = Games::after(0, &bytes[..])?;
        let (mut rows, mut starts, mut records) = (Vec::new(), Vec::new(), 0);
        while let Some(game) = games.next_game()?.filter(|_| !budget.is_cancelled()) {
            if rows.len() == MAX_GAMES {
                return Err(ImportError::Refused(Cause::TooManyGames));
            }
            starts.push(records);
            records += game.as_ref().map_or(1, |game| game.notes.len());
            rows.push(match game {
                Ok(game) => row(&game),
                Err(RecordError { fault: Fault::Binary, .. }) => break,
                Err(error) => unplayable_row(&error),
            });
        }
        if rows.is_empty() {
            return Err(ImportError::Refused(Cause::NoRecord));
        }
        Ok((Self { bytes: Arc::new(bytes), starts: Arc::new(starts) }, rows))
    }

    pub fn game(&self, index: usize) -> Option<Imported> {
        Games::after(*self.starts.get(index)?, &self.bytes[..]).ok()?.next_game().ok()??.ok()
    }
}

fn row(imported: &Imported) -> RecordRow {
    let state = &imported.game.state;
    let view = state.view(None, true);
    let names =
        Seat::all(state.players()).filter_map(|seat| Some(imported.name(seat)?.to_string()));
    let pits = pits(&view);
    // In a match in rounds, a record's result is only that of its own round.
    let result = imported.notes.first().and_then(Notes::outcome).filter(|_| pits.is_none());
    let scores = pits.unwrap_or_else(|| view.scores());
    let scores: Vec<_> = scores.iter().map(ToString::to_string).collect();
    let occasion = ["Date", "Event"].into_iter().filter_map(|tag| imported.tag(tag));
    RecordRow {
        rules: view.start().rule_set().convert(),
        players: names.collect::<Vec<_>>().join(", ").into(),
        score: result.map_or_else(|| scores.join("–"), |(_, text)| text.replace('-', "–")).into(),
        moves: int(view.moves().len()),
        hands: if let State::Dominoes(game) = state { int(game.hands().len()) } else { 0 },
        occasion: occasion
            .flat_map(|text| " · ".chars().chain(text.chars().filter(|&c| !is_control(c)).take(40)))
            .collect::<String>()
            .into(),
        ..RecordRow::default()
    }
}

fn unplayable_row(error: &RecordError) -> RecordRow {
    let warning = error.warnings.first().map(Convert::convert).unwrap_or_default();
    RecordRow { error: error.convert(), warning, ..RecordRow::default() }
}
