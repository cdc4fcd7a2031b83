//! Points and rectangles, measured in widths of a tile.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub(super) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(super) fn moved(self, heading: Self, distance: f32) -> Self {
        Self::new(self.x + heading.x * distance, self.y + heading.y * distance)
    }

    /// This point after a quarter turn, clockwise on a screen.
    pub(super) fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(super) fn along(self, heading: Self) -> f32 {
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

    /// Whether the two touch or overlap.
    pub(super) fn meets(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    pub(super) fn square(centre: Point) -> Self {
        let corner = Point::new(0.5, 0.5);
        Self { min: centre.moved(corner, -1.0), max: centre.moved(corner, 1.0) }
    }
}

/// Two squares side by side: the one nearer the middle of the line, then the one further out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement(pub [Point; 2]);

impl Placement {
    pub fn rect(&self) -> Rect {
        Rect::square(self.0[0]).union(Rect::square(self.0[1]))
    }

    pub fn distance_to(&self, point: Point) -> f32 {
        let [near, far] = self.0.map(|centre| (centre.x - point.x).hypot(centre.y - point.y));
        near.min(far)
    }

    pub(super) fn across(centre: Point, heading: Point) -> Self {
        Self([centre.moved(heading.turned(), -0.5), centre.moved(heading.turned(), 0.5)])
    }
}
