//! A running `pipseed-cli`.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use pipseed_test_support::TIMEOUT;
use serde_json::Value;

pub const CLI: &str = env!("CARGO_BIN_EXE_pipseed-cli");

#[cfg(target_os = "linux")]
pub trait StartIn {
    /// With a data directory of this machine's own, inside `folder`.
    fn start(&self, args: &str, folder: &Path) -> Process;
}

#[cfg(target_os = "linux")]
impl StartIn for pipseed_test_support::namespace::Namespace {
    fn start(&self, args: &str, folder: &Path) -> Process {
        Process::spawn(&mut self.command(CLI), args, &folder.join(self.name()))
    }
}

/// Killed when dropped.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    /// Every line read so far.
    pub printed: Vec<String>,
    message_lines: Receiver<String>,
    /// Every line of standard error read so far.
    pub messages: String,
}

fn lines_of(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(pipe).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    lines
}

impl Process {
    /// `args` are separated by spaces.
    pub fn start(args: &str, folder: &Path) -> Self {
        Self::spawn(Command::new(CLI).env("PIPSEED_NO_DISCOVERY", "1"), args, folder)
    }

    pub fn spawn(command: &mut Command, args: &str, folder: &Path) -> Self {
        command.args(args.split_whitespace()).arg("--data-dir").arg(folder);
        Self::run(command)
    }

    pub fn run(command: &mut Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let lines = lines_of(child.stdout.take().unwrap());
        let message_lines = lines_of(child.stderr.take().unwrap());
        Self { child, lines, printed: Vec::new(), message_lines, messages: String::new() }
    }

    /// Waits for this host to open, and gives the arguments that join it.
    pub fn invitation(&mut self) -> String {
        let open = self.event("open");
        format!("join 127.0.0.1:{} --code {}", open["port"], open["code"].as_str().unwrap())
    }

    pub fn write(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Makes this seat's first legal move at each of its turns, calling `before` first, to the end.
    pub fn play_on(&mut self, mut before: impl FnMut()) {
        while let state = self.event("state")
            && !state["turn"].is_null()
        {
            if let Some(mv) = state["legal"][0].as_str() {
                before();
                self.write(mv);
            }
        }
    }

    /// The UDP sockets in this process's network.
    #[cfg(target_os = "linux")]
    pub fn udp_sockets(&self) -> usize {
        let list = |kind| std::fs::read_to_string(format!("/proc/{}/net/{kind}", self.child.id()));
        ["udp", "udp6"].into_iter().flat_map(list).map(|list| list.lines().count() - 1).sum()
    }

    /// Sends SIGTERM, and waits for the end.
    pub fn terminate(&mut self) -> (Option<i32>, String) {
        self.signal("TERM");
        self.end()
    }

    /// `name` is such as STOP or CONT.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").arg("-c").arg(kill).status().unwrap().success());
    }

    /// Leaves the table in good order.
    #[track_caller]
    pub fn quit(&mut self) {
        self.write("quit");
        let (status, messages) = self.end();
        assert_eq!(status, Some(0), "{messages}");
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// `None` once the output has ended.
    #[track_caller]
    pub fn line(&mut self) -> Option<&str> {
        match self.lines.recv_timeout(TIMEOUT) {
            Ok(line) => self.printed.push(line),
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => panic!("nothing after {:?}", self.printed.last()),
        }
        self.printed.last().map(String::as_str)
    }

    /// The next event of this kind.
    #[track_caller]
    pub fn event(&mut self, kind: &str) -> Value {
        while let Some(line) = self.line() {
            let event: Value = serde_json::from_str(line).unwrap();
            if event["event"] == kind {
                return event;
            }
        }
        panic!("no {kind} event: it ended with {:?}", self.end());
    }

    /// The next state in which at least so many moves have been made.
    #[track_caller]
    pub fn state_after(&mut self, moves: u64) -> Value {
        loop {
            let state = self.event("state");
            if state["moves"].as_u64() >= Some(moves) {
                return state;
            }
        }
    }

    /// Reads what has been printed by now, and waits for no more.
    pub fn catch_up(&mut self) -> &Self {
        self.printed.extend(self.lines.try_iter());
        self
    }

    /// The next line of standard error that has these words.
    #[track_caller]
    pub fn message(&mut self, words: &str) -> String {
        loop {
            let line = self.message_lines.recv_timeout(TIMEOUT);
            assert!(line.is_ok(), "it never said {words:?}, but only {:?}", self.messages);
            self.messages.extend(line.iter().flat_map(|line| [line, "\n"]));
            if let Some(line) = line.ok().filter(|line| line.contains(words)) {
                return line;
            }
        }
    }

    /// Every event of this kind that has been read.
    pub fn events(&self, kind: &str) -> Vec<Value> {
        let events = self.printed.iter().map(|line| serde_json::from_str::<Value>(line).unwrap());
        events.filter(|event| event["event"] == kind).collect()
    }

    /// Waits for the exit status, and gives the messages with it.
    #[track_caller]
    pub fn end(&mut self) -> (Option<i32>, String) {
        while self.line().is_some() {}
        self.messages.extend(self.message_lines.iter().map(|line| line + "\n"));
        (self.child.wait().unwrap().code(), self.messages.clone())
    }

    /// Waits for a good end, and gives the `over` event.
    #[track_caller]
    pub fn result(&mut self) -> Value {
        let (status, messages) = self.end();
        assert_eq!(status, Some(0), "{messages}");
        self.events("over").pop().unwrap()
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        let (status, messages) = self.end();
        assert!(matches!(status, None | Some(0)) || cfg!(windows), "it had failed: {messages}");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
