//! A player's own mistakes, as puzzles.

use pipseed_rules::game::Game;
use pipseed_rules::games::{Moment, Move, State};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::{Opening, Puzzle, Theme, ayo};
use crate::Budget;
use crate::coach::analysis::Analyst;
use crate::coach::exercise::play_out;
use crate::coach::review::Effort;
use crate::dominoes::values;

/// A move this near the best will do as well: in seeds, and as a share of a hand.
const NEAR_IN_SEEDS: f32 = 0.9;
const NEAR_IN_HANDS: f32 = 0.03;

/// A puzzle from the position at `moment`. `None` if the move that was `played` would solve it.
pub fn of_mistake(game: &State, moment: Moment, played: Move, effort: Effort) -> Option<Puzzle> {
    let opening = Opening::of(&game.at(moment))?;
    let (mut worths, near, wins): (Vec<_>, _, _) = match opening.game()? {
        State::Ayo(game) => {
            let worths = Analyst::default().worths(&game, effort.nodes);
            (
                worths.into_iter().map(|(pit, worth)| (Move::Ayo(pit), worth)).collect(),
                NEAR_IN_SEEDS,
                ayo::winning_moves(&game),
            )
        }
        State::Dominoes(game) => {
            let (sight, rng) =
                (game.hands().last()?.sight(game.turn()), &mut ChaCha8Rng::seed_from_u64(0));
            let choices = values(&sight, effort.deals, &Budget::of_nodes(u64::MAX), rng);
            (
                choices.iter().map(|it| (Move::Dominoes(it.mv), it.rating)).collect(),
                NEAR_IN_HANDS,
                Vec::new(),
            )
        }
    };
    worths.sort_by(|one, other| other.1.total_cmp(&one.1));
    let &(best, most) = worths.first()?;
    // A move that is proved to win is right, even if another would win by more.
    let will_do = |&&(mv, worth): &&(Move, f32)| worth >= most - near || wins.contains(&mv);
    let also: Vec<_> = worths[1..].iter().filter(will_do).map(|it| it.0).collect();
    (best != played && !also.contains(&played)).then(|| Puzzle {
        opening,
        theme: Theme::Mistake,
        prize: 0,
        line: vec![best],
        also,
        replaces: None,
    })
}

/// The best reply in Ayo, and the rest of the hand in dominoes.
pub fn sequel(mut game: State) -> Vec<Move> {
    let State::Ayo(ayo) = &game else { return play_out(&mut game) };
    let reply =
        ayo.turn().and_then(|seat| Analyst::default().forecast(ayo, seat, Effort::FULL.nodes).best);
    reply.map(Move::Ayo).into_iter().collect()
}
