//! The Ayo screen: plays each turn's events one by one, and answers taps on pits.

use std::collections::VecDeque;
use std::time::Duration;

use slint::ComponentHandle;

use super::scene::{Scene, Verdict, move_row, notice};
use super::source::{Request, Snapshot};
use super::{Pace, names};
use crate::app::models::{self, int};
use crate::app::ui::{
    self, AppWindow, Motion, MotionKind, MoveKind, Notice, NoticeKind, PitState, Reason,
};
use crate::ayo::{Ayo, Ending, Event, Frame, Illegal, NORTH, Pit, opponent};
use crate::game::{Game, Points, Seat};
use crate::games::Move;

const LIFT: Duration = Duration::from_millis(280);
const DROP: Duration = Duration::from_millis(240);
const CAPTURE: Duration = Duration::from_millis(520);
/// Each step of a turn takes this much of the time of the one before, down to a floor.
const QUICKENING: f32 = 0.975;
const QUICKEST: f32 = 0.2;

pub struct AyoStage {
    /// The game up to and including the move being shown.
    game: Ayo,
    /// What each listed move captured for its maker.
    captures: Vec<Points>,
    sowing: Option<Sowing>,
    paused: bool,
    notice: Notice,
    previewed: Option<Pit>,
}

/// A turn being shown.
struct Sowing {
    mover: Seat,
    /// The board before `event`.
    frame: Frame,
    event: Event,
    to_come: VecDeque<Event>,
    /// The pit that the hand was at before `event`.
    from: Pit,
    /// A lap's last seed is being left to settle, so that it is seen before `event` takes it up.
    settling: bool,
    steps: i32,
    duration: Duration,
}

impl AyoStage {
    pub fn new(game: &Ayo) -> Self {
        let game_start = game.rewound(0);
        let mut stage = Self {
            game: game_start,
            captures: Vec::new(),
            sowing: None,
            paused: false,
            notice: Notice::default(),
            previewed: None,
        };
        for &pit in game.moves() {
            stage.make(pit);
        }
        stage
    }

    pub fn looking_back(game: &Ayo, moves: usize) -> Self {
        Self { game: game.rewound(moves), ..Self::new(game) }
    }

    pub fn moves_shown(&self) -> usize {
        self.game.moves().len()
    }

    pub fn step(
        &mut self,
        game: &Ayo,
        snapshot: &Snapshot,
        pace: Pace,
        window: &AppWindow,
    ) -> Option<Duration> {
        if game.start() != self.game.start() || !game.moves().starts_with(self.game.moves()) {
            *self = Self::new(game);
        }
        self.sowing = self.sowing.take().and_then(Sowing::next);
        while self.sowing.is_none() {
            let &pit = game.moves().get(self.game.moves().len())?;
            if !snapshot.here.contains(&pit.owner()) && !std::mem::replace(&mut self.paused, true) {
                return Some(pace.pause());
            }
            let frame = Frame::new(*self.game.board());
            let mut to_come = VecDeque::from(self.make(pit));
            let passed = to_come.iter().find_map(|event| {
                if let Event::Passed { seat } = event { Some(*seat) } else { None }
            });
            self.notice = passed
                .map(|seat| notice(NoticeKind::NoMove, names::of(&snapshot.view, seat)))
                .unwrap_or_default();
            (self.paused, self.previewed) = (false, None);
            let event = to_come.pop_front()?;
            let sowing = Sowing {
                mover: pit.owner(),
                frame,
                event,
                to_come,
                from: pit,
                settling: false,
                steps: 0,
                duration: Duration::ZERO,
            };
            self.sowing = (!pace.is_off()).then_some(sowing);
        }
        let sowing = self.sowing.as_mut()?;
        let usual = match sowing.event {
            _ if sowing.settling => DROP,
            Event::Lifted { .. } => LIFT,
            Event::Dropped { .. } => DROP,
            Event::Captured { .. } | Event::CapturedHand { .. } => CAPTURE,
            Event::Passed { .. } | Event::Ended(_) => Duration::ZERO,
        };
        let floor = if usual == CAPTURE { 0.7 } else { QUICKEST };
        sowing.duration = pace.of(usual.mul_f32(QUICKENING.powi(sowing.steps).max(floor)));
        let ayo = window.global::<ui::Ayo>();
        ayo.set_motion(sowing.motion(snapshot.near));
        ayo.set_serial(ayo.get_serial() + 1);
        Some(sowing.duration)
    }

    /// Jumps to the end of the turn being shown.
    pub fn skip(&mut self) {
        self.sowing = None;
    }

    pub fn is_caught_up(&self, game: &Ayo) -> bool {
        self.sowing.is_none() && self.game.moves().len() == game.moves().len()
    }

    /// The move that a tap on `pit` makes. If it makes none, the status line says why.
    pub fn tap(&mut self, pit: Pit, snapshot: &Snapshot) -> Option<Request> {
        let view = &snapshot.view;
        let other = view.turn().filter(|_| snapshot.can_move).map(opponent)?;
        let kind = match self.game.clone().play(pit) {
            Ok(_) => return Some(Request::Play(view.revision, Move::Ayo(pit))),
            Err(Illegal::Over) => NoticeKind::None,
            Err(Illegal::WrongRow) => NoticeKind::OtherRow,
            Err(Illegal::EmptyPit) => NoticeKind::EmptyPit,
            Err(Illegal::TooLong) => NoticeKind::TooLong,
            Err(Illegal::MustFeed) => NoticeKind::MustFeed,
        };
        self.notice = notice(kind, names::of(view, other));
        None
    }

    pub fn preview(&mut self, pit: Pit, shown: bool) {
        // The pointer may enter one pit before it is known to have left another.
        if shown || self.previewed == Some(pit) {
            self.previewed = shown.then_some(pit);
        }
    }

    pub fn show(&self, game: &Ayo, snapshot: &Snapshot, window: &AppWindow) -> Scene {
        let view = &snapshot.view;
        let caught_up = self.is_caught_up(game);
        let legal =
            if caught_up && snapshot.can_move { self.game.legal_moves() } else { Vec::new() };
        let preview = self
            .previewed
            .filter(|pit| legal.contains(pit))
            .and_then(|pit| Preview::of(&self.game, pit));
        let before =
            self.sowing.as_ref().map_or(Frame::new(*self.game.board()), |sowing| sowing.frame);
        let mut after = before;
        if let Some(sowing) = self.sowing.as_ref().filter(|sowing| !sowing.settling) {
            after.apply(sowing.event);
        }

        let ayo = window.global::<ui::Ayo>();
        let pits = Pit::all().map(|pit| PitState {
            letter: pit.to_string().into(),
            // Seeds in the air have left one place and not reached the other.
            seeds: before.board[pit].min(after.board[pit]).into(),
            playable: legal.contains(&pit),
            last: self.game.moves().last() == Some(&pit),
            ends_here: preview.as_ref().is_some_and(|preview| preview.end == pit),
            captured: preview.as_ref().is_some_and(|preview| preview.captured.contains(&pit)),
        });
        models::update(&ayo.get_pits(), pits, |model| ayo.set_pits(model));
        ayo.set_north_near(snapshot.near == NORTH);
        ayo.set_hand(after.hand.into());
        if self.sowing.is_none() {
            ayo.set_motion(Motion::default());
        }

        let moves = game.moves().iter().zip(&self.captures);
        Scene {
            latest: true,
            turn: if caught_up {
                view.turn()
            } else {
                self.sowing.as_ref().map(|sowing| sowing.mover).or(self.game.turn())
            },
            scores: Seat::all(2).map(|seat| before.board.score(seat).into()).collect(),
            holdings: Default::default(),
            moves: moves
                .map(|(pit, &seeds)| move_row(view, pit.owner(), MoveKind::Sow, pit, seeds))
                .collect(),
            notice: match preview {
                Some(preview) => Notice {
                    number: preview.seeds.into(),
                    ..notice(NoticeKind::Preview, preview.end)
                },
                None if self.sowing.is_some() => notice(NoticeKind::Sowing, ""),
                None => self.notice.clone(),
            },
            verdict: caught_up
                .then(|| Verdict::of_resignation(view).or_else(|| verdict(game)))
                .flatten(),
        }
    }

    fn make(&mut self, pit: Pit) -> Vec<Event> {
        let events = self.game.play(pit).unwrap_or_default();
        self.captures
            .push(captures(&events, pit.owner()).map(|(_, seeds)| Points::from(seeds)).sum());
        events
    }
}

impl Sowing {
    fn next(mut self) -> Option<Self> {
        if self.settling {
            return Some(Self { settling: false, ..self });
        }
        self.frame.apply(self.event);
        if let Event::Lifted { pit, .. } | Event::Dropped { pit } = self.event {
            self.from = pit;
        }
        let event = self.to_come.pop_front()?;
        let is_drop = |event| matches!(event, Event::Dropped { .. });
        Some(Self {
            event,
            settling: is_drop(self.event) && !is_drop(event),
            steps: self.steps + 1,
            ..self
        })
    }

    fn motion(&self, near: Seat) -> Motion {
        let (kind, from, to, seeds, by) = match self.event {
            _ if self.settling => (MotionKind::None, self.from, self.from, 0, None),
            Event::Lifted { pit, seeds } => (MotionKind::Lift, pit, pit, seeds, None),
            Event::Dropped { pit } => (MotionKind::Drop, self.from, pit, 1, None),
            Event::Captured { pit, seeds, by } => {
                (MotionKind::Capture, pit, self.from, seeds, Some(by))
            }
            Event::CapturedHand { seeds, by } => {
                (MotionKind::Capture, self.from, self.from, seeds, Some(by))
            }
            Event::Passed { .. } | Event::Ended(_) => {
                (MotionKind::None, self.from, self.from, 0, None)
            }
        };
        let (from, to, duration) =
            (int(from.index()), int(to.index()), int(self.duration.as_millis()).into());
        Motion { kind, from, to, seeds: seeds.into(), to_near: by == Some(near), duration }
    }
}

/// Where a turn would end, and what it would capture for its maker.
struct Preview {
    end: Pit,
    captured: Vec<Pit>,
    seeds: u8,
}

impl Preview {
    fn of(game: &Ayo, pit: Pit) -> Option<Self> {
        let events = game.clone().play(pit).ok()?;
        let end = events
            .iter()
            .rev()
            .find_map(|event| if let Event::Dropped { pit } = event { Some(*pit) } else { None })?;
        let taken = captures(&events, pit.owner());
        Some(Self {
            end,
            captured: taken.clone().filter_map(|(pit, _)| pit).collect(),
            seeds: taken.map(|(_, seeds)| seeds).sum(),
        })
    }
}

/// What `taker` captures in a turn, leaving out the clearing of the board after the game's end.
fn captures(events: &[Event], taker: Seat) -> impl Iterator<Item = (Option<Pit>, u8)> + Clone {
    events.iter().take_while(|event| !matches!(event, Event::Ended(_))).filter_map(move |event| {
        match *event {
            Event::Captured { pit, seeds, by } if by == taker => Some((Some(pit), seeds)),
            Event::CapturedHand { seeds, by } if by == taker => Some((None, seeds)),
            _ => None,
        }
    })
}

fn verdict(game: &Ayo) -> Option<Verdict> {
    let reason = match game.ending()? {
        Ending::BoardEmpty => Reason::BoardEmpty,
        Ending::Majority => Reason::Majority,
        Ending::Repetition => Reason::Repetition,
        Ending::CannotFeed => Reason::CannotFeed,
    };
    Some(Verdict {
        reason,
        who: None,
        outcome: game.outcome()?,
        last: true,
        sum: String::new(),
        deal: None,
    })
}
