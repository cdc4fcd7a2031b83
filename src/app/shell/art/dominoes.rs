use slint::Model;

use super::canvas::{Canvas, Ink};
use crate::app::shared::models::nth;
use crate::app::ui::Theme;

/// Each number's pips on a grid of three by three, as steps along the tile and across it.
const PIPS: [&[(i8, i8)]; 10] = [
    &[],
    &[(0, 0)],
    &[(-1, -1), (1, 1)],
    &[(-1, -1), (0, 0), (1, 1)],
    &[(-1, -1), (-1, 1), (1, -1), (1, 1)],
    &[(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    &[(-1, -1), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 1)],
    &[(-1, -1), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 1)],
    &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
    &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)],
];
/// More pips than this are hard to tell apart by their pattern alone, so they always have a colour.
const MOST_PLAIN_PIPS: i32 = 6;
/// As a fraction of a tile's width.
const THICKNESS: f32 = 0.045;

pub fn felt(canvas: &mut Canvas, theme: &Theme, radius: f32) {
    let (width, height) = (canvas.width, canvas.height);
    let colours = [theme.get_felt_light(), theme.get_felt_dark()];
    let light = Ink::Radial(colours, (width / 2.0, height * 0.45), width.hypot(height) / 2.0);
    canvas.rounded((0.0, 0.0), (width, height), radius.min(height / 2.0), light);
}

pub fn back(canvas: &mut Canvas, theme: &Theme) {
    let (width, height) = (canvas.width, canvas.height);
    let unit = width.min(height);
    let (gap, thickness, radius) = (unit * 0.02, unit * THICKNESS, unit / 7.0);
    let (light, dark) = (theme.get_tile_light(), theme.get_tile_dark());
    canvas.rounded((gap, gap), (width - gap, height - gap), radius, Ink::Flat(dark.darker(0.45)));
    let ivory = Ink::Linear([light, dark], (0.0, 0.0), (width * 0.3, height));
    canvas.rounded((gap, gap), (width - gap, height - gap - thickness), radius, ivory);
}

pub fn tile(canvas: &mut Canvas, theme: &Theme, halves: [i32; 2], coloured: bool) {
    back(canvas, theme);
    let (width, height) = (canvas.width, canvas.height);
    let (long, unit) = (width.max(height), width.min(height));
    let point = |along: f32, across: f32| {
        let (x, y) = if width > height { (along, unit - across) } else { (across, along) };
        (x, y - unit * THICKNESS / 2.0)
    };
    let bar = [point(long / 2.0, unit * 0.16), point(long / 2.0, unit * 0.84)];
    canvas.score(bar, (unit * 0.03).max(1.0), theme.get_pip().with_alpha(0.4));
    for (number, middle) in halves.into_iter().zip([0.255, 0.745]) {
        let ink = nth(theme.get_pips().iter(), number)
            .filter(|_| coloured || number > MOST_PLAIN_PIPS)
            .unwrap_or(theme.get_pip());
        for &(along, across) in nth(PIPS, number).unwrap_or_default() {
            let at = point(
                long * (middle + f32::from(along) * 0.122),
                unit * (0.5 + f32::from(across) * 0.235),
            );
            canvas.disc(at, unit * 0.092, Ink::Flat(ink));
        }
    }
}
