//! The options of every game. An option that does not apply to a rule set is ignored.

use std::fmt;
use std::str::FromStr;

use enumset::{EnumSet, EnumSetType, enum_set_union};
use strum::{IntoStaticStr, VariantArray};

use crate::text::excerpt;

/// `docs/rules.md` says what each option does.
#[derive(Debug, EnumSetType, IntoStaticStr, VariantArray)]
#[enumset(no_ops)]
#[strum(serialize_all = "kebab-case")]
pub enum RuleOption {
    FreePass,
    ReserveTwo,
    CountAll,
    Teams,
    LowestHand,
    WinnerLeads,
    NoBonuses,
    TakeLast,
    NoSlam,
    SlamTakes,
    Rounds,
}

impl RuleOption {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    /// As flags, records and saves spell it, such as `free-pass`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The option that cannot be chosen with this one.
    pub fn contrary(self) -> Option<Self> {
        match self {
            Self::NoSlam => Some(Self::SlamTakes),
            Self::SlamTakes => Some(Self::NoSlam),
            _ => None,
        }
    }
}

/// A set of options, written as their names with spaces or commas between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options(EnumSet<RuleOption>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("unknown option \"{}\": choose from {}", .0, RuleOption::ALL.map(RuleOption::name).join(", "))]
    Unknown(String),
    #[error("{} and {} cannot both be chosen", .0.name(), .1.name())]
    Contrary(RuleOption, RuleOption),
}

impl Options {
    pub const NONE: Self = Self(EnumSet::empty());

    pub const fn of(options: &[RuleOption]) -> Self {
        match options {
            [] => Self::NONE,
            &[first, ref rest @ ..] => {
                let Self(others) = Self::of(rest);
                Self(enum_set_union!(others, first))
            }
        }
    }

    #[inline]
    pub fn has(self, option: RuleOption) -> bool {
        self.0.contains(option)
    }

    /// Adds an option, in place of its contrary.
    pub fn with(self, option: RuleOption) -> Self {
        let others = option.contrary().map_or(self, |contrary| self.without(contrary));
        Self(others.0 | option)
    }

    pub fn without(self, option: RuleOption) -> Self {
        Self(self.0 - option)
    }

    /// The options that are in both sets.
    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = RuleOption> {
        self.0.iter()
    }

    /// Reads the known options in `text`, and gives an error for each unknown word.
    ///
    /// # Errors
    /// Fails if two of them contradict each other.
    pub fn read_known(text: &str) -> Result<(Self, Vec<OptionError>), OptionError> {
        let (mut options, mut unknown) = (Self::NONE, Vec::new());
        for word in text.split(',').flat_map(str::split_whitespace) {
            let named = |option: &RuleOption| option.name().eq_ignore_ascii_case(word);
            let Some(option) = RuleOption::ALL.into_iter().find(named) else {
                unknown.push(OptionError::Unknown(excerpt(word)));
                continue;
            };
            if let Some(contrary) = option.contrary().filter(|&other| options.has(other)) {
                return Err(OptionError::Contrary(contrary, option));
            }
            options = options.with(option);
        }
        Ok((options, unknown))
    }
}

impl FromIterator<RuleOption> for Options {
    fn from_iter<I: IntoIterator<Item = RuleOption>>(options: I) -> Self {
        options.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(RuleOption::name).collect::<Vec<_>>().join(" "))
    }
}

impl FromStr for Options {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let (options, unknown) = Self::read_known(text)?;
        unknown.into_iter().next().map_or(Ok(options), Err)
    }
}

serde_plain::derive_serialize_from_display!(Options);
serde_plain::derive_deserialize_from_fromstr!(Options, "options");
