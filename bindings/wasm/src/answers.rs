//! What the worker's jobs find.

use serde::Serialize;
use tsify::Tsify;
use wuzi::analysis::Purpose;
use wuzi::analysis::review::{self, Grade, Merit, Reason};
use wuzi::opening::{Action, Role};
use wuzi::solver::{Proof, Tactic};
use wuzi::{Foul, Outcome, Point, Report, Side, session};

use crate::refusal::Result;

/// Each has the `kind` of its job.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum Answer {
    Turn(Vec<Action>),
    Hint(Hint),
    Analyse(Analysis),
    Prove(ProofResult),
    Review(Review),
    Best(BestMove),
    Check(TriedMove),
}

/// For the side that moves.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Score {
    /// The win chance. Only a forced result is 0 or 100.
    percent: u32,
    /// How many moves the winner needs for a forced five: negative if that is the opponent.
    moves_to_five: Option<i64>,
}

impl From<wuzi::Score> for Score {
    fn from(score: wuzi::Score) -> Self {
        let moves = |plies: u32| i64::from(plies.div_ceil(2).max(1));
        let loss = score.plies_to_loss().map(|plies| -moves(plies));
        Self {
            percent: score.win_percent(),
            moves_to_five: score.plies_to_win().map(moves).or(loss),
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    score: Score,
    #[tsify(type = "[Point, ...Point[]]")]
    moves: Vec<Point>,
    /// The mirror images of the first move.
    twins: Vec<Point>,
    /// The chance of a draw. It is an estimate, and so never 100.
    draw_percent: Option<u32>,
}

impl From<&wuzi::Line> for Line {
    fn from(line: &wuzi::Line) -> Self {
        let (moves, twins) = (line.moves.clone(), line.twins.clone());
        let draw_percent = line.draw_chance().map(|it| ((100.0 * it).round() as u32).min(99));
        Self { score: line.score.into(), moves, twins, draw_percent }
    }
}

#[derive(Serialize, Tsify)]
pub struct Hint {
    actions: Vec<Action>,
    reason: Option<(Purpose, Score)>,
}

impl From<session::Hint> for Answer {
    fn from(hint: session::Hint) -> Self {
        let reason = hint.reason.map(|(purpose, score)| (purpose, score.into()));
        Self::Hint(Hint { actions: hint.actions, reason })
    }
}

#[derive(Serialize, Tsify)]
pub struct Analysis {
    lines: Vec<Line>,
    depth: u32,
    nodes: u64,
    ms: f64,
}

impl From<Report> for Answer {
    fn from(Report { lines, depth, nodes, elapsed, .. }: Report) -> Self {
        let lines = lines.iter().map(Line::from).collect();
        Self::Analyse(Analysis { lines, depth, nodes, ms: elapsed.as_secs_f64() * 1000.0 })
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ProofResult {
    Win(ProofStep),
    NoWin,
    Undecided,
}

/// The attacker's next move in a proof.
#[derive(Serialize, Tsify)]
pub struct ProofStep {
    /// Of the whole proof.
    tactic: Tactic,
    point: Point,
    plies: usize,
    /// The whole proof's main line, from its first move to the end.
    line: Vec<Point>,
    /// The replies that matter, the most stubborn first.
    defences: Vec<Point>,
    trap: Option<(Point, Foul)>,
}

impl ProofResult {
    pub fn after(proof: &Proof, defences: &[Point]) -> Result<Self> {
        let step = proof.answer(defences)?;
        Ok(Self::Win(ProofStep {
            tactic: proof.tactic(),
            point: step.point,
            plies: step.plies,
            line: proof.main_line(),
            defences: step.defences,
            trap: step.trap,
        }))
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    moves: Vec<ReviewedMove>,
    decisions: Vec<Decision>,
    turning_point: Option<TurningPoint>,
}

/// The move after which one side was lost by force.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct TurningPoint {
    loser: Side,
    number: usize,
    /// Whether there was no way out even before it, as in a position that was set up.
    was_lost: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct ReviewedMove {
    number: usize,
    side: Side,
    /// Null for a pass.
    point: Option<Point>,
    score: Score,
    is_five: bool,
    mistake: Option<Mistake>,
}

#[derive(Serialize, Tsify)]
struct Mistake {
    grade: Grade,
    reason: Reason,
    refutation: Vec<Point>,
    better: BestMove,
}

#[derive(Serialize, Tsify)]
pub struct BestMove {
    line: Line,
    /// False if even this move leaves a bad position, so that it is only the best resistance.
    holds: bool,
}

impl From<&wuzi::Line> for BestMove {
    fn from(line: &wuzi::Line) -> Self {
        Self { line: line.into(), holds: review::holds(line.score) }
    }
}

/// See [`review::TriedMove`].
#[derive(Serialize, Tsify)]
pub struct TriedMove {
    merit: Merit,
    score: Score,
    reason: Option<Reason>,
    refutation: Vec<Point>,
    best: BestMove,
}

impl From<review::TriedMove> for Answer {
    fn from(
        review::TriedMove { merit, score, reason, refutation, best, .. }: review::TriedMove,
    ) -> Self {
        let score = score.into();
        Self::Check(TriedMove { merit, score, reason, refutation, best: (&best).into() })
    }
}

#[derive(Serialize, Tsify)]
struct Decision {
    role: Role,
    /// The colour with which that player went on.
    side: Side,
    actions: Vec<Action>,
    score: Score,
    /// If it was a mistake: how bad, and what was better.
    mistake: Option<(Grade, Vec<Action>, Score)>,
}

impl From<review::Review> for Answer {
    fn from(review: review::Review) -> Self {
        let turning_point = review.lost_after().map(|(loser, it)| TurningPoint {
            loser,
            number: it.number,
            was_lost: it.side != loser || it.best_score.plies_to_loss().is_some(),
        });
        let moves = review.moves.into_iter().map(|it| ReviewedMove {
            number: it.number,
            side: it.side,
            point: it.point,
            score: it.score.into(),
            is_five: matches!(it.outcome, Some(Outcome::Five(_))),
            mistake: it.mistake.map(
                |review::Mistake { grade, reason, refutation, better, .. }| Mistake {
                    grade,
                    reason,
                    refutation,
                    better: (&better).into(),
                },
            ),
        });
        let decisions = review.decisions.into_iter().map(|it| Decision {
            role: it.role,
            side: it.side,
            actions: it.actions,
            score: it.assessment.score.into(),
            mistake: (it.grade.zip(it.assessment.better))
                .map(|(grade, better)| (grade, better.actions, better.score.into())),
        });
        Self::Review(Review {
            moves: moves.collect(),
            decisions: decisions.collect(),
            turning_point,
        })
    }
}
