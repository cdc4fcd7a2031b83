//! A mistake, told by what it led to. Each figure is what the rules give along one of two lines.

use pipseed_rules::dominoes::Variant;
use pipseed_rules::game::Seat;
use pipseed_rules::games::{Move, State};
use serde::{Deserialize, Serialize};

use super::effect::{Effect, LineEnd};
use super::{Effort, MoveReview};
use crate::coach::analysis::Analyst;
use crate::coach::exercise::play_out;

/// The longest line of Ayo that is worth following by eye.
const MAX_MOVES: usize = 12;
/// Each move of such a line gets the judged move's search effort divided by this.
const LINE_EFFORT_DIVISOR: u64 = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// The line played and the better line each begin with the move that is being compared. In
    /// dominoes they run to the end of the hand.
    pub played: Vec<Move>,
    pub better: Vec<Move>,
    pub effect: Effect,
    /// The first seat of each other side that scores in the line that was played.
    pub scorers: Vec<Seat>,
}

/// `None` unless the move was a mistake.
pub fn explain(game: &State, judged: &MoveReview, effort: Effort) -> Option<Explanation> {
    let (before, mistake) = (game.at(judged.moment), judged.mistake?);
    let lines = [judged.played, mistake.better].map(|mv| vec![mv]);
    match game {
        State::Ayo(_) => {
            let clear = i64::from(mistake.seeds?.div_ceil(2));
            in_ayo(&before, lines, clear, effort.nodes / LINE_EFFORT_DIVISOR)
        }
        State::Dominoes(game) => {
            let turns = &game.hands().get(judged.moment.hand)?.turns()[judged.moment.moves..];
            let played = turns.iter().map(|turn| Move::Dominoes(turn.mv)).collect();
            in_dominoes(&before, game.rules().variant, [played, vec![mistake.better]])
        }
    }
}

/// Follows both lines until they are `clear` seeds apart, or else to where they are furthest apart.
fn in_ayo(
    before: &State,
    mut lines: [Vec<Move>; 2],
    clear: i64,
    nodes: u64,
) -> Option<Explanation> {
    let (analyst, seat) = (Analyst::default(), before.turn()?);
    let mut ends = [after(before, &lines[0])?, after(before, &lines[1])?];
    let mut clearest: Option<(i64, Explanation)> = None;
    for length in 2..=MAX_MOVES {
        for (line, end) in lines.iter_mut().zip(&mut ends) {
            if let State::Ayo(game) = end
                && let Some(pit) = analyst.forecast(game, seat, nodes).best
            {
                end.play(Move::Ayo(pit)).ok()?;
                line.push(Move::Ayo(pit));
            }
        }
        // A line that stopped before a reply could hide that reply's capture.
        if length % 2 == 1 {
            continue;
        }
        let [played_end, better_end] = ends.each_ref().map(|end| LineEnd::of(before, end, seat));
        let gap = (better_end.net() - played_end.net()).max(0);
        if clearest.as_ref().is_none_or(|(widest, _)| gap > *widest) {
            let effect = Effect::on_points(&played_end, &better_end).unwrap_or(Effect::Unseen);
            let [played, better] = lines.clone();
            clearest =
                Some((gap, Explanation { played, better, effect, scorers: played_end.scorers }));
        }
        if gap >= clear {
            break;
        }
    }
    Some(clearest?.1)
}

fn in_dominoes(before: &State, variant: Variant, mut lines: [Vec<Move>; 2]) -> Option<Explanation> {
    let seat = before.turn()?;
    let mut ends = [after(before, &lines[0])?, after(before, &lines[1])?];
    lines.iter_mut().zip(&mut ends).for_each(|(line, end)| line.extend(play_out(end)));
    let [played_end, better_end] = ends.each_ref().map(|end| LineEnd::of(before, end, seat));
    let (effect, [played, better]) =
        (Effect::in_dominoes(variant, &played_end, &better_end), lines);
    Some(Explanation { played, better, effect, scorers: played_end.scorers })
}

fn after(game: &State, line: &[Move]) -> Option<State> {
    let mut game = game.clone();
    line.iter().try_for_each(|&mv| game.play(mv)).ok().map(|()| game)
}
