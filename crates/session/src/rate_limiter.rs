use std::time::Duration;

/// A rate limit that needs no timer: `burst` uses at once, and then one each `interval`.
///
/// Every `now` is the time since one and the same start.
#[derive(Clone, Copy, Debug)]
pub struct RateLimiter {
    burst: u32,
    interval: Duration,
    /// When all that has been spent will have been earned back.
    clear_at: Duration,
}

impl RateLimiter {
    pub const fn new(burst: u32, interval: Duration) -> Self {
        Self { burst, interval, clear_at: Duration::ZERO }
    }

    pub fn is_spent(&self, now: Duration) -> bool {
        !self.wait(now).is_zero()
    }

    /// How long until it is no longer spent.
    pub fn wait(&self, now: Duration) -> Duration {
        (self.clear_at.saturating_sub(now) + self.interval)
            .saturating_sub(self.interval * self.burst)
    }

    pub fn is_unused(&self, now: Duration) -> bool {
        self.clear_at <= now
    }

    pub fn spend(&mut self, now: Duration) {
        self.clear_at = self.clear_at.max(now) + self.interval;
    }

    /// Returns false, and spends nothing, if this use would be one too many.
    pub fn try_spend(&mut self, now: Duration) -> bool {
        (!self.is_spent(now)).then(|| self.spend(now)).is_some()
    }
}
