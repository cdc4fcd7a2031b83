use std::collections::HashSet;

use pipseed_engine::coach::puzzle::{self, Opening, PUZZLES, Puzzle, Theme, prove};
use pipseed_engine::coach::review::Effort;
use pipseed_rules::ayo::{Rules, Start};
use pipseed_rules::games::{Moment, Move, RuleSet, State};
use pipseed_rules::record::Reader;
use pipseed_test_support::fault;

#[test]
fn every_puzzle_has_exactly_its_one_solution() {
    for puzzle in PUZZLES.iter() {
        let proved = prove(&puzzle.opening, puzzle.theme, puzzle.grade());
        assert_eq!(proved, Some(Puzzle { replaces: None, ..puzzle.clone() }));
    }
}

#[test]
fn the_proof_refuses_two_solutions_a_wrong_grade_and_no_solution() {
    let prove = |position: &str, moves| {
        let opening = Opening::Ayo(Start::new(Rules::OwareAbapa, position.parse().unwrap()));
        prove(&opening, Theme::Win, moves)
    };
    let one_way = "0-1-0-2-0-1-2-3-1-4-0-1-22-11-S";
    assert_eq!(prove(one_way, 1).unwrap().line, [Move::Ayo("F".parse().unwrap())]);
    assert_eq!(prove(one_way, 2), None);
    assert_eq!(prove("0-1-0-0-2-1-2-3-1-4-0-1-22-11-S", 1), None);
    assert_eq!(prove("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", 3), None);
}

#[test]
fn a_capture_that_ends_the_game_and_the_reply_to_the_last_move_make_second_answers() {
    let file = fault("puzzles");
    let mut records = Reader::new(file.as_bytes()).unwrap();
    let marked_wrong = [(Theme::Feed, 2), (Theme::Win, 4)].map(|(theme, moves)| {
        let record = records.next_record().unwrap().unwrap().unwrap();
        let RuleSet::Ayo(rules) = record.rule_set else { panic!("{record:?}") };
        let position = record.tag("FEN").unwrap().value.parse().unwrap();
        let opening = Opening::Ayo(Start::new(rules, position));
        let answer: Vec<_> = record.moves.iter().map(|&(_, mv)| mv).collect();
        let mut puzzles = prove(&opening, theme, moves).into_iter().chain(PUZZLES.clone());
        puzzles.any(|puzzle| puzzle.opening == opening && !answer.starts_with(&puzzle.line))
    });
    assert_eq!(marked_wrong, [false; 2]);
}

#[test]
fn any_move_after_which_no_reply_captures_is_a_second_defence() {
    for (rules, position) in [
        // `F` wins the game.
        (Rules::OwareAbapa, "1-0-1-5-1-1-1-0-0-3-1-0-24-10-S"),
        // `B` makes a four for North on its way, but no reply does.
        (Rules::Jerin, "2-2-2-1-10-1-1-10-0-1-2-0-8-8-S"),
    ] {
        let opening = Opening::Ayo(Start::new(rules, position.parse().unwrap()));
        assert_eq!(prove(&opening, Theme::Defence, 1), None);
    }
}

#[test]
fn a_puzzle_from_a_mistake_accepts_any_move_that_wins_at_once() {
    let (opening, effort) = (Moment { hand: 0, moves: 0 }, Effort { nodes: 2_000, deals: 1 });
    for win in PUZZLES.iter().filter(|it| it.theme == Theme::Win && it.grade() == 1) {
        let game = win.opening.game().unwrap();
        for played in game.view(game.turn(), false).legal_moves() {
            let Some(made) = puzzle::of_mistake(&game, opening, played, effort) else { continue };
            let mut accepted = made.line.iter().chain(&made.also);
            assert!(played != win.line[0] && accepted.any(|&mv| mv == win.line[0]), "{made:?}");
        }
    }
}

#[test]
fn every_wrong_first_move_has_a_refutation_that_can_be_played() {
    for puzzle in PUZZLES.iter().filter(|puzzle| puzzle.grade() < 3) {
        let start = puzzle.exercise().unwrap().start;
        let is_right = |mv| match (&start, mv, puzzle.line[0]) {
            (State::Dominoes(game), Move::Dominoes(mv), Move::Dominoes(right)) => {
                mv == right || game.hands()[0].round().board().comes_to_the_same(mv, right)
            }
            _ => mv == puzzle.line[0],
        };
        let moves = start.view(start.turn(), false).legal_moves();
        let wrong: Vec<_> = moves.into_iter().filter(|&mv| !is_right(mv)).collect();
        assert!(!wrong.is_empty(), "{puzzle:?}");
        for wrong in wrong {
            let (mut game, rest) = (start.clone(), puzzle.refutation(0, wrong).unwrap());
            [wrong].into_iter().chain(rest).for_each(|mv| game.play(mv).unwrap());
            let ends_the_hand =
                matches!(puzzle.theme, Theme::GoOut | Theme::Block | Theme::Partner);
            assert!(!ends_the_hand || game.turn().is_none(), "{puzzle:?}");
        }
    }
}

#[test]
fn there_are_enough_of_every_kind_and_each_has_its_day() {
    use Theme::*;
    let days: HashSet<_> =
        (739_000..).take(PUZZLES.len()).map(|day| format!("{:?}", puzzle::of_day(day))).collect();
    assert_eq!(days.len(), PUZZLES.len());
    let of = |theme| PUZZLES.iter().filter(move |puzzle| puzzle.theme == theme);
    assert!((1..=4).all(|grade| of(Win).filter(|puzzle| puzzle.grade() == grade).count() >= 50));
    for theme in [Capture, Defence, Feed, Starve, LastEight, GoOut, Block, Score, Partner] {
        assert!(of(theme).count() >= 10, "{theme:?}");
    }
    assert!(PUZZLES.iter().filter(|it| matches!(it.rules(), RuleSet::Dominoes(_))).count() >= 100);
}
