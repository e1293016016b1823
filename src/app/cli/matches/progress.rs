//! The running score on stderr: a bar on a terminal, and otherwise a line for each game.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::Path;

use console::{Term, truncate_str};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::app::arena::summary::Lead;
use crate::app::arena::{Played, Tally};
use crate::text::Printable;

/// How many players the running score of a tournament names.
const LEADERS: usize = 3;

pub struct Progress {
    bar: ProgressBar,
    total: u64,
    has_named_logs: bool,
    has_warned_of_repeats: bool,
}

impl Progress {
    /// For the games that `tally` holds and the `missing` ones, after these `changes` to the match.
    pub fn new(tally: &Tally, missing: u64, changes: &[String]) -> Self {
        let (done, total) = (tally.games(), tally.games() + missing);
        let template =
            format!("{{bar:{}}} {{pos}}/{{len}} {{eta}} {{wide_msg}}", (columns() / 5).min(20));
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        let bar = ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear);
        let bar = bar.with_position(done);
        let progress = Self { bar, total, has_named_logs: false, has_warned_of_repeats: false };
        changes.iter().for_each(|change| progress.note(change));
        if done > 0 {
            progress.note(&format!("Resuming after {done} of {total} games"));
        }
        progress.bar.reset_eta();
        progress.bar.tick();
        progress
    }

    /// Reports a game that `tally` has just counted.
    pub fn show(&mut self, played: &Played, log: Option<&Path>, tally: &Tally) {
        self.show_with(played, log, tally, running_score(tally));
    }

    /// As [`show`](Self::show), with the caller's own words for the score so far.
    pub fn show_with(&mut self, played: &Played, log: Option<&Path>, tally: &Tally, score: String) {
        let game = tally.plan.describe(played);
        if self.bar.is_hidden() {
            self.note(&format!("[{}/{}] {game}; {score}", tally.games(), self.total));
        } else if played.forfeit().is_some() {
            self.note(&truncate_str(&game, columns(), "..."));
        }
        if let Some(log) = log.filter(|_| !self.has_named_logs) {
            self.has_named_logs = true;
            let log = Printable(&log.to_string_lossy()).to_string();
            self.note(&format!("Its conversation is in {log}, and later ones will be beside it"));
        }
        if tally.repeats > 0 && !std::mem::replace(&mut self.has_warned_of_repeats, true) {
            self.warn(
                "games repeat move for move, and a repeat is no new evidence: use more openings",
            );
        }
        self.bar.set_message(score);
        self.bar.set_position(tally.games());
    }

    pub fn warn(&self, warning: &str) {
        self.note(&format!("warning: {warning}"));
    }

    /// Prints a line that stays. The match goes on if nobody reads it.
    fn note(&self, line: &str) {
        let _ = self.bar.suspend(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
    }
}

fn columns() -> usize {
    Term::stderr().size().1.into()
}

/// The score so far in one line: the first player's lead, or a tournament's leaders.
fn running_score(tally: &Tally) -> String {
    if let [pairing] = &tally.pairings[..] {
        let llr = tally.sprt().map(|state| format!(", LLR {:.2}", state.llr));
        return format!("{} {}{}", tally.name(0), Lead::new(pairing.all), llr.unwrap_or_default());
    }
    let mut players: Vec<_> = tally.players.iter().map(|player| player.results).zip(0..).collect();
    players.sort_by_key(|(results, _)| Reverse(2 * results.wins + results.draws));
    let leaders = players.iter().take(LEADERS).map(|&(results, place)| {
        format!("{} {}/{}", tally.name(place), results.points(), results.games())
    });
    leaders.collect::<Vec<_>>().join(", ")
}
