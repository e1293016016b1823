//! A solution as JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Proof, Question, Refutation, Solution, Verdict};
use crate::game::{Foul, Point};

/// Rises when a field is removed or changes its meaning.
const VERSION: u32 = 1;

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (question, tried) = match self.question {
            Question::Win => ("win", None),
            Question::Move(point) => ("move", Some(point.to_string())),
            Question::Threat => ("threat", None),
        };
        let verdict = match self.verdict {
            Verdict::Win(_) => "win",
            Verdict::NoWin => "no_win",
            Verdict::Undecided => "undecided",
        };
        let defences = self.defences.as_ref().map(|defences| {
            json!({
                "stops": names(&defences.stops),
                "delays": names(&defences.delays),
                "is_certain": defences.is_certain,
            })
        });
        let document = json!({
            "version": VERSION,
            "rule": self.game.rule().to_string(),
            "width": self.game.size().width(),
            "height": self.game.size().height(),
            "question": question,
            "move": tried,
            "attacker": self.attacker.to_string(),
            "method": self.method,
            "verdict": verdict,
            "is_shortest": self.is_shortest,
            "nodes": self.nodes,
            "proof": self.proof(),
            "refutation": self.refutation.as_ref().map(refutation),
            "defences": defences,
        });
        document.serialize(serializer)
    }
}

/// The tree is a list of steps that name each other by index: nested, a long VCF would be too
/// deep for most parsers, and lines that transpose would be written many times.
impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let from_first = |index: usize| self.attacks.len() - 1 - index;
        let defence = |&(point, next): &(Point, usize)| json!({ "move": point.to_string(), "step": from_first(next) });
        let steps = self.attacks.iter().rev().map(|attack| {
            json!({
                "move": attack.point.to_string(),
                "plies": attack.plies,
                "defences": attack.defences.iter().map(defence).collect::<Value>(),
                "threat": attack.threat.map(from_first),
                "trap": attack.trap.map(trap),
            })
        });
        let document = json!({
            "method": self.method(),
            "tactic": self.tactic(),
            "plies": self.plies(),
            "line": names(&self.main_line()),
            "trap": self.trap().map(trap),
            "steps": steps.collect::<Value>(),
        });
        document.serialize(serializer)
    }
}

fn refutation(refutation: &Refutation) -> Value {
    match refutation {
        Refutation::Foul(foul) => json!({ "kind": "foul", "foul": foul.to_string() }),
        Refutation::NotAFour => json!({ "kind": "not_a_four" }),
        Refutation::CounterWin(proof) => json!({ "kind": "counter_win", "proof": proof }),
        Refutation::Defence(point) => json!({ "kind": "defence", "move": point.to_string() }),
    }
}

fn trap((point, foul): (Point, Foul)) -> Value {
    json!({ "point": point.to_string(), "foul": foul.to_string() })
}

fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}
