//! What the solver found, and how to say it.

use derive_more::Display;

use super::{Method, Proof, a_foul};
use crate::game::{Foul, Game, Origin, Point, Side};

/// What a [`Solver`](super::Solver) was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Does the side to move win?
    Win,
    /// Does it win by this move?
    Move(Point),
    /// Would its opponent win, if it passed?
    Threat,
}

/// The answer to a [`Question`].
///
/// It serializes as the JSON of `wuzi solve`, and displays as its text.
#[derive(Clone, Debug, Display, PartialEq, Eq)]
#[display("{}", self.describe(Origin::Top))]
#[non_exhaustive]
pub struct Solution {
    /// The position that was given.
    pub game: Game,
    /// What was asked about it.
    pub question: Question,
    /// The side whose win was looked for.
    pub attacker: Side,
    /// What it was allowed to threaten with.
    pub method: Method,
    /// Whether it wins.
    pub verdict: Verdict,
    /// Whether it is proven that no win by this method is shorter.
    pub is_shortest: bool,
    /// Why a tried [move](Question::Move) fails, if it was not shown to win.
    pub refutation: Option<Refutation>,
    /// For a [threat](Question::Threat) that was found: what stops it.
    pub defences: Option<Defences>,
    /// The stones that the search placed.
    pub nodes: u64,
}

/// Whether the attacker wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The attacker wins.
    Win(Proof),
    /// Every attack by the method fails. A move that threatens nothing may still win.
    NoWin,
    /// The search has not got far enough to tell.
    Undecided,
}

/// Why a move does not win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refutation {
    /// It is forbidden.
    Foul(Foul),
    /// Only fours were allowed, and it is not one.
    NotAFour,
    /// The opponent wins by fours after it.
    CounterWin(Proof),
    /// No win follows this reply or, if the verdict is undecided, none was found.
    Defence(Point),
}

/// The moves that meet a threat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defences {
    /// The moves after which no win by the threat's own method was found. One that stops a VCF may
    /// still lose to a VCT.
    pub stops: Vec<Point>,
    /// The defender's fours that only delay the threat: once they are blocked, it still wins.
    pub delays: Vec<Point>,
    /// Whether every one of `stops` is proven to stop the threat. A point that is not listed
    /// certainly loses.
    pub is_certain: bool,
}

impl Solution {
    /// The win, if one was found.
    pub fn proof(&self) -> Option<&Proof> {
        match &self.verdict {
            Verdict::Win(proof) => Some(proof),
            _ => None,
        }
    }

    /// In English, on one line or a few.
    pub fn describe(&self, origin: Origin) -> String {
        let (attacker, method) = (self.attacker, method_name(self.method));
        let name = |point| origin.name(point, self.game.size());
        let limits = format!("within the limits ({} nodes)", self.nodes);
        let mut lines = vec![match (&self.verdict, self.question) {
            (Verdict::Win(proof), Question::Threat) => {
                format!("{attacker} threatens to win {}", proof.describe(origin))
            }
            (Verdict::Win(proof), _) => format!("{attacker} wins {}", proof.describe(origin)),
            (Verdict::NoWin, Question::Move(point)) => {
                format!("{} does not win by {method}", name(point))
            }
            (Verdict::Undecided, Question::Move(point)) => {
                format!("found no win by {method} after {} {limits}", name(point))
            }
            (Verdict::NoWin, Question::Threat) => {
                format!("{attacker} threatens no win by {method}")
            }
            (Verdict::Undecided, Question::Threat) => {
                format!("found no threat of {attacker}'s {limits}")
            }
            (Verdict::NoWin, Question::Win) => {
                format!("found no win by {method} for {attacker}: every such attack fails")
            }
            (Verdict::Undecided, Question::Win) => {
                format!("found no win by {method} for {attacker} {limits}")
            }
        }];
        lines.extend(self.refutation.as_ref().map(|refutation| match refutation {
            Refutation::Foul(foul) => format!("it is forbidden: {}", a_foul(*foul)),
            Refutation::NotAFour => "it is not a four".to_owned(),
            Refutation::CounterWin(proof) => {
                format!("{} then wins {}", !attacker, proof.describe(origin))
            }
            Refutation::Defence(point) if self.verdict == Verdict::NoWin => {
                format!("{} refutes it with {}", !attacker, name(*point))
            }
            Refutation::Defence(point) => {
                format!("{}'s most stubborn defence is {}", !attacker, name(*point))
            }
        }));
        if let Some(Defences { stops, delays, is_certain }) = &self.defences {
            let names = |points: &[Point]| origin.names(points.iter().copied(), self.game.size());
            lines.push(match (stops.is_empty(), is_certain) {
                (true, _) => "no move stops it".to_owned(),
                (false, true) => format!("it is stopped by {}", names(stops)),
                (false, false) => format!("found no win {limits} after {}", names(stops)),
            });
            if !delays.is_empty() {
                lines.push(format!("fours that only put it off: {}", names(delays)));
            }
        }
        lines.join("\n")
    }
}

impl Proof {
    /// The words that follow "wins".
    pub(super) fn describe(&self, origin: Origin) -> String {
        let size = self.game().size();
        let (method, line) = (method_name(self.method()), origin.names(self.main_line(), size));
        let trap = self.trap().map(|trap| format!(", and {}", trap_words(trap, origin, size)));
        format!(
            "by {method}, making five on ply {}: {line}{}",
            self.plies(),
            trap.unwrap_or_default()
        )
    }
}

pub(super) fn trap_words(
    (point, foul): (Point, Foul),
    origin: Origin,
    size: crate::game::Size,
) -> String {
    format!("{} is {}", origin.name(point, size), a_foul(foul))
}

/// "Threes" is the players' word for any threat of a VCF.
fn method_name(method: Method) -> &'static str {
    match method {
        Method::Vcf => "fours (VCF)",
        Method::Vct => "fours and threes (VCT)",
    }
}
