//! Solves the boards that have one number of seeds, given the values of all boards with fewer.

use pipseed_engine::ayo::packed::Packed;
use pipseed_engine::ayo::sowing::Variant;

/// A board of these pits. Scores don't change how the rest is best played, so any will do.
pub fn board_of(pits: [u8; 12]) -> Packed {
    Packed::new(pits, [0, 48 - pits.iter().sum::<u8>()])
}

/// The boards that can follow this one, by a move or by a pass. None follows a finished game.
pub fn followers<V: Variant>(board: Packed, mut visit: impl FnMut(Packed)) {
    let moves = V::successors(board).map(|(_, next)| visit(next)).count();
    if moves == 0 && !board.other_row_is_empty() {
        visit(board.turned());
    }
}

/// The lead that the mover gains on each board, when play that never ends gains nothing.
///
/// `index_of` finds a board of this layer, and `gain_below` values one with fewer seeds.
pub fn solve<V: Variant>(
    boards: impl Iterator<Item = Packed>,
    index_of: impl Fn(Packed) -> usize,
    gain_below: impl Fn(Packed) -> i8,
) -> Vec<i8> {
    // For each board, its best way out of the layer and the moves that stay inside.
    let (mut exits, mut quiet_counts, mut quiet) = (Vec::new(), Vec::<u8>::new(), Vec::new());
    for board in boards {
        let (mut exit, known) = (None, quiet.len());
        followers::<V>(board, |next| {
            if next.in_play() == board.in_play() {
                quiet.push(index_of(next) as u32);
            } else {
                exit = exit.max(Some((-next.lead() - board.lead()) as i8 - gain_below(next)));
            }
        });
        let stays = quiet.len() - known;
        exits.push(exit.unwrap_or(if stays == 0 { board.row_lead() as i8 } else { i8::MIN }));
        quiet_counts.push(stays as u8);
    }
    // A gain moves from zero only once a player can force it, so endless play stays at zero.
    let mut gains = vec![0i8; exits.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        let mut rest = quiet.as_slice();
        for (index, (&exit, &count)) in exits.iter().zip(&quiet_counts).enumerate() {
            let stays;
            (stays, rest) = rest.split_at(count.into());
            let gain = stays.iter().fold(exit, |best, &next| best.max(-gains[next as usize]));
            changed |= gain != gains[index];
            gains[index] = gain;
        }
    }
    gains
}
