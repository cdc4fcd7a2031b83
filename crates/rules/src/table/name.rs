use std::fmt;
use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;

use crate::text::is_control;

/// A player's name: one short line, with nothing in it that steers a terminal or other text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name needs at least one letter")]
    Empty,
    #[error("a name has at most {} letters", Name::MAX_LETTERS)]
    TooLong,
    #[error("a name cannot hold control characters")]
    Control,
}

impl Name {
    /// The longest name, in letters as a reader counts them, so that `ọ́` is one letter.
    pub const MAX_LETTERS: usize = 24;
    const MAX_BYTES: usize = 200;

    /// Wraps a name that is written in the program, and so is known to be valid.
    pub fn known(name: &'static str) -> Self {
        Self(name.to_owned())
    }

    /// As much of some text from a file as a name can hold.
    pub fn shortened(text: &str) -> Option<Self> {
        text.trim().graphemes(true).take(Self::MAX_LETTERS).collect::<String>().parse().ok()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn initial(&self) -> String {
        self.0.graphemes(true).next().unwrap_or_default().to_uppercase()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let invisible = |c| matches!(c, ' ' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}');
        if name.len() > Self::MAX_BYTES || name.graphemes(true).count() > Self::MAX_LETTERS {
            Err(NameError::TooLong)
        } else if name.chars().any(is_control) {
            Err(NameError::Control)
        } else if name.chars().all(invisible) {
            Err(NameError::Empty)
        } else {
            Ok(Self(name))
        }
    }
}

serde_plain::derive_serialize_from_display!(Name);
serde_plain::derive_deserialize_from_fromstr!(Name, "a name");
