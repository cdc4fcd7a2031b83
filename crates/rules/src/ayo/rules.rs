//! The list of Ayo rule sets.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::options::{Options, RuleOption};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Rules {
    Jerin,
    OwareAbapa,
    Ayoayo,
}

impl Rules {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub fn name(self) -> &'static str {
        match self {
            Self::Jerin => "Jerin",
            Self::OwareAbapa => "Oware Abapa",
            Self::Ayoayo => "Ayoayo",
        }
    }

    /// The options that apply to this rule set.
    pub const fn options(self) -> Options {
        Options::of(match self {
            Self::Jerin => &[RuleOption::Rounds],
            Self::OwareAbapa => &[RuleOption::NoSlam, RuleOption::SlamTakes],
            Self::Ayoayo => &[RuleOption::TakeLast],
        })
    }
}
