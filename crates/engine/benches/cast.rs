//! Each opponent's rating and style: `cargo bench -p pipseed-engine --bench cast`.
//!
//! Each plays the next one up, from both sides of each opening or run of deals. It fails if a
//! published rating is outside its margin, a gap is over 250, or a style does not stand out.

use std::process::ExitCode;
use std::thread;

use pipseed_engine::coach::rating::{FIRST, GameKind};
use pipseed_engine::{Budget, cast};
use pipseed_rules::game::Outcome;
use pipseed_rules::games::{RuleSet, Start};
use pipseed_rules::table::{Character, Level, Table};
use pipseed_test_support::{people, rng, step};

const CAST: usize = Character::ALL.len();
const MAX_GAP: f64 = 250.0;
const RANDOM_MOVES: usize = 4;
/// Styles are counted in one opening or run of deals out of this many.
const STYLE_STRIDE: u64 = 7;

/// For each player and style: in how many choices the style had a favourite move, and in how many
/// the player made that move.
type Styles = [[[f64; 2]; CAST]; CAST];

/// The rule sets, the openings or runs of deals, and the nodes for a move.
fn contest_of(kind: GameKind) -> ([&'static str; 3], u64, u64) {
    match kind {
        GameKind::Ayo => (["jerin", "abapa", "ayoayo"], 450, 300_000),
        GameKind::Dominoes => (["draw", "block", "all-fives"], 240, 8_000),
    }
}

/// Plays one game, and returns the score of `players[1]`: 1, a half or 0.
fn play(kind: GameKind, players: [Character; 2], seed: u64, styles: &mut Styles) -> f64 {
    let (rule_sets, _, nodes) = contest_of(kind);
    let rules: RuleSet = rule_sets[seed as usize % rule_sets.len()].parse().unwrap();
    let (mut table, mut deals, mut rng) =
        (Table::new(Start::usual(rules, 2), people(2)).unwrap(), rng(seed), rng(!seed));
    let mut random_moves = if kind == GameKind::Ayo { RANDOM_MOVES } else { 0 };
    while !table.is_over() {
        let Some(seat) = table.turn().filter(|_| random_moves == 0) else {
            random_moves = random_moves.saturating_sub(1);
            step(&mut table, &mut deals);
            continue;
        };
        let (view, player) = (table.view(Some(seat)).game, players[seat.index()]);
        let mv = cast::choose(&view, player, &Budget::of_nodes(nodes), &mut rng).unwrap();
        for style in Character::ALL.into_iter().filter(|_| seed.is_multiple_of(STYLE_STRIDE)) {
            let (leanings, count) =
                (cast::leanings(&view, style), &mut styles[player as usize][style as usize]);
            count[0] += f64::from(leanings.iter().any(|it| it.1 > 0.0));
            count[1] += f64::from(leanings.contains(&(mv, 1.0)));
        }
        table.play(seat, table.revision(), mv).unwrap();
    }
    if let Some(Outcome::Won(side)) = table.view(None).outcome() {
        side.index() as f64
    } else {
        0.5
    }
}

/// How many rating points `upper` is above `lower`, and the variance of that gap.
fn gap(kind: GameKind, [lower, upper]: [Character; 2], styles: &mut [Styles; 2]) -> (f64, f64) {
    let (_, seeds, _) = contest_of(kind);
    let scores: Vec<f64> = thread::scope(|scope| {
        let halves = (0..).zip(styles).map(|(start, styles)| {
            let both_sides = move |seed| {
                (play(kind, [lower, upper], seed, styles) + 1.0
                    - play(kind, [upper, lower], seed, styles))
                    / 2.0
            };
            scope.spawn(move || (start..seeds).step_by(2).map(both_sides).collect::<Vec<_>>())
        });
        halves.collect::<Vec<_>>().into_iter().flat_map(|half| half.join().unwrap()).collect()
    });
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let variance =
        scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0) / count;
    let slope = 400.0 / std::f64::consts::LN_10 / (mean * (1.0 - mean));
    (400.0 * (mean / (1.0 - mean)).log10(), slope * slope * variance)
}

fn main() -> ExitCode {
    let (mut missed, mut stands_out) = (false, [false; CAST]);
    for kind in GameKind::ALL {
        let mut styles = [Styles::default(); 2];
        let gaps: Vec<_> = Character::ALL
            .windows(2)
            .map(|pair| gap(kind, [pair[0], pair[1]], &mut styles))
            .collect();
        let share = |player: usize, style: usize| {
            let sum =
                |part: usize| styles.iter().map(|half| half[player][style][part]).sum::<f64>();
            100.0 * sum(1) / sum(0)
        };
        println!(
            "{kind:?}: rating, and how often it plays its style's favourite, against the most of any other"
        );
        let anchor = Character::of(Level::Easy) as usize;
        for (index, character) in Character::ALL.into_iter().enumerate() {
            let between = &gaps[index.min(anchor)..index.max(anchor)];
            let rating = FIRST.rating
                + between.iter().map(|it| it.0).sum::<f64>()
                    * (index as f64 - anchor as f64).signum();
            let margin = 1.96 * between.iter().fold(0.0, |sum, it| sum + it.1).sqrt();
            let others = (0..CAST)
                .filter(|&other| other != index)
                .map(|other| share(other, index))
                .fold(0.0, f64::max);
            println!(
                "{:8} {rating:5.0} ± {margin:3.0}   {:3.0}% against {others:3.0}%",
                character.name(),
                share(index, index)
            );
            missed |= (rating - kind.rating_of(character)).abs() > margin;
            stands_out[index] |= share(index, index) > others;
        }
        missed |= gaps.iter().any(|gap| gap.0 > MAX_GAP);
    }
    ExitCode::from(u8::from(missed || stands_out.contains(&false)))
}
