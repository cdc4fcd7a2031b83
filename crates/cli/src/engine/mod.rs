//! `engine`: the Ayo player, in the UCI dialect of Oware programs.

mod command;
mod limits;
mod search;

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use pipseed_engine::ayo as engine;
use pipseed_engine::ayo::Engine;
use pipseed_rules::ayo::{Ayo, Rules, Start};
use pipseed_rules::encoding::{as_utf8, without_mark};

use crate::ayo_options::AyoOptions;
use crate::{Failure, ayo_rules};

use command::{Command, HASH_MB, Setting, THREADS};
use limits::Limits;
use search::Search;

const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// jerin, oware-abapa or ayoayo
    #[arg(long, value_parser = ayo_rules, default_value = "oware-abapa")]
    rules: Rules,
    #[command(flatten)]
    options: AyoOptions,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut session = Session::new(args.options.start(args.rules));
    let unreadable = |error| Failure::BadInput(format!("cannot read the commands: {error}"));
    let mut input = as_utf8(io::stdin().lock()).map_err(unreadable)?;
    while let Some(line) = next_line(&mut input).map_err(unreadable)? {
        if line.len() > MAX_LINE_BYTES {
            // The line may have set a position, and giving no move is better than a move for the
            // wrong board.
            session.game = None;
            note(format_args!("a line is longer than {MAX_LINE_BYTES} bytes"))?;
            continue;
        }
        match command::parse(&String::from_utf8_lossy(without_mark(&line)), session.start) {
            Some(Command::Quit) => break,
            Some(command) => session.obey(command)?,
            None => {}
        }
    }
    Ok(session.finish_search()?)
}

/// Reads a line, which in UCI ends at a CR or an LF. An overlong line is cut to just over the
/// limit.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    for byte in input.bytes() {
        match byte? {
            b'\n' | b'\r' => return Ok(Some(line)),
            byte if line.len() <= MAX_LINE_BYTES => line.push(byte),
            _ => {}
        }
    }
    Ok((!line.is_empty()).then_some(line))
}

struct Session {
    /// `None` after a bad position.
    game: Option<Ayo>,
    start: Start,
    hash_mb: usize,
    threads: usize,
    /// The engine is made when it is next needed, so that several options in a row make it only
    /// once.
    engine: Option<Arc<Engine>>,
    search: Option<Search>,
}

impl Session {
    fn new(start: Start) -> Self {
        let (hash_mb, threads) = (HASH_MB.default, THREADS.default);
        Self { game: Ayo::new(start).ok(), start, hash_mb, threads, engine: None, search: None }
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Uci => {
                say(concat!("id name Pipseed ", env!("CARGO_PKG_VERSION")))?;
                say("id author The Pipseed project")?;
                say(HASH_MB)?;
                say(THREADS)?;
                say("uciok")?;
            }
            Command::IsReady => {
                engine::prepare(self.start.rules);
                self.engine();
                say("readyok")?;
            }
            Command::NewGame => (self.game, self.engine) = (Ayo::new(self.start).ok(), None),
            Command::Hash(megabytes) => self.hash_mb = self.take_setting(megabytes)?,
            Command::Threads(threads) => self.threads = self.take_setting(threads)?,
            Command::Position(Ok(game)) => self.game = Some(game),
            Command::Position(Err(why)) => {
                self.game = None;
                note(format_args!("bad position: {why}"))?;
            }
            Command::Go(limits, complaints) => {
                self.finish_search()?;
                complaints.iter().try_for_each(note)?;
                self.go(limits)?;
            }
            Command::Stop | Command::Quit => self.search.take().map_or(Ok(()), Search::stop)?,
            Command::Refused(why) => note(why)?,
        }
        Ok(())
    }

    /// Gives the option's value, and drops the engine that was made with the old one.
    fn take_setting(&mut self, setting: Setting) -> io::Result<usize> {
        self.engine = None;
        setting.complaint.map_or(Ok(()), note)?;
        Ok(setting.value)
    }

    fn go(&mut self, limits: Limits) -> io::Result<()> {
        let Some(game) = self.game.clone().filter(|game| game.ending().is_none()) else {
            return say(search::NO_MOVE);
        };
        self.search = Some(Search::start(self.engine(), game, limits)?);
        Ok(())
    }

    fn finish_search(&mut self) -> io::Result<()> {
        self.search.take().map_or(Ok(()), Search::finish)
    }

    fn engine(&mut self) -> Arc<Engine> {
        let (bytes, threads) = (self.hash_mb << 20, self.threads);
        self.engine.get_or_insert_with(|| Arc::new(Engine::new(bytes, threads))).clone()
    }
}

fn say(line: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{line}")
}

fn note(text: impl std::fmt::Display) -> io::Result<()> {
    say(format_args!("info string {text}"))
}
