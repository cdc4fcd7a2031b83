use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use crate::text::excerpt;

/// How strongly the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Level {
    Random,
    Beginner,
    Easy,
    #[default]
    Medium,
    Hard,
    Master,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("unknown level \"{0}\": choose random, beginner, easy, medium, hard or master")]
pub struct UnknownLevel(String);

impl Level {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub fn title(self) -> &'static str {
        match self {
            Self::Random => "Random",
            Self::Beginner => "Beginner",
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
            Self::Master => "Master",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title().to_ascii_lowercase())
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        Self::ALL
            .into_iter()
            .find(|level| level.title().eq_ignore_ascii_case(text))
            .ok_or_else(|| UnknownLevel(excerpt(text)))
    }
}

serde_plain::derive_serialize_from_display!(Level);
serde_plain::derive_deserialize_from_fromstr!(Level, "a level");
