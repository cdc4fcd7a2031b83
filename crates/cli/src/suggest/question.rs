//! The JSON line that tells a dominoes player what its seat knows.

use std::fmt;

use pipseed_engine::dominoes::SeatReport;
use pipseed_rules::dominoes::{Move, Rules, Sight, Stakes, Tile};
use pipseed_rules::game::{Points, Seat};
use pipseed_rules::games::RuleSet;
use pipseed_rules::options::Options;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Question {
    variant: RuleSet,
    #[serde(default)]
    options: Vec<String>,
    players: usize,
    lead: Seat,
    best_tile: bool,
    seat: Seat,
    hand: Vec<Tile>,
    moves: Vec<Move>,
    /// The scores before this hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<Points>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Points>,
    /// This field and the next are a record's tags `Hand` and `Worth`.
    #[serde(skip_serializing_if = "Option::is_none")]
    hand_number: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worth: Option<Points>,
}

impl Question {
    pub fn of(sight: &Sight, seat: Seat) -> Self {
        let opening = sight.opening();
        let rules = opening.rules();
        Self {
            variant: RuleSet::Dominoes(rules.variant),
            options: rules.options.to_string().split_whitespace().map(str::to_owned).collect(),
            players: rules.players,
            lead: opening.turn(),
            best_tile: opening.best_tile_leads(),
            seat,
            hand: sight.tiles().collect(),
            moves: sight.turns().iter().map(|turn| turn.mv).collect(),
            scores: rules.target.map(|_| opening.scores().to_vec()),
            target: rules.target,
            hand_number: Some(opening.stakes().hand).filter(|&number| number > 1),
            worth: Some(opening.stakes().worth).filter(|&worth| worth > 1),
        }
    }

    pub fn read(line: &[u8]) -> Result<Self, String> {
        // serde would also take an array, as the values in order.
        if !line.trim_ascii_start().starts_with(b"{") {
            return Err("the line is not a JSON object".into());
        }
        serde_json::from_slice(line).map_err(|why| why.to_string())
    }

    /// What the seat knows. Fails unless a real hand can have led to this question.
    pub fn sight(&self) -> Result<Sight, String> {
        let Self { players, lead, best_tile, seat, .. } = *self;
        let RuleSet::Dominoes(variant) = self.variant else {
            return Err(format!("{} is not a dominoes rule set", self.variant));
        };
        let options = self.options.join(" ").parse::<Options>().map_err(|why| why.to_string())?;
        // As for `host`, a target of 0 is one hand.
        let target = self.target.filter(|&target| target > 0);
        let account = SeatReport {
            rules: Rules { variant, players, options, target },
            scores: self.scores.as_deref().unwrap_or_default(),
            stakes: Stakes { hand: self.hand_number.unwrap_or(1), worth: self.worth.unwrap_or(1) },
            lead,
            best_tile,
            seat,
            hand: &self.hand,
            moves: &self.moves,
        };
        account.sight().map_err(|why| why.to_string())
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
