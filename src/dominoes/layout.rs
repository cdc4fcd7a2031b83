//! Where the tiles of the line lie on the table. One unit is the width of a tile.
//!
//! Each arm snakes through a region of its own, so no two can meet: a half of the table for the
//! two arms of a plain line, and a quarter for the four arms of a spinner. A tile's place depends
//! only on the tiles between it and the middle, so those already down stay where they are.

use super::{End, Move, Pips, Tile};

/// How near a spinner's arm turns back to its neighbour. A corner overshoots this by up to two.
const SPINNER_CLEARANCE: f32 = 3.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    fn moved(self, heading: Self, distance: f32) -> Self {
        Self::new(self.x + heading.x * distance, self.y + heading.y * distance)
    }

    /// A quarter turn clockwise on a screen.
    fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    fn along(self, heading: Self) -> f32 {
        self.x * heading.x + self.y * heading.y
    }
}

/// The ground that a tile, or several, covers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn width(&self) -> f32 {
        self.max.x - self.min.x
    }

    pub fn height(&self) -> f32 {
        self.max.y - self.min.y
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    fn square(centre: Point) -> Self {
        let corner = Point::new(0.5, 0.5);
        Self { min: centre.moved(corner, -1.0), max: centre.moved(corner, 1.0) }
    }
}

/// Two squares side by side: the one nearer the middle of the line, then the one further out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place(pub [Point; 2]);

impl Place {
    pub fn rect(&self) -> Rect {
        Rect::square(self.0[0]).union(Rect::square(self.0[1]))
    }

    pub fn distance_to(&self, point: Point) -> f32 {
        let [near, far] = self.0.map(|centre| (centre.x - point.x).hypot(centre.y - point.y));
        near.min(far)
    }

    fn across(centre: Point, heading: Point) -> Self {
        Self([centre.moved(heading.turned(), -0.5), centre.moved(heading.turned(), 0.5)])
    }
}

/// A tile on the table, with the pips on each square of its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Laid {
    pub tile: Tile,
    pub place: Place,
    pub halves: [Pips; 2],
}

/// How the line is to use the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// The table's width over its height.
    pub aspect: f32,
    /// The line's first run goes up and down, not across.
    pub vertical: bool,
}

impl Shape {
    /// How far from the middle a run with this heading goes before it bends.
    fn reach(self, heading: Point, spinner: bool) -> f32 {
        let stretch = self.aspect.clamp(0.25, 4.0).sqrt();
        let reach = if heading.x == 0.0 { 6.0 / stretch } else { 6.0 * stretch };
        if spinner { reach.max(7.0) + 1.0 } else { reach }.round()
    }
}

/// The growing tip of one arm.
#[derive(Clone, Copy, Debug)]
struct Arm {
    /// The centre of the open square, or of the double that lies across the tip.
    tip: Point,
    shows: Pips,
    /// The heading of the first run. Later runs lie to its right, going back and forth.
    outward: Point,
    heading: Point,
    /// The heading of the next run, while the arm crosses over to it.
    crossing_to: Option<Point>,
    /// The long axis of the double at the tip, if there is one.
    double_axis: Option<Point>,
    /// How far along `outward` the runs may go, backwards and forwards.
    limits: (f32, f32),
}

impl Arm {
    fn extend(&mut self, double: bool) -> Place {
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
            let place = self.step(false, self.heading);
            self.crossing_to = Some(back);
            return place;
        }
        let onward = self.crossing_to.take().unwrap_or(self.heading);
        self.step(double, onward)
    }

    /// Lays a tile against the tip, and goes on towards `onward`.
    fn step(&mut self, double: bool, onward: Point) -> Place {
        let off_short_end = self.double_axis.is_some_and(|axis| axis.along(self.heading) != 0.0);
        let near = self.tip.moved(self.heading, if off_short_end { 1.5 } else { 1.0 });
        let place = if double {
            Place::across(near, self.heading)
        } else {
            Place([near, near.moved(onward, 1.0)])
        };
        self.tip = if double { near } else { place.0[1] };
        self.double_axis = double.then(|| self.heading.turned());
        self.heading = onward;
        place
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    laid: Vec<Laid>,
    arms: [Option<Arm>; 4],
    first_run: Point,
}

impl Layout {
    /// Lays out the tiles of legal `moves`. With `spinner`, the first double has four arms.
    pub fn new(moves: impl IntoIterator<Item = Move>, spinner: bool, shape: Shape) -> Self {
        let first_run = if shape.vertical { Point::new(0.0, 1.0) } else { Point::new(1.0, 0.0) };
        let mut layout = Self { laid: Vec::new(), arms: [None; 4], first_run };
        let Some(Chain { middle, arms }) = Chain::of(moves, spinner) else { return layout };

        let place = layout.opening_place(middle);
        layout.laid.push(Laid { tile: middle, place, halves: [middle.high(), middle.low()] });
        let back = Point::default().moved(first_run, -1.0);
        let headings = [back, first_run, back.turned(), first_run.turned()];
        let ends = if spinner && middle.is_double() { 4 } else { 2 };
        for (end, outward) in headings.into_iter().enumerate().take(ends) {
            let reach = shape.reach(outward, spinner);
            let mut arm = Arm {
                tip: if middle.is_double() { Point::default() } else { place.0[end] },
                shows: layout.laid[0].halves[end % 2],
                outward,
                heading: outward,
                crossing_to: None,
                double_axis: middle.is_double().then(|| first_run.turned()),
                limits: (if ends == 4 { SPINNER_CLEARANCE } else { -reach }, reach),
            };
            for &tile in &arms[end] {
                let halves = [arm.shows, tile.other_half(arm.shows).unwrap_or(arm.shows)];
                layout.laid.push(Laid { tile, place: arm.extend(tile.is_double()), halves });
                arm.shows = halves[1];
            }
            layout.arms[end] = Some(arm);
        }
        layout
    }

    pub fn laid(&self) -> &[Laid] {
        &self.laid
    }

    /// Where a move would put its tile.
    pub fn place_of(&self, mv: Move) -> Option<Place> {
        match mv {
            Move::Open(tile) => Some(self.opening_place(tile)),
            Move::Lay(tile, end) => self.next_place(end, tile.is_double()),
            Move::Draw | Move::Pass => None,
        }
    }

    /// The ground under the line, and under whatever may be laid next at the `open` ends.
    pub fn bounds(&self, open: impl IntoIterator<Item = End>) -> Rect {
        let next = open
            .into_iter()
            .flat_map(|end| [true, false].map(|double| self.next_place(end, double)));
        let places = self.laid.iter().map(|laid| laid.place).chain(next.flatten());
        places.map(|place| place.rect()).fold(Rect::square(Point::default()), Rect::union)
    }

    fn next_place(&self, end: End, double: bool) -> Option<Place> {
        self.arms[end as usize].map(|mut arm| arm.extend(double))
    }

    fn opening_place(&self, tile: Tile) -> Place {
        let centre = Point::default();
        if tile.is_double() {
            Place::across(centre, self.first_run)
        } else {
            Place([centre.moved(self.first_run, -0.5), centre.moved(self.first_run, 0.5)])
        }
    }
}

/// The line as a middle tile, and the tiles of each arm from there outwards.
struct Chain {
    middle: Tile,
    arms: [Vec<Tile>; 4],
}

impl Chain {
    fn of(moves: impl IntoIterator<Item = Move>, spinner: bool) -> Option<Self> {
        let mut moves = moves.into_iter();
        let mut chain = Self { middle: moves.next()?.tile()?, arms: Default::default() };
        for mv in moves {
            let Move::Lay(tile, end) = mv else { continue };
            if spinner && tile.is_double() && !chain.middle.is_double() {
                // The spinner becomes the middle, and the whole line so far its arm on the far side.
                let (near, far) = (end as usize % 2, 1 - end as usize % 2);
                let mut behind: Vec<Tile> = chain.arms[near].drain(..).rev().collect();
                behind.push(std::mem::replace(&mut chain.middle, tile));
                chain.arms[far].splice(..0, behind);
            } else {
                chain.arms[end as usize].push(tile);
            }
        }
        Some(chain)
    }
}
