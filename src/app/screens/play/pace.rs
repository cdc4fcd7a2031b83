use std::time::Duration;

/// The player's chosen speed of animation.
#[derive(Clone, Copy)]
pub struct Pace(pub f32);

impl Pace {
    /// A move of dominoes takes no more than a network table's clock allows for it.
    const HURRIED: f32 = 0.85;

    pub fn new(chosen: f32, hurried: bool) -> Self {
        Self(if hurried { chosen.min(Self::HURRIED) } else { chosen })
    }

    pub fn of(self, usual: Duration) -> Duration {
        usual.mul_f32(self.0)
    }

    pub fn is_off(self) -> bool {
        self.0 == 0.0
    }

    /// A pause before another player's move, which even with no animation tells two moves apart.
    pub fn pause(self) -> Duration {
        Duration::from_millis(420).mul_f32(self.0.max(0.6))
    }
}
