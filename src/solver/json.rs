//! A solution as JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Proof, Question, Refutation, Solution, Verdict};
use crate::game::{Foul, Origin, Point};

/// Rises when a field is removed or changes its meaning.
const VERSION: u32 = 1;

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json(Origin::Top).serialize(serializer)
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json(Origin::Top).serialize(serializer)
    }
}

impl Solution {
    /// The JSON document of `wuzi solve`, which names points by `origin`.
    pub fn to_json(&self, origin: Origin) -> Value {
        let name = |&point: &Point| origin.name(point, self.game.size());
        let (question, tried) = match &self.question {
            Question::Win => ("win", None),
            Question::Move(point) => ("move", Some(name(point))),
            Question::Threat => ("threat", None),
        };
        let verdict = match self.verdict {
            Verdict::Win(_) => "win",
            Verdict::NoWin => "no_win",
            Verdict::Undecided => "undecided",
        };
        let refutation = self.refutation.as_ref().map(|refutation| match refutation {
            Refutation::Foul(foul) => json!({ "kind": "foul", "foul": foul }),
            Refutation::NotAFour => json!({ "kind": "not_a_four" }),
            Refutation::CounterWin(proof) => {
                json!({ "kind": "counter_win", "proof": proof.to_json(origin) })
            }
            Refutation::Defence(point) => json!({ "kind": "defence", "move": name(point) }),
        });
        let defences = self.defences.as_ref().map(|defences| {
            json!({
                "stops": defences.stops.iter().map(name).collect::<Value>(),
                "delays": defences.delays.iter().map(name).collect::<Value>(),
                "is_certain": defences.is_certain,
            })
        });
        json!({
            "version": VERSION,
            "rule": self.game.rule(),
            "width": self.game.size().width(),
            "height": self.game.size().height(),
            "origin": origin,
            "question": question,
            "move": tried,
            "attacker": self.attacker,
            "method": self.method,
            "verdict": verdict,
            "is_shortest": self.is_shortest,
            "nodes": self.nodes,
            "proof": self.proof().map(|proof| proof.to_json(origin)),
            "refutation": refutation,
            "defences": defences,
        })
    }
}

impl Proof {
    /// The tree is a list of steps that name each other by index: nested, a long VCF would be too
    /// deep for most parsers, and lines that transpose would be written many times.
    fn to_json(&self, origin: Origin) -> Value {
        let size = self.game().size();
        let name = |point| origin.name(point, size);
        let trap = |(point, foul): (Point, Foul)| json!({ "point": name(point), "foul": foul });
        let step = |index: usize| self.attacks.len() - 1 - index;
        let defence =
            |&(point, next): &(Point, usize)| json!({ "move": name(point), "step": step(next) });
        let steps = self.attacks.iter().rev().map(|attack| {
            json!({
                "move": name(attack.point),
                "plies": attack.plies,
                "defences": attack.defences.iter().map(defence).collect::<Value>(),
                "threat": attack.threat.map(step),
                "trap": attack.trap.map(trap),
            })
        });
        json!({
            "method": self.method(),
            "tactic": self.tactic().map_point(|point| origin.turn(point, size)),
            "plies": self.plies(),
            "line": self.main_line().into_iter().map(name).collect::<Value>(),
            "trap": self.trap().map(trap),
            "steps": steps.collect::<Value>(),
        })
    }
}
