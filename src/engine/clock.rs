//! Where an engine reads the time.

use std::panic::AssertUnwindSafe;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// In a browser, `Instant::now` panics.
const HAS_SYSTEM_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

type Reader = Box<dyn Fn() -> Duration + Send + Sync>;

/// The host's clock if it gave one, else the system's. With neither, time stands still.
#[derive(Default)]
pub struct Clock(Option<AssertUnwindSafe<Reader>>);

impl Clock {
    pub fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self(Some(AssertUnwindSafe(Box::new(now))))
    }

    pub fn runs(&self) -> bool {
        self.0.is_some() || HAS_SYSTEM_CLOCK
    }

    /// The time since some fixed moment.
    pub fn now(&self) -> Duration {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        match &self.0 {
            Some(now) => now.0(),
            None if HAS_SYSTEM_CLOCK => EPOCH.elapsed(),
            None => Duration::ZERO,
        }
    }
}
