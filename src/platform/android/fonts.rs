//! The phone's own fonts, for names in scripts that the bundled one lacks.

use slint::fontique_011::fontique::{FallbackKey, Script, ScriptExt};

/// Slint finds the font for a script only by a detail that `fonts.xml` lacks before Android 12. So
/// every script also falls back on all of Android's Noto fonts, which are read only when needed.
pub fn fall_back_on_the_system() {
    let mut fonts = slint::fontique_011::shared_collection();
    let noto = fonts.family_names().filter(|name| name.starts_with("Noto"));
    let mut names: Vec<_> = noto.map(str::to_owned).collect();
    names.sort_by_key(|name| (!name.starts_with("Noto Sans"), name.clone()));
    let noto: Vec<_> = names.iter().filter_map(|name| fonts.family_id(name)).collect();
    for &(script, _) in Script::all_samples() {
        let key = FallbackKey::new(script, None);
        let chosen: Vec<_> = fonts.fallback_families(key).collect();
        fonts.set_fallbacks(key, chosen.into_iter().chain(noto.iter().copied()));
    }
}
