//! Why a move was a mistake, in a player's words.

use serde_json::json;

use super::grading::loses_win;
use crate::analysis::purpose::{threat, win, win_by};
use crate::game::{Foul, Game, Origin, Outcome, Point, Side, Size};
use crate::search::{Line, Score};
use crate::solver::{Proof, Tactic, a_foul};

/// What was wrong with a move.
///
/// In JSON it is an object with a `kind`, and the `foul`, `missed`, `allowed` or `point` that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It is forbidden.
    Foul(Foul),
    /// The opponent now has this win.
    Allows(Tactic),
    /// The player had this win.
    Misses(Tactic),
    /// The player had the first win, and the opponent now has the second.
    Reverses(Tactic, Tactic),
    /// The opponent takes the point that the player needed.
    LeavesKeyPoint(Point),
    /// The opponent goes on with a threat on this point.
    GivesInitiative(Point),
    /// The opponent has time for this quiet move.
    Slow(Point),
    /// It ends the game in a draw, by filling the board or at renju's limit, although the player
    /// still had chances.
    Draws,
}

impl Reason {
    /// Why the move from `before` to `after`, worth `score`, is worse than `better`, and the line
    /// that shows it. `reply` is the opponent's best line by the search.
    pub(super) fn find(
        [before, after]: [&Game; 2],
        score: Score,
        better: &Line,
        reply: Vec<Point>,
    ) -> (Self, Vec<Point>) {
        let name = |proof: &Option<Proof>| proof.as_ref().map_or(Tactic::Deep, Proof::tactic);
        let missed = loses_win(score, better.score).then(|| name(&win_by(before, better.moves[0])));
        if let Some(Outcome::Foul(foul)) = after.outcome() {
            return (Self::Foul(foul), Vec::new());
        } else if score.plies_to_loss().is_some() {
            let proof = win(after);
            let allowed = name(&proof);
            let reason = missed.map_or(Self::Allows(allowed), |it| Self::Reverses(it, allowed));
            return (reason, proof.map_or(reply, |proof| proof.main_line()));
        }
        let is_threat = |point| {
            let mut game = after.clone();
            game.play(point).is_ok() && threat(&game).is_some()
        };
        let reason = match (missed, reply.first()) {
            (Some(tactic), _) => Self::Misses(tactic),
            (_, Some(&point)) if point == better.moves[0] => Self::LeavesKeyPoint(point),
            (_, Some(&point)) if is_threat(point) => Self::GivesInitiative(point),
            (_, Some(&point)) => Self::Slow(point),
            (_, None) => Self::Draws,
        };
        (reason, reply)
    }

    /// The reason in English, as a phrase that follows the name of the move. `side` made the move.
    pub fn describe(self, side: Side, origin: Origin, size: Size) -> String {
        let (opponent, name) = (!side, |point| origin.name(point, size));
        match self {
            Self::Foul(foul) => format!("is {}, which is forbidden", a_foul(foul)),
            Self::Allows(Tactic::FoulTrap(point, _)) => {
                format!("lets {opponent} force a foul at {}", name(point))
            }
            Self::Allows(tactic) => format!("allows {}", tactic.describe(origin, size)),
            Self::Misses(tactic) => format!("misses {}", tactic.describe(origin, size)),
            Self::Reverses(missed, allowed) => [Self::Misses(missed), Self::Allows(allowed)]
                .map(|part| part.describe(side, origin, size))
                .join(", and "),
            Self::LeavesKeyPoint(point) => {
                format!("leaves {opponent} the key point {}", name(point))
            }
            Self::GivesInitiative(point) => {
                format!("lets {opponent} take the initiative at {}", name(point))
            }
            Self::Slow(point) => format!("gives {opponent} time for {}", name(point)),
            Self::Draws => "ends the game in a draw".to_owned(),
        }
    }

    /// The same reason, with `map` applied to its points.
    pub(super) fn map_points(self, map: impl Fn(Point) -> Point + Copy) -> Self {
        match self {
            Self::Allows(tactic) => Self::Allows(tactic.map_point(map)),
            Self::Misses(tactic) => Self::Misses(tactic.map_point(map)),
            Self::Reverses(had, gave) => Self::Reverses(had.map_point(map), gave.map_point(map)),
            Self::LeavesKeyPoint(point) => Self::LeavesKeyPoint(map(point)),
            Self::GivesInitiative(point) => Self::GivesInitiative(map(point)),
            Self::Slow(point) => Self::Slow(map(point)),
            Self::Foul(_) | Self::Draws => self,
        }
    }

    /// The win that the player had.
    pub fn missed(self) -> Option<Tactic> {
        match self {
            Self::Misses(tactic) | Self::Reverses(tactic, _) => Some(tactic),
            _ => None,
        }
    }
}

impl serde::Serialize for Reason {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = match self {
            Self::Foul(foul) => json!({ "kind": "foul", "foul": foul }),
            Self::Allows(tactic) => json!({ "kind": "allows", "allowed": tactic }),
            Self::Misses(tactic) => json!({ "kind": "misses", "missed": tactic }),
            Self::Reverses(had, gave) => {
                json!({ "kind": "reverses", "missed": had, "allowed": gave })
            }
            Self::LeavesKeyPoint(point) => json!({ "kind": "key_point", "point": point }),
            Self::GivesInitiative(point) => json!({ "kind": "initiative", "point": point }),
            Self::Slow(point) => json!({ "kind": "slow", "point": point }),
            Self::Draws => json!({ "kind": "draws" }),
        };
        object.serialize(serializer)
    }
}
