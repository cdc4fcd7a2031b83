use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;

use pipseed_rules::ayo::Pit;
use pipseed_rules::game::{Game, Points, Seat};
use pipseed_rules::games::State;
use pipseed_rules::record::{self, Reader, Replayed};
use serde::Serialize;

use crate::{Failure, tell};

#[derive(clap::Args)]
pub struct Args {
    /// A file of records, or - for standard input
    file: PathBuf,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Report {
    State {
        turn: Option<Seat>,
        legal: Vec<String>,
        scores: Vec<Points>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pits: Option<[u8; Pit::COUNT]>,
    },
    Error {
        error: String,
    },
}

impl Report {
    fn of(replayed: &Replayed) -> Self {
        let playing = replayed.resigned.is_none();
        match &replayed.state {
            State::Ayo(game) => Self::state(game, playing, Some(game.board().pits())),
            State::Dominoes(game) => Self::state(game, playing, None),
        }
    }

    fn state(game: &impl Game, playing: bool, pits: Option<[u8; Pit::COUNT]>) -> Self {
        let mut legal: Vec<_> =
            game.legal_moves().iter().filter(|_| playing).map(ToString::to_string).collect();
        legal.sort();
        Self::State { turn: game.turn().filter(|_| playing), legal, scores: game.scores(), pits }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let unreadable =
        |error| Failure::BadInput(format!("cannot read {}: {error}", args.file.display()));
    let input: Box<dyn Read> = if args.file.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(&args.file).map_err(unreadable)?)
    };
    let mut reader = Reader::new(BufReader::new(input)).map_err(unreadable)?;
    let mut output = io::stdout().lock();
    let (mut records, mut bad) = (0_u64, 0_u64);
    while let Some(record) = reader.next_record().map_err(unreadable)? {
        records += 1;
        let report = match record.and_then(|record| Ok((record::replay(&record)?, record))) {
            Ok((replayed, record)) => {
                for warning in record.warnings.iter().chain(&replayed.overrun) {
                    tell(format_args!("warning: {warning}"));
                }
                Report::of(&replayed)
            }
            Err(fault) => {
                bad += 1;
                Report::Error { error: fault.to_string() }
            }
        };
        serde_json::to_writer(&mut output, &report).map_err(io::Error::from)?;
        writeln!(output)?;
    }
    if records == 0 {
        tell("warning: the input holds no record");
    }
    if bad > 0 {
        return Err(Failure::BadInput(format!("bad records: {bad} of {records}")));
    }
    Ok(())
}
