//! A hosting device's files do not give the hand in play away.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use pipseed_rules::dominoes::{Tile, TileSet};
use pipseed_rules::game::Seat;
use pipseed_rules::games::View;
use pipseed_session::message::DealId;
use pipseed_session::{GuestState, HandKey, Referee, Room, Share, fair};
use pipseed_store::Saved;
use pipseed_test_support::seat;
use serde_json::{Value, json};

use crate::process::Process;
use crate::table::{Table, Venue, side_by_side, sleep};

fn for_three(game: &str) -> Table {
    let mut table = Table::open(Venue::Device, &format!("draw --players 3 {game}"));
    table.join_lobby();
    table.join();
    table
}

/// A table whose host has been killed after three moves, with what each seat was last shown.
fn killed_in_mid_hand(game: &str) -> (Table, Vec<Value>) {
    let mut table = for_three(game);
    let mut states = table.states_after(0);
    (0..3).for_each(|_| states = table.step(&states));
    kill_host(&mut table);
    (table, states)
}

fn kill_host(table: &mut Table) {
    table.seats[0].kill();
    table.seats[1..].iter_mut().for_each(Process::quit);
}

pub fn saved_room(table: &Table) -> Room {
    let Saved::Hosted(hosted) = table.saved(0).game else { panic!("not hosted") };
    hosted.room
}

fn guest_state(table: &Table, seat: usize) -> GuestState {
    let Saved::Joined(joined) = table.saved(seat).game else { panic!("not joined") };
    joined.state
}

fn files_in(folder: &Path) -> Vec<String> {
    let read = |path: &Path| {
        if path.is_dir() { files_in(path) } else { vec![fs::read_to_string(path).unwrap()] }
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(&entry.unwrap().path())).collect()
}

fn tiles_in(text: &str) -> TileSet {
    let words = text.as_bytes().windows(3).filter_map(|word| str::from_utf8(word).ok());
    words.filter_map(|word| word.parse::<Tile>().ok()).collect()
}

/// Takes out each list of deals and moves, and gives the deals.
fn take_deals(value: &mut Value) -> Vec<Value> {
    match value {
        Value::Array(list) if list.iter().any(|item| item.get("deal").is_some()) => {
            list.drain(..).filter_map(|item| item.get("deal").cloned()).collect()
        }
        Value::Array(list) => list.iter_mut().flat_map(take_deals).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(take_deals).collect(),
        _ => Vec::new(),
    }
}

/// Every run of hexadecimal digits as 32 bytes: each stretch of a long one, and a short one filled up.
fn key_like(text: &str) -> BTreeSet<[u8; 32]> {
    let runs = text.split(|letter: char| !letter.is_ascii_hexdigit()).filter(|run| run.len() >= 16);
    let stretches = |run: &str| -> Vec<String> {
        match run.len().checked_sub(64) {
            Some(last) => (0..=last).step_by(2).map(|at| run[at..at + 64].into()).collect(),
            None => vec![format!("{run:0<64}"), run.repeat(4)[..64].into()],
        }
    };
    runs.flat_map(stretches).map(|digits| digits.parse::<Share>().unwrap().0).collect()
}

/// Holds the host's data directory against what a guest has saved. `own` is the host's hand.
pub fn gives_nothing_away(table: &Table, own: &Value) {
    let View::Dominoes(seen) = guest_state(table, 1).view.unwrap().game else { panic!("Ayo") };
    let played = seen.live().into_iter().flat_map(|it| it.turns()).filter_map(|it| it.mv.tile());
    let known: TileSet = played.chain(tiles_in(&own.to_string()).iter()).collect();
    let files = files_in(&table.folder(0));

    // Hands that are over are saved whole. Whatever follows the last of them is searched.
    let (mut deals, mut rest) = (Vec::new(), String::new());
    for file in &files {
        let mut since_last_deal = String::new();
        for mut line in file.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            let found = take_deals(&mut line);
            if !found.is_empty() {
                since_last_deal.clear();
            }
            deals.extend(found);
            since_last_deal += &line.to_string();
        }
        rest += &since_last_deal;
    }
    let finished: Vec<_> = seen.past().hands().iter().map(|hand| json!(hand.deal())).collect();
    assert_eq!(deals, finished, "only the deals of finished hands may be saved");
    assert_eq!(tiles_in(&rest), known, "{rest}");

    let room = saved_room(table);
    let mut referee = Referee::new(room.clone(), [0; 32]).unwrap();
    let saved = room.table.as_ref().unwrap();
    for seat in Seat::all(3) {
        for view in [saved.view(Some(seat)), referee.snapshot(seat).view.unwrap()] {
            let live = json!(view.game)["dominoes"]["live"].to_string();
            assert!(tiles_in(&live).without(known).is_empty(), "{live}");
        }
    }

    let (pool, deal) = (room.deals.last().unwrap(), DealId { game: 0, hand: finished.len() });
    assert!(room.deals.len() == deal.hand + 1 && pool.shares.iter().all(Option::is_none));
    let guests_tiles = seen.live().map(|sight| sight.received()[..5].iter().copied().collect());
    let opens = |referee: &mut Referee, key| {
        referee.connect(seat(1), Some(key), pipseed_session::Path::Direct);
        !referee.room().is_locked()
    };
    let candidates = key_like(&files.concat());
    assert!(candidates.len() > 100);
    for bytes in candidates {
        for secret in [bytes, fair::derive(&bytes, deal)] {
            let promises = |sharer| Some(fair::commit(sharer, &Share(secret)));
            assert!((0..3).all(|sharer| pool.commitments[sharer] != promises(sharer)));
            for seed in [secret, fair::seed(&[Some(Share(secret)), None, None])] {
                let dealt = json!(saved.game().next_deal(seed).unwrap());
                let lists = [&dealt["hands"][0], &dealt["hands"][1]];
                let [hosts, guests] = lists.map(|hand| tiles_in(&hand.to_string()));
                let has_guests =
                    guests_tiles.is_some_and(|it: TileSet| it.without(guests).is_empty());
                assert!(!has_guests || !hosts.without(known).is_empty(), "a seed is saved");
            }
        }
        for key in [HandKey(bytes), GuestState::new(Share(bytes), None).hand_key()] {
            assert!(!opens(&mut referee, key), "a key is saved");
        }
    }
    assert!(opens(&mut referee, guest_state(table, 1).hand_key()), "the right key must work");
}

pub fn all_verified(result: &Value) -> bool {
    result["deals"].as_array().unwrap().iter().all(|deal| deal == "verified")
}

#[test]
fn a_host_killed_in_mid_hand_has_saved_no_hidden_tile() {
    let (mut table, states) = killed_in_mid_hand("--target 30");
    gives_nothing_away(&table, &states[0]["hand"]);
    assert!(all_verified(&table.finish()));
}

#[test]
fn a_file_with_lines_of_changes_has_no_hidden_tile() {
    let mut table = for_three("--target 10000");
    let mut states = table.states_after(0);
    let lines = |table: &Table| files_in(&table.folder(0)).concat().lines().count();
    // So that the lines span the end of a hand, the next deal and some moves.
    let is_ready = |table: &Table| {
        let View::Dominoes(game) = table.saved(0).summary().unwrap().game else { panic!("Ayo") };
        game.live().is_some_and(|sight| sight.turns().len() == 3) && lines(table) > 8
    };
    while lines(&table) < 2 || !is_ready(&table) {
        states = table.step(&states);
    }
    kill_host(&mut table);
    gives_nothing_away(&table, &states[0]["hand"]);
    (0..3).for_each(|seat| _ = table.resume(seat, ""));
    assert_eq!(table.states_after(0), states);
    table.step(&states);
}

#[test]
fn a_host_killed_while_a_guests_full_disk_holds_up_the_deal_has_saved_no_share() {
    let mut table = Table::open(Venue::Device, "draw --players 3 --target 0");
    table.join_lobby();
    let unblock = table.block_disk(1);
    table.join();
    assert_eq!(table.seats[1].event("waiting")["reason"], "cannot-save");
    table.seats[0].kill();
    unblock();
    table.seats[1..].iter_mut().for_each(Process::quit);
    assert!(saved_room(&table).deals.last().unwrap().sealed);
    gives_nothing_away(&table, &json!([]));
    assert!(all_verified(&table.finish()));
}

#[track_caller]
pub fn resumes_locked(table: &mut Table) -> Value {
    let state = table.resume(0, "").event("state");
    let waits = table.seats[0].events("waiting");
    assert!(waits.len() == 1 && waits[0]["reason"] == "locked", "{waits:?}");
    state
}

fn is_unlocked_by(guest: usize) {
    let mut table = for_three("--target 0 --turn-timer 2");
    table.states_after(0);
    kill_host(&mut table);
    let View::Dominoes(seen) = table.saved(0).summary().unwrap().game else { panic!("Ayo") };
    let own: Vec<_> = seen.live().unwrap().tiles().collect();
    let state = resumes_locked(&mut table);
    assert!(!own.is_empty() && state["hand"] == json!(own), "{state}");

    // Whoever is to play now has a timer or a stand-in.
    table.seats[0].write("computer 1\ncomputer 2");
    sleep(4);
    assert_eq!(table.seats[0].catch_up().events("state").len(), 1);
    table.seats[0].quit();
    assert_eq!(resumes_locked(&mut table), state);
    table.seats[0].quit();

    for seat in [0, guest] {
        table.resume(seat, "--bot random");
    }
    assert!(all_verified(&table.seats[guest].result()));
}

#[test]
fn nothing_moves_until_any_one_guest_has_unlocked_the_hand() {
    side_by_side([("first guest", || is_unlocked_by(1)), ("second guest", || is_unlocked_by(2))]);
}

#[test]
fn a_locked_hand_is_dealt_again_which_every_seat_is_shown_and_which_is_locked_too() {
    let (mut table, states) = killed_in_mid_hand("--target 30");
    assert_eq!(resumes_locked(&mut table)["hand"], states[0]["hand"]);
    table.seats[0].write("redeal");
    assert_eq!(table.seats[0].event("redealt")["hand"], 1);
    let dealt = table.seats[0].event("state");
    assert_eq!(dealt["moves"], 0);
    table.seats[0].write("redeal");
    assert!(table.seats[0].event("refused")["reason"].to_string().contains("only a hand that"));
    table.seats[0].kill();
    assert_eq!(resumes_locked(&mut table), dealt);

    assert_eq!(table.resume(1, "").event("redealt")["hand"], 1);
    assert_eq!(table.seats[1].event("state")["moves"], 0);
    table.seats[0].kill();
    table.seats[1].quit();
    gives_nothing_away(&table, &dealt["hand"]);

    let result = table.finish();
    assert_eq!((&result["deals"][0], &result["redealt"]), (&json!("unverified"), &json!([1])));
    assert_eq!(table.seats[2].events("redealt").len(), 1);
}

#[test]
fn a_seeded_table_and_a_table_of_computers_are_not_locked() {
    let (mut seeded, _) = killed_in_mid_hand("--target 0 --seed 1");
    seeded.resume(0, "").write("computer 1\ncomputer 2");
    let mut computers = Table::open(Venue::Device, "draw --bots 2 --target 0");
    computers.seats[0].event("state");
    computers.seats[0].kill();
    computers.resume(0, "");
    for table in [&mut seeded, &mut computers] {
        table.seats[0].play_on(|| ());
        assert_eq!(table.seats[0].events("waiting").len(), 0);
    }
}
