use pipseed_rules::ayo::{Pit, Rules};
use pipseed_rules::game::Game;
use pipseed_test_support::{after, new_game, vectors};

use crate::engine::Program;
use crate::program::{cli, marked};

#[test]
fn it_names_itself_and_its_options() {
    let mut engine = Program::start(&[]);
    engine.send("uci");
    let lines = engine.until("uciok");
    for start in ["id name Pipseed", "option name Hash type spin", "option name Threads type spin"]
    {
        assert!(lines.iter().any(|line| line.starts_with(start)), "{start}: {lines:?}");
    }
    engine.send("setoption name OwnBook value false\nucinewgame\nisready");
    assert_eq!(engine.until("readyok"), ["readyok"]);
}

#[test]
fn it_plays_a_whole_game_as_auale_asks_for_it() {
    let mut engine = Program::start(&[]);
    let (mut game, mut position) = (new_game(Rules::OwareAbapa), "startpos".to_owned());
    while game.turn().is_some() {
        engine.send(format!("position {position}\ngo ponder\nstop"));
        assert!(game.legal_moves().contains(&engine.answer().best.parse().unwrap()));
        let answer = engine.search(&position, "depth 4 movetime 3600000");
        let (before, pit) = (game.board().in_play(), answer.best.parse().unwrap());
        game = after(&game, pit);
        // Aualé sends the board after the last capture, and the moves since then joined.
        if game.board().in_play() < before {
            let numbers = game.board().pits().map(u32::from).into_iter().chain(game.scores());
            let numbers: String = numbers.map(|number| format!("{number}-")).collect();
            let side = ["S", "N"][game.turn().map_or(0, |seat| seat.index())];
            position = format!("fen {numbers}{side}");
        } else {
            position += if position.contains("moves") { "" } else { " moves " };
            position += &answer.best;
        }
    }
    assert_eq!(engine.search(&position, "").best, "0000");
}

#[test]
fn progress_has_each_depth_and_a_legal_line() {
    for (name, rules) in ["jerin", "abapa", "ayoayo"].into_iter().zip(Rules::ALL) {
        let answer = Program::start(&["--rules", name]).search("startpos", "depth 7");
        assert_eq!(answer.lines.len(), 7, "{answer:?}");
        for (depth, line) in (1..).zip(&answer.lines) {
            let words: Vec<&str> = line.split(' ').collect();
            let ["info", "depth", reached, "nodes", _, "time", _, "score", "cp", _, "pv", pv] =
                words[..]
            else {
                panic!("{line}")
            };
            assert_eq!(reached.parse(), Ok(depth));
            let mut game = new_game(rules);
            for letter in pv.chars() {
                assert!(game.play(Pit::from_letter(letter).unwrap()).is_ok(), "{line}");
            }
        }
        assert!(answer.word("pv").starts_with(&answer.best));
    }
}

#[test]
fn a_limit_of_nodes_is_kept_and_repeats_with_moves_joined_or_spaced() {
    let mut engine = Program::start(&[]);
    let [joined, spaced] = ["FcEb", "F c E b"].map(|moves| {
        engine.send("ucinewgame");
        let answer = engine.search(&format!("startpos moves {moves}"), "nodes 20000");
        (answer.number("nodes"), answer.number("cp"), answer.word("pv").to_owned())
    });
    assert_eq!(joined, spaced);
    assert!((20_000..22_000).contains(&joined.0), "{joined:?}");
}

#[test]
fn the_least_and_the_most_limits_still_give_a_move() {
    let mut engine = Program::start(&[]);
    let huge = "depth 2 nodes 99999999999999999999999 movetime 99999999999999999999999";
    for limits in ["nodes 0", "depth 0", "movetime 0", huge, "depth 2 nodes -1 movetime"] {
        let answer = engine.search("startpos", limits);
        assert!("ABCDEF".contains(&answer.best), "{limits}: {answer:?}");
    }
}

#[test]
fn an_endless_search_answers_only_when_stopped() {
    let mut engine = Program::start(&[]);
    // A win at once, so the search itself is soon over.
    engine.send("position fen 0-0-0-0-1-1-1-4-4-4-4-4-23-2-S\ngo infinite");
    engine.until("info depth");
    engine.send("isready");
    assert!(!engine.until("readyok").iter().any(|line| line.starts_with("bestmove")));
    engine.send("stop");
    assert_eq!(engine.answer().best, "F");
}

#[test]
fn threads_and_hash_are_taken_or_refused() {
    let mut engine = Program::start(&[]);
    engine.send("setoption name Threads value 3\nsetoption name Hash value 1\nisready");
    assert_eq!(engine.until("readyok"), ["readyok"]);
    assert_eq!(engine.search("startpos", "depth 12").number("depth"), 12);
    engine.send("setoption name Hash value lots\nisready");
    assert_eq!(engine.until("readyok")[0], "info string Hash takes a value from 1 to 1024");
}

#[test]
fn a_bad_position_is_explained_and_gets_no_move() {
    let mut engine = Program::start(&["--rules", "jerin"]);
    let overlong = format!("startpos moves {}", "A".repeat(1 << 20));
    for (position, cause) in [
        ("", "expected startpos"),
        ("fen 4-4-4", "3 parts"),
        ("fen 4-4-4-4-4-4-4-4-4-4-4-4-1-0-S", "49"),
        ("fen 4-4-4-4-4-4-4-4-4-4-4-3-1-0-S", "47"),
        ("startpos A", "expected moves"),
        ("startpos moves AA", "move 2"),
        ("startpos moves Aẹ", "a pit is a letter"),
        ("startpos moves AeCaDfCb", "too long to sow"),
        (&overlong, "longer than"),
    ] {
        let answer = engine.search(position, "depth 1");
        assert_eq!(answer.best, "0000");
        assert!(
            answer.lines[0].starts_with("info string") && answer.lines[0].contains(cause),
            "{answer:?}"
        );
    }
    engine.send(b"\xff\xfe\0");
    assert_ne!(engine.search("startpos", "depth 1").best, "0000");
}

#[test]
fn quit_and_the_end_of_the_input_stop_a_search() {
    for (go, quits) in
        [("go infinite", true), ("go infinite", false), ("go movetime 3600000", true)]
    {
        let mut engine = Program::start(&[]);
        engine.send(go);
        if quits {
            engine.send("quit")
        } else {
            engine.end_input()
        }
        assert!("ABCDEF".contains(&engine.answer().best));
        assert_eq!(engine.status(), Some(0));
    }
}

#[test]
fn dominoes_is_a_wrong_call() {
    assert_eq!(Program::start(&["--rules", "draw"]).status(), Some(2));
}

#[test]
fn every_solved_position_gets_a_best_move_and_its_exact_score() {
    let mut engine = Program::start(&["--rules", "jerin"]);
    for vector in vectors("jerin-solved") {
        let (position, margins) = (vector["position"].as_str().unwrap(), &vector["margins"]);
        let best = margins.as_object().unwrap().values().filter_map(|margin| margin.as_i64()).max();
        let answer = engine.search(&format!("fen {position}"), "nodes 1000000");
        assert_eq!(margins[&answer.best].as_i64(), best, "{position}");
        assert_eq!(Some(answer.number("cp")), best.map(|margin| 100 * margin), "{position}");
    }
}

#[test]
fn a_house_rule_changes_the_best_move() {
    // `F` would take North's only seeds, and they are enough to win.
    let slam = "fen 0-0-0-0-3-1-1-0-0-0-0-0-23-20-S";
    let best = |option| Program::start(&["--options", option]).search(slam, "depth 1").best;
    assert_eq!(["slam-takes", "no-slam"].map(best), ["F", "E"]);
}

#[test]
fn an_option_out_of_range_is_brought_within_it_and_says_so() {
    let mut engine = Program::start(&[]);
    for option in ["Hash value 4096", "Hash value 0", "Threads value 65", "Threads value 0"] {
        engine.send(format!("setoption name {option}"));
    }
    engine.send("isready");
    assert_eq!(
        engine.until("readyok"),
        [
            "info string Hash takes a value from 1 to 1024, and is now 1024",
            "info string Hash takes a value from 1 to 1024, and is now 1",
            "info string Threads takes a value from 1 to 64, and is now 64",
            "info string Threads takes a value from 1 to 64, and is now 1",
            "readyok"
        ]
    );
}

#[test]
fn with_no_time_on_its_own_clock_it_answers_as_if_given_no_time() {
    let search = |position, limits| Program::start(&[]).search(position, limits).number("nodes");
    for (position, clocks) in [
        ("startpos", "wtime 0 btime 3600000 winc 0 binc 60000"),
        ("startpos", "wtime -20 btime 3600000 winc 60000"),
        ("startpos moves F", "wtime 3600000 btime 0 movetime 2000"),
    ] {
        assert_eq!(search(position, clocks), search(position, "movetime 0"), "{clocks}");
    }
}

/// A busy machine can only make these searches longer.
#[test]
fn a_long_clock_an_increment_or_few_moves_to_go_let_it_think_for_over_a_second() {
    for (position, clocks) in [
        ("startpos", "wtime 45000 btime 1"),
        ("startpos moves F", "wtime 1 btime 3000 winc 0 binc 2800"),
        ("startpos", "wtime 4500 btime 1 movestogo 3"),
    ] {
        let time = Program::start(&[]).search(position, clocks).number("time");
        assert!(time >= 1500, "{clocks}: {time}");
    }
}

#[test]
fn its_input_may_have_a_byte_order_mark() {
    for input in marked("uci\r\nisready\r\n") {
        let said = cli(&["engine"], input).out;
        assert!(said.starts_with("id name") && said.ends_with("uciok\nreadyok\n"), "{said}");
    }
}

#[test]
fn a_line_may_end_with_a_carriage_return_alone() {
    assert_eq!(cli(&["engine"], "isready\risready\r").out, "readyok\nreadyok\n");
}
