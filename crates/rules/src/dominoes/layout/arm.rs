use super::{Placement, Point};

/// The growing tip of one arm.
#[derive(Clone, Copy, Debug)]
pub struct Arm {
    /// The centre of the open square, or of the double that lies across the tip.
    pub tip: Point,
    /// The heading of the first run. Later runs lie to its right, going back and forth.
    pub outward: Point,
    pub heading: Point,
    /// The heading of the next run, while the arm crosses over to it.
    pub crossing_to: Option<Point>,
    /// The long axis of the double at the tip, if there is one.
    pub double_axis: Option<Point>,
    /// How far along `outward` the runs may go, backwards and forwards.
    pub limits: (f32, f32),
}

impl Arm {
    pub fn extend(&mut self, double: bool) -> Placement {
        let ahead = self.tip.moved(self.heading, 2.0).along(self.outward);
        let limit = if self.heading == self.outward {
            ahead > self.limits.1
        } else {
            ahead < self.limits.0
        };
        // A double never makes the bend: it lies across the run, and the next tile leaves its end.
        if self.crossing_to.is_none() && limit && !double {
            let back = Point::default().moved(self.heading, -1.0);
            self.heading = self.outward.turned();
            let placement = self.step(false, self.heading);
            self.crossing_to = Some(back);
            return placement;
        }
        let onward = self.crossing_to.take().unwrap_or(self.heading);
        self.step(double, onward)
    }

    /// A double laid straight ahead, and the arm after it.
    pub fn with_double(mut self) -> (Placement, Self) {
        (self.step(true, self.heading), self)
    }

    /// Where a double would lie. `None` if the tip is a double, since no other double can follow
    /// it.
    pub fn placement_for_double(self) -> Option<Placement> {
        self.double_axis.is_none().then(|| self.with_double().0)
    }

    /// Each way to lay a tile that is no double, the straightest first, and the arm after it.
    pub fn ways(self, clockwise: bool) -> impl Iterator<Item = (Placement, Self)> {
        let (right, ahead) = (self.heading.turned(), self.heading);
        let left = Point::default().moved(right, -1.0);
        let [one, other] = if clockwise { [right, left] } else { [left, right] };
        let ways = [(ahead, ahead), (ahead, one), (one, one), (ahead, other), (other, other)];
        // Laid sideways against a double's side, a tile would touch it with both halves.
        let is_fit =
            move |&(first, onward): &(Point, Point)| first == onward || self.double_axis.is_none();
        ways.into_iter().filter(is_fit).map(move |(heading, onward)| {
            let mut arm = Self { heading, ..self };
            (arm.step(false, onward), arm)
        })
    }

    /// Lays a tile against the tip, and goes on towards `onward`.
    fn step(&mut self, double: bool, onward: Point) -> Placement {
        let off_short_end = self.double_axis.is_some_and(|axis| axis.along(self.heading) != 0.0);
        let near = self.tip.moved(self.heading, if off_short_end { 1.5 } else { 1.0 });
        let placement = if double {
            Placement::across(near, self.heading)
        } else {
            Placement([near, near.moved(onward, 1.0)])
        };
        self.tip = if double { near } else { placement.0[1] };
        self.double_axis = double.then(|| self.heading.turned());
        self.heading = onward;
        placement
    }
}
