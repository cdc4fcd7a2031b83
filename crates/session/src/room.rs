//! A table, who may sit at it, and how its hands were dealt.

use pipseed_rules::game::{Points, Seat};
use pipseed_rules::games::{Start, View};
use pipseed_rules::incremental::{Incremental, Misfit};
use pipseed_rules::table::{
    Control, EarlierGames, Level, Name, Player, Table, TableChange, TimeControl,
};
use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};

use crate::message::Additions;
use crate::{Code, Commitment, DealCheck, InviteKey, Share, Token, fair};

/// A server holds every table in memory, so it keeps matches short.
pub const MAX_SERVED_TARGET: Points = 1000;

/// All that a host must save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub code: Code,
    pub invite_key: InviteKey,
    /// Wrong guesses at this code.
    pub wrong_guesses: u8,
    pub start: Start,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<TimeControl>,
    /// By seat.
    pub places: Vec<Occupant>,
    /// Play begins as soon as no seat is open.
    pub auto_start: bool,
    /// Everyone at the table may ask for hints.
    #[serde(default)]
    pub hints: bool,
    /// Fixes every deal, in place of the seats' shares.
    pub seed: Option<u64>,
    /// How many games came before this one.
    pub game: u32,
    /// `None` in the lobby.
    pub table: Option<Table>,
    /// What each hand of this game was dealt from, and then the deal under way, if there is one.
    pub deals: Vec<DealShares>,
    /// By seat, what its guest knew of the protocol when it last connected.
    #[serde(default)]
    pub additions: [Additions; Seat::MAX],
    /// By seat, how many of `deals` were settled before its guest sat down. It never gets their tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missed_deals: [usize; Seat::MAX],
    /// From the last game, in the lobby of the next.
    #[serde(rename = "carried", default, skip_serializing_if = "is_default")]
    pub earlier_games: EarlierGames,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Room {
    /// A lobby with a new code and invite key, in which the host has the first seat. For each other
    /// seat, `others` has the computer, another person at the host's device, or `None` for a guest.
    pub fn new(
        start: Start,
        host: Name,
        others: impl IntoIterator<Item = Option<Player>>,
        rng: &mut impl CryptoRng,
    ) -> Self {
        let others = others.into_iter().map(|seat| match seat {
            Some(Player { name, control: Control::Here, .. }) => Occupant::Host(name),
            seat => seat.map_or(Occupant::Open, Occupant::Computer),
        });
        Self {
            code: Code::random(None, rng),
            invite_key: InviteKey(rng.random()),
            wrong_guesses: 0,
            start,
            time: None,
            places: [Occupant::Host(host)].into_iter().chain(others).collect(),
            auto_start: false,
            hints: false,
            seed: None,
            game: 0,
            table: None,
            deals: Vec::new(),
            additions: Default::default(),
            missed_deals: Default::default(),
            earlier_games: EarlierGames::default(),
        }
    }

    /// Whether a table server holds it. Whoever opened it is then a guest in the first seat.
    pub fn is_served(&self) -> bool {
        self.code.table.is_some()
    }

    /// The host's own verdict on each hand that `view` shows whole, from the one at `first`.
    pub fn checks(&self, view: &View, first: usize) -> Vec<DealCheck> {
        let check = |(hand, pool): (usize, &DealShares)| match self.seed {
            Some(_) => DealCheck::Unverified,
            None => fair::check(view, hand, &pool.commitments, &pool.shares),
        };
        self.deals.iter().take(view.deals().shown).enumerate().skip(first).map(check).collect()
    }

    /// How much of the protocol a guest must know to follow this table, or to sit down at it.
    pub fn needs(&self, is_newcomer: bool) -> Additions {
        let of_play = |table: &Table| {
            if is_newcomer && self.places.contains(&Occupant::Open) {
                Additions::RESEATING
            } else if table.game().sides() > 2 && table.resigned().is_some() {
                Additions::LAST_RESIGNATION
            } else {
                Additions::default()
            }
        };
        let of_game = Additions::for_game(&self.start, self.time);
        of_game.max(self.table.as_ref().map(of_play).unwrap_or_default())
    }

    /// Whether the game's target is more than this table may have.
    pub fn is_too_long(&self, start: &Start) -> bool {
        self.is_served()
            && matches!(start, Start::Dominoes(start) if start.rules.target > Some(MAX_SERVED_TARGET))
    }

    /// Whether the hand that is being dealt or played began without this seat's guest.
    pub fn is_late(&self, seat: Seat) -> bool {
        (1..=self.missed_deals[seat.index()]).contains(&self.deals.len())
    }

    /// Whether every guest knows this much of the protocol.
    pub fn guests_know(&self, needed: Additions) -> bool {
        let mut seats = self.places.iter().zip(self.additions);
        seats.all(|(place, known)| known >= needed || !matches!(place, Occupant::Guest { .. }))
    }

    /// How many may add to a deal: every seat, and then a server.
    pub fn sharers(&self) -> usize {
        self.places.len() + usize::from(self.is_served())
    }
}

/// What play changes in a [`Room`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomChange {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    table: Option<TableChange>,
    /// How many of the deals stand. `deals` follow them.
    kept: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    deals: Vec<DealShares>,
}

impl Incremental for Room {
    type Change = RoomChange;

    fn since(&self, earlier: &Self) -> Option<RoomChange> {
        // Only the last deal can still be under way.
        let last = earlier.deals.len().saturating_sub(1);
        let kept =
            if self.deals.get(last) == earlier.deals.last() { earlier.deals.len() } else { last };
        let deals = self.deals.get(kept..)?.to_vec();
        Some(RoomChange { table: self.table.since(&earlier.table)?, kept, deals })
    }

    fn extend(&mut self, change: RoomChange) -> Result<(), Misfit> {
        self.deals.truncate(change.kept);
        self.deals.extend(change.deals);
        self.table.extend(change.table)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occupant {
    Open,
    /// A person at the host's device. The first seat is always one, except on a server.
    Host(Name),
    Computer(Player),
    Guest {
        name: Name,
        token: Token,
        stand_in: Option<Level>,
    },
}

impl Occupant {
    pub fn is_person(&self) -> bool {
        matches!(self, Self::Host(_) | Self::Guest { .. })
    }
}

/// The seats' randomness for one deal. Both lists are by seat, with a server's part last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealShares {
    pub commitments: Vec<Option<Commitment>>,
    /// The commitments have been published, so no more can be added.
    pub sealed: bool,
    pub shares: Vec<Option<Share>>,
}
