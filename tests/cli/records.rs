use pipseed_test_support::{fault, rng, vectors};
use rand::RngExt;
use serde_json::{Value, json};

use crate::program::cli;

const JERIN: &str = "[Variant \"Jerin\"]\n[South \"Adé\"]\n\nB f A c\n";
const DRAW: &str = "[Variant \"Draw\"]\n[Hands \"2-1 5-3 6-4 6-3 1-1 3-2 2-0 / 5-0 4-4 5-5 4-2 3-0 6-0 3-1\"]\n\
    [Stock \"0-0 5-1 5-2 3-3 4-3 5-4 6-6 2-2 1-0 6-1 4-0 4-1 6-5 6-2\"]\n";

fn replay(input: impl Into<Vec<u8>>) -> Vec<Value> {
    let ran = cli(&["replay", "-"], input);
    let states: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        ran.status,
        i32::from(states.iter().any(|state| state.get("error").is_some())),
        "{}",
        ran.err
    );
    states
}

#[test]
fn every_vector() {
    for (name, count) in
        [("ayo", 61), ("dominoes", 168), ("ayo-house-rules", 89), ("dominoes-regional", 198)]
    {
        let vectors = vectors(name);
        let states = replay(
            vectors.iter().map(|vector| vector["record"].as_str().unwrap()).collect::<String>(),
        );
        assert_eq!((vectors.len(), states.len()), (count, count));
        for (vector, state) in vectors.iter().zip(states) {
            assert_eq!(state, vector["expect"], "{}", vector["record"]);
        }
    }
}

#[test]
fn the_solved_positions_have_exactly_their_listed_moves() {
    let vectors = vectors("jerin-solved");
    let records =
        vectors.iter().map(|vector| format!("[Variant \"Jerin\"] [FEN {}]\n", vector["position"]));
    let states = replay(records.collect::<String>());
    assert_eq!(states.len(), 300);
    for (vector, state) in vectors.iter().zip(states) {
        assert_eq!(
            state["legal"],
            json!(vector["margins"].as_object().unwrap().keys().collect::<Vec<_>>())
        );
    }
}

#[test]
fn files_as_people_save_and_type_them_give_the_same_game() {
    let marked = format!("\u{FEFF}{JERIN}");
    let forms: [Vec<u8>; 11] = [
        JERIN.replace('\n', "\r\n").into(),
        JERIN.replace('\n', "\r").into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        JERIN.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        JERIN.replace(' ', "\u{A0}").chars().map(|c| c as u8).collect(),
        "[variant “jerin”]\n\n\nB, f, A, c".into(),
        "[VARIANT \"Jerin\"] BfAc *".into(),
        "[Variant \"Jerin\"]\n1.B 1... f+4 { a (comment\n[Event \"x\"]\n} 2. A (2. C {)} (d)) c! 25-23".into(),
        "[Event \"a \\\"b\\\" \\\\\"]\n[Variant \"Jerin\"]\nB f\nA c".into(),
        b"[Variant \x93Jerin\x94]\nB f A c".into(),
    ];
    let clean = replay(JERIN);
    assert_eq!(clean[0]["turn"], 0);
    for form in forms {
        assert_eq!(replay(form.clone()), clean, "{}", String::from_utf8_lossy(&form));
    }
    assert_eq!(replay(format!("{DRAW}1.5–5 2. 3-5l *")), replay(format!("{DRAW}5-5 5-3L")));
}

#[test]
fn records_end_where_the_format_says() {
    assert_eq!(replay(" \n{only a comment}\n").len(), 0);
    assert_eq!(replay("A * B 25-23 [Event \"x\"] [event \"y\"] C [Site \"z\"]").len(), 5);
}

#[test]
fn a_bad_record_names_its_line_and_cause_and_the_next_is_still_read() {
    let cases = [
        (
            "[Variant \"Jerin\"]\n\nAeCaDfC\nb".to_owned(),
            "line 4: move 8, b: that move is too long to sow",
        ),
        ("A\nA".into(), "line 2: move 2, A: that pit is in the other player's row"),
        ("A x".into(), "line 1: move 2, 'x'"),
        ("[Variant \"Chess\"]\ne4".into(), "line 1: unknown rule set \"Chess\""),
        ("[Variant Jerin]\nA".into(), "line 1: '[Variant Jerin]' is not a tag"),
        ("A { never closed".into(), "line 1: this comment's { is never closed"),
        ("A\n( b".into(), "line 2: this variation's ( is never closed"),
        (format!("A {}", "(".repeat(5000)), "more than 1000 deep"),
        (format!("A\n{}", " ".repeat(2 << 20)), "line 2: this line is longer than 1 MB"),
        ("Aa".repeat(6000), "at most 10000 moves"),
        (format!("{DRAW}4-4"), "line 4: move 1, 4-4: the best tile, 5-5, must open"),
        (format!("{DRAW}5-5 6-4L"), "6-4 fits neither end"),
        (format!("{DRAW}5-5 5-3U"), "5-3 does not fit the end U"),
        (format!("{DRAW}5-5 5-3"), "5-3 needs an end"),
        (format!("{DRAW}5-5 draw"), "must play one"),
        (format!("{DRAW}[Options \"cheat\"]"), "line 4: Options tag: unknown option \"cheat\""),
        (format!("{DRAW}[Lead \"2\"]"), "Lead tag: '2' is not a seat from 0 to 1"),
        (format!("{DRAW}[Scores \"1 2 3\"]"), "3 scores for 2 sides"),
        (format!("{DRAW}[Scores \"4294967295 0\"]"), "at most"),
        (DRAW.replace("0-0", "2-1"), "line 3: Stock tag: 2-1 is dealt twice"),
        (DRAW.replace("Draw", "Partnership"), "Partnership cannot be played by 2"),
    ];
    for (record, cause) in cases {
        let states = replay(format!("{record}\n{JERIN}"));
        assert!(
            states[0]["error"].as_str().unwrap().contains(cause),
            "{} lacks {cause}",
            states[0]
        );
        assert_eq!(states[1..], replay(JERIN));
    }
}

#[test]
fn a_resignation_or_a_reached_target_ends_play() {
    assert_eq!(
        replay(format!("{DRAW}[Resigned \"1\"] [Scores \"7 9\"] 5-5")),
        [json!({"turn": null, "legal": [], "scores": [7, 9]})]
    );
    let fives =
        format!("{}[Target \"100\"] [Scores \"0 90\"] 5-5 5-3L", DRAW.replace("Draw", "all-fives"));
    assert_eq!(replay(fives.clone()), [json!({"turn": null, "legal": [], "scores": [0, 100]})]);
    assert!(
        cli(&["replay", "-"], fives).err.contains("warning: line 4: play was over before move 2")
    );
}

#[test]
fn mangled_records_get_an_answer_and_no_panic() {
    let mut rng = rng(5);
    let mut input = vec![];
    for vector in vectors("ayo").iter().chain(&vectors("dominoes")).cycle().take(3000) {
        let mut bytes = vector["record"].as_str().unwrap().as_bytes().to_vec();
        let at = rng.random_range(2..bytes.len());
        bytes[at] = rng.random();
        input.extend(bytes);
    }
    assert!(replay(input).len() > 2900);
}

#[test]
fn every_spelling() {
    let spellings = vectors("faults/spellings");
    assert_eq!(spellings.len(), 10);
    for spelling in spellings {
        let states = replay(spelling["record"].as_str().unwrap());
        assert_eq!(states, [spelling["expect"].clone()], "{}", spelling["covers"]);
    }
}

#[test]
fn other_spellings_of_each_kind_give_the_same_game() {
    let tagged = |rules: &str, moves: &str| format!("[Variant \"{rules}\"]\n{moves}\n");
    let quoted = "\u{FEFF}>> [Variant\n>> \"Jerin\"]\n>>\n> > B f A c\n".to_owned();
    let jerin = [
        tagged("Jerin", "1 B f 2 A c ½–½"),
        tagged("Jẹ́rin", "1: B f 2: A c 0.5-0.5"),
        tagged("AYO\u{300} O\u{323}LO\u{323}\u{301}PO\u{323}\u{301}N", "1)B f $2 2.) A c 1-0"),
        tagged("Jerin", "; a note {\nB f ;(\nA c; time to go"),
        tagged("Jerin", "1. b1c1 a2a1 2. A1-B1 d2c2"),
        format!("Club night, game 2 :)\n\n{JERIN}"),
        format!("On Tuesday, Adé wrote:\n```text\n{JERIN}```\n"),
        quoted,
    ];
    for form in jerin {
        assert_eq!(replay(form.clone()), replay(JERIN), "{form}");
    }
    for moves in ["1) 5:5 2) 5/3 l", "1: [5|5] 2: [3|5]L", "5|5\n3|5\nL"] {
        assert_eq!(replay(format!("{DRAW}{moves}")), replay(format!("{DRAW}5-5 5-3L")), "{moves}");
    }
}

#[test]
fn what_could_be_read_in_two_ways_is_refused_with_the_cause() {
    for (record, cause) in [
        ("A; b; C", "a ; begins a comment"),
        ("[Variant \"Ayò\"]", "unknown rule set \"Ayò\""),
        ("[FEN \"4S,4S/4S,4S 0 0 S 1\"] *", "a row has six pits"),
        ("[FEN \"9999999999,4S/6 0 0 S 1\"] *", "a row has six pits"),
        ("[Event \"never closed\nA b", "is not a tag"),
    ] {
        let states = replay(format!("{record}\n{JERIN}"));
        assert!(states[0]["error"].as_str().unwrap().contains(cause), "{}", states[0]);
        assert_eq!(states[1..], replay(JERIN));
    }
}

#[test]
fn replay_ignores_a_result() {
    assert_eq!(replay(fault("annotated")), replay("C d A"));
}

#[test]
fn a_tag_that_is_nearly_a_known_one_gets_a_warning_and_others_get_none() {
    let ran = cli(&["replay", "-"], "[Varient \"Jerin\"]\n[FNE \"x\"] A");
    for (line, typed, known) in [(1, "Varient", "Variant"), (2, "FNE", "FEN")] {
        let warning = format!("warning: line {line}: '{typed}' is not a known tag: is it {known}?");
        assert!(ran.err.contains(&warning), "{}", ran.err);
    }
    let misplayed = replay("[Varient \"Jerin\"] B f A c A d F F");
    assert!(misplayed[0]["error"].as_str().unwrap().contains("is it Variant?"));
    let others = "[UTCDate \"\"] [P1Elo \"\"] [White \"\"] [Time \"\"] [SetUp \"1\"] [ECO \"?\"] A";
    assert_eq!(cli(&["replay", "-"], others).err, "");
}

#[test]
fn messages_show_marks_as_marks_and_control_characters_as_escapes() {
    let marked = "Ọ̀ṣọ́";
    for record in [
        format!("[Variant \"{marked}\"]"),
        format!("{DRAW}[Options \"{marked}\"]"),
        format!("[Variant \"Jerin\"] {marked}"),
    ] {
        let error = replay(record).remove(0);
        assert!(error["error"].as_str().unwrap().contains(marked), "{error}");
    }
    let steering = "Ọ̀ṣọ́\u{1b}[2J\u{7}\u{202E}";
    for call in [
        &["host", "draw", "--name", steering][..],
        &["suggest", "--level", steering],
        &["replay", steering],
        &[steering],
    ] {
        let message = cli(call, "").err;
        assert!(message.contains(r"Ọ̀ṣọ́\u{1b}[2J\u{7}\u{202e}"), "{message:?}");
        assert!(!message.contains(['\u{1b}', '\u{7}', '\u{202E}']), "{message:?}");
    }
}

#[test]
fn a_result_may_have_spaces() {
    let plain = replay("F f E b");
    assert_eq!(replay(fault("spaced-result")), plain);
    for result in ["26 -22", "26- 22", "1 - 0", "1/2 - 1/2", "½\u{A0}–\u{A0}½", "3. 0.5 - 0.5!"]
    {
        let file = format!("1 F f 2 E b {result}\nF f E b");
        assert_eq!(replay(file), [plain.clone(), plain.clone()].concat(), "{result}");
    }
}

#[test]
fn signs_of_who_stands_better_are_passed_over() {
    let (ayo, dominoes) = (replay("F f E b"), replay(format!("{DRAW}5-5 5-3L")));
    assert_eq!(replay(fault("evaluation-sign")), ayo);
    for sign in "+= =+ +- -+ +− +/- -/+ +/= =/+ +-- = ± ∓ ⩲ ⩱ ∞ =/∞ ~ # □ ‼ ⁇ ⁉ ⁈ !± → ↑".split(' ')
    {
        assert_eq!(replay(format!("F{sign} f {sign} E+0{sign} e2a2{sign}")), ayo, "{sign}");
        assert_eq!(replay(format!("{DRAW}5-5{sign} 5-3L {sign}")), dominoes, "{sign}");
    }
    for no_sign in ["F - f", "F -- E", "F / f"] {
        assert!(replay(no_sign)[0]["error"].is_string(), "{no_sign}");
    }
}

#[test]
fn a_file_with_no_record_says_so() {
    for file in ["", "\u{FEFF}\r\n", "{only a comment}"] {
        assert_eq!(cli(&["replay", "-"], file).err, "warning: the input holds no record\n");
    }
}

#[test]
fn a_binary_file_is_refused_once_but_a_damaged_record_is_no_binary_file() {
    let refusal = [json!({"error": "line 1: this is not text, and holds no record"})];
    let mut rng = rng(1);
    let noise: Vec<u8> = (0..20_000).map(|_| rng.random()).collect();
    for file in [&include_bytes!("../../assets/icon.png")[..], &noise, &[0; 100]] {
        assert_eq!(replay(file), refusal);
    }
    assert_eq!(replay(format!("{JERIN}*\n{}", "\0".repeat(4096)))[..1], replay(JERIN));
}
