//! The few shapes and inks that the art is made of.

use slint::{Color, Image, Rgb8Pixel, Rgba8Pixel, SharedPixelBuffer};
use tiny_skia::{
    BlendMode, FillRule, GradientStop, LinearGradient, Paint, Path, PathBuilder, PixmapMut,
    RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

pub type Xy = (f32, f32);

pub const BLACK: Color = Color::from_rgb_u8(0, 0, 0);
pub const WHITE: Color = Color::from_rgb_u8(255, 255, 255);

const ON_ITS_SIDE: Transform = Transform { sx: 0.0, kx: 1.0, ky: 1.0, sy: 0.0, tx: 0.0, ty: 0.0 };

pub enum Ink {
    Flat(Color),
    /// From one colour at one point to another at another.
    Linear([Color; 2], Xy, Xy),
    /// From one colour at a point to another at a distance.
    Radial([Color; 2], Xy, f32),
}

impl Ink {
    fn paint(self) -> Paint<'static> {
        let skia = |c: Color| tiny_skia::Color::from_rgba8(c.red(), c.green(), c.blue(), c.alpha());
        let stops = |[from, to]: [Color; 2]| {
            vec![GradientStop::new(0.0, skia(from)), GradientStop::new(1.0, skia(to))]
        };
        let (pad, identity) = (SpreadMode::Pad, Transform::identity());
        let shader = match self {
            Self::Flat(colour) => Some(Shader::SolidColor(skia(colour))),
            Self::Linear(colours, from, to) => {
                LinearGradient::new(from.into(), to.into(), stops(colours), pad, identity)
            }
            Self::Radial(colours, at, reach) => {
                RadialGradient::new(at.into(), 0.0, at.into(), reach, stops(colours), pad, identity)
            }
        };
        Paint {
            shader: shader.unwrap_or(Shader::SolidColor(tiny_skia::Color::TRANSPARENT)),
            ..Paint::default()
        }
    }
}

pub struct Canvas<'a> {
    pixels: PixmapMut<'a>,
    turn: Transform,
    pub width: f32,
    pub height: f32,
}

impl Canvas<'_> {
    /// `None` for a picture with no area. The backdrop is either opaque or not there at all.
    pub fn picture(
        width: u32,
        height: u32,
        backdrop: Color,
        paint: impl FnOnce(&mut Canvas),
    ) -> Option<Image> {
        let opaque = backdrop.alpha() == u8::MAX;
        // Painting costs by the row, so a tall picture that must be copied anyway lies on its side.
        let (turn, columns, rows) = if opaque && height > width {
            (ON_ITS_SIDE, height, width)
        } else {
            (Transform::identity(), width, height)
        };
        let mut buffer = SharedPixelBuffer::<Rgba8Pixel>::new(columns, rows);
        let pixels = PixmapMut::from_bytes(buffer.make_mut_bytes(), columns, rows)?;
        paint(&mut Canvas { pixels, turn, width: width as f32, height: height as f32 });
        Some(if opaque {
            Image::from_rgb8(flattened(&buffer, width, height, backdrop))
        } else {
            Image::from_rgba8_premultiplied(buffer)
        })
    }

    pub fn disc(&mut self, (x, y): Xy, radius: f32, ink: Ink) {
        self.fill(PathBuilder::from_circle(x, y, radius), ink);
    }

    /// `angle` turns it clockwise, in radians.
    pub fn oval(&mut self, (x, y): Xy, (across, down): Xy, angle: f32, ink: Ink) {
        let (sin, cos) = angle.sin_cos();
        let oval = Transform::from_row(across * cos, across * sin, -down * sin, down * cos, x, y);
        self.fill(PathBuilder::from_circle(0.0, 0.0, 1.0).and_then(|it| it.transform(oval)), ink);
    }

    pub fn rounded(&mut self, from: Xy, to: Xy, radius: f32, ink: Ink) {
        self.fill(outline(from, to, radius).finish(), ink);
    }

    /// A rounded band along the picture's edge.
    pub fn rim(&mut self, radius: f32, thickness: f32, ink: Ink) {
        let (width, height) = (self.width, self.height);
        let mut path = outline((0.0, 0.0), (width, height), radius);
        let far = (width - thickness, height - thickness);
        let hole = outline((thickness, thickness), far, radius - thickness).finish();
        if let Some(hole) = hole {
            path.push_path(&hole);
        }
        self.fill(path.finish(), ink);
    }

    /// Draws through `points`, but only over what is painted already.
    pub fn score(&mut self, points: impl IntoIterator<Item = Xy>, width: f32, colour: Color) {
        let mut path = PathBuilder::new();
        for (x, y) in points {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        let paint = Paint { blend_mode: BlendMode::SourceAtop, ..Ink::Flat(colour).paint() };
        if let Some(path) = path.finish() {
            self.pixels.stroke_path(
                &path,
                &paint,
                &Stroke { width, ..Stroke::default() },
                self.turn,
                None,
            );
        }
    }

    fn fill(&mut self, path: Option<Path>, ink: Ink) {
        if let Some(path) = path {
            self.pixels.fill_path(&path, &ink.paint(), FillRule::EvenOdd, self.turn, None);
        }
    }
}

fn outline((left, top): Xy, (right, bottom): Xy, radius: f32) -> PathBuilder {
    // How far from a corner the handles of a curve lie that passes for a quarter circle.
    let handle = radius * 0.448;
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.cubic_to(right - handle, top, right, top + handle, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - handle, right - handle, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + handle, bottom, left, bottom - handle, left, bottom - radius);
    path.line_to(left, top + radius);
    path.cubic_to(left, top + handle, left + handle, top, left + radius, top);
    path.close();
    path
}

/// Lays a picture over its backdrop, and stands it up if it lies on its side.
fn flattened(
    picture: &SharedPixelBuffer<Rgba8Pixel>,
    width: u32,
    height: u32,
    backdrop: Color,
) -> SharedPixelBuffer<Rgb8Pixel> {
    let (across, down) = if picture.width() == width { (1, width) } else { (height, 1) };
    let (pixels, mut flat) = (picture.as_slice(), SharedPixelBuffer::new(width, height));
    for (y, row) in (0..).zip(flat.make_mut_slice().chunks_mut(width as usize)) {
        for (x, pixel) in (0..).zip(row) {
            *pixel = over(pixels[(x * across + y * down) as usize], backdrop);
        }
    }
    flat
}

#[inline(always)]
fn over(Rgba8Pixel { r, g, b, a }: Rgba8Pixel, backdrop: Color) -> Rgb8Pixel {
    if a == u8::MAX {
        return Rgb8Pixel::new(r, g, b);
    }
    let mix =
        |own: u8, behind: u8| own.saturating_add((u16::from(behind) * u16::from(!a) / 255) as u8);
    Rgb8Pixel::new(mix(r, backdrop.red()), mix(g, backdrop.green()), mix(b, backdrop.blue()))
}
