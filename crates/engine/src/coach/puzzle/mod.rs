//! Puzzles, and their proofs. A proof tries every line by the rules' own code, so that a puzzle owes
//! nothing to an evaluation.

mod ayo;
mod dominoes;
mod mistakes;
mod opening;

use std::sync::LazyLock;

use pipseed_rules::ayo::Position;
use pipseed_rules::game::Points;
use pipseed_rules::games::{Move, RuleSet, State};
use serde::{Deserialize, Serialize};

pub use self::mistakes::of_mistake;
pub use self::opening::Opening;
use super::Exercise;

/// Shares no factor with the number of puzzles, so that every puzzle has a day before any repeats.
const DAILY_STRIDE: usize = 97;

/// What is to be done, against any defence. In dominoes that is over every deal that fits what the
/// solver has seen, and whatever a partner plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// Reach 25 seeds.
    #[default]
    Win,
    /// Take the most that one move can.
    Capture,
    /// Leave the reply nothing to take.
    Defence,
    /// Feed an empty row, and capture with the next move.
    Feed,
    /// Win by leaving no way to feed the other row.
    Starve,
    LastEight,
    GoOut,
    /// Block the hand, and win the count.
    Block,
    /// Score the most that one tile can.
    Score,
    /// Have the partner go out.
    Partner,
    /// Find a good move where the player once did not. It is judged, and not proved.
    Mistake,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    #[serde(flatten)]
    pub opening: Opening,
    #[serde(default, skip_serializing_if = "is_default")]
    pub theme: Theme,
    /// The seeds or points to be won, where the theme has a figure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prize: Points,
    /// The solution, against the longest defence.
    pub line: Vec<Move>,
    /// Other first moves that also solve the puzzle. Only a player's own mistake has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Move>,
    /// The position of the withdrawn Ayo puzzle that this puzzle replaces. Progress is still stored
    /// under that position, so whoever solved that puzzle has solved this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<Position>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Every built-in puzzle. `examples/puzzles.rs` writes the two files.
pub static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let files = [
        include_str!("../../../assets/puzzles.jsonl"),
        include_str!("../../../assets/themes.jsonl"),
    ];
    let lines = files.into_iter().flat_map(str::lines);
    lines.map(|line| serde_json::from_str(line).expect("the tests prove every puzzle")).collect()
});

/// The puzzle for a day. Days may be counted from any fixed date.
pub fn of_day(day: usize) -> &'static Puzzle {
    &PUZZLES[day % PUZZLES.len() * DAILY_STRIDE % PUZZLES.len()]
}

/// The puzzle that `opening` holds, if only one move works at each turn. In Ayo the solution must
/// take exactly `moves` moves, and the reply to the last move counts towards the goal.
pub fn prove(opening: &Opening, theme: Theme, moves: usize) -> Option<Puzzle> {
    let (prize, line) = match opening.game()? {
        State::Ayo(game) => ayo::prove(game, theme, moves)?,
        State::Dominoes(game) => dominoes::prove(game.hands().last()?, theme)?,
    };
    Some(Puzzle { opening: opening.clone(), theme, prize, line, also: Vec::new(), replaces: None })
}

impl Puzzle {
    pub fn rules(&self) -> RuleSet {
        self.opening.rules()
    }

    /// How many moves the solver of an Ayo puzzle makes.
    pub fn grade(&self) -> usize {
        self.moves_from(0)
    }

    /// How many of the solver's moves remain after the first `played` moves of the line.
    pub fn moves_from(&self, played: usize) -> usize {
        let Opening::Ayo(start) = &self.opening else { return 1 };
        let is_own =
            |mv: &&Move| matches!(mv, Move::Ayo(pit) if pit.usual_owner() == start.position.turn());
        self.line.iter().skip(played).filter(is_own).count()
    }

    /// The puzzle as an exercise. `None` if the puzzle was read from damaged settings.
    pub fn exercise(&self) -> Option<Exercise> {
        let start = self.opening.game()?;
        let mut end = start.clone();
        self.line.iter().try_for_each(|&mv| end.play(mv)).ok()?;
        (!self.line.is_empty()).then(|| Exercise { start, line: self.line.clone() })
    }

    /// The moves that show why `wrong` fails, after the first `played` moves of the line.
    pub fn refutation(&self, played: usize, wrong: Move) -> Option<Vec<Move>> {
        let start = self.opening.game()?;
        let mut game = start.clone();
        self.line.iter().take(played).chain([&wrong]).try_for_each(|&mv| game.play(mv)).ok()?;
        match (&start, game) {
            (_, game) if self.theme == Theme::Mistake => Some(mistakes::sequel(game)),
            (State::Ayo(start), State::Ayo(game)) => {
                ayo::refute(start, self, &game, self.moves_from(played).saturating_sub(1))
            }
            (_, State::Dominoes(game)) => {
                dominoes::refute(*game.hands().last()?.round(), start.turn()?, self.theme)
            }
            _ => None,
        }
    }
}
