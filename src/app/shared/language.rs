//! Choosing the language. The translations are in `assets/translations`.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "yo")]
    Yoruba,
    /// Older phones give Indonesian its former code.
    #[serde(rename = "id", alias = "in")]
    Indonesian,
    #[serde(rename = "es")]
    Spanish,
    #[serde(rename = "fr")]
    French,
    #[serde(rename = "pt")]
    Portuguese,
}

impl Language {
    /// In the order that the settings screen lists them.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    /// Takes the system's locales, the most wanted first.
    pub fn of_locales(locales: impl IntoIterator<Item = String>) -> Self {
        let known =
            |locale: String| serde_plain::from_str(locale.split(['-', '_', '.', '@']).next()?).ok();
        locales.into_iter().find_map(known).unwrap_or(Self::English)
    }

    /// The language's code, such as `yo`.
    pub fn code(self) -> String {
        serde_plain::to_string(&self).unwrap_or_default()
    }

    pub fn select(self) {
        // A test shows that every language is bundled.
        _ = slint::select_bundled_translation(&self.code());
    }
}
