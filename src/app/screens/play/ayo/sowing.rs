//! One turn's events, as steps on the screen.

use std::collections::VecDeque;
use std::time::Duration;

use pipseed_rules::ayo::{Board, Event, Frame, Pit};
use pipseed_rules::game::Seat;

use crate::app::screens::play::Pace;
use crate::app::shared::models::int;
use crate::app::ui::{Motion, MotionKind};
use crate::sound::{Cue, Sound};

const LIFT: Duration = Duration::from_millis(280);
const DROP: Duration = Duration::from_millis(240);
const CAPTURE: Duration = Duration::from_millis(520);
/// Each step of a turn takes this much of the time of the one before, down to a floor.
const QUICKENING: f32 = 0.975;
const QUICKEST: f32 = 0.2;

/// A turn being shown.
#[derive(Clone)]
pub struct Sowing {
    pub mover: Seat,
    /// The board before `event`.
    frame: Frame,
    event: Event,
    to_come: VecDeque<Event>,
    /// The pit that the hand was at before `event`.
    from: Pit,
    /// A lap's last seed is being left to settle, so that it is seen before `event` takes it up.
    settling: bool,
    steps: i32,
    /// The slowest pace allowed, whatever the player has chosen.
    slowest: f32,
    pub duration: Duration,
}

impl Sowing {
    pub fn new(from: Pit, board: Board, events: Vec<Event>) -> Option<Self> {
        let mut to_come = VecDeque::from(events);
        let (mover, frame, event) = (board.owner(from), Frame::new(board), to_come.pop_front()?);
        Some(Self {
            mover,
            frame,
            event,
            to_come,
            from,
            settling: false,
            steps: 0,
            slowest: f32::INFINITY,
            duration: Duration::ZERO,
        })
    }

    /// Speeds the steps up, if need be, so that the whole turn is shown within `time`.
    pub fn within(self, time: Duration) -> Self {
        let steps = std::iter::successors(Some(self.clone()), |step| step.clone().next());
        let usual: Duration = steps.map(|step| step.usual_time()).sum();
        Self { slowest: time.div_duration_f32(usual), ..self }
    }

    /// Decides how long this step is shown.
    pub fn time(&mut self, pace: Pace) {
        self.duration = Pace(pace.0.min(self.slowest)).of(self.usual_time());
    }

    fn usual_time(&self) -> Duration {
        let usual = match self.event {
            _ if self.settling => DROP,
            Event::Lifted { .. } => LIFT,
            Event::Dropped { .. } => DROP,
            Event::Captured { .. } | Event::CapturedHand { .. } => CAPTURE,
            Event::GrandSlam | Event::Passed { .. } | Event::Ended(_) => Duration::ZERO,
        };
        let floor = if usual == CAPTURE { 0.7 } else { QUICKEST };
        usual.mul_f32(QUICKENING.powi(self.steps).max(floor))
    }

    /// A seed is heard as it lands, and a capture as it is picked up.
    pub fn cue(&self) -> Option<Cue> {
        match self.event {
            _ if self.settling => None,
            Event::Dropped { .. } => Some(Sound::Seed.after(self.duration)),
            Event::Captured { .. } | Event::CapturedHand { .. } => {
                Some(Sound::Capture.after(Duration::ZERO))
            }
            Event::Lifted { .. } | Event::GrandSlam | Event::Passed { .. } | Event::Ended(_) => {
                None
            }
        }
    }

    /// The board before this step, and after it.
    pub fn frames(&self) -> (Frame, Frame) {
        let mut after = self.frame;
        if !self.settling {
            after.apply(self.event);
        }
        (self.frame, after)
    }

    pub fn next(mut self) -> Option<Self> {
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

    pub fn motion(&self, near: Seat) -> Motion {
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
            Event::GrandSlam | Event::Passed { .. } | Event::Ended(_) => {
                (MotionKind::None, self.from, self.from, 0, None)
            }
        };
        let (from, to, duration) =
            (int(from.index()), int(to.index()), int(self.duration.as_millis()).into());
        Motion { kind, from, to, seeds: seeds.into(), to_near: by == Some(near), duration }
    }
}
