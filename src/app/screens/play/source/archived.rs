//! A game that is only looked at, with what its record says of each move.

use std::rc::Rc;
use std::sync::Arc;

use pipseed_rules::game::Seat;
use pipseed_rules::games::{Moment, Move, Variation};
use pipseed_rules::record::{Imported, Remark, RemarkKind};
use pipseed_rules::table::Table;
use pipseed_store::{Archived, Save, Saved, Slot};

use crate::app::screens::play::state::PlayState;
use crate::app::shared::choices::unnamed;
use crate::app::shared::context::Context;
use crate::app::ui::MoveRow;

/// The most of a move's remarks that the screen shows. An export has them all.
const MAX_SHOWN: usize = 8;
const MAX_LETTERS: usize = 2000;

pub struct ArchivedGame {
    pub archived: Archived,
    pub cx: Rc<Context>,
    /// `None` if another window has the save open.
    pub slot: Option<Arc<Slot>>,
    pub save: Save,
}

impl ArchivedGame {
    /// The position is not saved until a move has been tried.
    pub fn of_position(cx: Rc<Context>, table: Table) -> Self {
        let archived = Archived { table, notes: Vec::new(), deals: Vec::new() };
        let slot = Some(Arc::new(cx.disk.store().create()));
        Self { save: Save::now(Saved::Archived(archived.clone())), archived, cx, slot }
    }

    /// Also saves the game, so that the list of games has it.
    pub fn of_import(cx: Rc<Context>, imported: &Imported) -> Self {
        let table = imported.table(|seat| unnamed(seat.index(), &cx.ui()));
        let archived = Archived { table, notes: imported.notes.clone(), deals: Vec::new() };
        let slot = cx.disk.store().claim_for_import(&archived).ok().map(Arc::new);
        // The same record may have been imported and analysed before.
        let variations =
            slot.iter().flat_map(|slot| slot.read()).flat_map(|it| it.variations).collect();
        let save = Save { variations, ..Save::now(Saved::Archived(archived.clone())) };
        slot.iter().for_each(|slot| cx.save_game(slot.clone(), save.clone()));
        Self { archived, cx, slot, save }
    }

    pub fn state(&self) -> PlayState {
        let Archived { table, deals, .. } = &self.archived;
        let here: Vec<_> = table.seats_here().filter(|_| !self.archived.is_imported()).collect();
        // A hand that is unfinished may yet be played on, so only the mover's tiles show.
        let near = here.first().copied().or(table.turn().filter(|_| table.has_secrets()));
        let view = table.view(near);
        let recorded = self.archived.recorded_result(&view);
        PlayState {
            recorded: recorded.map(|(outcome, text)| (outcome, text.to_owned())),
            deals: deals.clone(),
            ..PlayState::of(view, here, near.unwrap_or(Seat::FIRST))
        }
    }

    pub fn comments_at(&self, moment: Moment) -> impl Iterator<Item = String> {
        let here = self.remarks(moment.hand).filter(move |remark| remark.after == moment.moves);
        let comments = here.filter(|remark| remark.kind == RemarkKind::Comment);
        comments.filter_map(|remark| readable(&remark.text)).take(MAX_SHOWN)
    }

    pub fn comments_on(&self, from: Moment, line: &[Move]) -> Vec<String> {
        let recorded =
            self.archived.notes.get(from.hand).into_iter().flat_map(|it| it.variations(from.hand));
        let same = recorded.filter(|(it, _)| it.from == from && it.moves == line);
        same.flat_map(|it| it.1).filter_map(readable).take(MAX_SHOWN).collect()
    }

    /// The record's own variations, and then those that were tried here.
    pub fn variations(&self) -> Vec<Variation> {
        self.recorded_variations().chain(self.save.variations.iter().cloned()).collect()
    }

    pub fn keep_variations(&mut self, mut variations: Vec<Variation>) {
        let recorded: Vec<_> = self.recorded_variations().collect();
        variations.retain(|variation| !recorded.contains(variation));
        self.save.variations = variations;
        self.slot.iter().for_each(|slot| self.cx.save_game(slot.clone(), self.save.clone()));
    }

    fn recorded_variations(&self) -> impl Iterator<Item = Variation> {
        self.archived
            .notes
            .iter()
            .enumerate()
            .flat_map(|(hand, notes)| notes.variations(hand))
            .map(|it| it.0)
    }

    /// Puts praise, blame and the start of a remark beside each move of a hand.
    pub fn annotate(&self, hand: usize, moves: &mut [MoveRow]) {
        for Remark { after, kind, text } in self.remarks(hand) {
            let Some(row) = after.checked_sub(1).and_then(|at| moves.get_mut(at)) else { continue };
            match kind {
                RemarkKind::Mark if text.starts_with(['!', '?']) => row.mark += text.as_str(),
                RemarkKind::Comment if row.remark.is_empty() => {
                    row.remark = readable(text).unwrap_or_default().into();
                }
                _ => {}
            }
        }
    }

    fn remarks(&self, hand: usize) -> impl Iterator<Item = &Remark> {
        self.archived.notes.get(hand).into_iter().flat_map(|notes| &notes.remarks)
    }
}

/// A remark without what programs put in it for one another, such as `[%clk 0:05:00]`.
fn readable(text: &str) -> Option<String> {
    let mut parts = text.split("[%");
    let first = parts.next();
    let after_commands = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
    let letters = first.into_iter().chain(after_commands).flat_map(str::chars);
    let text: String = letters.take(MAX_LETTERS).collect();
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
