//! A review as JSON.

use serde::{Serialize, Serializer};

use super::{Grade, JudgedDecision, Mistake, Reason, Review, ReviewedMove};
use crate::game::{Origin, Point};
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
    black: &'a str,
    white: &'a str,
    result: Option<GameResult<'a>>,
    lost_after: Option<Loss>,
    opening_rule: Option<OpeningRule>,
    standard_opening: Option<Standard>,
    decisions: Vec<Decision<'a>>,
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
struct Decision<'a> {
    role: Role,
    side: String,
    #[serde(flatten)]
    made: Course<'a>,
    kind: Option<Grade>,
    better: Option<Course<'a>>,
}

#[derive(Serialize)]
struct Course<'a> {
    actions: &'a [Action],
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
        let tree = &self.tree;
        let document = Document {
            version: VERSION,
            rule: tree.rule.unwrap_or_default().to_string(),
            width: tree.size().width(),
            height: tree.size().height(),
            black: &tree.names[0],
            white: &tree.names[1],
            result: tree.ending.as_ref().map(|ending| GameResult {
                winner: ending.winner.map(|side| side.to_string()),
                reason: &ending.reason,
            }),
            lost_after: (self.lost_after()).map(|(loser, reviewed)| Loss {
                number: reviewed.number,
                loser: loser.to_string(),
            }),
            opening_rule: self.opening_rule,
            standard_opening: (self.standard_opening).map(|it| Standard {
                code: it.code(),
                name: it.name(),
                chinese: it.chinese(),
            }),
            decisions: self.decisions.iter().map(Decision::from).collect(),
            moves: self.moves.iter().map(|reviewed| self.entry(reviewed)).collect(),
        };
        document.serialize(serializer)
    }
}

impl Review {
    fn entry(&self, reviewed: &ReviewedMove) -> Entry {
        let names = |points: &[Point]| points.iter().map(Point::to_string).collect();
        let correction = |Mistake { grade, reason, refutation, better }: &Mistake| Correction {
            kind: *grade,
            reason: *reason,
            explanation: self.explain(reviewed, Origin::Top),
            refutation: names(refutation),
            better: Choice { point: better.moves[0].to_string(), worth: better.score.into() },
            line: names(&better.moves),
        };
        Entry {
            number: reviewed.number,
            side: reviewed.side.to_string(),
            played: Choice {
                point: self.name(reviewed, Origin::Top),
                worth: reviewed.score.into(),
            },
            opening: reviewed.is_opening,
            mistake: reviewed.mistake.as_ref().map(correction),
        }
    }
}

impl<'a> From<&'a JudgedDecision> for Decision<'a> {
    fn from(JudgedDecision { role, side, actions, assessment, grade }: &'a JudgedDecision) -> Self {
        let better = assessment.better.as_ref().filter(|_| grade.is_some());
        Self {
            role: *role,
            side: side.to_string(),
            made: Course { actions, worth: assessment.score.into() },
            kind: *grade,
            better: better.map(|it| Course { actions: &it.actions, worth: it.score.into() }),
        }
    }
}

impl From<Score> for Worth {
    fn from(score: Score) -> Self {
        let rounded = (score.win_chance() * 1000.0).round() / 1000.0;
        // 0 and 1 are kept for forced results.
        let win_chance = if score.is_forced() { rounded } else { rounded.clamp(0.001, 0.999) };
        Self { win_chance, score: score.to_string() }
    }
}
