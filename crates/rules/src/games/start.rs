use serde::{Deserialize, Serialize};

use super::RuleSet;
use crate::options::{Options, RuleOption};
use crate::{ayo, dominoes};

/// The rules and the starting point of any game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    Ayo(ayo::Start),
    Dominoes(dominoes::Start),
}

impl Start {
    /// A rule set with no option and its usual target, for the nearest number of `players` that it
    /// allows.
    pub fn usual(rule_set: RuleSet, players: usize) -> Self {
        let (fewest, most) = rule_set.players().into_inner();
        match rule_set {
            RuleSet::Ayo(rules) => {
                Self::Ayo(ayo::Start::new(rules, ayo::Position::start(ayo::SOUTH)))
            }
            RuleSet::Dominoes(variant) => Self::Dominoes(dominoes::Start::new(dominoes::Rules {
                variant,
                players: players.clamp(fewest, most),
                options: Options::NONE,
                target: Some(variant.usual_target()),
            })),
        }
    }

    pub fn rule_set(&self) -> RuleSet {
        match self {
            Self::Ayo(start) => RuleSet::Ayo(start.rules),
            Self::Dominoes(start) => RuleSet::Dominoes(start.rules.variant),
        }
    }

    pub fn players(&self) -> usize {
        match self {
            Self::Ayo(_) => 2,
            Self::Dominoes(start) => start.rules.players,
        }
    }

    pub fn options(&self) -> Options {
        match self {
            Self::Ayo(start) => start.options,
            Self::Dominoes(start) => start.rules.options,
        }
    }

    /// The options that apply to this rule set and number of players.
    pub fn allowed_options(&self) -> Options {
        match self {
            Self::Ayo(start) => start.rules.options(),
            Self::Dominoes(start) => {
                RuleOption::ALL.into_iter().filter(|&it| start.rules.allows(it)).collect()
            }
        }
    }

    pub fn has_teams(&self) -> bool {
        matches!(self, Self::Dominoes(start) if start.rules.has_teams())
    }

    /// Whether the next seat is to be shown on the right.
    pub fn is_anticlockwise(&self) -> bool {
        matches!(self, Self::Dominoes(start) if start.rules.variant.definition().anticlockwise)
    }

    /// This start, with any chosen leader of dominoes moved on by one seat.
    pub fn with_next_lead(mut self) -> Self {
        if let Self::Dominoes(start) = &mut self {
            start.lead = start.lead.map(|seat| seat.next(start.rules.players));
        }
        self
    }

    /// The start of a rematch: in Ayo the other player begins.
    pub fn again(&self) -> Self {
        match self {
            Self::Ayo(start) => {
                let position = ayo::Position::start(ayo::opponent(start.position.turn()));
                Self::Ayo(ayo::Start { position, south_pits: None, ..*start })
            }
            Self::Dominoes(start) => Self::Dominoes(dominoes::Start {
                lead: start.lead,
                ..dominoes::Start::new(start.rules)
            }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Ayo(#[from] ayo::PositionError),
    #[error(transparent)]
    Dominoes(#[from] dominoes::StartError),
}
