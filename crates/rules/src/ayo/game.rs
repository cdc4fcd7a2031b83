use std::sync::Arc;

use super::{Board, Ending, Event, Illegal, Pit, Position, PositionError, Rules, Start};
use crate::game::{Events, Game, Outcome, Points, Seat, Silent};
use crate::options::RuleOption;

/// A game of Ayo with its history. It has no secrets, so it is also every seat's view.
/// In a match of rounds, this is the latest round, and it holds the earlier rounds.
///
/// It is stored as its start and its moves, and reading it checks every one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ayo {
    start: Start,
    moves: Vec<Pit>,
    pub(super) position: Position,
    pub(super) history: Vec<Position>,
    ending: Option<Ending>,
    pub(super) previous: Option<Arc<Self>>,
}

impl Ayo {
    /// # Errors
    /// Fails if the position cannot arise under these rules.
    pub fn new(start: Start) -> Result<Self, PositionError> {
        start.check()?;
        Ok(Self::at(start, None))
    }

    pub(super) fn at(start: Start, previous: Option<Arc<Self>>) -> Self {
        let (mut position, mut history) = (start.opening(), Vec::new());
        let ending = start.house_rules().settle(&mut position, &mut history, &mut Silent);
        Self { start, moves: Vec::new(), position, history, ending, previous }
    }

    pub fn start(&self) -> Start {
        self.start
    }

    pub fn rules(&self) -> Rules {
        self.start.rules
    }

    /// Whether this round follows its rule set's standard rules, with no house rule.
    pub fn is_standard(&self) -> bool {
        self.start.options.within(self.rules().options()).without(RuleOption::Rounds).is_empty()
            && self.board().south_pits() == Board::EVEN_PITS
    }

    pub fn board(&self) -> &Board {
        &self.position.board
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// Every position that has stood, the present one last.
    pub fn history(&self) -> &[Position] {
        &self.history
    }

    pub fn moves(&self) -> &[Pit] {
        &self.moves
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The outcome of this round, by seeds. See also [`Self::match_outcome`].
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.map(|_| Outcome::by_highest(&self.board().scores))
    }

    /// Ends the game, or this round of it, with each player taking their own row.
    pub fn agree_to_end(&mut self, events: &mut impl Events<Event>) -> Result<(), Illegal> {
        self.turn().ok_or(Illegal::Over)?;
        self.ending = Some(Ending::Agreed);
        events.report(Event::Ended(Ending::Agreed));
        self.position.board.take_own_rows(events);
        Ok(())
    }

    pub fn is_agreed(&self) -> bool {
        self.ending == Some(Ending::Agreed)
    }

    /// The moves that end the game by repetition, at once or with one of the next `further` moves.
    pub fn repeating_moves(&self, further: usize) -> Vec<Pit> {
        let repeats = |&pit: &Pit| {
            let mut game = self.clone();
            game.advance(pit, &mut Silent).is_ok()
                && (game.ending == Some(Ending::Repetition)
                    || (further > 0 && !game.repeating_moves(further - 1).is_empty()))
        };
        self.legal_moves().into_iter().filter(repeats).collect()
    }

    /// The round as it stood after its first `moves` moves, and before any agreement to end it.
    pub fn rewound(&self, moves: usize) -> Self {
        let mut game = Self::at(self.start, self.previous.clone());
        for &pit in self.moves.iter().take(moves) {
            game.advance(pit, &mut Silent).expect("a move that was legal once is legal again");
        }
        game
    }
}

impl Game for Ayo {
    type Move = Pit;
    type Event = Event;
    type Illegal = Illegal;

    fn turn(&self) -> Option<Seat> {
        self.ending.is_none().then_some(self.position.turn)
    }

    fn legal_moves(&self) -> Vec<Pit> {
        self.start.house_rules().successors(&self.position).map(|(pit, _)| pit).collect()
    }

    fn scores(&self) -> Vec<Points> {
        self.board().scores.map(Points::from).into()
    }

    fn advance(&mut self, pit: Pit, events: &mut impl Events<Event>) -> Result<(), Illegal> {
        if self.ending.is_some() {
            return Err(Illegal::Over);
        }
        let rules = self.start.house_rules();
        self.position = rules.sow(&self.position, pit, events)?;
        self.ending = rules.settle(&mut self.position, &mut self.history, events);
        self.moves.push(pit);
        Ok(())
    }
}
