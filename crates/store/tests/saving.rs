//! Saves on a real disk.

use std::fs;
use std::time::{Duration, SystemTime};

use pipseed_rules::dominoes::{self, Rules, Variant};
use pipseed_rules::game::Game;
use pipseed_rules::games::{Moment, Move, RuleSet, Start, State};
use pipseed_rules::table::Table;
use pipseed_store::{ReadError, Save, Saved, Store};
use pipseed_test_support::{people, random_table, rng, step};
use rand::RngExt;

fn some_save(rule_set: RuleSet, steps: usize) -> Save {
    let mut rng = rng(1);
    let mut table = random_table(rule_set, &mut rng);
    (0..steps).for_each(|_| step(&mut table, &mut rng));
    Save::now(Saved::Local(table))
}

#[test]
fn save_then_load_gives_the_same_game_all_the_way_to_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let slot = Store::at(folder.path()).create();
    for (rule_set, seed) in RuleSet::all().flat_map(|rules| (0..8).map(move |seed| (rules, seed))) {
        let mut rng = rng(seed);
        let mut table = random_table(rule_set, &mut rng);
        while !table.is_over() {
            step(&mut table, &mut rng);
            if table.is_over() || rng.random_ratio(1, 15) {
                let save = Save::now(Saved::Local(table.clone()));
                slot.write(&save).unwrap();
                assert_eq!(slot.read().unwrap(), save);
            }
        }
    }
}

#[test]
fn damaged_and_newer_saves_are_kept_and_reported_and_the_rest_open() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let slot = store.create();
    slot.write(&some_save("jerin".parse().unwrap(), 3)).unwrap();
    let games = folder.path().join("games");
    let good = fs::read_to_string(games.join(slot.id().file_name())).unwrap();
    let bad = [
        ("cut", good[..good.len() / 2].to_owned()),
        ("empty", String::new()),
        ("deep", "[".repeat(100_000)),
        ("illegal", good.replace("\"actions\":[", "\"actions\":[{\"move\":\"draw\"},")),
        ("newer", good.replace("\"format\":3", "\"format\":4")),
    ];
    for (name, text) in &bad {
        fs::write(games.join(format!("{name}.json")), text).unwrap();
    }
    store.remove_leftovers();
    assert_eq!(store.games().count(), 6);
    for (id, save) in store.games() {
        match id.file_name().as_str() {
            "newer.json" => assert!(matches!(save, Err(ReadError::Newer(4)))),
            "illegal.json" => {
                assert!(save.unwrap_err().to_string().contains("step 1: draw is not a move"))
            }
            _ if id == *slot.id() => assert!(save.is_ok()),
            _ => assert!(matches!(save, Err(ReadError::Damaged(_)))),
        }
    }
    for (name, text) in &bad {
        assert_eq!(&fs::read_to_string(games.join(format!("{name}.json"))).unwrap(), text);
    }
}

#[test]
fn a_save_with_any_one_digit_changed_opens_or_is_refused_but_never_panics() {
    let mut refused = 0;
    for rule_set in RuleSet::all() {
        let json = serde_json::to_vec(&some_save(rule_set, 5)).unwrap();
        for at in (0..json.len()).filter(|&at| json[at].is_ascii_digit()) {
            for digit in *b"01359" {
                let mut changed = json.clone();
                changed[at] = digit;
                match serde_json::from_slice::<Save>(&changed) {
                    Ok(save) => assert!(save.summary().is_some()),
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(refused > 500);
}

#[test]
fn a_game_is_open_in_one_place_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let slot = Store::at(folder.path()).create();
    let (id, other_window) = (slot.id().clone(), Store::at(folder.path()));
    assert!(other_window.claim(&id).is_err());
    drop(slot);
    assert!(other_window.claim(&id).is_ok());
}

#[test]
fn settings_that_cannot_be_read_are_kept_aside() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    fs::write(folder.path().join("settings.json"), "{\"format\":9}").unwrap();
    assert!(matches!(store.settings::<serde_json::Value>(), Err(ReadError::Newer(9))));
    store.update_settings(&serde_json::json!({"a": 1}), |mended| mended).unwrap();
    let mut texts: Vec<_> = fs::read_dir(folder.path())
        .unwrap()
        .map(|f| fs::read_to_string(f.unwrap().path()).unwrap())
        .filter(|text| !text.is_empty())
        .collect();
    texts.sort();
    assert_eq!(texts, ["{\"format\":1,\"a\":1}", "{\"format\":9}"]);
}

#[test]
fn a_rename_that_windows_refuses_for_a_moment_is_tried_again_and_no_other() {
    use pipseed_store::platform::retry_while_windows_holds;
    let tries_with = |mut codes: Vec<i32>| {
        let mut tries = 0;
        let result = retry_while_windows_holds(|| {
            tries += 1;
            codes.pop().map_or(Ok(()), |code| Err(std::io::Error::from_raw_os_error(code)))
        });
        (tries, result.is_ok())
    };
    assert_eq!(tries_with(vec![5, 32]), (3, true));
    assert_eq!(tries_with(vec![2]), (1, false));
    assert_eq!(tries_with(vec![32; 100]), (8, false));
}

#[test]
fn a_match_of_more_than_4_mb_opens() {
    let folder = tempfile::tempdir().unwrap();
    let (slot, mut rng) = (Store::at(folder.path()).create(), rng(1));
    let rules = Rules {
        variant: Variant::Draw,
        players: 2,
        options: Default::default(),
        target: Some(1_000_000),
    };
    let start = Start::Dominoes(dominoes::Start::new(rules));
    let mut game = State::new(start).unwrap();
    for _ in 0..9000 {
        game.deal(game.next_deal(rng.random()).unwrap()).unwrap();
        while let State::Dominoes(hand) = &game
            && let Some(&mv) = hand.legal_moves().first()
        {
            game.play(Move::Dominoes(mv)).unwrap();
        }
    }
    let table = Table::replayed_to(&game, Moment::LAST, people(2)).unwrap();
    let save = Save::now(Saved::Local(table));
    slot.write(&save).unwrap();
    let path = folder.path().join("games").join(slot.id().file_name());
    assert!(fs::metadata(path).unwrap().len() > 4 << 20);
    assert!(slot.read().is_ok_and(|read| read == save));
}

#[test]
fn what_could_not_be_read_back_is_not_written_and_the_last_file_stands() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let small = serde_json::json!({"format": 1, "text": ""});
    store.write_settings(&serde_json::json!({"text": ""})).unwrap();
    let refusal = store.write_settings(&serde_json::json!({"text": "x".repeat(256 << 20)}));
    assert_eq!(refusal.unwrap_err().kind(), std::io::ErrorKind::FileTooLarge);
    assert_eq!(store.settings().unwrap(), Some(small));
}

#[test]
fn what_a_kill_left_half_written_is_cleared_once_nobody_can_be_writing_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    let files = [("games/.a.tmp", 2), (".b.tmp", 2), ("games/.c.tmp", 0)].map(|(name, hours)| {
        let path = folder.path().join(name);
        let written = SystemTime::now() - Duration::from_secs(hours * 3600);
        fs::File::create(&path).unwrap().set_modified(written).unwrap();
        path
    });
    Store::at(folder.path()).remove_leftovers();
    assert_eq!(files.map(|path| path.exists()), [false, false, true]);
}

#[test]
fn putting_a_game_back_replaces_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let slot = store.create();
    for steps in [1, 2] {
        slot.write(&some_save("jerin".parse().unwrap(), steps)).unwrap();
        if steps == 1 {
            store.delete(&slot).unwrap();
        }
    }
    store.restore(slot.id()).unwrap();
    assert_eq!(store.games().count(), 2);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn an_import_gets_the_name_that_the_first_release_gave_it() {
    let saved = include_str!("../../../tests/data/saves/format-2/imported.json");
    let saved: serde_json::Value = serde_json::from_str(saved).unwrap();
    let record = serde_json::from_value(saved["game"]["kept"].clone()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let slot = Store::at(folder.path()).claim_for_import(&record).unwrap();
    assert_eq!(slot.id().file_name(), "611e59658405add9.json");
}
