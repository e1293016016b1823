//! A review as JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{JudgedDecision, Mistake, Review, ReviewedMove};
use crate::game::{Origin, Outcome, Point};
use crate::opening::Action;

/// Rises when a field is removed or changes its meaning.
const VERSION: u32 = 1;

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json(Origin::Top).serialize(serializer)
    }
}

impl Review {
    /// The JSON document of `wuzi review`, which names points by `origin`.
    pub fn to_json(&self, origin: Origin) -> Value {
        let tree = &self.tree;
        json!({
            "version": VERSION,
            "rule": tree.rule.unwrap_or_default(),
            "width": tree.size().width(),
            "height": tree.size().height(),
            "origin": origin,
            "black": tree.names[0],
            "white": tree.names[1],
            "result": self.result.as_ref().map(|it| json!({ "winner": it.winner, "reason": it.reason })),
            "conclusion": self.conclusion(origin),
            "lost_after": self.lost_after().map(|(loser, it)| json!({ "number": it.number, "loser": loser })),
            "opening_rule": self.opening_rule,
            "standard_opening": self.standard_opening,
            "decisions": Vec::from_iter(self.decisions.iter().map(|it| self.decision(it, origin))),
            "moves": Vec::from_iter(self.moves.iter().map(|it| self.entry(it, origin))),
        })
    }

    fn entry(&self, reviewed: &ReviewedMove, origin: Origin) -> Value {
        let size = self.tree.size();
        let name = |&point: &Point| origin.name(point, size);
        let correction = |Mistake { grade, reason, refutation, better }: &Mistake| {
            json!({
                "kind": grade,
                "reason": reason.map_points(|point| origin.turn(point, size)),
                "explanation": self.explain(reviewed, origin),
                "refutation": Vec::from_iter(refutation.iter().map(name)),
                "better": {
                    "move": name(&better.moves[0]),
                    "win_chance": better.score.rounded_win_chance(),
                    "score": better.score.to_string(),
                },
                "line": Vec::from_iter(better.moves.iter().map(name)),
            })
        };
        let mut entry = json!({
            "number": reviewed.number,
            "side": reviewed.side,
            "move": self.name(reviewed, origin),
            "win_chance": reviewed.score.rounded_win_chance(),
            "score": reviewed.score.to_string(),
        });
        if reviewed.is_opening {
            entry["opening"] = json!(true);
        }
        if let Some(outcome) = reviewed.outcome {
            entry["outcome"] = json!(match outcome {
                Outcome::Five(_) => "five",
                Outcome::Foul(_) => "foul",
                Outcome::Draw => "draw",
            });
        }
        entry["mistake"] = json!(reviewed.mistake.as_ref().map(correction));
        entry
    }

    fn decision(&self, decision: &JudgedDecision, origin: Origin) -> Value {
        let JudgedDecision { role, side, actions, assessment, grade } = decision;
        let (size, better) = (self.tree.size(), assessment.better.as_ref());
        let named = |action: &Action| action.turned(origin, size);
        json!({
            "role": role,
            "side": side,
            "actions": Vec::from_iter(actions.iter().map(named)),
            "win_chance": assessment.score.rounded_win_chance(),
            "score": assessment.score.to_string(),
            "kind": grade,
            "better": better.filter(|_| grade.is_some()).map(|it| it.to_json(origin, size)),
        })
    }
}
