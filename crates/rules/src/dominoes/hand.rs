use std::sync::Arc;

use super::{Board, Deal, DealError, Event, Illegal, Move, Round, Rules, Sight, Stakes, Turn};
use crate::game::{Events, Game, Points, Seat, Silent};

/// One hand of a match, from its deal to its latest move, with every secret.
///
/// Copies share it until one is played on, since every view of a match holds all its hands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hand(Arc<Played>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Played {
    deal: Deal,
    opening: Board,
    turns: Vec<Turn>,
    round: Round,
    moves_before: usize,
}

impl Hand {
    pub(super) fn new(
        rules: Rules,
        scores: &[Points],
        stakes: Stakes,
        deal: Deal,
        moves_before: usize,
    ) -> Result<Self, DealError> {
        deal.check(&rules)?;
        let hands = deal.held();
        let rank = |seat: &Seat| rules.best_tile(hands[seat.index()]).map(|it| rules.lead_rank(it));
        let best = rules.seats().max_by_key(rank);
        let lead = deal.lead.or(best).unwrap_or(Seat::FIRST);
        let opening = Board::new(rules, lead, deal.lead.is_none(), scores, stakes);
        let round = Round::new(opening, hands, &deal.stock);
        Ok(Self(Arc::new(Played { deal, opening, turns: Vec::new(), round, moves_before })))
    }

    pub fn deal(&self) -> &Deal {
        &self.0.deal
    }

    /// The board before the first move.
    pub fn opening(&self) -> &Board {
        &self.0.opening
    }

    pub fn turns(&self) -> &[Turn] {
        &self.0.turns
    }

    /// How many moves the match had before this hand.
    pub(super) fn moves_before(&self) -> usize {
        self.0.moves_before
    }

    pub fn round(&self) -> &Round {
        &self.0.round
    }

    /// Everyone's tiles as they stood after the first `moves` moves.
    pub fn round_after(&self, moves: usize) -> Round {
        let mut round = Round::new(self.0.opening, self.0.deal.held(), &self.0.deal.stock);
        for turn in self.0.turns.iter().take(moves) {
            round.advance(turn.mv, &mut Silent).expect("a move that was legal once is legal again");
        }
        round
    }

    pub(super) fn rewound(&self, moves: usize) -> Self {
        let (Played { deal, opening, .. }, round) = (&*self.0, self.round_after(moves));
        let turns = self.0.turns.iter().take(moves).copied().collect();
        Self(Arc::new(Played { deal: deal.clone(), opening: *opening, turns, round, ..*self.0 }))
    }

    /// What `seat` may know of this hand; with `None`, what an onlooker may.
    pub fn sight(&self, seat: Option<Seat>) -> Sight {
        let dealt = seat.and_then(|seat| self.0.deal.hands.get(seat.index())).into_iter().flatten();
        let draws = self.0.turns.iter().filter(|turn| turn.mv == Move::Draw);
        let drawn = draws.zip(&self.0.deal.stock).filter(|(turn, _)| Some(turn.seat) == seat);
        let received = dealt.chain(drawn.map(|(_, tile)| tile)).copied().collect();
        Sight::new(self.0.opening, seat, received, self.0.turns.iter().map(|turn| turn.mv))
            .expect("moves that were legal with every tile known are legal with fewer known")
    }
}

impl Game for Hand {
    type Move = Move;
    type Event = Event;
    type Illegal = Illegal;

    fn turn(&self) -> Option<Seat> {
        self.0.round.turn()
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.0.round.legal_moves()
    }

    fn scores(&self) -> Vec<Points> {
        self.0.round.scores()
    }

    fn advance(&mut self, mv: Move, events: &mut impl Events<Event>) -> Result<(), Illegal> {
        let hand = Arc::make_mut(&mut self.0);
        for event in hand.round.play(mv)? {
            if let Event::Moved(turn) = event {
                hand.turns.push(turn);
            }
            events.report(event);
        }
        Ok(())
    }
}
