//! Reading lines from another program, in bounded memory.

use std::io::{self, BufRead, Read};

/// The longest line, without its line feed.
pub const MAX_BYTES: usize = 65_536;

pub enum Line {
    Whole(Vec<u8>),
    /// The rest of the line is skipped before the next line is read.
    TooLong,
}

pub struct Lines<R> {
    input: R,
    in_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, in_long_line: false }
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        if self.in_long_line {
            self.input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let read = self.input.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        bytes.pop_if(|last| *last == b'\n');
        self.in_long_line = bytes.len() > MAX_BYTES;
        Ok((read > 0).then_some(if self.in_long_line { Line::TooLong } else { Line::Whole(bytes) }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
