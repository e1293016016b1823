//! The running score on stderr: a bar on a terminal, and otherwise a line for each game.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::app::arena::{Played, Summary, Tally};

const TEMPLATE: &str = "{bar:20} {pos}/{len} {eta} {wide_msg}";

pub struct Progress {
    bar: ProgressBar,
    total: u64,
}

impl Progress {
    /// For `total` games, of which `tally` holds those played earlier.
    pub fn new(tally: &Tally, total: u64) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear);
        let progress = Self { bar: bar.with_position(tally.games()), total };
        if tally.games() > 0 {
            progress.note(&format!("Resuming after {} of {total} games", tally.games()));
        }
        progress.bar.reset_eta();
        progress.bar.tick();
        progress
    }

    /// Reports a game that `tally` has just counted.
    pub fn show(&self, played: &Played, tally: &Tally) {
        let (game, score) = (played.describe(&tally.plan), Summary::new(tally).running_score());
        if self.bar.is_hidden() {
            self.note(&format!("[{}/{}] {game}; {score}", tally.games(), self.total));
        } else if played.forfeit().is_some() {
            self.note(&game);
        }
        self.bar.set_message(score);
        self.bar.set_position(tally.games());
    }

    /// Prints a line that stays. The match goes on if nobody reads it.
    pub fn note(&self, line: &str) {
        let _ = self.bar.suspend(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
    }
}
