//! A hosted table's computer player, whose searches run off the network thread.

use std::sync::Arc;
use std::time::Duration;

use pipseed_engine::{Choice, Computer, Search};
use pipseed_rules::games::View;
use pipseed_rules::table::{Level, TableView};
use pipseed_session::fair;
use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;
use tokio::sync::{Semaphore, mpsc};

pub struct HostedComputer {
    computer: Computer,
    /// The table's, which fixes the computer's choices too.
    seed: Option<u64>,
    answers: mpsc::UnboundedReceiver<pipseed_engine::Answer>,
}

impl HostedComputer {
    /// Each search holds one of `cores`, which a server's tables share.
    pub fn new(time: Duration, seed: Option<u64>, cores: Arc<Semaphore>) -> Self {
        let spawn = move |search: Search| {
            let core = Arc::clone(&cores).acquire_owned();
            n0_future::task::spawn(async move {
                let _core = core.await;
                crate::platform::blocking(search).await
            });
        };
        let (sender, answers) = mpsc::unbounded_channel();
        Self {
            computer: Computer::new(time, spawn, move |answer| _ = sender.send(answer)),
            seed,
            answers,
        }
    }

    pub fn follow(&mut self, turn: Option<(Level, TableView)>) {
        let rng = |game: &View| {
            ChaCha20Rng::from_seed(self.seed.map_or_else(rand::random, |seed| {
                let moves = game.move_count() as u64;
                fair::hash("pipseed computer", [&seed.to_be_bytes()[..], &moves.to_be_bytes()])
            }))
        };
        self.computer.follow(turn, rng);
    }

    /// Waits for a move. Cancel-safe.
    pub async fn chosen(&mut self) -> Option<Choice> {
        loop {
            let answer = self.answers.recv().await?;
            if let Some(choice) = self.computer.accept(answer) {
                return Some(choice);
            }
        }
    }
}
