//! A review as JSON.

use serde::{Serialize, Serializer};

use super::{Grade, JudgedDecision, Mistake, Reason, Review, ReviewedMove};
use crate::game::{Origin, Outcome, Point};
use crate::opening::{Action, OpeningRule, Role};
use crate::search::Score;

/// Rises when a field is removed or changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    rule: String,
    width: usize,
    height: usize,
    origin: String,
    black: &'a str,
    white: &'a str,
    result: Option<GameResult<'a>>,
    conclusion: String,
    lost_after: Option<Loss>,
    opening_rule: Option<OpeningRule>,
    standard_opening: Option<Standard>,
    decisions: Vec<Decision>,
    moves: Vec<Entry>,
}

#[derive(Serialize)]
struct GameResult<'a> {
    winner: Option<String>,
    reason: &'a str,
}

#[derive(Serialize)]
struct Loss {
    number: usize,
    loser: String,
}

#[derive(Serialize)]
struct Standard {
    code: &'static str,
    name: &'static str,
    chinese: &'static str,
}

#[derive(Serialize)]
struct Decision {
    role: Role,
    side: String,
    #[serde(flatten)]
    made: Course,
    kind: Option<Grade>,
    better: Option<Course>,
}

#[derive(Serialize)]
struct Course {
    actions: Vec<Action>,
    #[serde(flatten)]
    worth: Worth,
}

#[derive(Serialize)]
struct Entry {
    number: usize,
    side: String,
    #[serde(flatten)]
    played: Choice,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    opening: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    mistake: Option<Correction>,
}

/// A move, and its worth to the side that makes it.
#[derive(Serialize)]
struct Choice {
    #[serde(rename = "move")]
    point: String,
    #[serde(flatten)]
    worth: Worth,
}

#[derive(Serialize)]
struct Worth {
    win_chance: f64,
    score: String,
}

#[derive(Serialize)]
struct Correction {
    kind: Grade,
    reason: Reason,
    explanation: Option<String>,
    refutation: Vec<String>,
    better: Choice,
    line: Vec<String>,
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json(Origin::Top).serialize(serializer)
    }
}

impl Review {
    /// The JSON document of `wuzi review`, which names points by `origin`.
    pub fn to_json(&self, origin: Origin) -> impl Serialize {
        let tree = &self.tree;
        Document {
            version: VERSION,
            rule: tree.rule.unwrap_or_default().to_string(),
            width: tree.size().width(),
            height: tree.size().height(),
            origin: origin.to_string(),
            black: &tree.names[0],
            white: &tree.names[1],
            result: self.result.as_ref().map(|ending| GameResult {
                winner: ending.winner.map(|side| side.to_string()),
                reason: &ending.reason,
            }),
            conclusion: self.conclusion(origin),
            lost_after: (self.lost_after())
                .map(|(loser, it)| Loss { number: it.number, loser: loser.to_string() }),
            opening_rule: self.opening_rule,
            standard_opening: (self.standard_opening).map(|it| Standard {
                code: it.code(),
                name: it.name(),
                chinese: it.chinese(),
            }),
            decisions: self.decisions.iter().map(|it| self.decision(it, origin)).collect(),
            moves: self.moves.iter().map(|reviewed| self.entry(reviewed, origin)).collect(),
        }
    }

    fn entry(&self, reviewed: &ReviewedMove, origin: Origin) -> Entry {
        let size = self.tree.size();
        let name = |&point: &Point| origin.name(point, size);
        let correction = |Mistake { grade, reason, refutation, better }: &Mistake| Correction {
            kind: *grade,
            reason: reason.map_points(|point| origin.turn(point, size)),
            explanation: self.explain(reviewed, origin),
            refutation: refutation.iter().map(name).collect(),
            better: Choice { point: name(&better.moves[0]), worth: better.score.into() },
            line: better.moves.iter().map(name).collect(),
        };
        Entry {
            number: reviewed.number,
            side: reviewed.side.to_string(),
            played: Choice { point: self.name(reviewed, origin), worth: reviewed.score.into() },
            opening: reviewed.is_opening,
            outcome: reviewed.outcome.map(|outcome| match outcome {
                Outcome::Five(_) => "five",
                Outcome::Foul(_) => "foul",
                Outcome::Draw => "draw",
            }),
            mistake: reviewed.mistake.as_ref().map(correction),
        }
    }

    fn decision(&self, decision: &JudgedDecision, origin: Origin) -> Decision {
        let JudgedDecision { role, side, actions, assessment, grade } = decision;
        let turn = |point| origin.turn(point, self.tree.size());
        let named = |&action: &Action| match action {
            Action::Place(point) => Action::Place(turn(point)),
            Action::Offer(point) => Action::Offer(turn(point)),
            Action::Keep(point) => Action::Keep(turn(point)),
            other => other,
        };
        let course = |actions: &[Action], score: Score| Course {
            actions: actions.iter().map(named).collect(),
            worth: score.into(),
        };
        let better = assessment.better.as_ref().filter(|_| grade.is_some());
        Decision {
            role: *role,
            side: side.to_string(),
            made: course(actions, assessment.score),
            kind: *grade,
            better: better.map(|it| course(&it.actions, it.score)),
        }
    }
}

impl From<Score> for Worth {
    fn from(score: Score) -> Self {
        Self { win_chance: score.rounded_win_chance(), score: score.to_string() }
    }
}
