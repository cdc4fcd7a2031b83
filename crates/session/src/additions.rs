//! What has been added to version 1 of the protocol.

use pipseed_rules::dominoes::Variant;
use pipseed_rules::games::{RuleSet, Start};
use pipseed_rules::options::{Options, RuleOption};
use pipseed_rules::table::TimeControl;
use serde::{Deserialize, Serialize};

/// How much a guest or a host knows of what has been added to this version. It is sent nothing newer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Additions(u32);

impl Additions {
    /// `Notice::Paused`.
    pub const PAUSES: Self = Self(1);
    /// A match of three or four who play alone can end by a resignation.
    pub const LAST_RESIGNATION: Self = Self(1);
    /// `Notice::Step`, in place of `Notice::Table`.
    pub const STEPS: Self = Self(2);
    /// Regional tables, house rules, clocks and an agreed end.
    pub const HOUSE_RULES: Self = Self(3);
    /// Seats that are swapped or opened in play, and a change of game.
    pub const RESEATING: Self = Self(3);
    pub const ALL: Self = Self(3);

    /// What it takes to follow a game.
    pub fn for_game(start: &Start, time: Option<TimeControl>) -> Self {
        use Variant::{AllFives, Block, Draw, Partnership};
        let first_options =
            Options::of(&[RuleOption::FreePass, RuleOption::ReserveTwo, RuleOption::CountAll]);
        let known = match start.rule_set() {
            RuleSet::Ayo(_) => start.options().is_empty(),
            RuleSet::Dominoes(variant) => {
                matches!(variant, Draw | Block | AllFives | Partnership)
                    && start.options().within(first_options) == start.options()
            }
        };
        if known && time.is_none() { Self::default() } else { Self::HOUSE_RULES }
    }
}
