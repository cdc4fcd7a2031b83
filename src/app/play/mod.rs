//! A game on the screen. The table is always up to date and saved; a stage trails it, showing
//! one step at a time, so that nothing which interrupts an animation can harm the game.

mod ayo;
mod connect;
mod dominoes;
mod local;
pub mod names;
mod remote;
mod scene;
mod source;

use std::sync::Arc;
use std::time::Duration;

use slint::{Timer, TimerMode};

use self::ayo::AyoStage;
use self::dominoes::DominoesStage;
use self::local::LocalGame;
use self::source::{Request, Snapshot};
use super::App;
use super::network::Remote;
use super::ui::Screen;
use crate::games::View;
use crate::net::Status;
use crate::store::Slot;
use crate::table::Table;

/// The player's chosen speed of animation.
#[derive(Clone, Copy)]
pub struct Pace(f32);

impl Pace {
    fn of(self, usual: Duration) -> Duration {
        usual.mul_f32(self.0)
    }

    fn is_off(self) -> bool {
        self.0 == 0.0
    }

    /// A breath before another player's move, which even with no animation tells two moves apart.
    fn pause(self) -> Duration {
        Duration::from_millis(420).mul_f32(self.0.max(0.6))
    }
}

enum Stage {
    Ayo(Box<AyoStage>),
    Dominoes(DominoesStage),
}

enum Source {
    Local(Box<LocalGame>),
    /// The table as last reported, and how many rematches came before this game.
    Remote(Box<Snapshot>, u32),
}

impl Source {
    fn snapshot(&self, resting: bool) -> Snapshot {
        match self {
            Self::Local(game) => game.snapshot(resting),
            Self::Remote(snapshot, _) => (**snapshot).clone(),
        }
    }
}

pub struct Play {
    source: Source,
    stage: Stage,
    /// Runs only while a step is being shown.
    timer: Timer,
    resting: bool,
}

impl Play {
    fn snapshot(&self) -> Snapshot {
        self.source.snapshot(self.resting)
    }
}

impl App {
    pub(super) fn begin_local(&mut self, table: Table) {
        self.sit_at(Source::Local(Box::new(LocalGame::begin(
            table,
            &self.disk,
            self.inbox.mailbox(),
        ))));
    }

    pub(super) fn resume_local(&mut self, table: Table, slot: Arc<Slot>) {
        self.sit_at(Source::Local(Box::new(LocalGame::resume(table, slot, self.inbox.mailbox()))));
    }

    /// Shows a network table's game. False if it has none to show yet.
    pub(super) fn follow_game(&mut self, status: Status) -> bool {
        let Some(snapshot) = remote::snapshot(&status) else { return false };
        let source = Source::Remote(Box::new(snapshot), status.game);
        match &mut self.play {
            Some(play) if matches!(play.source, Source::Remote(_, game) if game == status.game) => {
                play.source = source;
                if play.resting { self.step() } else { self.draw() }
            }
            _ => self.sit_at(source),
        }
        true
    }

    /// Stops the animation and the computer while the app is out of sight, and starts them after.
    pub(super) fn pause_or_resume_play(&mut self) {
        let Some(play) = &mut self.play else { return };
        match &mut play.source {
            Source::Local(game) if self.visible => game.think(),
            Source::Local(game) => game.stop_thinking(),
            Source::Remote(..) => {}
        }
        if self.visible { self.step() } else { play.timer.stop() }
    }

    fn sit_at(&mut self, source: Source) {
        let (stage, screen) = match &source.snapshot(true).view.game {
            View::Ayo(game) => (Stage::Ayo(Box::new(AyoStage::new(game))), Screen::Ayo),
            View::Dominoes(view) => (
                Stage::Dominoes(DominoesStage::new(view, self.settings.direction)),
                Screen::Dominoes,
            ),
        };
        self.play = Some(Play { source, stage, timer: Timer::default(), resting: true });
        self.step();
        self.show(screen);
    }

    fn request(&mut self, request: Request) {
        let Some(play) = &mut self.play else { return };
        let Source::Local(game) = &mut play.source else {
            self.command(remote::command(request));
            return self.draw();
        };
        let interrupts = matches!(request, Request::Undo | Request::Rematch);
        if game.request(request, &self.disk).is_ok() && (play.resting || interrupts) {
            self.step();
        } else {
            self.draw();
        }
    }

    /// Shows the next step of what has happened at the table, and waits to show the one after.
    fn step(&mut self) {
        let Some(play) = self.play.as_mut().filter(|_| self.visible) else { return };
        let (snapshot, pace) = (play.snapshot(), Pace(self.settings.speed.pace()));
        let wait = match (&mut play.stage, &snapshot.view.game) {
            (Stage::Ayo(stage), View::Ayo(game)) => stage.step(game, &snapshot, pace, &self.window),
            (Stage::Dominoes(stage), View::Dominoes(view)) => {
                stage.step(view, &snapshot, pace, &self.window)
            }
            _ => None,
        };
        play.resting = wait.is_none();
        let handle = self.handle.clone();
        match wait {
            Some(wait) => {
                play.timer.start(TimerMode::SingleShot, wait, move || handle.with(Self::step))
            }
            None => play.timer.stop(),
        }
        self.draw();
    }

    pub(super) fn draw(&self) {
        let Some(play) = &self.play else { return };
        let snapshot = play.snapshot();
        let scene = match (&play.stage, &snapshot.view.game) {
            (Stage::Ayo(stage), View::Ayo(game)) => Some(stage.show(game, &snapshot, &self.window)),
            (Stage::Dominoes(stage), View::Dominoes(view)) => {
                stage.show(view, &snapshot, play.resting, &self.window)
            }
            _ => None,
        };
        if let Some(scene) = scene {
            scene.show(
                &snapshot,
                self.remote.as_ref().map(Remote::said).unwrap_or_default(),
                &self.window,
            );
        }
    }
}
