//! The phrases that players at a network table send to one another.

use std::time::Duration;

use pipseed_rules::game::Seat;
use pipseed_session::Phrase;
use slint::{Timer, TimerMode};

use super::PlayScreen;
use crate::app::shared::context::Context;

/// How long a phrase stays on its speaker's card.
const PHRASE_STAYS: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct Phrases {
    /// By seat, the phrase that has just been said.
    pub said: [Option<Phrase>; Seat::MAX],
    expiry: Timer,
}

impl Phrases {
    pub fn add(&mut self, seat: Seat, phrase: Phrase, cx: &Context) {
        self.said[seat.index()] = Some(phrase);
        let handle = cx.handle.clone();
        self.expiry.start(TimerMode::SingleShot, PHRASE_STAYS, move || {
            handle.with(|play: &mut PlayScreen| {
                play.game.phrases.said = Default::default();
                play.draw();
            })
        });
    }
}
