//! Another program, spoken to in lines. It can't hang the arena or outlive it.

use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use crate::suggest::lines::{Line, Lines, MAX_BYTES};

/// How long a program has to exit once its input has ended.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);
const UNREAD_LINES: usize = 256;

/// A program and its arguments, with spaces between. Quotes keep a word together.
#[derive(Clone, Debug)]
pub struct CommandLine {
    text: String,
    program: String,
    arguments: Vec<String>,
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl FromStr for CommandLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
        for letter in text.chars() {
            match (quote, letter) {
                (Some(open), _) if letter == open => quote = None,
                (None, '"' | '\'') => {
                    quote = Some(letter);
                    word.get_or_insert_default();
                }
                (None, _) if letter.is_whitespace() => words.extend(word.take()),
                _ => word.get_or_insert_default().push(letter),
            }
        }
        if quote.is_some() {
            return Err("the command has a quote that is never closed".into());
        }
        let mut words = words.into_iter().chain(word);
        let program = words.next().ok_or("a command must follow the colon")?;
        Ok(Self { text: text.to_owned(), program, arguments: words.collect() })
    }
}

pub struct Program {
    child: Child,
    lines: Receiver<Line>,
    time_to_answer: Duration,
}

impl Program {
    pub fn start(command: &CommandLine, time_to_answer: Duration) -> Result<Self, String> {
        let cannot_start = |why| format!("cannot be started: {why}");
        let mut child = (Command::new(&command.program).args(&command.arguments))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(cannot_start)?;
        let output = child.stdout.take().map(BufReader::new);
        let (sender, lines) = mpsc::sync_channel(UNREAD_LINES);
        let program = Self { child, lines, time_to_answer };
        let mut written = output.into_iter().flat_map(Lines::new).map_while(Result::ok);
        thread::Builder::new()
            .spawn(move || written.try_for_each(|line| sender.send(line)))
            .map_err(cannot_start)?;
        Ok(program)
    }

    /// Sends a line. If the program has exited, that is reported when its answer is read.
    pub fn send(&mut self, line: impl fmt::Display) {
        if let Some(input) = &mut self.child.stdin {
            _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// Sends a line, and reads lines until `answer` finds one that it wants.
    pub fn ask<T>(
        &mut self,
        line: impl fmt::Display,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, String> {
        self.send(line);
        let asked = Instant::now();
        while let Some(left) = self.time_to_answer.checked_sub(asked.elapsed()) {
            match self.lines.recv_timeout(left) {
                Ok(Line::Whole(bytes)) => {
                    if let Some(found) = answer(String::from_utf8_lossy(&bytes).trim()) {
                        return Ok(found);
                    }
                }
                Ok(Line::TooLong) => {
                    return Err(format!("wrote a line of over {MAX_BYTES} bytes"));
                }
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(format!("stopped without answering ({})", self.end()));
                }
            }
        }
        Err(format!("did not answer within {} ms", self.time_to_answer.as_millis()))
    }

    /// Closes the program's input, kills it if it does not exit, and describes how it ended.
    fn end(&mut self) -> String {
        drop(self.child.stdin.take());
        let asked = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < TIME_TO_EXIT {
            thread::sleep(Duration::from_millis(5));
        }
        _ = self.child.kill();
        self.child.wait().map_or_else(|why| why.to_string(), |status| status.to_string())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.end();
    }
}

/// The start of another program's words, safe to print.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", pipseed_rules::text::escaped(&text.chars().take(200).collect::<String>()))
}
