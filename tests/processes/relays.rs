//! Homes that cannot reach each other, with a relay between them.

use std::path::Path;

use pipseed_test_support::internet::{Home, relay_on, world};
use pipseed_test_support::namespace::or_skip;
use serde_json::Value;

use crate::process::{CLI, Process, StartIn};

/// Joins with a chat message that has the invite in it, broken over two lines.
fn join(home: &Home, open: &Value, flags: &str, folder: &Path) -> Process {
    let (start, end) = open["invite"].as_str().unwrap().split_at(50);
    let mut command = home.device.command(CLI);
    command.args(["join", &format!("Ready? Join me: {start}\n{end}. See you!")]);
    Process::spawn(&mut command, &format!("--json --no-discovery {flags}"), folder)
}

fn plays_both_games(udp_blocked: bool) {
    let Some((internet, homes)) = or_skip(world) else { return };
    let relay = relay_on(&internet);
    homes.iter().filter(|_| udp_blocked).for_each(Home::block_udp);
    for (game, guests) in [("jerin", 1), ("partnership --target 50", 3)] {
        let folder = tempfile::tempdir().unwrap();
        let flags = format!("--relay {} --bot random --json --no-discovery", relay.url());
        let mut host = homes[0].device.start(&format!("host {game} {flags}"), folder.path());
        let open = host.event("open");
        let guest = |seat: u8| {
            join(&homes[1], &open, "--bot random", &folder.path().join(seat.to_string()))
        };
        let guests: Vec<_> = (0..guests).map(guest).collect();
        let record = host.result()["record"].clone();
        for mut guest in guests {
            assert_eq!(guest.result()["record"], record);
        }
    }
}

#[test]
fn jerin_and_partnership_are_played_from_a_pasted_invite() {
    plays_both_games(false);
}

#[test]
fn jerin_and_partnership_are_played_with_udp_blocked() {
    plays_both_games(true);
}

#[test]
fn a_server_behind_a_nat_keeps_its_address_and_its_tables_across_a_restart() {
    let Some((internet, [first, second])) = or_skip(world) else { return };
    let (relay, folder) = (relay_on(&internet), tempfile::tempdir().unwrap());
    let serve = || {
        let flags = format!("serve --json --movetime 1 --relay {}", relay.url());
        let mut server = first.device.start(&flags, folder.path());
        (server.event("listening")["address"].as_str().unwrap().to_owned(), server)
    };
    let (address, mut server) = serve();
    for game in ["jerin", "partnership --bots 2 --target 50"] {
        let mut host =
            internet.start(&format!("host {game} --via {address} --json"), folder.path());
        let mut guest = join(&second, &host.event("open"), "--bot random", folder.path());
        let mut moves = 0;
        host.play_on(|| {
            moves += 1;
            if moves == 2 {
                let (_, log) = server.terminate();
                assert!(log.contains("a relay is reached") && !log.contains("203.0."), "{log}");
                let again = serve();
                assert_eq!(again.0, address);
                server = again.1;
            }
        });
        assert!(moves > 2);
        assert_eq!(host.result()["record"], guest.result()["record"]);
    }
}

#[test]
fn a_match_goes_on_when_the_relay_is_killed_and_when_either_address_changes() {
    let Some((internet, [first, second])) = or_skip(world) else { return };
    let (mut relay, folder) = (relay_on(&internet), tempfile::tempdir().unwrap());
    // No one hand scores this much, so the match outlasts the three mishaps below.
    let flags = format!("host draw --target 200 --relay {} --relay-only --json", relay.url());
    let mut host = first.device.start(&flags, folder.path());
    let open = host.event("open");
    let mut guest = join(&second, &open, "--bot random --relay-only", folder.path());
    guest.event("state");
    assert_eq!((&open["port"], host.udp_sockets(), guest.udp_sockets()), (&Value::Null, 0, 0));
    let mut moves = 0;
    host.play_on(|| {
        moves += 1;
        match moves {
            2 => internet.within(|| relay.restart()),
            6 => second.renumber(),
            10 => first.renumber(),
            _ => {}
        }
    });
    assert!(moves > 10, "{:?}", host.printed);
    assert_eq!(host.result()["record"], guest.result()["record"]);
    for seat in [host, guest] {
        let counts: Vec<_> =
            seat.events("state").iter().map(|state| state["moves"].as_u64()).collect();
        assert!(counts.is_sorted() && seat.events("away").is_empty(), "{:?}", seat.printed);
    }
}

#[test]
fn with_discovery_off_the_internet_has_no_relay_unless_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let mut host =
        Process::start("host jerin --port 0 --internet --bot random --json", folder.path());
    assert!(!host.event("open")["invite"].as_str().unwrap().contains("relay="));
    assert_eq!(host.event("router")["result"], "no-router");
    for (args, cause) in [
        ("host jerin --internet --relay-only", "needs a relay"),
        ("serve --relay-only", "--relay"),
        ("host jerin --relay http://relay.invalid", "https://"),
    ] {
        let (status, messages) = Process::start(args, folder.path()).end();
        assert!(status == Some(2) && messages.contains(cause), "{args}: {messages}");
    }
}
