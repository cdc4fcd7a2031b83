//! Reads a line of UCI.

use std::fmt;
use std::num::IntErrorKind;

use pipseed_rules::ayo::{Ayo, Pit, Position, SOUTH, Start};
use pipseed_rules::game::{Game, Silent};
use pipseed_rules::text::excerpt;

use super::limits::{Clock, Limits};

pub const HASH_MB: Spin = Spin { name: "Hash", default: 8, most: 1024 };
pub const THREADS: Spin = Spin { name: "Threads", default: 1, most: 64 };

pub enum Command {
    Uci,
    IsReady,
    NewGame,
    Hash(Setting),
    Threads(Setting),
    Position(Result<Ayo, String>),
    /// A `go` is always answered, so a limit that can't be read is left out, with a complaint.
    Go(Limits, Vec<String>),
    Stop,
    Quit,
    Refused(String),
}

/// The value that an option is given.
pub struct Setting {
    pub value: usize,
    /// What to tell the caller, if the value that it asked for is out of range.
    pub complaint: Option<String>,
}

/// An option that is a number from 1 up.
pub struct Spin {
    name: &'static str,
    pub default: usize,
    most: usize,
}

impl Spin {
    fn read(&self, value: &[&str], command: fn(Setting) -> Command) -> Command {
        let range = format!("{} takes a value from 1 to {}", self.name, self.most);
        let asked = if let ["value", word] = value { number(word) } else { None };
        let Some(asked) = asked else { return Command::Refused(range) };
        let value = asked.clamp(1, self.most as u64);
        let complaint = (value != asked).then(|| format!("{range}, and is now {value}"));
        command(Setting { value: value as usize, complaint })
    }
}

impl fmt::Display for Spin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, default, most } = self;
        write!(f, "option name {name} type spin default {default} min 1 max {most}")
    }
}

/// `None` for a line that needs no action.
pub fn parse(line: &str, usual: Start) -> Option<Command> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (&first, rest) = words.split_first()?;
    Some(match first {
        "uci" => Command::Uci,
        "isready" => Command::IsReady,
        "ucinewgame" => Command::NewGame,
        "setoption" => return option(rest),
        "position" => Command::Position(position(rest, usual)),
        "go" => go(rest),
        // The time spent pondering stands in for the time to think.
        "stop" | "ponderhit" => Command::Stop,
        "quit" => Command::Quit,
        "debug" | "register" => return None,
        _ => Command::Refused(format!("unknown command {}", quoted(first))),
    })
}

fn option(words: &[&str]) -> Option<Command> {
    let ["name", name, value @ ..] = words else {
        return Some(Command::Refused("setoption takes name NAME value VALUE".into()));
    };
    if name.eq_ignore_ascii_case(HASH_MB.name) {
        Some(HASH_MB.read(value, Command::Hash))
    } else {
        name.eq_ignore_ascii_case(THREADS.name).then(|| THREADS.read(value, Command::Threads))
    }
}

fn position(words: &[&str], usual: Start) -> Result<Ayo, String> {
    let (position, rest) = match words {
        ["startpos", rest @ ..] => (Ok(Position::start(SOUTH)), rest),
        ["fen", fen, rest @ ..] => (fen.parse(), rest),
        _ => return Err("expected startpos, or fen and a position".into()),
    };
    let start = position.and_then(|position| Ayo::new(Start { position, ..usual }));
    let mut game = start.map_err(|why| why.to_string())?;
    let moves = match rest {
        [] => rest,
        ["moves", moves @ ..] => moves,
        [other, ..] => return Err(format!("expected moves, not {}", quoted(other))),
    };
    for (number, letter) in (1..).zip(moves.iter().flat_map(|word| word.chars())) {
        let refuse = |why: &dyn fmt::Display| {
            format!("move {number}, '{}': {why}", excerpt(&letter.to_string()))
        };
        let pit: Pit = letter.to_string().parse().map_err(|why| refuse(&why))?;
        game.advance(pit, &mut Silent).map_err(|why| refuse(&why))?;
    }
    Ok(game)
}

fn go(words: &[&str]) -> Command {
    let mut complaints = Vec::new();
    let mut limit = |name: &str| {
        let at = words.iter().position(|&word| word == name)?;
        let word = words.get(at + 1);
        // A clock that has run out may be given as less than nothing.
        let is_overdrawn = matches!(name, "wtime" | "btime")
            && word.and_then(|word| number(word.strip_prefix('-')?)).is_some();
        let value = if is_overdrawn { Some(0) } else { word.and_then(|word| number(word)) };
        if value.is_none() {
            complaints.push(format!("{name} takes a whole number, 0 or more"));
        }
        value
    };
    let limits = Limits {
        movetime: limit("movetime"),
        nodes: limit("nodes"),
        depth: limit("depth"),
        clocks: [("wtime", "winc"), ("btime", "binc")]
            .map(|(left, increment)| Clock { left: limit(left), increment: limit(increment) }),
        moves_to_go: limit("movestogo"),
        is_endless: words.iter().any(|&word| word == "infinite" || word == "ponder"),
    };
    Command::Go(limits, complaints)
}

/// A number too large to hold is as good as the largest.
fn number(word: &str) -> Option<u64> {
    match word.parse::<u64>() {
        Ok(number) => Some(number),
        Err(error) => (*error.kind() == IntErrorKind::PosOverflow).then_some(u64::MAX),
    }
}

fn quoted(word: &str) -> String {
    format!("\"{}\"", excerpt(word))
}
