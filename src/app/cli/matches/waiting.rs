//! The flags that say how long brains are waited for.

use std::num::NonZeroU32;
use std::time::Duration;

use crate::app::arena::Pace;

#[derive(clap::Args)]
#[command(next_help_heading = "Waiting for brains")]
pub struct Waiting {
    /// How far a brain may overstep its time
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    pub tolerance_ms: u32,
    /// How long a brain may take to answer START
    #[arg(long, value_name = "MS", default_value = "10000")]
    start_ms: NonZeroU32,
    /// A pause before each game's first move, off the clock [default: 500; 0 for a difficulty]
    #[arg(long, value_name = "MS")]
    start_pause_ms: Option<u32>,
    /// A pause before each request for a move, off the clock [default: 10; 0 for a difficulty]
    #[arg(long, value_name = "MS")]
    move_pause_ms: Option<u32>,
}

impl Waiting {
    pub fn pace(&self) -> Pace {
        let ms = |ms: u32| Duration::from_millis(ms.into());
        Pace {
            start_limit: ms(self.start_ms.get()),
            start_pause: self.start_pause_ms.map(ms),
            move_pause: self.move_pause_ms.map(ms),
        }
    }
}
