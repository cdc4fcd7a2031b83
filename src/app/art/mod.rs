//! The board, seeds, felt and tiles, painted at the exact size that the markup asks for.
//!
//! Slint's software renderer can't round a gradient's corners and redraws vector art every frame.
//! Pictures painted once look the same on every renderer, and are only copied after that.

mod ayo;
mod canvas;
mod dominoes;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use slint::{ComponentHandle, Image};

use self::canvas::Canvas;
use super::ui::{AppWindow, Art, Theme};

/// A window being resized asks for many sizes. Past this the cache starts afresh.
const MOST_CACHED_PIXELS: u32 = 1_500_000;
const LONGEST_SIDE: f32 = 8192.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Board,
    Pit,
    Seeds(i32),
    Felt,
    Tile { halves: [i32; 2], coloured: bool },
}

struct Studio {
    window: slint::Weak<AppWindow>,
    cache: HashMap<(Subject, u32, u32), Image>,
    cached_pixels: u32,
}

impl Studio {
    fn picture(&mut self, subject: Subject, width: f32, height: f32) -> Option<Image> {
        let window = self.window.upgrade()?;
        let scale = window.window().scale_factor();
        let [width, height] =
            [width, height].map(|side| (side * scale).round().clamp(0.0, LONGEST_SIDE) as u32);
        if let Some(image) = self.cache.get(&(subject, width, height)) {
            return Some(image.clone());
        }
        let theme = window.global::<Theme>();
        let image = Canvas::picture(width, height, |canvas| match subject {
            Subject::Board => ayo::board(canvas, &theme),
            Subject::Pit => ayo::pit(canvas, &theme),
            Subject::Seeds(count) => ayo::seeds(canvas, &theme, count),
            Subject::Felt => dominoes::felt(canvas, &theme, theme.get_radius() * scale),
            Subject::Tile { halves, coloured } => dominoes::tile(canvas, &theme, halves, coloured),
        })?;
        if self.cached_pixels > MOST_CACHED_PIXELS {
            self.cache.clear();
            self.cached_pixels = 0;
        }
        self.cached_pixels += width * height;
        self.cache.insert((subject, width, height), image.clone());
        Some(image)
    }
}

pub fn connect(window: &AppWindow) {
    let studio = Rc::new(RefCell::new(Studio {
        window: window.as_weak(),
        cache: HashMap::new(),
        cached_pixels: 0,
    }));
    let painter = || {
        let studio = studio.clone();
        move |subject, width, height| {
            studio.borrow_mut().picture(subject, width, height).unwrap_or_default()
        }
    };
    let art = window.global::<Art>();
    let [board, pit, seeds, felt, tile] = std::array::from_fn(|_| painter());
    art.on_board(move |width, height| board(Subject::Board, width, height));
    art.on_pit(move |size| pit(Subject::Pit, size, size));
    art.on_seeds(move |count, size| seeds(Subject::Seeds(count), size, size));
    art.on_felt(move |width, height| felt(Subject::Felt, width, height));
    art.on_tile(move |first, second, coloured, width, height| {
        tile(Subject::Tile { halves: [first, second], coloured }, width, height)
    });
}
