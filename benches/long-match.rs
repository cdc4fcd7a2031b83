//! What a move costs a host's processor, early and late in a match:
//! `cargo bench --no-default-features --bench long-match`. Linux only.
//!
//! Two real programs take up a match of Draw, and play on at random with no pause.

use std::io::{BufRead, BufReader};
use std::net::UdpSocket;
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::Duration;

use pipseed_net::tls;
use pipseed_store::{Hosted, Joined, Save, Saved, Store};
use pipseed_test_support::long_match::{GUEST_TOKEN, LongMatch};

const HANDS: [usize; 2] = [100, 15_000];
const GOAL: f64 = 2.0;
/// The first moves pay for reading the save and writing it whole.
const WARM_UP_MOVES: usize = 200;
const MOVES: u32 = 4000;
/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

struct Program(Child);

impl Program {
    fn resume(role: &str, game: Saved, folder: &Path, output: Stdio) -> Self {
        let folder = folder.join(role);
        Store::at(&folder).create().write(&Save::now(game)).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_pipseed-cli"));
        command.args([
            role,
            "--resume",
            "--json",
            "--no-discovery",
            "--bot",
            "random",
            "--data-dir",
        ]);
        Self(command.arg(folder).stdout(output).stderr(Stdio::null()).spawn().unwrap())
    }

    /// In the program and in the kernel, by all its threads.
    fn processor_time(&self) -> Duration {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        let times = stat.rsplit_once(')').unwrap().1.split_whitespace().skip(11).take(2);
        TICK * times.map(|ticks| ticks.parse::<u32>().unwrap()).sum::<u32>()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The host's time for a move, and the guest's.
fn cost_of_a_move(hands: usize) -> [Duration; 2] {
    let (folder, mut long) = (tempfile::tempdir().unwrap(), LongMatch::after(hands, 1));
    let port = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let (identity, room) = (tls::new_identity().unwrap(), long.referee.room_to_save());
    let joined = Joined {
        addresses: vec![format!("127.0.0.1:{port}")],
        relays: Default::default(),
        peer: None,
        host: tls::fingerprint(&identity.certificate),
        token: GUEST_TOKEN,
        state: long.guest.state().clone(),
    };
    let hosted = Hosted {
        port,
        identity,
        think_millis: 0,
        internet: false,
        relays: Default::default(),
        room,
    };
    let mut host = Program::resume("host", Saved::Hosted(hosted), folder.path(), Stdio::piped());
    let guest = Program::resume("join", Saved::Joined(joined), folder.path(), Stdio::null());
    let lines = BufReader::new(host.0.stdout.take().unwrap()).lines();
    let mut moves = lines.map(Result::unwrap).filter(|line| line.contains(r#""event":"state""#));
    let [before, after] = [WARM_UP_MOVES, MOVES as usize].map(|count| {
        moves.nth(count - 1).unwrap();
        [&host, &guest].map(Program::processor_time)
    });
    [0, 1].map(|side| (after[side] - before[side]) / MOVES)
}

fn main() -> ExitCode {
    let [early, late] = HANDS.map(|hands| {
        let [host, guest] = cost_of_a_move(hands);
        println!("from hand {hands}: {host:.0?} a move at the host, and {guest:.0?} at the guest");
        host
    });
    let ratio = late.div_duration_f64(early);
    println!("the late move costs the host {ratio:.2} times the early one (goal: at most {GOAL})");
    if ratio <= GOAL { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
