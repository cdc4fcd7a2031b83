//! A game whose players all share one device.

use pipseed_rules::games::Seed;
use pipseed_rules::table::{Control, Player, Table};
use rand::rngs::ChaCha20Rng;
use rand::{RngExt, SeedableRng};

use super::Referee;
use crate::{Code, DealShares, InviteKey, Occupant, Room};

impl Referee {
    /// It differs from a hosted table in two ways. A hand or a round begins only by [`Self::deal_next_hand`],
    /// so that the players can look at the last one. A move is taken back, and an end between two people
    /// is agreed, without asking anyone.
    pub fn on_one_device(table: Table, entropy: Seed) -> Self {
        let (mut rng, view) = (ChaCha20Rng::from_seed(entropy), table.view(None));
        let occupant = |player: Player| match player.control {
            Control::Computer(_) => Occupant::Computer(player),
            Control::Here | Control::Guest => Occupant::Host(player.name),
        };
        // Nobody verifies these deals, so their shares are not saved.
        let unshared = vec![None; view.players.len()];
        let past_deal =
            DealShares { commitments: vec![None; unshared.len()], sealed: true, shares: unshared };
        let room = Room {
            code: Code::random(None, &mut rng),
            invite_key: InviteKey(rng.random()),
            wrong_guesses: 0,
            start: view.game.start(),
            time: view.clock.map(|clock| clock.control),
            places: view.players.into_iter().map(occupant).collect(),
            auto_start: false,
            hints: true,
            seed: None,
            game: 0,
            table: Some(table),
            deals: vec![past_deal; view.game.deals().made],
            additions: Default::default(),
            missed_deals: Default::default(),
            earlier_games: Default::default(),
        };
        Self { one_device: true, ..Self::unsettled(room, rng) }
    }

    /// Does nothing unless a deal or a round is due.
    pub fn deal_next_hand(&mut self) {
        self.advance_deal();
    }
}
