//! The three rule sets on a packed board, a lap at a time. Tests compare them with the rules crate.

use pipseed_rules::ayo::{MAX_LAPS, Pit, Rules};

use super::laps::{PLAIN, Ring, SKIPPING, shift_of};
use super::packed::{Column, EACH_PIT, PITS, Packed, SCORE_SHIFT, nonzero_pits, row_sum};

/// A rule set as a type, so that each gets a search compiled for it.
pub trait Variant {
    const RULES: Rules;
    /// The game is over once a board has stood this often.
    const REPETITIONS: usize;

    /// Sows a pit that holds seeds, and leaves the mover's word first. `None` if the turn is too
    /// long.
    fn sow(board: Packed, column: Column) -> Option<Packed>;

    /// The board as the next player sees it after a pit that holds seeds, if that move is legal.
    #[inline(always)]
    fn play(board: Packed, column: Column) -> Option<Packed> {
        let sown = Self::sow(board, column)?;
        let starves = board.other_row_is_empty() && sown.other_row_is_empty() && sown.in_play() > 0;
        (!starves).then_some(sown.turned())
    }

    /// Every legal move, with the board as the next player sees it.
    #[inline(always)]
    fn successors(board: Packed) -> impl Iterator<Item = (Column, Packed)> {
        board.filled().filter_map(move |column| Some((column, Self::play(board, column)?)))
    }
}

pub struct Abapa;
pub struct Ayoayo;
pub struct Jerin;

impl Variant for Abapa {
    const RULES: Rules = Rules::OwareAbapa;
    const REPETITIONS: usize = 2;

    #[inline(always)]
    fn sow(board: Packed, column: Column) -> Option<Packed> {
        const TWOS: u64 = 0x02_0202_0202_0202;
        let lap = SKIPPING.get(column.index() as u8, (board.own >> (8 * column.index())) as u8);
        let sown @ Packed { own, other } = board_of(ring_of(board).wrapping_add(lap.change));
        if (other ^ TWOS) & lap.landing != 0 {
            return Some(sown);
        }
        // The run of captures goes back from the last seed to the nearest pit without two or three.
        // With the bytes reversed, subtracting one marks everything up to that pit.
        let reach = lap.landing | (lap.landing - 1);
        let stops = (nonzero_pits((other ^ TWOS) & !EACH_PIT) >> 7 & reach).swap_bytes();
        let run = other & reach & (stops.wrapping_sub(1) & !stops).swap_bytes();
        let taken = if run == other & PITS { 0 } else { run };
        Some(Packed { own: own + (u64::from(row_sum(taken)) << SCORE_SHIFT), other: other - taken })
    }
}

impl Variant for Ayoayo {
    const RULES: Rules = Rules::Ayoayo;
    const REPETITIONS: usize = 3;

    #[inline]
    fn sow(board: Packed, column: Column) -> Option<Packed> {
        let (mut ring, mut pit) = (ring_of(board), column.index() as u8);
        for _ in 0..MAX_LAPS {
            let lap = SKIPPING.get(pit, seeds_in(ring, pit));
            ring = ring.wrapping_add(lap.change);
            pit = lap.last;
            if seeds_in(ring, pit) == 1 {
                if usize::from(pit) < Pit::IN_ROW {
                    let facing = lift(&mut ring, Pit::COUNT as u8 - 1 - pit);
                    ring += Ring::from(facing) << SCORE_SHIFT;
                }
                return Some(board_of(ring));
            }
        }
        None
    }
}

impl Variant for Jerin {
    const RULES: Rules = Rules::Jerin;
    const REPETITIONS: usize = 3;

    #[inline]
    fn sow(board: Packed, column: Column) -> Option<Packed> {
        let (mut ring, mut pit) = (ring_of(board), column.index() as u8);
        for _ in 0..MAX_LAPS {
            let mut hand = lift(&mut ring, pit);
            // Once round the board at a time, so that no pit gains two seeds and slips past four.
            while hand > 0 {
                let sown = hand.min(Pit::COUNT as u8);
                let lap = PLAIN.get(pit, sown);
                hand -= sown;
                ring += lap.change;
                let fours = pits_of_four(ring) & lap.change;
                if fours != 0 {
                    ring = take_fours(ring, fours, pit, (hand == 0).then_some(lap.last));
                    if board_of(ring).in_play() == 0 {
                        return Some(board_of(ring));
                    }
                }
                pit = lap.last;
            }
            if seeds_in(ring, pit) <= 1 {
                return Some(board_of(ring));
            }
        }
        None
    }
}

/// Captures `fours` in the order that a lap from `from` made them. `last` is where it ended.
#[inline]
fn take_fours(mut ring: Ring, fours: Ring, from: u8, last: Option<u8>) -> Ring {
    let first = shift_of(from) + 8;
    let mut in_order = fours.rotate_right(first);
    while in_order != 0 {
        let shift = (in_order.trailing_zeros() + first) % Ring::BITS;
        in_order &= in_order - 1;
        let to_mover = shift < u64::BITS || Some(shift) == last.map(shift_of);
        let score = if to_mover { SCORE_SHIFT } else { SCORE_SHIFT + u64::BITS };
        if board_of(ring).in_play() == 8 {
            return (ring & !in_both_rows(PITS)) + (8 << score);
        }
        ring = ring - (4 << shift) + (4 << score);
    }
    ring
}

/// A 1 in the byte of each pit that holds four.
#[inline(always)]
fn pits_of_four(ring: Ring) -> Ring {
    let fours = |row: u64| (nonzero_pits(row ^ (EACH_PIT * 4)) >> 7) ^ EACH_PIT;
    let Packed { own, other } = board_of(ring);
    ring_of(Packed { own: fours(own), other: fours(other) })
}

#[inline(always)]
fn lift(ring: &mut Ring, pit: u8) -> u8 {
    let seeds = seeds_in(*ring, pit);
    *ring &= !(0xff << shift_of(pit));
    seeds
}

#[inline(always)]
fn seeds_in(ring: Ring, pit: u8) -> u8 {
    (ring >> shift_of(pit)) as u8
}

const fn in_both_rows(row: u64) -> Ring {
    ring_of(Packed { own: row, other: row })
}

#[inline(always)]
const fn ring_of(board: Packed) -> Ring {
    board.own as Ring | (board.other as Ring) << u64::BITS
}

#[inline(always)]
const fn board_of(ring: Ring) -> Packed {
    Packed { own: ring as u64, other: (ring >> u64::BITS) as u64 }
}
