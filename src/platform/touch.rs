//! Turns fingers into Slint's one pointer, or into a pinch.

use std::cell::Cell;
use std::time::Duration;

use slint::platform::{PointerEventButton, WindowEvent};
use slint::{LogicalPosition, Window};

use crate::platform::slint_private::{TouchPhase, pinch};

/// How far one notch of a mouse wheel scrolls, in logical pixels.
const NOTCH: f32 = 60.0;

thread_local! {
    static LATENESS: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// How long ago the touch that is being handled happened. Slint's events have no room for that.
pub fn lateness() -> Duration {
    LATENESS.get()
}

/// Has `handle` deal with a touch that happened this long ago.
pub fn handle_late(lateness: Duration, handle: impl FnOnce()) {
    LATENESS.set(lateness);
    handle();
    LATENESS.take();
}

/// Ends the press that is under way, without letting it become a tap or a drop.
pub fn abandon_press(send: impl Fn(WindowEvent)) {
    send(WindowEvent::PointerExited);
    // A scrolling view holds a press back for a moment, and only a release makes it let go.
    let position = LogicalPosition::new(-1e4, -1e4);
    send(WindowEvent::PointerReleased { position, button: PointerEventButton::Left });
    send(WindowEvent::PointerExited);
}

/// Positions are in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// The first finger lands.
    Down([f32; 2]),
    Move([f32; 2]),
    /// The last finger lifts.
    Up([f32; 2]),
    /// A second finger lands, or the system takes the gesture. The press is abandoned, so a pinch
    /// is never a move.
    Cancel,
    /// Two fingers move.
    Pinch([[f32; 2]; 2]),
    /// A mouse or a pen moves without pressing.
    Hover([f32; 2]),
    Wheel {
        at: [f32; 2],
        notches: [f32; 2],
    },
}

#[derive(Default)]
pub struct Fingers {
    pressing: bool,
    /// The middle of a pinch under way, and how far apart its fingers are.
    pinch: Option<(LogicalPosition, f32)>,
}

impl Fingers {
    pub fn follow(&mut self, touch: Touch, density: f32, send: impl Fn(WindowEvent)) {
        let logical = |[x, y]: [f32; 2]| LogicalPosition::new(x / density, y / density);
        let button = PointerEventButton::Left;
        match touch {
            Touch::Down(at) => {
                self.cancel(&send);
                self.pressing = true;
                send(WindowEvent::PointerPressed { position: logical(at), button });
            }
            Touch::Move(at) if self.pressing => {
                send(WindowEvent::PointerMoved { position: logical(at) })
            }
            Touch::Up(at) if self.pressing => {
                self.pressing = false;
                send(WindowEvent::PointerReleased { position: logical(at), button });
                // A lifted finger hovers over nothing.
                send(WindowEvent::PointerExited);
            }
            Touch::Cancel => self.cancel(&send),
            Touch::Pinch([[x1, y1], [x2, y2]]) => {
                let (middle, apart) = (
                    logical([x1.midpoint(x2), y1.midpoint(y2)]),
                    (x2 - x1).hypot(y2 - y1).max(1.0),
                );
                send(match self.pinch.replace((middle, apart)) {
                    Some((_, before)) => pinch(middle, apart / before - 1.0, TouchPhase::Moved),
                    None => pinch(middle, 0.0, TouchPhase::Started),
                });
            }
            Touch::Hover(at) if !self.pressing => {
                send(WindowEvent::PointerMoved { position: logical(at) })
            }
            Touch::Wheel { at, notches: [x, y] } => {
                send(WindowEvent::PointerScrolled {
                    position: logical(at),
                    delta_x: -x * NOTCH,
                    delta_y: y * NOTCH,
                });
            }
            Touch::Move(_) | Touch::Up(_) | Touch::Hover(_) => {}
        }
    }

    fn cancel(&mut self, send: impl Fn(WindowEvent)) {
        if let Some((middle, _)) = self.pinch.take() {
            send(pinch(middle, 0.0, TouchPhase::Ended));
        }
        if std::mem::take(&mut self.pressing) {
            abandon_press(send);
        }
    }
}

/// What one finger does, as a desktop's touch screen reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Lands,
    Moves,
    Lifts,
    IsLost,
}

/// Slint would lift the first finger where it is when a second lands, which drops a tile or taps a pit.
#[derive(Default)]
pub struct TouchScreen {
    /// Each finger that is down, in the order that they landed.
    down: Vec<(u64, [f32; 2])>,
    fingers: Fingers,
}

impl TouchScreen {
    pub fn follow(&mut self, window: &Window, finger: u64, contact: Contact, at: [f32; 2]) {
        match self.down.iter().position(|&(id, _)| id == finger) {
            Some(index) if matches!(contact, Contact::Lands | Contact::Moves) => {
                self.down[index].1 = at;
            }
            Some(index) => _ = self.down.remove(index),
            None if contact == Contact::Lands => self.down.push((finger, at)),
            None => return,
        }
        let touch = match (contact, &self.down[..]) {
            (Contact::Lands, [_]) => Touch::Down(at),
            (Contact::Moves, [_]) => Touch::Move(at),
            (Contact::Moves, &[(_, first), (_, second), ..]) => Touch::Pinch([first, second]),
            (Contact::Lifts, []) => Touch::Up(at),
            _ => Touch::Cancel,
        };
        self.fingers.follow(touch, window.scale_factor(), |event| window.dispatch_event(event));
    }
}
