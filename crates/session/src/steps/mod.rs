//! Snapshots on one connection, each sent as what changed since the last.
//!
//! The host's [`Encoder`] turns snapshots into [`Step`]s, and the guest's [`Decoder`] turns them back.
//! A change is worked out from two snapshots of one seat, so it can tell no more than they do.

mod change;
mod decoder;
mod encoder;

use pipseed_rules::games::View;
use pipseed_rules::incremental::Incremental;
use serde::{Deserialize, Serialize};

pub use self::change::Change;
pub use self::decoder::{Decoder, StepError};
pub use self::encoder::Encoder;
use crate::message::Snapshot;
use crate::{HandDigest, fair};

/// The most finished hands in one message.
pub const HANDS_IN_A_STEP: usize = 2000;
/// The most hands that a guest takes in. A match to the highest target has about half as many.
pub const MAX_HANDS: usize = 250_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// Counts from 0 on each connection.
    pub number: u64,
    /// The snapshot is not whole until a later step.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub more: bool,
    pub part: Part,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// Replaces all that came before.
    Table(Box<Snapshot>),
    /// The table with no hands. The guest puts in those of its [`ResumePoint`].
    Resume(Box<Snapshot>),
    Change(Box<Change>),
}

/// The finished hands that a returning guest has, and need not be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResumePoint {
    pub game: u32,
    pub hands: usize,
    pub last: HandDigest,
}

impl ResumePoint {
    /// `None` unless `view` shows that many finished hands, and at least one.
    fn of(game: u32, view: &View, hands: usize) -> Option<Self> {
        (hands <= view.deals().shown).then_some(())?;
        let played = view.first_hands(hands);
        let last = played.since(&view.first_hands(hands.checked_sub(1)?))?;
        let json = serde_json::to_vec(&(played.start(), played.scores(), last)).ok()?;
        Some(Self {
            game,
            hands,
            last: HandDigest(fair::hash("pipseed resume point", [&json[..]])),
        })
    }
}
