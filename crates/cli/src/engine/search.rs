//! A search on a thread of its own, so that commands are still read while it runs.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use pipseed_engine::ayo::Engine;
use pipseed_engine::ayo::deepening::Report;
use pipseed_engine::{Budget, CancelGuard};
use pipseed_rules::ayo::Ayo;

use super::limits::Limits;
use super::say;

pub const NO_MOVE: &str = "bestmove 0000";
/// How long a search may go on to finish, so that a script piped in all at once gets its answers.
const GRACE: Duration = Duration::from_millis(500);

pub struct Search {
    thinking: CancelGuard,
    /// An endless search gives its answer once this sender is dropped.
    hold: Option<Sender<()>>,
    answered: Receiver<io::Result<()>>,
}

impl Search {
    pub fn start(engine: Arc<Engine>, game: Ayo, limits: Limits) -> io::Result<Self> {
        let budget = limits.budget(game.position().turn());
        let thinking = budget.cancel_on_drop();
        let (hold, released) = mpsc::channel();
        let (answer, answered) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            // If the output has closed, writing the search's last line will report that.
            let mut tell = |report| _ = say(info(&engine, &game, &budget, report));
            let found = engine.think(&game, limits.depth(), &budget, &mut tell);
            _ = released.recv();
            let line = found.map_or(NO_MOVE.into(), |report| format!("bestmove {}", report.best));
            _ = answer.send(say(line));
        })?;
        Ok(Self { thinking, hold: limits.is_endless.then_some(hold), answered })
    }

    /// Ends the search now, and waits for its answer to be written.
    pub fn stop(self) -> io::Result<()> {
        drop((self.thinking, self.hold));
        self.answered.recv().unwrap_or(Ok(()))
    }

    /// Like [`Search::stop`], but a search with a limit first gets a moment to reach it.
    pub fn finish(self) -> io::Result<()> {
        let grace = if self.hold.is_some() { Duration::ZERO } else { GRACE };
        self.answered.recv_timeout(grace).unwrap_or_else(|_| self.stop())
    }
}

fn info(engine: &Engine, game: &Ayo, budget: &Budget, report: Report) -> String {
    let Report { depth, nodes, value, .. } = report;
    let time = budget.elapsed().as_millis();
    let line: String = engine.line(game, report).iter().map(|pit| pit.letter()).collect();
    format!("info depth {depth} nodes {nodes} time {time} score cp {value} pv {line}")
}
