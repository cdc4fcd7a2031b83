//! Fits a line into a small table as people do: each arm runs straight, and turns where it must.

use super::arm::Arm;
use super::chain::ChainTile;
use super::{Laid, Layout, Placement, Point, Rect};

/// A tile is laid only where this many of its arm's next tiles would also find room.
const LOOK_AHEAD: usize = 3;

/// Where the screen shows the count of a stack that has a spinner on top.
const STACK_COUNT: Rect = Rect { min: Point::new(1.1, -2.0), max: Point::new(2.0, -1.1) };

/// An arm as far as it has been laid.
#[derive(Clone, Copy)]
struct Tip {
    arm: Arm,
    /// The index of the arm's last tile in `Packer::taken`. The middle is 0.
    last: usize,
}

struct Packer {
    /// Half the table's width and height, since the middle of the line lies in its centre.
    reach: Point,
    taken: Vec<Rect>,
    strategy: Strategy,
}

#[derive(Clone, Copy)]
pub struct Strategy {
    /// Which way an arm turns if it can turn both ways.
    clockwise: bool,
    /// Every tile leaves room for a double after it, so that it need not move whatever comes next.
    roomy: bool,
}

impl Strategy {
    /// Every strategy, in the order that they are tried.
    pub const ALL: [Self; 4] = [
        Self { clockwise: true, roomy: true },
        Self { clockwise: false, roomy: true },
        Self { clockwise: true, roomy: false },
        Self { clockwise: false, roomy: false },
    ];
}

/// Lays each arm's tiles outwards from `middle`. `None` if they don't fit in `room`.
pub fn pack(
    mut layout: Layout,
    middle: Placement,
    arms: &[(Arm, &[ChainTile])],
    room: Point,
    strategy: Strategy,
) -> Option<Layout> {
    let reach = Point::new(room.x / 2.0, room.y / 2.0);
    let mut packer = Packer { reach, taken: vec![middle.rect()], strategy };
    packer.taken.extend(layout.stack.and_then(|stack| stack.spinner).map(|_| STACK_COUNT));
    let mut tips: Vec<_> = arms.iter().map(|&(arm, _)| Tip { arm, last: 0 }).collect();
    // The arms grow side by side, so that none shuts another in.
    for depth in 0..=arms.iter().map(|(_, tiles)| tiles.len()).max()? {
        for (end, (tip, (_, tiles))) in tips.iter_mut().zip(arms).enumerate() {
            let Some(to_come) = tiles.get(depth..) else { continue };
            let (placement, arm) = packer.way(*tip, to_come, LOOK_AHEAD)?;
            let for_double = tip.arm.placement_for_double().unwrap_or(placement);
            match to_come.first() {
                Some(&ChainTile { tile, halves }) => {
                    layout.laid.push(Laid { tile, place: placement, halves })
                }
                None if packer.is_free(for_double, tip.last) => {
                    layout.next[end] = Some([placement, for_double]);
                    packer.taken.push(for_double.rect());
                }
                None => return None,
            }
            *tip = Tip { arm, last: packer.taken.len() };
            packer.taken.push(placement.rect());
        }
    }
    Some(layout)
}

impl Packer {
    /// Where the first of `tiles` can lie, and the arm after it. With no tiles left, finds room for
    /// whatever is laid next.
    fn way(&mut self, tip: Tip, tiles: &[ChainTile], ahead: usize) -> Option<(Placement, Arm)> {
        let Strategy { clockwise, roomy } = self.strategy;
        let mut leads_on = |&(placement, arm): &(Placement, Arm)| {
            if !self.is_free(placement, tip.last) {
                return false;
            }
            let Some((_, rest)) = tiles.split_first() else { return true };
            let next = Tip { arm, last: self.taken.len() };
            self.taken.push(placement.rect());
            let double = arm.placement_for_double().filter(|_| roomy || rest.is_empty());
            let leads_on = double.is_none_or(|double| self.is_free(double, next.last))
                && (ahead == 0 || self.way(next, rest, ahead - 1).is_some());
            self.taken.pop();
            leads_on
        };
        if tiles.first().is_some_and(|link| link.tile.is_double()) {
            return Some(tip.arm.with_double()).filter(leads_on);
        }
        // An arm leaves the middle straight, so that it is plain which end it is.
        let ways = if tip.last == 0 { 1 } else { usize::MAX };
        tip.arm.ways(clockwise).take(ways).find(&mut leads_on)
    }

    /// Whether `placement` is on the table, and touches only the tile that it is laid `against`.
    fn is_free(&self, placement: Placement, against: usize) -> bool {
        let rect = placement.rect();
        let (earlier, later) = (&self.taken[..against], &self.taken[against + 1..]);
        (-rect.min.x).max(rect.max.x) <= self.reach.x
            && (-rect.min.y).max(rect.max.y) <= self.reach.y
            && !earlier.iter().chain(later).any(|other| other.meets(&rect))
    }
}
