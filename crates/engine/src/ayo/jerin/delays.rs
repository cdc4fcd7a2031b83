//! The longest chases are in the endgame table's boards, so their lengths are stored beside it.

use std::sync::LazyLock;

use crate::ayo::endgame;
use crate::ayo::packed::Packed;

/// A byte for each board, in the order of [`endgame::JERIN`].
static DELAYS: LazyLock<Vec<u8>> =
    LazyLock::new(|| endgame::unpack(include_bytes!("../../../assets/ayo/jerin-delays.zlib")));

/// For how many turns of each side the mover, who is losing seeds, can put off the next capture.
pub fn delay(board: Packed) -> Option<u8> {
    DELAYS.get(endgame::JERIN.start(board.in_play())? + endgame::rank(board)).copied()
}
