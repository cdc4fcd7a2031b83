//! A rule set with its options applied, and the rules that all rule sets share.

use super::{Board, Ending, Event, Illegal, Pit, Position, Rules, abapa, ayoayo, jerin, opponent};
use crate::game::{Events, Silent};
use crate::options::{Options, RuleOption};

const MAJORITY: u8 = Board::SEEDS / 2 + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRules {
    rules: Rules,
    options: Options,
}

impl HouseRules {
    pub(super) fn new(rules: Rules, options: Options) -> Self {
        Self { rules, options: options.within(rules.options()) }
    }

    /// Whether an option is chosen, and applies.
    pub fn has(self, option: RuleOption) -> bool {
        self.options.has(option)
    }

    /// The position after `pit` is sown, before [`Self::settle`] has looked at it.
    #[inline]
    pub(super) fn sow(
        self,
        position: &Position,
        pit: Pit,
        events: &mut impl Events<Event>,
    ) -> Result<Position, Illegal> {
        let (next, is_slam) = self.sow_allowing_slam(position, pit, events)?;
        let is_other_move =
            |other| matches!(self.sow_allowing_slam(position, other, &mut Silent), Ok((_, false)));
        if is_slam && self.has(RuleOption::NoSlam) && Pit::all().any(is_other_move) {
            return Err(Illegal::Slam);
        }
        Ok(next)
    }

    /// Like [`Self::sow`], but never refuses a grand slam, and says whether the move is one.
    #[inline]
    fn sow_allowing_slam(
        self,
        position: &Position,
        pit: Pit,
        events: &mut impl Events<Event>,
    ) -> Result<(Position, bool), Illegal> {
        let Position { mut board, turn } = *position;
        if board.owner(pit) != turn {
            return Err(Illegal::WrongRow);
        }
        if board[pit] == 0 {
            return Err(Illegal::EmptyPit);
        }
        let mut is_slam = false;
        match self.rules {
            Rules::Jerin => jerin::sow(&mut board, pit, events)?,
            Rules::OwareAbapa => {
                is_slam = abapa::sow(&mut board, pit, self.has(RuleOption::SlamTakes), events);
            }
            Rules::Ayoayo => ayoayo::sow(&mut board, pit, self.has(RuleOption::TakeLast), events)?,
        }
        let other = opponent(turn);
        if position.board.in_row(other) == 0 && board.in_row(other) == 0 && board.in_play() > 0 {
            return Err(Illegal::MustFeed);
        }
        Ok((Position { board, turn: other }, is_slam))
    }

    /// Every legal move, with the position that it leads to.
    pub fn successors(self, position: &Position) -> impl Iterator<Item = (Pit, Position)> {
        position
            .board
            .row(position.turn)
            .filter_map(move |pit| Some((pit, self.sow(position, pit, &mut Silent).ok()?)))
    }

    /// Ends the game or passes the turn where the position calls for it.
    ///
    /// `history` lists the positions that have stood so far, and gains this one.
    pub fn settle(
        self,
        position: &mut Position,
        history: &mut Vec<Position>,
        events: &mut impl Events<Event>,
    ) -> Option<Ending> {
        let ending = loop {
            let Position { board, turn } = *position;
            if board.in_play() == 0 {
                break Ending::BoardEmpty;
            }
            if self.rules != Rules::Jerin && board.scores.iter().any(|&score| score >= MAJORITY) {
                break Ending::Majority;
            }
            // After a move, only a grand slam can have left the side to move with nothing.
            if self.has(RuleOption::SlamTakes) && !history.is_empty() && board.in_row(turn) == 0 {
                break Ending::GrandSlam;
            }
            // No position from before the last capture can come back.
            let earlier = history.iter().rev().take_while(|past| past.board.scores == board.scores);
            if earlier.filter(|past| *past == position).count() + 1 >= self.repetition_limit() {
                break Ending::Repetition;
            }
            history.push(*position);
            if self.successors(position).next().is_some() {
                return None;
            }
            if board.in_row(opponent(turn)) == 0 {
                break Ending::CannotFeed;
            }
            events.report(Event::Passed { seat: turn });
            position.turn = opponent(turn);
        };
        events.report(Event::Ended(ending));
        if (self.rules, ending) == (Rules::Jerin, Ending::Repetition) {
            position.board.share_equally(events);
        } else {
            position.board.take_own_rows(events);
        }
        Some(ending)
    }

    fn repetition_limit(self) -> usize {
        match self.rules {
            Rules::OwareAbapa => 2,
            Rules::Jerin | Rules::Ayoayo => 3,
        }
    }
}
