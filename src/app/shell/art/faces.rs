//! The opponents' faces, made of ovals and lines on a square of 100.

use std::f32::consts::PI;

use pipseed_rules::table::Character;
use slint::Color;

use super::canvas::{Canvas, Ink, Xy};
use crate::app::ui::Mood;

const INK: u32 = 0x221C17;
const CREAM: u32 = 0xFBF3E2;
const PINK: u32 = 0xE9A79B;

/// Every part is drawn on both sides of the face, so `x` is its distance from the middle.
enum Part {
    /// The centre, the two radii, the turn in degrees, and the colour.
    Oval(Xy, Xy, f32, u32),
    Line(&'static [Xy], f32, u32),
}

use Part::{Line, Oval};

struct Face {
    backdrop: u32,
    parts: &'static [Part],
    eye: Xy,
    /// How far down it is, and half its width.
    mouth: Xy,
}

#[rustfmt::skip]
fn face_of(character: Character) -> Face {
    match character {
        Character::Dog => Face { backdrop: 0x7FB4D9, eye: (11.0, 45.0), mouth: (73.0, 8.0), parts: &[
            Oval((0.0, 52.0), (26.0, 29.0), 0.0, 0xD9995A),
            Oval((27.0, 48.0), (9.0, 20.0), -16.0, 0x8A5430),
            Oval((0.0, 67.0), (15.0, 14.0), 0.0, CREAM),
            Oval((0.0, 42.0), (3.0, 17.0), 0.0, CREAM),
            Oval((0.0, 61.0), (6.5, 4.5), 0.0, INK),
        ] },
        Character::Hyena => Face { backdrop: 0xB8607A, eye: (11.0, 48.0), mouth: (75.0, 9.0), parts: &[
            Oval((23.0, 27.0), (11.0, 13.0), 20.0, 0xC4A672),
            Oval((23.0, 28.0), (6.0, 8.0), 20.0, 0x5B4632),
            Oval((0.0, 55.0), (27.0, 28.0), 0.0, 0xC4A672),
            Oval((0.0, 26.0), (5.0, 11.0), 0.0, 0x5B4632),
            Oval((20.0, 60.0), (2.6, 2.2), 0.0, 0x5B4632),
            Oval((18.0, 68.0), (2.0, 1.8), 0.0, 0x5B4632),
            Oval((0.0, 70.0), (14.0, 13.0), 0.0, 0x94795A),
            Oval((0.0, 63.0), (6.5, 4.5), 0.0, INK),
        ] },
        Character::Elephant => Face { backdrop: 0x8FBF7A, eye: (11.0, 43.0), mouth: (63.0, 15.0), parts: &[
            Oval((28.0, 46.0), (17.0, 23.0), 10.0, 0x8792A3),
            Oval((30.0, 47.0), (10.0, 16.0), 10.0, PINK),
            Oval((0.0, 48.0), (24.0, 26.0), 0.0, 0xA5AFBE),
            Oval((13.0, 76.0), (2.8, 9.0), -22.0, CREAM),
        ] },
        Character::Goat => Face { backdrop: 0x4F9C97, eye: (11.0, 48.0), mouth: (74.0, 6.0), parts: &[
            Oval((13.0, 22.0), (4.5, 15.0), 22.0, 0x6E5238),
            Oval((28.0, 44.0), (13.0, 6.0), 24.0, 0xDDD0B8),
            Oval((0.0, 86.0), (5.0, 9.0), 0.0, 0xB9A78F),
            Oval((0.0, 50.0), (21.0, 21.0), 0.0, CREAM),
            Oval((0.0, 66.0), (14.0, 16.0), 0.0, CREAM),
            Oval((0.0, 65.0), (5.0, 3.2), 0.0, 0xC9776A),
        ] },
        Character::Leopard => Face { backdrop: 0x3F6F55, eye: (12.0, 48.0), mouth: (73.0, 7.0), parts: &[
            Oval((22.0, 28.0), (9.0, 9.0), 0.0, 0xE0963C),
            Oval((22.0, 29.0), (4.5, 4.5), 0.0, INK),
            Oval((0.0, 54.0), (30.0, 28.0), 0.0, 0xE0963C),
            Oval((0.0, 32.0), (2.4, 2.8), 0.0, INK),
            Oval((9.0, 33.0), (2.0, 1.7), 0.0, INK),
            Oval((24.0, 52.0), (2.2, 2.6), 0.0, INK),
            Oval((21.0, 62.0), (2.6, 2.2), 0.0, INK),
            Oval((6.0, 69.0), (10.0, 10.0), 0.0, CREAM),
            Oval((0.0, 62.0), (5.0, 3.4), 0.0, 0x8A4038),
        ] },
        Character::Python => Face { backdrop: 0xD9B98A, eye: (14.0, 36.0), mouth: (54.0, 14.0), parts: &[
            Oval((0.0, 80.0), (32.0, 12.0), 0.0, 0x4C7A3A),
            Oval((0.0, 70.0), (24.0, 11.0), 0.0, 0x5F9447),
            Oval((14.0, 73.0), (4.0, 3.0), 0.0, 0x2F4F26),
            Oval((0.0, 85.0), (5.0, 3.0), 0.0, 0x2F4F26),
            Oval((21.0, 83.0), (4.0, 2.6), -15.0, 0x2F4F26),
            Oval((0.0, 43.0), (28.0, 22.0), 0.0, 0x7DB35A),
            Oval((0.0, 27.0), (3.5, 4.5), 0.0, 0x2F4F26),
            Oval((3.5, 46.0), (1.2, 1.2), 0.0, INK),
        ] },
        Character::Rabbit => Face { backdrop: 0x9A86C9, eye: (11.0, 56.0), mouth: (76.0, 6.0), parts: &[
            Oval((11.0, 26.0), (7.5, 21.0), 9.0, 0xC9A98A),
            Oval((11.0, 27.0), (3.6, 15.0), 9.0, PINK),
            Oval((0.0, 64.0), (25.0, 24.0), 0.0, 0xC9A98A),
            Oval((5.5, 74.0), (9.0, 8.5), 0.0, CREAM),
            Oval((0.0, 67.0), (4.0, 2.8), 0.0, 0xC9776A),
            Line(&[(16.0, 70.0), (32.0, 66.0)], 1.2, INK),
            Line(&[(16.0, 74.0), (32.0, 76.0)], 1.2, INK),
        ] },
        Character::Tortoise => Face { backdrop: 0xE08E6A, eye: (9.5, 57.0), mouth: (73.0, 9.0), parts: &[
            Oval((0.0, 52.0), (39.0, 34.0), 0.0, 0x6B4A2A),
            Line(&[(0.0, 31.0), (11.0, 31.0), (17.0, 22.0)], 2.0, 0xB98C50),
            Line(&[(11.0, 31.0), (23.0, 45.0), (36.0, 42.0)], 2.0, 0xB98C50),
            Line(&[(23.0, 45.0), (25.0, 62.0), (35.0, 66.0)], 2.0, 0xB98C50),
            Oval((0.0, 64.0), (21.0, 23.0), 0.0, 0xA9BF72),
            Oval((2.5, 66.0), (1.0, 1.0), 0.0, INK),
        ] },
        Character::Spider => Face { backdrop: 0x35466E, eye: (9.5, 52.0), mouth: (66.0, 8.0), parts: &[
            Line(&[(0.0, 0.0), (0.0, 34.0)], 1.0, CREAM),
            Line(&[(14.0, 42.0), (26.0, 22.0), (35.0, 30.0)], 3.4, 0xD9705A),
            Line(&[(18.0, 50.0), (34.0, 38.0), (43.0, 50.0)], 3.4, 0xD9705A),
            Line(&[(18.0, 60.0), (35.0, 57.0), (39.0, 72.0)], 3.4, 0xD9705A),
            Line(&[(14.0, 68.0), (27.0, 73.0), (26.0, 86.0)], 3.4, 0xD9705A),
            Oval((0.0, 55.0), (23.0, 23.0), 0.0, 0xE8846C),
            Oval((4.0, 38.0), (1.8, 1.8), 0.0, INK),
        ] },
    }
}

/// What hangs in front of the mouth.
fn in_front(character: Character) -> &'static [Part] {
    match character {
        Character::Elephant => &[
            Oval((0.0, 69.0), (7.0, 21.0), 0.0, 0x939EAF),
            Line(&[(0.0, 68.0), (4.0, 67.0)], 1.0, 0x667082),
            Line(&[(0.0, 75.0), (4.0, 74.0)], 1.0, 0x667082),
        ],
        _ => &[],
    }
}

fn colour(rgb: u32) -> Color {
    Color::from_argb_encoded(0xFF00_0000 | rgb)
}

pub fn face(canvas: &mut Canvas, character: Character, mood: Mood) {
    let (Face { backdrop, parts, eye: (x, y), mouth }, unit) =
        (face_of(character), canvas.width / 100.0);
    canvas.disc((50.0 * unit, 50.0 * unit), 50.0 * unit, Ink::Flat(colour(backdrop)));
    parts.iter().for_each(|part| draw(canvas, part));
    let arc = |(x, y): Xy, half: f32, drop: f32| {
        (0..=8_u8)
            .map(move |step| f32::from(step) / 8.0)
            .map(move |part| (x + half * (2.0 * part - 1.0), y + drop * (part * PI).sin()))
    };
    if mood == Mood::Pleased {
        line(canvas, &arc((x, y + 2.0), 5.0, -5.0).collect::<Vec<_>>(), 2.6, INK);
    } else {
        draw(canvas, &Oval((x, y), (5.6, 6.2), 0.0, 0xFFFFFF));
        draw(canvas, &Oval((x - 0.6, y + 0.6), (3.3, 3.7), 0.0, INK));
    }
    if mood == Mood::Dismayed {
        line(canvas, &[(x - 5.0, y - 11.0), (x + 6.0, y - 7.0)], 2.2, INK);
    }
    let (down, drop) = match mood {
        Mood::Calm => (mouth.0 - 1.0, 2.5),
        Mood::Pleased => (mouth.0 - 2.5, 6.5),
        Mood::Dismayed => (mouth.0 + 3.0, -4.0),
    };
    line(canvas, &arc((0.0, down), mouth.1, drop).collect::<Vec<_>>(), 2.2, INK);
    in_front(character).iter().for_each(|part| draw(canvas, part));
}

fn draw(canvas: &mut Canvas, part: &Part) {
    let unit = canvas.width / 100.0;
    match *part {
        Oval((x, y), (across, down), turn, ink) => {
            for side in [-1.0, 1.0] {
                let (centre, radii) =
                    (((50.0 + side * x) * unit, y * unit), (across * unit, down * unit));
                canvas.oval(centre, radii, (side * turn).to_radians(), Ink::Flat(colour(ink)));
            }
        }
        Line(points, width, ink) => line(canvas, points, width, ink),
    }
}

fn line(canvas: &mut Canvas, points: &[Xy], width: f32, ink: u32) {
    let unit = canvas.width / 100.0;
    for side in [-1.0, 1.0] {
        canvas.score(
            points.iter().map(|&(x, y)| ((50.0 + side * x) * unit, y * unit)),
            width * unit,
            colour(ink),
        );
    }
}
