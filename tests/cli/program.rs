//! Running `pipseed-cli`.

use std::io::Write;
use std::process::{Child, Command, Stdio};

pub const CLI: &str = env!("CARGO_BIN_EXE_pipseed-cli");

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn start(args: &[&str]) -> Child {
    let mut command = Command::new(CLI);
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

pub fn cli(args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let mut child = start(args);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

/// Text as Windows saves it: in UTF-8 and in UTF-16, each with a byte-order mark.
pub fn marked(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{FEFF}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [text.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}

impl Ran {
    /// The last line of a run that succeeded.
    pub fn summary(&self) -> serde_json::Value {
        assert_eq!(self.status, 0, "{}", self.err);
        serde_json::from_str(self.out.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn assert_failed(&self, status: i32, cause: &str) {
        assert_eq!((self.status, self.out.as_str()), (status, ""), "{}", self.err);
        assert!(self.err.contains(cause), "{cause:?} is not in {:?}", self.err);
    }
}
