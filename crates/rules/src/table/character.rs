use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Level;

/// One of the app's opponents: an animal from West African and Caribbean tales.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Character {
    Dog,
    Hyena,
    Elephant,
    Goat,
    Leopard,
    Python,
    Rabbit,
    Tortoise,
    Spider,
}

impl Character {
    /// In order of level, the lowest first.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    /// The character's name in its tales, which no language translates.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dog => "Ajá",
            Self::Hyena => "Bouki",
            Self::Elephant => "Erin",
            Self::Goat => "Kabrit",
            Self::Leopard => "Osebo",
            Self::Python => "Onini",
            Self::Rabbit => "Lapen",
            Self::Tortoise => "Ìjàpá",
            Self::Spider => "Anansi",
        }
    }

    /// The character plays each move at one of these levels, chosen by lot.
    pub fn levels(self) -> &'static [Level] {
        use Level::{Beginner, Easy, Hard, Master, Medium};
        match self {
            Self::Dog => &[Beginner],
            Self::Hyena => &[Beginner, Easy],
            Self::Elephant => &[Easy],
            Self::Goat => &[Easy, Medium, Medium, Medium],
            Self::Leopard => &[Medium],
            Self::Python => &[Medium, Hard],
            Self::Rabbit => &[Hard],
            Self::Tortoise => &[Hard, Master],
            Self::Spider => &[Master],
        }
    }

    pub fn level(self) -> Level {
        self.levels()[0]
    }

    /// The character that stands for a computer player which has only a level.
    pub fn of(level: Level) -> Self {
        Self::ALL.into_iter().find(|it| it.levels() == [level]).unwrap_or(Self::Dog)
    }
}
