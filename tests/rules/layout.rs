use pipseed::internals::dominoes::layout::{Laid, Layout, Rect, Shape};
use pipseed::internals::dominoes::{Match, Move, Rules, Start, Variant};
use pipseed::internals::game::Game;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{random_rules, rng};

/// How far two rectangles reach into each other, across and down. Negative is a gap.
fn overlap(a: Rect, b: Rect) -> (f32, f32) {
    (a.max.x.min(b.max.x) - a.min.x.max(b.min.x), a.max.y.min(b.max.y) - a.min.y.max(b.min.y))
}

fn touching_halves_are_equal(a: &Laid, b: &Laid) -> bool {
    let pairs = (0..2).flat_map(|i| (0..2).map(move |j| (i, j)));
    let mut touching = pairs.filter(|&(i, j)| {
        let (dx, dy) =
            ((a.place.0[i].x - b.place.0[j].x).abs(), (a.place.0[i].y - b.place.0[j].y).abs());
        dx.max(dy) == 1.0 && dx.min(dy) < 1.0
    });
    touching.all(|(i, j)| a.halves[i] == b.halves[j])
}

#[test]
fn the_line_never_overlaps_touches_only_like_to_like_and_stays_put() {
    for seed in 0..2000 {
        let mut rng = rng(seed);
        let variant =
            *[Variant::Draw, Variant::AllFives, Variant::Partnership].choose(&mut rng).unwrap();
        let rules = Rules { target: None, ..random_rules(variant, &mut rng) };
        let mut game = Match::new(Start { rules, lead: None, scores: vec![] }).unwrap();
        game.deal(game.next_deal(rng.random())).unwrap();
        let shape = Shape { aspect: rng.random_range(0.3..3.5), vertical: rng.random() };
        let spinner = variant == Variant::AllFives;
        let mut moves: Vec<Move> = vec![];
        let mut layout = Layout::new([], spinner, shape);
        while let Some(&mv) = game.legal_moves().choose(&mut rng) {
            game.play(mv).unwrap();
            let Some(tile) = mv.tile() else { continue };
            let recentres = spinner
                && tile.is_double()
                && !layout.laid().iter().any(|laid| laid.tile.is_double());
            let promised = layout.place_of(mv).unwrap();
            moves.push(mv);
            let before = std::mem::replace(&mut layout, Layout::new(moves.clone(), spinner, shape));
            let new = layout.laid().iter().find(|laid| laid.tile == tile).unwrap();
            assert!(
                recentres
                    || (new.place == promised
                        && before.laid().iter().all(|old| layout.laid().contains(old)))
            );
        }
        let (laid, mut contacts) = (layout.laid(), 0);
        for (index, a) in laid.iter().enumerate() {
            for b in &laid[..index] {
                let (x, y) = overlap(a.place.rect(), b.place.rect());
                assert!(x <= 0.0 || y <= 0.0, "seed {seed}: {} lies on {}", a.tile, b.tile);
                assert!(
                    touching_halves_are_equal(a, b),
                    "seed {seed}: {} against {}",
                    a.tile,
                    b.tile
                );
                contacts += usize::from(x.min(y) == 0.0 && x.max(y) > 0.0);
            }
        }
        assert!(contacts >= laid.len() - 1, "seed {seed}: the line is broken");
    }
}
