//! Finds puzzles: `cargo run --release -p pipseed-engine --example puzzles -- MODE > FILE`.
//!
//! `wins` gives `assets/puzzles.jsonl`, and `themes` gives `assets/themes.jsonl`, each from
//! nothing. After a change to the prover, `mend < OLD` gives either file again with a new puzzle
//! in the place of each that no longer holds, and so keeps the players' progress.

use std::error::Error;
use std::io;

use pipseed_engine::Budget;
use pipseed_engine::coach::puzzle::{Opening, PUZZLES, Puzzle, Theme, prove};
use pipseed_rules::ayo::{self, Ayo, Position, SOUTH};
use pipseed_rules::dominoes::{self, Match, Variant};
use pipseed_rules::game::{Game, Seat, Silent};
use pipseed_rules::games::State;
use pipseed_rules::options::Options;
use pipseed_rules::table::Level;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// How many puzzles of winning to find for each rule set and grade.
const WINS: usize = 20;
/// How many puzzles to find for each rule set and each other theme.
const OF_A_THEME: usize = 10;
/// With fewer moves to choose from, a guess would do.
const FEWEST_CHOICES: usize = 4;
/// Only the end of a game is searched for a win.
const LAST_MOVES: usize = 24;
const RANDOM_MOVES: usize = 6;
/// A theme that has not come up in so many games is given up.
const MOST_GAMES: usize = 200_000;

/// Each position of a game between two of the engine's weaker levels, the last first.
fn positions(rules: ayo::Rules, rng: &mut ChaCha8Rng) -> Vec<Ayo> {
    let (mut game, mut seen) =
        (Ayo::new(ayo::Start::new(rules, Position::start(SOUTH))).unwrap(), Vec::new());
    while game.turn().is_some() && game.scores().iter().all(|&score| score <= 24) {
        seen.insert(0, game.clone());
        let level = if game.moves().len() < RANDOM_MOVES { Level::Random } else { Level::Easy };
        let pit =
            pipseed_engine::ayo::choose(&game, level, &Budget::of_nodes(u64::MAX), rng).unwrap();
        game.advance(pit, &mut Silent).unwrap();
    }
    seen
}

fn in_ayo(rules: ayo::Rules, theme: Theme, grade: usize, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    let mut positions = positions(rules, rng);
    match theme {
        Theme::Capture | Theme::Defence => positions.shuffle(rng),
        _ => positions.truncate(LAST_MOVES),
    }
    let fewest = if matches!(theme, Theme::Feed | Theme::Starve | Theme::LastEight) {
        3
    } else {
        FEWEST_CHOICES
    };
    let gains = |game: &Ayo| {
        let (rules, position, score) =
            (game.start().house_rules(), game.position(), game.board().score(SOUTH));
        rules.successors(&position).filter(|(_, next)| next.board().score(SOUTH) > score).count()
    };
    let worth_asking = |game: &Ayo| {
        game.turn() == Some(SOUTH)
            && game.legal_moves().len() >= fewest
            && (theme != Theme::Capture || gains(game) >= 2)
    };
    let puzzle = |game: Ayo| prove(&Opening::of(&State::Ayo(game))?, theme, grade);
    positions.into_iter().filter(worth_asking).find_map(puzzle).filter(|it| it.grade() == grade)
}

fn in_dominoes(variant: Variant, theme: Theme, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    let players = *variant.players().start();
    let rules = dominoes::Rules { variant, players, options: Options::NONE, target: None };
    let mut game = Match::new(dominoes::Start::new(rules)).unwrap();
    game.deal(game.next_deal(rng.random())).unwrap();
    while let Some(seat) = game.turn() {
        let (sight, moves) = (game.hands()[0].sight(Some(seat)), game.legal_moves());
        let scores = |&&mv: &&dominoes::Move| {
            { *sight.board() }.apply(mv, None).is_ok_and(|it| it.points > 0)
        };
        let worth_asking = match theme {
            Theme::Score => {
                moves.len() >= FEWEST_CHOICES
                    && moves.iter().filter(scores).count() >= 2
                    && sight.turns().len() > 3
            }
            _ => {
                (2..=4).contains(&sight.tiles().count())
                    && moves
                        .iter()
                        .any(|&mv| mv != moves[0] && !sight.board().comes_to_the_same(mv, moves[0]))
            }
        };
        if seat == Seat::FIRST && worth_asking {
            let puzzle = prove(&Opening::of(&State::Dominoes(game.clone()))?, theme, 1);
            if puzzle.is_some() {
                return puzzle;
            }
        }
        let mv = pipseed_engine::dominoes::choose(&sight, Level::Easy, &Budget::of_nodes(0), rng)?;
        game.advance(mv, &mut Silent).unwrap();
    }
    None
}

fn find(wanted: usize, mut search: impl FnMut() -> Option<Puzzle>) -> Vec<Puzzle> {
    let mut found = Vec::new();
    for _ in 0..MOST_GAMES {
        if found.len() == wanted {
            break;
        }
        found.extend(search().filter(|puzzle| !found.contains(puzzle)));
    }
    found
}

fn wins(rng: &mut ChaCha8Rng) -> Vec<Puzzle> {
    let of_grade = |grade| {
        let by_rules =
            ayo::Rules::ALL.map(|rules| find(WINS, || in_ayo(rules, Theme::Win, grade, rng)));
        (0..WINS).flat_map(move |index| by_rules.each_ref().map(|found| found[index].clone()))
    };
    (1..=4).flat_map(of_grade).collect()
}

fn themes(rng: &mut ChaCha8Rng) -> Vec<Puzzle> {
    let mut found = Vec::new();
    for rules in ayo::Rules::ALL {
        let last_eight = (rules == ayo::Rules::Jerin).then_some((Theme::LastEight, 2));
        let themes =
            [(Theme::Capture, 1), (Theme::Defence, 1), (Theme::Feed, 2), (Theme::Starve, 2)];
        for (theme, grade) in themes.into_iter().chain(last_eight) {
            found.extend(find(OF_A_THEME, || in_ayo(rules, theme, grade, rng)));
        }
    }
    let (alone, in_teams) =
        ([Theme::GoOut, Theme::Block], [Theme::GoOut, Theme::Block, Theme::Partner]);
    for (variant, themes) in [
        (Variant::Draw, &alone[..]),
        (Variant::Block, &alone),
        (Variant::AllFives, &[Theme::Score]),
        (Variant::Partnership, &in_teams),
        (Variant::SixLove, &in_teams),
        (Variant::FivesAndThrees, &[Theme::Score]),
    ] {
        for &theme in themes {
            found.extend(find(OF_A_THEME, || in_dominoes(variant, theme, rng)));
        }
    }
    found
}

/// A new puzzle of the same rule set, theme and grade as `old`, that is none of the `known`.
fn replacement(old: &Puzzle, known: &[Puzzle], rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    let Opening::Ayo(start) = old.opening else { return None };
    let is_new = |new: &Puzzle| PUZZLES.iter().chain(known).all(|it| it.opening != new.opening);
    let new = find(1, || in_ayo(start.rules, old.theme, old.grade(), rng).filter(is_new)).pop()?;
    Some(Puzzle { replaces: old.replaces.or(Some(start.position)), ..new })
}

fn mend(rng: &mut ChaCha8Rng) -> Result<Vec<Puzzle>, Box<dyn Error>> {
    let mut mended = Vec::new();
    for line in io::stdin().lines() {
        let old: Puzzle = serde_json::from_str(&line?)?;
        let proved = prove(&old.opening, old.theme, old.grade());
        let puzzle = proved
            .map(|proved| Puzzle { replaces: old.replaces, ..proved })
            .or_else(|| replacement(&old, &mended, rng));
        mended.push(puzzle.ok_or_else(|| format!("found nothing to replace {old:?}"))?);
    }
    Ok(mended)
}

fn main() -> Result<(), Box<dyn Error>> {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let puzzles = match std::env::args().nth(1).as_deref() {
        Some("wins") => wins(rng),
        Some("themes") => themes(rng),
        Some("mend") => mend(rng)?,
        _ => return Err("give wins, themes or mend".into()),
    };
    puzzles.iter().for_each(|puzzle| println!("{}", serde_json::to_string(puzzle).unwrap()));
    Ok(())
}
