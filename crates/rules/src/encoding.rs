//! Turns input, however it was saved, into UTF-8.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub enum Utf8Reader<R> {
    /// Input that needs no decoder. One would wait for three bytes before giving a shorter line.
    Plain(R),
    FromUtf16(Box<DecodeReaderBytes<R, Vec<u8>>>),
}

impl<R: Read> Read for Utf8Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::FromUtf16(input) => input.read(buffer),
        }
    }
}

/// Decodes UTF-16, and passes any other bytes on as they are.
pub fn as_utf8<R: BufRead>(mut input: R) -> io::Result<BufReader<Utf8Reader<R>>> {
    // Our formats start with ASCII, so UTF-16 shows even without its byte-order mark.
    let encoding = match input.fill_buf()? {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => UTF_16BE,
        _ => return Ok(BufReader::new(Utf8Reader::Plain(input))),
    };
    let decoder =
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_sniffing(false).build(input);
    Ok(BufReader::new(Utf8Reader::FromUtf16(Box::new(decoder))))
}

/// A line without its byte-order mark. Where files were joined, any line may have one.
pub fn without_mark(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line)
}
