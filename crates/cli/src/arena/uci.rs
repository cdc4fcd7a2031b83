//! Driving an Ayo engine in the UCI dialect of Oware programs.

use std::str::FromStr;

use pipseed_rules::ayo::{Ayo, Pit};

use super::Args;
use super::program::{CommandLine, Program, quoted};

/// Written `NAME=VALUE`.
#[derive(Clone, Debug)]
pub struct Setting {
    name: String,
    value: String,
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("an option is written NAME=VALUE")?;
        Ok(Self { name: name.to_owned(), value: value.to_owned() })
    }
}

/// What an engine says that it has searched.
#[derive(Clone, Copy, Default)]
struct Work {
    nodes: f64,
    millis: f64,
}

impl Work {
    fn of_info(line: &str) -> Option<Self> {
        let number = |name| {
            let words = line.split_whitespace().take_while(|&word| word != "string");
            words.skip_while(|&word| word != name).nth(1)?.parse::<u64>().ok().map(|n| n as f64)
        };
        Some(Self { nodes: number("nodes")?, millis: number("time")? })
    }
}

pub struct Engine {
    program: Program,
    go: String,
    work: Work,
}

impl Engine {
    pub fn start(command: &CommandLine, args: &Args) -> Result<Self, String> {
        let mut program = Program::start(command, args.time_to_answer())?;
        program.ask("uci", |line| (line == "uciok").then_some(()))?;
        for Setting { name, value } in &args.setoption {
            program.send(format_args!("setoption name {name} value {value}"));
        }
        let go = match args.effort.nodes {
            Some(nodes) => format!("go nodes {nodes}"),
            None => format!("go movetime {}", args.effort.movetime().as_millis()),
        };
        Ok(Self { program, go, work: Work::default() })
    }

    pub fn new_game(&mut self) -> Result<(), String> {
        self.program.send("ucinewgame");
        self.program.ask("isready", |line| (line == "readyok").then_some(()))
    }

    /// The engine's move in a game that began at the usual start.
    pub fn choose(&mut self, game: &Ayo) -> Result<Pit, String> {
        self.program.send(format_args!("position startpos moves {}", joined_moves(game)));
        let mut latest = Work::default();
        let answer = self.program.ask(&self.go, |line| {
            let mut words = line.split_whitespace();
            match words.next()? {
                "bestmove" => return Some(words.next().unwrap_or_default().to_owned()),
                "info" => latest = Work::of_info(line).unwrap_or(latest),
                _ => {}
            }
            None
        })?;
        self.work.nodes += latest.nodes;
        self.work.millis += latest.millis;
        answer.parse().map_err(|why| format!("answered {}: {why}", quoted(&answer)))
    }

    /// The engine's speed, from the last `info` line of each move, if it gives `nodes` and `time`.
    pub fn nodes_a_second(&self) -> Option<f64> {
        (self.work.millis > 0.0).then(|| 1000.0 * self.work.nodes / self.work.millis)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.program.send("quit");
    }
}

pub fn joined_moves(game: &Ayo) -> String {
    game.moves().iter().map(|pit| pit.letter()).collect()
}
