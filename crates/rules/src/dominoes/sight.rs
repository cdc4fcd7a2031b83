use super::{Board, Illegal, Move, Tile, TileSet, Turn};
use crate::game::Seat;

/// What one seat knows of a hand: the moves, and its own tiles. It has no room for any others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    seat: Option<Seat>,
    /// The tiles dealt to the seat, then those that it drew.
    received: Vec<Tile>,
    opening: Board,
    turns: Vec<Turn>,
    board: Board,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum SightError {
    #[error("the seat is not at the table")]
    Seat,
    #[error("the seat's tiles do not agree with the moves")]
    Tiles,
    #[error("move {0}, {1}: {2}")]
    Move(usize, Move, Illegal),
}

impl Sight {
    /// Replays `moves`, checking all that this seat can check.
    pub fn new(
        opening: Board,
        seat: Option<Seat>,
        received: Vec<Tile>,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, SightError> {
        let rules = opening.rules();
        if seat.into_iter().chain([opening.turn()]).any(|seat| seat.index() >= rules.players) {
            return Err(SightError::Seat);
        }
        let own: TileSet = received.iter().copied().collect();
        let size = seat.map_or(0, |_| rules.hand_size());
        let (dealt, drawn) = received.split_at_checked(size).ok_or(SightError::Tiles)?;
        let (mut hand, mut drawn) = (dealt.iter().copied().collect::<TileSet>(), drawn.iter());
        let (mut board, mut turns) = (opening, Vec::new());
        for (number, mv) in (1..).zip(moves) {
            let mine = Some(board.turn()) == seat;
            let turn = if board.all_passed() {
                Err(Illegal::Over)
            } else {
                board.apply(mv, mine.then_some(hand))
            };
            turns.push(turn.map_err(|why| SightError::Move(number, mv, why))?);
            match mv.tile() {
                Some(tile) if mine => hand.remove(tile),
                Some(tile) if own.contains(tile) => return Err(SightError::Tiles),
                None if mine && mv == Move::Draw => {
                    _ = hand.insert(*drawn.next().ok_or(SightError::Tiles)?)
                }
                _ => {}
            }
        }
        if drawn.next().is_some() || own.within(rules.set()).len() != received.len() {
            return Err(SightError::Tiles);
        }
        Ok(Self { seat, received, opening, turns, board })
    }

    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    pub fn received(&self) -> &[Tile] {
        &self.received
    }

    /// The seat's tiles now, in the order that they came.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.received.iter().copied().filter(|&tile| !self.board.laid().contains(tile))
    }

    pub fn opening(&self) -> &Board {
        &self.opening
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The seat's legal moves, which are none when it is not to play.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.seat == Some(self.board.turn()) {
            self.board.legal_moves(self.tiles().collect())
        } else {
            Vec::new()
        }
    }

    /// Why `mv` would be illegal on this seat's turn; `None` if it would be legal.
    pub fn objection(&self, mv: Move) -> Option<Illegal> {
        let mut board = self.board;
        board.apply(mv, Some(self.tiles().collect())).err()
    }

    /// Each move with the board that it was made on.
    pub fn history(&self) -> impl Iterator<Item = (Board, Turn)> {
        self.turns.iter().scan(self.opening, |board, &turn| {
            let before = *board;
            board.apply(turn.mv, None).ok().map(|_| (before, turn))
        })
    }

    /// What the seat knew after the first `moves` moves.
    pub fn rewound(&self, moves: usize) -> Self {
        let (earlier, undone) = self.turns.split_at(moves.min(self.turns.len()));
        let draws =
            undone.iter().filter(|t| t.mv == Move::Draw && Some(t.seat) == self.seat).count();
        let received = self.received[..self.received.len() - draws].to_vec();
        Self::new(self.opening, self.seat, received, earlier.iter().map(|turn| turn.mv))
            .expect("the first moves of a legal hand are legal")
    }
}
