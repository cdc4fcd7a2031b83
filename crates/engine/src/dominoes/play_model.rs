//! Reading a seat's hand from the moves that it chose.
//!
//! Nobody knows how a stranger plays, so each seat is taken to have one of a few styles for the
//! whole hand. Its own moves then show which.

use std::collections::HashMap;

use pipseed_rules::dominoes::{Board, Move, Sight, Tile, TileSet};
use pipseed_rules::game::Seat;
use pipseed_rules::options::RuleOption;

use super::{Choice, Clues, Policy, Situation, habits, set_chances};

/// A number for each style: skilled, at a glance, heaviest tile first, and careless.
type ByStyle = [f32; 4];

const STYLES_OF_RIVAL: ByStyle = [0.55, 0.1, 0.25, 0.1];
/// How likely a partner is to have each style. A partner is trusted to be skilled more than a
/// rival.
const STYLES_OF_PARTNER: ByStyle = [0.85, 0.05, 0.05, 0.05];
/// How often a player departs from its style.
const LAPSE_RATE: f32 = 0.06;
/// Less than 1, since a skilled player does not always agree with the policy.
const SHARPNESS: f32 = 0.7;
/// Keeps one seat's remembered answers under 2 MB.
const MAX_KNOWN: usize = 25_000;

/// A move that the seat may have had a choice about.
struct Decision {
    board: Board,
    clues: Clues,
    made: Choice,
    /// How many tiles the seat had been dealt and had drawn.
    received: usize,
}

pub struct PlayModel {
    styles: ByStyle,
    decisions: Vec<Decision>,
    choices: Vec<Choice>,
    dealt: usize,
    /// The likelihoods worked out so far, by the tiles dealt and the tiles drawn in their order.
    known: HashMap<(TileSet, u128), f32>,
}

impl PlayModel {
    pub fn new(sight: &Sight, seat: Seat) -> Self {
        let rules = sight.board().rules();
        let (mut clues, mut received) = (Clues::default(), rules.hand_size());
        let mut decisions = Vec::new();
        for (board, turn) in sight.history() {
            let forced = match turn.mv {
                Move::Open(_) => board.best_tile_leads(),
                Move::Lay(..) => false,
                Move::Draw | Move::Pass => !(rules.has(RuleOption::FreePass) && board.can_draw()),
            };
            if turn.seat == seat && !forced {
                decisions.push(Decision {
                    board,
                    clues,
                    made: Choice::new(&board, turn.mv),
                    received,
                });
            }
            received += usize::from(turn.seat == seat && turn.mv == Move::Draw);
            clues.note(turn.seat, turn.mv, board.ends());
        }
        let is_partner = sight.seat().is_some_and(|own| rules.side_of(own) == rules.side_of(seat));
        let styles = if is_partner { STYLES_OF_PARTNER } else { STYLES_OF_RIVAL };
        Self {
            styles,
            decisions,
            choices: Vec::new(),
            dealt: rules.hand_size(),
            known: HashMap::new(),
        }
    }

    /// The chance that the seat would have played as it did, had it received these tiles in order.
    pub fn likelihood(&mut self, received: &[Tile]) -> f32 {
        let dealt = received.iter().take(self.dealt).copied().collect();
        let drawn =
            received.iter().skip(self.dealt).fold(0, |code, tile| code << 6 | tile.index() as u128);
        if let Some(&likelihood) = self.known.get(&(dealt, drawn)) {
            return likelihood;
        }
        let likelihood = self.replay(received);
        if self.known.len() < MAX_KNOWN {
            self.known.insert((dealt, drawn), likelihood);
        }
        likelihood
    }

    fn replay(&mut self, received: &[Tile]) -> f32 {
        let mut by_style = self.styles;
        for Decision { board, clues, made, received: so_far } in &self.decisions {
            let hand =
                received.iter().take(*so_far).copied().collect::<TileSet>().without(board.laid());
            Choice::list(board, hand, &mut self.choices);
            if self.choices.len() < 2 {
                continue;
            }
            Policy::of(board.rules().variant)
                .rate(&Situation::new(board, clues, hand), &mut self.choices);
            set_chances(&mut self.choices, SHARPNESS);
            let careless = 1.0 / self.choices.len() as f32;
            let chances: ByStyle = [
                self.choices
                    .iter()
                    .find(|choice| choice.is_like(made))
                    .map_or(0.0, |choice| choice.chance),
                chance_by_habit(&self.choices, made, |choice| {
                    habits::counting(choice, board, hand)
                }),
                chance_by_habit(&self.choices, made, habits::heaviest),
                careless,
            ];
            for (total, chance) in by_style.iter_mut().zip(chances) {
                *total *= (1.0 - LAPSE_RATE) * chance + LAPSE_RATE * careless;
            }
        }
        by_style.iter().sum()
    }
}

/// The chance of a move from a player who takes any of the moves that it likes best.
fn chance_by_habit(choices: &[Choice], made: &Choice, liking: impl Fn(&Choice) -> u32) -> f32 {
    let liked = liking(made);
    let mut equals = 0;
    for other in choices.iter().map(liking) {
        if other > liked {
            return 0.0;
        }
        equals += u8::from(other == liked);
    }
    1.0 / f32::from(equals.max(1))
}
