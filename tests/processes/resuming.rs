//! Which saved game `--resume` takes up.

use std::path::Path;

use crate::process::Process;

/// A host, and its invite by way of loopback.
fn hosting(rules: &str, folder: &Path) -> (Process, String) {
    let mut host = Process::start(&format!("host {rules} --port 0 --json"), folder);
    let open = host.event("open");
    let keys = open["invite"].as_str().unwrap().split_once('&').unwrap().1;
    (host, format!("pipseed://join?at=127.0.0.1:{}&{keys}", open["port"]))
}

/// Runs a command until it has shown a game, and says whether that is Ayo.
pub fn opens_ayo(mut process: Process) -> bool {
    process.event("state")["pits"].is_array()
}

fn join(args: &str, folder: &Path) -> Process {
    Process::start(&format!("join {args} --json"), &folder.join("guest"))
}

#[test]
fn a_game_in_play_is_preferred_to_a_newer_empty_lobby() {
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Process::start("host jerin --bots 1 --port 0 --json", folder.path());
    let code = playing.event("open")["code"].clone();
    playing.event("state");
    playing.write("quit");
    playing.end();
    hosting("draw", folder.path()).0.kill();
    let mut resumed = Process::start("host --resume --json", folder.path());
    assert_eq!(resumed.event("open")["code"], code);
}

#[test]
fn with_an_invite_only_that_invites_game_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let [ayo, dominoes, other] = ["jerin", "draw", "block"].map(|it| hosting(it, folder.path()));
    assert!(opens_ayo(join(&ayo.1, folder.path())) && !opens_ayo(join(&dominoes.1, folder.path())));
    assert!(opens_ayo(join(&format!("--resume {}", ayo.1), folder.path())));
    let (status, messages) = join(&format!("--resume {}", other.1), folder.path()).end();
    assert!(status == Some(1) && messages.contains("no seat at that invite's table"), "{messages}");
}

#[test]
fn a_seat_that_was_given_away_is_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let [ayo, mut dominoes] = ["jerin", "draw"].map(|rules| hosting(rules, folder.path()));
    assert!(opens_ayo(join(&ayo.1, folder.path())));
    let mut removed = join(&dominoes.1, folder.path());
    removed.event("state");
    dominoes.0.write("remove 1");
    assert!(removed.end().1.contains("given this seat away"));
    assert!(opens_ayo(join("--resume", folder.path())));
}

#[test]
fn a_seat_that_another_device_took_up_is_taken_back_only_by_naming_its_table() {
    let folder = tempfile::tempdir().unwrap();
    let (_host, invite) = hosting("jerin", &folder.path().join("host"));
    let mut first = join(&invite, folder.path());
    first.event("state");
    let (games, copy) = (folder.path().join("guest/games"), folder.path().join("copy"));
    std::fs::create_dir_all(copy.join("guest/games")).unwrap();
    for file in std::fs::read_dir(games).unwrap().map(|file| file.unwrap().path()) {
        if file.extension().is_some_and(|ending| ending == "json") {
            std::fs::copy(file, copy.join("guest/games/1.json")).unwrap();
        }
    }
    assert!(opens_ayo(join("--resume", &copy)));
    assert!(first.end().1.contains("another device"));

    let mut passed_over = join("--resume", folder.path());
    assert_eq!(passed_over.line(), None);
    assert!(passed_over.end().1.contains("another device"));
    let mut back = join(&format!("--resume {invite}"), folder.path());
    back.event("state");
    back.write("quit");
    back.end();
    assert!(opens_ayo(join("--resume", folder.path())));
}
