//! How long joining and moving take on loopback, saving included: `cargo bench -p pipseed-net --bench network`.

use std::fs::File;
use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use pipseed_net::{HostConfig, JoinConfig, RelayStatus, Session, Status, Target, Update};
use pipseed_rules::games::Start;
use pipseed_rules::table::{Name, TableView};
use pipseed_rules::{ayo, dominoes};
use pipseed_session::{Command, LinkState};
use pipseed_store::Store;
use pipseed_test_support::relay::Relay;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

const GAMES: u64 = 10;
const MOVE_GOAL: Duration = Duration::from_millis(10);
const JOIN_GOAL: Duration = Duration::from_millis(100);

struct Seat {
    session: Session,
    statuses: Receiver<(Instant, Status)>,
    latest: Option<(Instant, Status)>,
}

impl Seat {
    fn new(open: impl FnOnce(Box<dyn Fn(Update) + Send>) -> Session) -> Self {
        let (sender, statuses) = mpsc::channel();
        let session = open(Box::new(move |update| match update {
            Update::Status(status) => _ = sender.send((Instant::now(), *status)),
            other => panic!("unexpected {other:?}"),
        }));
        Self { session, statuses, latest: None }
    }

    /// The first such status, and when it came.
    fn until(&mut self, wanted: impl Fn(&Status) -> bool) -> (Instant, Status) {
        loop {
            match &self.latest {
                Some(latest) if wanted(&latest.1) => return latest.clone(),
                _ => self.latest = Some(self.statuses.recv().unwrap()),
            }
        }
    }

    fn until_view(&mut self, wanted: impl Fn(&TableView) -> bool) -> (Instant, TableView) {
        let (when, status) = self.until(|status| status.table.view.as_ref().is_some_and(&wanted));
        (when, status.table.view.unwrap())
    }
}

/// Plays one game with no pause between moves. Gives the time to join, and that of each move.
fn play(
    start: &Start,
    folder: &Path,
    seed: u64,
    relay: Option<&Relay>,
) -> (Duration, Vec<Duration>) {
    let (store, name) = (Store::at(folder), Name::known("Ade"));
    let config = HostConfig {
        port: 0,
        auto_start: true,
        relays: relay.iter().map(|relay| relay.url().parse().unwrap()).collect(),
        relay_only: relay.is_some(),
        ..HostConfig::new(start.clone(), name.clone())
    };
    let mut host = Seat::new(|tell| Session::host(config, store.clone(), tell));
    let hosting = host.until(|status| RelayStatus::are_settled(&status.relays)).1.hosting.unwrap();
    let target = match hosting.port {
        Some(port) => {
            Target::at(SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into(), hosting.code)
        }
        None => hosting.invite.into(),
    };
    let began = Instant::now();
    let mut guest = Seat::new(|tell| Session::join(JoinConfig::new(target, name), store, tell));
    let joining = guest.until(|status| status.table.link == LinkState::Connected).0 - began;

    let (mut seats, mut rng, mut moves) =
        ([host, guest], ChaCha8Rng::seed_from_u64(seed), Vec::new());
    loop {
        let (_, view) = seats[0].until_view(|view| view.turn().is_some() || view.is_over());
        let (revision, Some(turn)) = (view.revision, view.turn()) else { return (joining, moves) };
        let (_, view) = seats[turn.index()].until_view(|view| view.revision == revision);
        let mv = *view.game.legal_moves().choose(&mut rng).unwrap();
        let began = Instant::now();
        seats[turn.index()].session.send(Command::Play { revision, mv });
        moves.push(seats[1 - turn.index()].until_view(|view| view.revision > revision).0 - began);
        seats[0].until_view(|view| view.revision > revision);
    }
}

fn synced_write(folder: &Path) -> Duration {
    let began = Instant::now();
    let mut file = File::create(folder.join("bare")).unwrap();
    file.write_all(&[b'x'; 4096]).unwrap();
    file.sync_all().unwrap();
    began.elapsed()
}

/// Prints a row, and gives the median.
fn report(label: &str, mut times: Vec<Duration>) -> Duration {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    let [median, p99] = [50, 99].map(|percent| at(percent).as_secs_f64() * 1000.0);
    println!("{label:28} {:7} {median:9.2} {p99:9.2}", times.len());
    at(50)
}

fn main() -> ExitCode {
    // Beside the build, since the system's temporary folder may be in memory.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let position = ayo::Position::start(ayo::SOUTH);
    let oware = Start::Ayo(ayo::Start::new(ayo::Rules::OwareAbapa, position));
    let (variant, options) = (dominoes::Variant::Draw, Default::default());
    let rules = dominoes::Rules { variant, players: 2, options, target: Some(100) };
    let draw = Start::Dominoes(dominoes::Start::new(rules));

    println!("{:28} {:>7} {:>9} {:>9}", "", "samples", "median ms", "99% ms");
    report("bare synced write of 4 KB", (0..500).map(|_| synced_write(folder.path())).collect());
    let (mut joins, mut met, relay) = (Vec::new(), true, Relay::on_loopback());
    for (label, start) in [("move in Oware", oware), ("move in Draw to 100", draw)] {
        let games = |relay| (0..GAMES).map(|seed| play(&start, folder.path(), seed, relay)).unzip();
        let [(joining, direct), (_, relayed)]: [(Vec<_>, Vec<_>); 2] =
            [None, Some(&relay)].map(games);
        joins.extend(joining);
        let direct = report(label, direct.concat());
        let relayed = report("  through a relay", relayed.concat());
        met &= direct < MOVE_GOAL && relayed < 2 * direct;
    }
    met &= report("joining", joins) < JOIN_GOAL;
    if !met {
        eprintln!(
            "the goals are {MOVE_GOAL:?} for a move, twice its time through a relay, and \
             {JOIN_GOAL:?} to join, at the median"
        );
    }
    ExitCode::from(u8::from(!met))
}
