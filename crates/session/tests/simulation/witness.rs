//! Watches what the seats choose and are shown, and holds the host to it.

use std::collections::BTreeMap;

use pipseed_rules::games::Move;
use pipseed_rules::table::{Revision, TableView};
use pipseed_session::Room;

use crate::mishaps::Checked;

#[derive(Default)]
pub struct Witness {
    /// The longest game that any seat has been shown.
    shown: Vec<Move>,
    /// By the number of moves before it. A seat that crashes may choose again.
    chosen: BTreeMap<usize, Vec<Move>>,
    /// Views up to this one had a hand that has since been dealt again.
    redealt_at: Option<Revision>,
    /// Moves that were shown are then lost, and only each guest's own game must hold together.
    pub is_restored: bool,
}

impl Witness {
    pub fn chooses(&mut self, view: &TableView, mv: Move) {
        self.chosen.entry(view.game.move_count()).or_default().push(mv);
    }

    /// `after` is the first view with the new deal.
    pub fn redealt(&mut self, at: Revision, after: &TableView) {
        self.redealt_at = Some(at);
        self.shown.truncate(after.game.move_count());
    }

    pub fn is_shown(&mut self, view: &TableView) -> Checked {
        if self.is_restored || Some(view.revision) <= self.redealt_at {
            return Ok(());
        }
        let moves = view.game.moves();
        if !moves.starts_with(&self.shown) && !self.shown.starts_with(&moves) {
            return Err("a move that was shown has been lost".into());
        }
        for (index, mv) in moves.iter().enumerate().skip(self.shown.len()) {
            if !self.chosen.get(&index).is_some_and(|chosen| chosen.contains(mv)) {
                return Err(format!("move {index}, {mv}, was doubled: nobody chose it there"));
            }
        }
        if moves.len() > self.shown.len() {
            self.shown = moves;
        }
        Ok(())
    }

    pub fn guest_is_shown(&mut self, before: Option<&TableView>, view: &TableView) -> Checked {
        let before = before.filter(|before| Some(before.revision) > self.redealt_at);
        if before.is_some_and(|before| !view.game.moves().starts_with(&before.game.moves())) {
            return Err("a guest was shown a game that does not continue its own".into());
        }
        self.is_shown(view)
    }

    pub fn host_is_back(&self, room: &Room) -> Checked {
        let moves: Vec<_> = room.table.iter().flat_map(|it| it.view(None).game.moves()).collect();
        let is_kept = self.is_restored || moves.starts_with(&self.shown);
        is_kept.then_some(()).ok_or("a move that was shown has been lost in a crash".into())
    }
}
