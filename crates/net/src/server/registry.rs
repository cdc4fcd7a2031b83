//! Which tables there are, who sits at them, and what each address is using.

use std::collections::HashMap;
use std::time::Duration;

use pipseed_session::message::Denial;
use pipseed_session::{RateLimiter, TableNumber, Token};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::Limits;
use super::expiry::Spare;
use crate::host::acceptor::JoinRequest;

/// Codes that one address may try, right or wrong: 30 at once, then one in three seconds.
const CODES: RateLimiter = RateLimiter::new(30, Duration::from_secs(3));

/// A keyed hash of an address, which is itself never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin(pub u64);

#[derive(Default)]
struct Listing {
    /// `None` for a table that could not be read, or that has panicked.
    join_sender: Option<(mpsc::Sender<JoinRequest>, Origin)>,
    tokens: Vec<Token>,
    spare: Option<Spare>,
    closing: CancellationToken,
}

struct Usage {
    tables: usize,
    connections: usize,
    codes: RateLimiter,
}

#[derive(Default)]
pub struct Registry {
    tables: HashMap<TableNumber, Listing>,
    seats: HashMap<[u8; 16], TableNumber>,
    usage: HashMap<Origin, Usage>,
    connections: usize,
    refused: usize,
}

impl Registry {
    /// False if it would be one too many.
    pub fn connect(&mut self, origin: Origin, limits: &Limits) -> bool {
        let allowed = self.connections < limits.connections
            && self.usage_of(origin).connections < limits.connections_per_address;
        if allowed {
            self.connections += 1;
            self.usage_of(origin).connections += 1;
        } else {
            self.note_refusal();
        }
        allowed
    }

    pub fn disconnect(&mut self, origin: Origin) {
        self.connections -= 1;
        self.usage_of(origin).connections -= 1;
    }

    pub fn try_code(&mut self, origin: Origin, uptime: Duration) -> Result<(), Denial> {
        self.usage_of(origin).codes.try_spend(uptime).then_some(()).ok_or(Denial::TooManyGuesses)
    }

    /// Checks that `origin` may open a table. At a limit, one that is spare by `uptime` is closed for it.
    pub fn make_room(
        &mut self,
        origin: Origin,
        limits: &Limits,
        uptime: Duration,
    ) -> Result<(), Denial> {
        if self.usage_of(origin).tables >= limits.tables_per_address {
            self.close_spare(Some(origin), uptime).ok_or(Denial::TooManyTables)
        } else if self.tables.len() >= limits.tables {
            self.close_spare(None, uptime).ok_or(Denial::ServerFull)
        } else {
            Ok(())
        }
    }

    fn close_spare(&self, opener: Option<Origin>, uptime: Duration) -> Option<()> {
        let can_go = |listing: &&Listing| {
            let origin = listing.join_sender.as_ref().map(|(_, origin)| *origin);
            listing.spare.is_some_and(|spare| spare.from <= uptime)
                && !listing.closing.is_cancelled()
                && (opener.is_none() || opener == origin)
        };
        let first = self.tables.values().filter(can_go).min_by_key(|listing| listing.spare);
        first.map(|listing| listing.closing.cancel())
    }

    pub fn set_spare(&mut self, number: TableNumber, spare: Option<Spare>) {
        self.tables.entry(number).and_modify(|listing| listing.spare = spare);
    }

    /// A free number, as short as leaves nine in ten of its length free.
    pub fn new_number(&self) -> Result<TableNumber, Denial> {
        let (first, last) = TableNumber::RANGE.into_inner();
        let mut ends = std::iter::successors(Some(first * 10), |end| {
            Some(end * 10).filter(|&end| end - 1 <= last)
        });
        let end =
            ends.find(|&end| self.tables.len() < end as usize / 10).ok_or(Denial::ServerFull)?;
        let drawn = std::iter::repeat_with(|| rand::rng().random_range(first..end).try_into());
        drawn.flatten().find(|number| !self.tables.contains_key(number)).ok_or(Denial::ServerFull)
    }

    /// Cancelling `closing` has the table delete itself.
    pub fn list(
        &mut self,
        number: TableNumber,
        join_sender: mpsc::Sender<JoinRequest>,
        origin: Origin,
        closing: CancellationToken,
    ) {
        let join_sender = Some((join_sender, origin));
        self.tables.insert(number, Listing { join_sender, closing, ..Listing::default() });
        self.usage_of(origin).tables += 1;
    }

    /// Keeps the number of a table that can't be served from being given to another.
    pub fn reserve(&mut self, number: TableNumber) {
        self.unlist(number);
        self.tables.insert(number, Listing::default());
    }

    pub fn unlist(&mut self, number: TableNumber) {
        self.seat(number, Vec::new());
        if let Some((_, origin)) =
            self.tables.remove(&number).and_then(|listing| listing.join_sender)
        {
            self.usage_of(origin).tables -= 1;
        }
    }

    /// Notes whose tokens lead to this table. One that already leads elsewhere is not taken over.
    pub fn seat(&mut self, number: TableNumber, tokens: Vec<Token>) {
        let Some(listing) = self.tables.get_mut(&number) else { return };
        for old in std::mem::replace(&mut listing.tokens, tokens) {
            if self.seats.get(&old.0) == Some(&number) {
                self.seats.remove(&old.0);
            }
        }
        for token in &listing.tokens {
            self.seats.entry(token.0).or_insert(number);
        }
    }

    pub fn sender_for_number(&self, number: TableNumber) -> Option<mpsc::Sender<JoinRequest>> {
        Some(self.tables.get(&number)?.join_sender.as_ref()?.0.clone())
    }

    pub fn sender_for_token(&self, token: Token) -> Option<mpsc::Sender<JoinRequest>> {
        self.sender_for_number(self.table_of(token)?)
    }

    pub fn table_of(&self, token: Token) -> Option<TableNumber> {
        self.seats.get(&token.0).copied()
    }

    pub fn note_refusal(&mut self) {
        self.refused += 1;
    }

    /// Forgets idle addresses. Gives the tables, the connections, and the refusals since last time.
    pub fn take_counts(&mut self, uptime: Duration) -> (usize, usize, usize) {
        self.usage.retain(|_, usage| {
            usage.tables + usage.connections > 0 || !usage.codes.is_unused(uptime)
        });
        (self.tables.len(), self.connections, std::mem::take(&mut self.refused))
    }

    fn usage_of(&mut self, origin: Origin) -> &mut Usage {
        self.usage.entry(origin).or_insert(Usage { tables: 0, connections: 0, codes: CODES })
    }
}
