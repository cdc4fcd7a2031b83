//! How many doubles a person and the computer have been dealt, beside what chance predicts.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use pipseed_rules::dominoes::{Rules, Tile, TileSet};
use pipseed_rules::games::View;
use pipseed_rules::table::{Control, TableView};

/// Nineteen results in twenty lie within this many standard deviations.
const USUAL_DEVIATIONS: f64 = 1.96;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DoublesCount {
    pub hands: usize,
    pub tiles: usize,
    pub doubles: usize,
    expected: f64,
    variance: f64,
}

impl DoublesCount {
    pub fn expected(&self) -> f64 {
        self.expected
    }

    /// The counts of doubles that a fair deal gives about nineteen times in twenty.
    pub fn usual(&self) -> RangeInclusive<usize> {
        let reach = USUAL_DEVIATIONS * self.variance.sqrt();
        (self.expected() - reach).round().max(0.0) as usize
            ..=(self.expected() + reach).round() as usize
    }

    /// Counts the doubles in one dealt hand, whose tiles are drawn without replacement.
    fn add(&mut self, tiles: &[Tile], rules: &Rules) {
        let shuffled = rules.set().without(rules.left_out().into_iter().collect());
        let (dealt, set) = (tiles.len() as f64, shuffled.len() as f64);
        let share = shuffled.within(TileSet::DOUBLES).len() as f64 / set;
        self.hands += 1;
        self.tiles += tiles.len();
        self.doubles += tiles.iter().filter(|tile| tile.is_double()).count();
        self.expected += dealt * share;
        self.variance += dealt * share * (1.0 - share) * (set - dealt) / (set - 1.0);
    }
}

/// The person's count and the computer's, in the finished hands at which both sat.
pub fn luck(games: &[TableView]) -> [DoublesCount; 2] {
    let ([mut person, mut computer], mut counted) = ([DoublesCount::default(); 2], HashSet::new());
    for table in games {
        let (View::Dominoes(view), Some(seat)) = (&table.game, table.seat) else { continue };
        for hands in view.past().hands().iter().map(|hand| &hand.deal().hands) {
            let seats = hands.iter().zip(&table.players);
            let computers =
                seats.filter(|(_, player)| matches!(player.control, Control::Computer(_)));
            let theirs: Vec<Tile> = computers.flat_map(|(hand, _)| hand).copied().collect();
            // A game that was played on from an earlier move repeats its deals.
            let order: Vec<_> = hands.iter().flatten().map(|tile| tile.index()).collect();
            if !theirs.is_empty() && counted.insert(order) {
                person.add(&hands[seat.index()], view.past().rules());
                computer.add(&theirs, view.past().rules());
            }
        }
    }
    [person, computer]
}
