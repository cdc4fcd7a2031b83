//! The lines that were analysed at this device. They are saved with the game, and never sent.

use pipseed_rules::games::Variation;
use pipseed_rules::table::TableView;

/// Drops the lines that began from moves which have been taken back.
pub fn drop_undone(variations: &mut Vec<Variation>, view: impl FnOnce() -> Option<TableView>) {
    if !variations.is_empty() {
        let present = view().map(|view| view.game.present());
        variations.retain(|variation| Some(variation.from) <= present);
    }
}
