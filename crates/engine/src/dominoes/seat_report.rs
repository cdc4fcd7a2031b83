//! A [`Sight`] from a seat's own account, which gives its tiles now but not which it drew.

use pipseed_rules::dominoes::{
    Board, Illegal, Match, Move, Rules, Sight, SightError, Stakes, Start, StartError, Tile, TileSet,
};
use pipseed_rules::game::{Points, Seat};

use super::Hidden;

/// What a seat says that it knows, on its turn.
pub struct SeatReport<'a> {
    pub rules: Rules,
    /// The scores before this hand; empty if there are none.
    pub scores: &'a [Points],
    pub stakes: Stakes,
    pub lead: Seat,
    pub best_tile: bool,
    pub seat: Seat,
    pub hand: &'a [Tile],
    pub moves: &'a [Move],
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum SeatReportError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Sight(#[from] SightError),
    #[error("seat {0} is not at the table")]
    Seat(Seat),
    #[error("the scores have already won the match")]
    MatchOver,
    #[error("the hand is over")]
    HandOver,
    #[error("it is the turn of seat {0}")]
    OtherTurn(Seat),
    #[error("{0} is not a tile that this table deals")]
    NotDealt(Tile),
    #[error("{0} is in the hand twice")]
    Twice(Tile),
    #[error("{0} is in the hand, but has been played")]
    Played(Tile),
    #[error("move {0}: {1} has already been played")]
    PlayedAgain(usize, Tile),
    #[error("the hand has {found} tiles, and after these moves should have {size}")]
    HandSize { found: usize, size: usize },
    #[error("the seat drew, passed or let a lesser tile lead while it held a tile that forbids it")]
    OwnPlay,
    #[error("no deal lets the other seats lead, draw, pass and play as they did")]
    OthersPlay,
}

impl SeatReport<'_> {
    /// # Errors
    /// Fails unless some deal leads to these moves, with the hand in play and this seat to move.
    pub fn sight(&self) -> Result<Sight, SeatReportError> {
        let Self { rules, scores, stakes, lead, best_tile, seat, .. } = *self;
        let game = Match::new(Start { rules, lead: Some(lead), scores: scores.to_vec(), stakes })?;
        if seat.index() >= rules.players {
            return Err(SeatReportError::Seat(seat));
        }
        let opening = game.next_opening(lead, best_tile);
        if opening.match_winner().is_some() {
            return Err(SeatReportError::MatchOver);
        }
        let onlooker = self.as_onlooker(opening)?;
        let hand = self.check_hand(onlooker.board())?;
        // The play is the same for any order in which the seat can have received its tiles.
        let own = Hidden::of_seat(&onlooker, seat, hand, self.moves.first().copied());
        let received = own.fill_somehow().ok_or(SeatReportError::OwnPlay)?;
        let sight = Sight::new(opening, Some(seat), received, self.moves.iter().copied())?;

        let (hidden, board) = (Hidden::new(&sight), sight.board());
        hidden.fill_somehow().ok_or(SeatReportError::OthersPlay)?;
        let fitting = board.ends().fitting().without(board.laid());
        if sight.legal_moves() == [Move::Pass] && !hidden.may_hold_any(fitting) {
            return Err(SeatReportError::HandOver);
        }
        Ok(sight)
    }

    /// Replays the moves with no hand, and so checks only what everyone can see.
    fn as_onlooker(&self, opening: Board) -> Result<Sight, SeatReportError> {
        let onlooker = match Sight::new(opening, None, Vec::new(), self.moves.iter().copied()) {
            Err(SightError::Move(number, _, Illegal::NotHeld(tile))) => {
                return Err(SeatReportError::PlayedAgain(number, tile));
            }
            other => other?,
        };
        let board = onlooker.board();
        let reached_target = self.rules.variant.counts_ends()
            && (onlooker.history().map(|(before, _)| before).chain([*board]))
                .any(|board| board.match_winner().is_some());
        let someone_is_out = self.rules.seats().any(|seat| board.tiles_held(seat) == 0);
        if reached_target || someone_is_out || board.all_passed() {
            Err(SeatReportError::HandOver)
        } else if board.turn() != self.seat {
            Err(SeatReportError::OtherTurn(board.turn()))
        } else {
            Ok(onlooker)
        }
    }

    fn check_hand(&self, board: &Board) -> Result<TileSet, SeatReportError> {
        let mut hand = TileSet::EMPTY;
        for &tile in self.hand {
            if !self.rules.set().contains(tile) || self.rules.left_out() == Some(tile) {
                return Err(SeatReportError::NotDealt(tile));
            } else if board.laid().contains(tile) {
                return Err(SeatReportError::Played(tile));
            } else if !hand.insert(tile) {
                return Err(SeatReportError::Twice(tile));
            }
        }
        let (found, size) = (hand.len(), board.tiles_held(self.seat));
        if found == size { Ok(hand) } else { Err(SeatReportError::HandSize { found, size }) }
    }
}
