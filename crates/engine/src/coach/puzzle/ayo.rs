use pipseed_rules::ayo::{Ayo, Board, Ending, Pit, Rules, captures, opponent};
use pipseed_rules::game::{Game, Outcome, Points, Seat, Side, Silent};
use pipseed_rules::games::Move;

use super::{Puzzle, Theme};

const LAST_EIGHT: u8 = 8;

#[derive(Clone, Copy)]
struct Goal {
    theme: Theme,
    prize: Points,
    solver: Seat,
    start: Board,
    /// Whether the goal may be reached by the reply to the solver's last move.
    counts_reply: bool,
}

impl Goal {
    /// `None` if play is over at `start`.
    fn new(start: &Ayo, theme: Theme, prize: Points) -> Option<Self> {
        Some(Self {
            theme,
            prize,
            solver: start.turn()?,
            start: *start.board(),
            counts_reply: true,
        })
    }

    fn gain(&self, game: &Ayo, seat: Seat) -> Points {
        (game.board().score(seat) - self.start.score(seat)).into()
    }

    /// The gain without the seeds that clear the board at the end, which are no capture.
    fn captured(&self, game: &Ayo, seat: Seat) -> Points {
        let Some((&last, earlier)) = game.moves().split_last().filter(|_| game.turn().is_none())
        else {
            return self.gain(game, seat);
        };
        let mut before = game.rewound(earlier.len());
        let gained_before = self.gain(&before, seat);
        let events = before.play(last).unwrap_or_default();
        gained_before
            + captures(&events, seat).map(|(_, seeds)| Points::from(seeds)).sum::<Points>()
    }

    fn is_reached(&self, game: &Ayo) -> bool {
        match self.theme {
            Theme::Win => game.board().score(self.solver) > Board::SEEDS / 2,
            Theme::Capture | Theme::Feed => self.captured(game, self.solver) >= self.prize,
            Theme::Defence => {
                let rival = opponent(self.solver);
                match game.moves() {
                    [] => false,
                    // The move has ended the game, or left no reply.
                    [_] => game.turn() != Some(rival),
                    _ => self.captured(game, rival) == self.gain(&game.rewound(1), rival),
                }
            }
            Theme::Starve => {
                (game.ending(), game.position().turn(), game.outcome())
                    == (
                        Some(Ending::CannotFeed),
                        self.solver,
                        Some(Outcome::Won(Side(self.solver))),
                    )
            }
            Theme::LastEight => self.gain(game, self.solver) == Points::from(LAST_EIGHT),
            _ => false,
        }
    }

    fn is_forced(&self, game: &Ayo, moves: usize) -> bool {
        match game.turn() {
            _ if self.is_reached(game) => true,
            Some(seat) if seat == self.solver => {
                moves > 0 && sequels(game).any(|(_, next)| self.is_forced(&next, moves - 1))
            }
            Some(_) if moves > 0 || self.counts_reply => {
                sequels(game).all(|(_, next)| self.is_forced(&next, moves))
            }
            _ => false,
        }
    }
}

/// Proves a puzzle of `moves` moves, and returns its prize and its solution.
pub fn prove(mut game: Ayo, theme: Theme, moves: usize) -> Option<(Points, Vec<Move>)> {
    let mut goal = Goal::new(&game, theme, 0)?;
    let Goal { solver, start, .. } = goal;
    let suits = match theme {
        // A player could mistake the seeds that clear the board for the biggest capture.
        Theme::Capture => sequels(&game).all(|(_, next)| next.turn().is_some()),
        Theme::Feed => start.in_row(opponent(solver)) == 0,
        Theme::LastEight => game.rules() == Rules::Jerin && start.in_play() == LAST_EIGHT,
        _ => true,
    };
    // The prize is what the solver's own moves take. A move that comes to as much with the help
    // of the reply is then a second answer.
    let can_take =
        |&prize: &Points| Goal { prize, counts_reply: false, ..goal }.is_forced(&game, moves);
    goal.prize = match theme {
        _ if !suits => return None,
        Theme::Capture | Theme::Feed => (1..).take_while(can_take).last()?,
        _ => 0,
    };
    let (mut line, mut left) = (Vec::new(), moves);
    if goal.is_forced(&game, moves.checked_sub(1)?) {
        return None;
    }
    while !goal.is_reached(&game) {
        let solving = game.turn()? == solver;
        left = left.checked_sub(solving.into())?;
        let (pit, next) = if solving {
            let mut winning = sequels(&game).filter(|(_, next)| goal.is_forced(next, left));
            winning.next().filter(|_| winning.next().is_none())?
        } else {
            sequels(&game).find(|(_, next)| left == 0 || !goal.is_forced(next, left - 1))?
        };
        line.push(Move::Ayo(pit));
        game = next;
    }
    // In Jerin a move can itself give seeds away. That may be a second answer, but is no defence to teach.
    (theme != Theme::Defence || goal.gain(&game, opponent(solver)) == 0)
        .then_some((goal.prize, line))
}

/// The moves that bring the mover to 25 seeds, at once or whatever the reply.
pub fn winning_moves(game: &Ayo) -> Vec<Move> {
    let goal = Goal::new(game, Theme::Win, 0).filter(|goal| !goal.is_reached(game));
    let wins = |next: &Ayo| goal.is_some_and(|goal| goal.is_forced(next, 0));
    sequels(game).filter(|(_, next)| wins(next)).map(|(pit, _)| Move::Ayo(pit)).collect()
}

/// The reply that takes most, among those after which the goal can't be reached in `moves`.
pub fn refute(start: &Ayo, puzzle: &Puzzle, game: &Ayo, moves: usize) -> Option<Vec<Move>> {
    let goal = Goal::new(start, puzzle.theme, puzzle.prize)?;
    let rival = opponent(goal.solver);
    let replies = sequels(game)
        .filter(|(_, next)| game.turn() == Some(rival) && !goal.is_forced(next, moves));
    let best = replies.max_by_key(|(_, next)| goal.gain(next, rival));
    Some(best.map(|(pit, _)| Move::Ayo(pit)).into_iter().collect())
}

fn sequels(game: &Ayo) -> impl Iterator<Item = (Pit, Ayo)> {
    Pit::all().filter(|&pit| Some(game.board().owner(pit)) == game.turn()).filter_map(|pit| {
        let mut next = game.clone();
        next.advance(pit, &mut Silent).ok().map(|()| (pit, next))
    })
}
