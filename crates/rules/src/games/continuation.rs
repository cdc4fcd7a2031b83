//! Whether one view of a game follows from another.

use super::{Moment, View};
use crate::dominoes;
use crate::game::Seat;

impl View {
    /// Whether this view has all the moves and tiles that `seat` was shown `earlier`. With
    /// `undone_from`, moves of Ayo from that moment on, or a whole hand that was in play then, may be gone.
    pub fn continues(
        &self,
        earlier: &Self,
        seat: Option<Seat>,
        undone_from: Option<Moment>,
    ) -> bool {
        let undone_from = undone_from.unwrap_or(Moment::LAST);
        match (self, earlier) {
            (Self::Ayo(now), Self::Ayo(earlier)) => {
                let (now, mut earlier) = (now.rounds(), earlier.rounds().into_iter().enumerate());
                earlier.all(|(index, was)| {
                    let kept =
                        if index == undone_from.hand { undone_from.moves } else { usize::MAX };
                    let kept = was.moves().get(..kept).unwrap_or(was.moves());
                    now.get(index).is_some_and(|&is| {
                        is.moves().starts_with(kept) && (!was.is_agreed() || is == was)
                    })
                })
            }
            (Self::Dominoes(now), Self::Dominoes(earlier)) => {
                let index = earlier.past().hands().len();
                let goes_on = |was: &dominoes::Sight| {
                    now.sight(index, seat).is_some_and(|is| {
                        is.opening() == was.opening()
                            && is.received().starts_with(was.received())
                            && is.turns().starts_with(was.turns())
                    })
                };
                now.past().hands().starts_with(earlier.past().hands())
                    && (undone_from.hand == index || earlier.live().is_none_or(goes_on))
            }
            _ => false,
        }
    }
}
