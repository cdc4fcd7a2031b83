//! `pipseed-cli suggest`.

use std::io::{BufRead, BufReader, Write};

use pipseed_rules::dominoes::Hand;
use pipseed_rules::game::Game;
use pipseed_rules::table::Level;
use pipseed_test_support::hands::{every_table, question, turns};
use pipseed_test_support::rng;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::program::{cli, marked, start, words};

/// Only 6-3 fits.
fn example() -> Value {
    json!({
        "variant": "Partnership", "options": ["count-all"], "players": 4, "lead": 2, "best_tile": true,
        "seat": 3, "hand": ["6-3", "5-1", "4-4", "4-0", "3-3", "2-1", "1-0"], "moves": ["6-6"],
    })
}

fn example_with(changes: Value) -> String {
    let mut line = example();
    line.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    line.to_string()
}

fn every_turn(seed: u64) -> Vec<Hand> {
    let mut rng = rng(seed);
    every_table().flat_map(|rules| turns(rules, Level::Random, &mut rng)).collect()
}

fn lines(questions: impl IntoIterator<Item = Value>) -> String {
    questions.into_iter().map(|line| format!("{line}\n")).collect()
}

fn error_in(answer: &str) -> Option<String> {
    Some(serde_json::from_str::<Value>(answer).ok()?["error"].as_str()?.to_owned())
}

#[test]
fn it_answers_each_line_before_the_next_is_written() {
    let mut child = start(&["suggest"]);
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(input, "{}", example()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "6-3L");
    }
    drop(input);
    assert!(answers.next().is_none());
    assert!(child.wait().unwrap().success());
}

#[test]
fn every_turn_at_every_table_gets_a_legal_move() {
    let hands = every_turn(1);
    let ran = cli(&words("suggest --nodes 50 --seed 1"), lines(hands.iter().map(question)));
    assert_eq!(ran.out.lines().count(), hands.len());
    for (hand, answer) in hands.iter().zip(ran.out.lines()) {
        let is_legal = hand.legal_moves().iter().any(|mv| mv.to_string() == answer);
        assert!(is_legal, "{answer} to {}", question(hand));
    }
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
}

#[test]
fn a_seed_and_a_node_limit_repeat_the_answers() {
    let input = lines(every_turn(2).iter().step_by(20).map(question));
    let answers = |seed| cli(&["suggest", "--nodes", "300", "--seed", seed], input.clone()).out;
    let first = answers("1");
    assert_eq!(first, answers("1"));
    assert_ne!(first, answers("2"));
}

#[test]
fn spellings_and_the_smallest_limits_are_accepted() {
    let respelt =
        json!({"variant": "partnership", "hand": words("3-6 1-5 4-4 0-4 3-3 1-2 0-1"), "note": 1});
    let scored = json!({"scores": [99, 40], "target": 100});
    let input = [respelt, scored, json!({"target": 0})].map(example_with).join("\r\n");
    for flags in ["--movetime 0", "--nodes 0", "--level HARD"] {
        let ran = cli(&words(&format!("suggest {flags}")), input.clone());
        assert_eq!((ran.status, ran.out.as_str()), (0, "6-3L\n6-3L\n6-3L\n"), "{flags}");
    }
    let ran = cli(&["suggest"], "");
    assert_eq!((ran.status, ran.out.as_str()), (0, ""));
}

#[test]
fn a_bad_line_gets_its_cause_and_the_next_is_still_read() {
    let changes = [
        (json!({"variant": "Jerin"}), "not a dominoes rule set"),
        (json!({"variant": "Chess"}), "expected a rule set"),
        (json!({"options": ["wild"]}), "unknown option"),
        (json!({"players": 0}), "cannot be played by 0"),
        (json!({"players": -1}), "invalid value"),
        (json!({"seat": 4}), "no seat 4"),
        (json!({"variant": "Draw", "players": 3}), "seat 3 is not at the table"),
        (json!({"variant": "Draw", "players": 2}), "seat 2 cannot lead"),
        (json!({"seat": 0}), "the turn of seat 3"),
        (json!({"hand": ["7-x"]}), "expected a tile"),
        (json!({"hand": ["7-7"]}), "not a tile that this table deals"),
        (json!({"hand": ["6-3"]}), "should have 7"),
        (json!({"hand": ["6-3", "3-6"]}), "6-3 is in the hand twice"),
        (json!({"hand": ["6-6"]}), "has been played"),
        (json!({"moves": ["6-6X"]}), "expected a dominoes move"),
        (json!({"moves": ["6-6", "5-1L"]}), "move 2, 5-1L: 5-1 fits neither end"),
        (json!({"moves": ["6-6", "draw"]}), "no tile can be drawn"),
        (json!({"moves": ["6-6", "6-6L"]}), "already been played"),
        (json!({"moves": ["5-5"]}), "no deal"),
        (json!({"moves": words("6-6 pass 6-5L 5-5L 5-4L")}), "a tile that forbids it"),
        (json!({"scores": [0, 0, 0, 0]}), "4 scores for 2 sides"),
        (json!({"scores": [100, 0], "target": 100}), "already won"),
        (json!({"scores": [4_000_000_000_u32, 0]}), "at most"),
    ];
    let mut bad =
        changes.map(|(change, cause)| (example_with(change).into_bytes(), cause)).to_vec();
    bad.extend([
        (b"".to_vec(), "not a JSON object"),
        (b"[1]".to_vec(), "not a JSON object"),
        (b"{}".to_vec(), "missing field"),
        (b"{\"variant\":\"\xff\"}".to_vec(), "invalid unicode"),
        (vec![b'{'; 200_000], "over 65536 bytes"),
    ]);
    let then_good = format!("\n{}\n", example()).into_bytes();
    let ran = cli(
        &["suggest"],
        bad.iter().flat_map(|(line, _)| [&line[..], &then_good].concat()).collect::<Vec<_>>(),
    );
    let answers: Vec<_> = ran.out.lines().collect();
    assert_eq!((ran.status, answers.len()), (1, 2 * bad.len()));
    for (pair, (_, cause)) in answers.chunks(2).zip(bad) {
        assert!(
            error_in(pair[0]).is_some_and(|error| error.contains(cause)),
            "{cause}: {}",
            pair[0]
        );
        assert_eq!(pair[1], "6-3L");
    }
}

#[test]
fn a_blocked_hand_has_no_move() {
    // Both ends show a blank, and all seven blanks are down.
    let moves = words("0-0 1-0R 2-1R 2-0R 3-0R 4-3R 4-0R 5-0R 6-5R 6-0R");
    let line = json!({
        "variant": "Block", "players": 2, "lead": 0, "best_tile": false, "seat": 0,
        "hand": ["6-6", "5-5"], "moves": moves,
    });
    let ran = cli(&["suggest"], line.to_string());
    assert_eq!((ran.status, error_in(&ran.out).as_deref()), (1, Some("the hand is over")));
}

#[test]
fn mangled_questions_each_get_one_answer() {
    let rng = &mut rng(3);
    let questions: Vec<_> = every_turn(3).iter().map(question).collect();
    let mangle = |mut line: Value| {
        let key =
            *words("variant options players lead best_tile seat hand moves").choose(rng).unwrap();
        line[key] = questions.choose(rng).unwrap()[key].clone();
        let moves = line["moves"].as_array_mut().unwrap();
        if rng.random_bool(0.3) {
            moves.insert(rng.random_range(0..=moves.len()), json!(["pass", "draw"].choose(rng)));
        }
        line
    };
    let ran =
        cli(&words("suggest --nodes 50 --seed 1"), lines(questions.iter().cloned().map(mangle)));
    assert_eq!((ran.status, ran.out.lines().count()), (1, questions.len()), "{}", ran.err);
    assert!(ran.out.lines().any(|answer| error_in(answer).is_none()));
}

#[test]
fn a_wrong_call_exits_with_2() {
    cli(&words("suggest --level grandmaster"), "").assert_failed(2, "unknown level");
    cli(&words("suggest --movetime soon"), "").assert_failed(2, "--movetime");
    cli(&words("suggest --movetime 1 --nodes 1"), "").assert_failed(2, "cannot be used with");
}

#[test]
fn the_top_levels_open_the_way_for_a_partner_to_go_out() {
    // Seat 2 has passed on 0 to 3, so the partner's last tile is 6-1 or 3-2. After 2-1L seat 2
    // passes and either fits. The heavier 6-2L lets seat 2 cover the six.
    let moves = "6-6 6-3L 6-0R 2-0R 3-3L 2-2R 4-2R 4-1R pass 3-0L 3-1R pass 0-0L 4-3R 4-0R pass \
                 pass 1-0L 5-1L 5-2L pass 5-0R 5-3R";
    let line = serde_json::json!({
        "variant": "Partnership", "players": 4, "lead": 2, "best_tile": true, "seat": 1,
        "hand": words("1-1 2-1 6-2 6-5"), "moves": words(moves),
    });
    for (level, answer) in [("beginner", "6-2L\n"), ("hard", "2-1L\n"), ("master", "2-1L\n")] {
        let ran =
            cli(&["suggest", "--level", level, "--nodes", "2000", "--seed", "1"], line.to_string());
        assert_eq!(ran.out, answer, "{level}");
    }
}

#[test]
fn its_input_may_have_byte_order_marks_as_joined_files_do() {
    for input in marked(&format!("{0}\r\n\u{FEFF}{0}\r\n", example())) {
        assert_eq!(cli(&["suggest"], input).out, "6-3L\n6-3L\n");
    }
}
