//! Choosing the language. The translations are in `assets/translations`.

use serde::{Deserialize, Serialize};

use super::{App, Pipseed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "yo")]
    Yoruba,
    /// Older phones give it its former code.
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
    pub const ALL: [Self; 6] = [
        Self::English,
        Self::Yoruba,
        Self::Indonesian,
        Self::Spanish,
        Self::French,
        Self::Portuguese,
    ];

    fn of_locale(locale: &str) -> Option<Self> {
        serde_plain::from_str(locale.split(['-', '_', '.', '@']).next()?).ok()
    }
}

impl Pipseed {
    /// Takes the system's locales, the most wanted first.
    pub fn set_locales(&self, locales: impl IntoIterator<Item = String>) {
        let app = &mut *self.app.borrow_mut();
        let known = locales.into_iter().find_map(|locale| Language::of_locale(&locale));
        app.system_language = known.unwrap_or(Language::English);
        app.apply_language();
    }
}

impl App {
    pub(super) fn apply_language(&self) {
        let code = serde_plain::to_string(&self.settings.language.unwrap_or(self.system_language));
        // A test shows that every language is bundled.
        _ = slint::select_bundled_translation(&code.unwrap_or_default());
    }
}
