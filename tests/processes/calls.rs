//! Calls that cannot work, and what they say.

use std::net::UdpSocket;

use crate::process::Process;

#[track_caller]
fn fails(args: &str, status: i32, words: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut process = Process::start(args, folder.path());
    let (found, messages) = process.end();
    assert!(found == Some(status) && messages.contains(words), "{args}: {found:?} {messages}");
    assert_eq!(process.printed, [""; 0]);
}

#[test]
fn a_wrong_call_exits_with_2_and_names_its_fault() {
    for (args, words) in [
        ("host", "<RULES>"),
        ("host chess --port 0", "unknown rule set"),
        ("host jerin --port 0 --players 3", "Jerin cannot be played by 3"),
        ("host draw --port 0 --players 2 --bots 2", "at most 1"),
        ("host draw --port 0 --options cheat", "unknown option"),
        ("host draw --port 0 --clock 15+5", "clock"),
        ("host jerin --port 0 --clock soon", "such as 15+5"),
        ("host jerin --port 0 --turn-timer 0", "from 1 to"),
        ("host jerin --port 0 --clock 1+1 --turn-timer 5", "cannot be used with"),
        ("host jerin --port 0 --rounds 100", "rounds"),
        ("host draw --port 0 --target 2000000", "a target is"),
        ("host draw --port 0 --bot genius", "unknown level"),
        ("host draw --port 0 --name abcdefghijklmnopqrstuvwxyz", "at most 24"),
        ("join 127.0.0.1", "--code"),
        ("join 127.0.0.1 --code 12", "six digits"),
        ("join 127.0.0.1:0 --code 123456", "a port is"),
        ("join pipseed://join?at=", "invite is damaged"),
    ] {
        fails(args, 2, words);
    }
}

#[test]
fn a_game_that_cannot_begin_exits_with_1_and_says_what_to_try() {
    fails("host --resume", 1, "no hosted table");
    fails("join --resume", 1, "no joined table");
    fails("join --nearby --code 123456", 1, "switched off");

    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    fails(&format!("join {address} --code 123456 --json"), 1, "unreachable: check the address");

    let folder = tempfile::tempdir().unwrap();
    let mut host = Process::start("host jerin --port 0 --json", folder.path());
    let open = host.event("open");
    let (port, code) = (&open["port"], open["code"].as_str().unwrap());
    fails(&format!("host jerin --port {port}"), 1, "is in use: close the other table");
    let (status, messages) = Process::start("host --resume", folder.path()).end();
    assert!(status == Some(1) && messages.contains("open in another window"), "{messages}");

    let wrong = if code == "000000" { "000001" } else { "000000" };
    for _ in 0..5 {
        fails(&format!("join 127.0.0.1:{port} --code {wrong} --json"), 1, "wrong code: check");
    }
    let code = host.event("code")["code"].as_str().unwrap().to_owned();
    let join = format!("join 127.0.0.1:{port} --code {code} --json");
    let mut guest = Process::start(&join, &folder.path().join("guest"));
    guest.event("state");
    fails(&join, 1, "the table is full: ask");
}

#[test]
fn a_guest_is_told_before_the_first_tile_that_a_host_with_a_seed_can_know_the_deals() {
    for (table, is_told) in [("draw --seed 1", true), ("draw", false), ("jerin --seed 1", false)] {
        let folder = tempfile::tempdir().unwrap();
        let join = |flag: &str| {
            let args = format!("host {table} --port 0 --json --bot random");
            let mut host = Process::start(&args, folder.path());
            let guest = Process::start(&format!("{} {flag}", host.invitation()), folder.path());
            (host, guest)
        };
        let (_host, mut guest) = join("--json");
        guest.event("state");
        assert_eq!(guest.events("seeded").len(), usize::from(is_told), "{table}");

        let (_host, mut guest) = join("");
        while !["Your move", "Waiting for"].iter().any(|it| guest.printed.concat().contains(it)) {
            guest.line().unwrap();
        }
        assert_eq!(guest.printed.concat().contains("can know every hand"), is_told, "{table}");
    }
}

#[test]
fn a_host_who_removes_a_guest_is_told_that_the_old_invite_no_longer_works() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = Process::start("host draw --players 3 --port 0", folder.path());
    let line_with = |host: &mut Process, words: &str| {
        std::iter::repeat_with(|| host.line().unwrap().to_owned()).find(|it| it.contains(words))
    };
    let invite = line_with(&mut host, "Invite").unwrap();
    let port = invite.split(['&', ',']).next().unwrap().rsplit(':').next().unwrap();
    let keys = invite.split_once('&').unwrap().1;
    let join = format!("join pipseed://join?at=127.0.0.1:{port}&{keys}");
    let _guest = Process::start(&join, folder.path());
    line_with(&mut host, "Seat 1: Guest");
    host.write("remove 1");
    let told = line_with(&mut host, "changed").unwrap();
    assert!(told.contains("invite") && told.contains("no longer work"), "{told}");
}

#[test]
fn each_command_with_a_data_directory_clears_what_kills_have_left_there() {
    let folder = tempfile::tempdir().unwrap();
    let leftover = folder.path().join("games/1.tmp");
    std::fs::create_dir(folder.path().join("games")).unwrap();
    for args in ["host jerin --port 0", "join --resume", "serve --port 0"] {
        let file = std::fs::File::create(&leftover).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        drop(file);
        Process::start(args, folder.path()).line();
        assert!(!leftover.exists(), "{args}");
    }
}
