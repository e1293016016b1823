//! A review as `--json` prints it. The table and the page show the same data.

use serde::Serialize;

use crate::analysis::review::{Mistake, Verdict, lost_after};
use crate::game::Point;
use crate::record::Record;
use crate::search::Score;

/// Rises when a field is removed or changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Document {
    version: u32,
    rule: String,
    width: usize,
    height: usize,
    black: String,
    white: String,
    result: Option<GameResult>,
    pub lost_after: Option<Loss>,
    pub moves: Vec<Entry>,
}

#[derive(Serialize)]
struct GameResult {
    winner: Option<String>,
    reason: String,
}

#[derive(Serialize)]
pub struct Loss {
    pub number: usize,
    pub loser: String,
}

#[derive(Serialize)]
pub struct Entry {
    pub number: usize,
    pub side: String,
    #[serde(flatten)]
    pub played: Choice,
    pub mistake: Option<Correction>,
}

/// A move, and its worth to the side that makes it.
#[derive(Serialize)]
pub struct Choice {
    #[serde(rename = "move")]
    pub point: String,
    pub win_chance: f64,
    pub score: String,
}

#[derive(Serialize)]
pub struct Correction {
    pub kind: &'static str,
    pub better: Choice,
    pub line: Vec<String>,
}

impl Document {
    pub fn new(record: &Record, verdicts: &[Verdict]) -> Self {
        let [black, white] = record.names.clone();
        let entry = |(number, verdict): (usize, &Verdict)| Entry {
            number,
            side: verdict.side.to_string(),
            played: Choice::new(verdict.point, verdict.score),
            // The players did not choose the opening.
            mistake: verdict.mistake.as_ref().filter(|_| number > record.opening).map(Into::into),
        };
        Self {
            version: VERSION,
            rule: record.rule.unwrap_or_default().to_string(),
            width: record.size.width(),
            height: record.size.height(),
            black,
            white,
            result: record.ending.as_ref().map(|ending| GameResult {
                winner: ending.winner.map(|side| side.to_string()),
                reason: ending.reason.clone(),
            }),
            lost_after: lost_after(verdicts)
                .map(|(loser, number)| Loss { number, loser: loser.to_string() }),
            moves: (1..).zip(verdicts).map(entry).collect(),
        }
    }

    /// The answer to "where was it lost?" in a sentence.
    pub fn conclusion(&self) -> String {
        let Some(Loss { number, loser }) = &self.lost_after else {
            return "The search found no forced win at the end of the game.".to_owned();
        };
        let point = &self.moves[number - 1].played.point;
        format!("After move {number}, {point}, {loser} was lost by force.")
    }
}

impl Choice {
    fn new(point: Point, score: Score) -> Self {
        let rounded = (score.win_chance() * 1000.0).round() / 1000.0;
        // 0 and 1 are kept for forced results.
        let is_estimate = score.plies_to_win().or(score.plies_to_loss()).is_none();
        let win_chance = if is_estimate { rounded.clamp(0.001, 0.999) } else { rounded };
        Self { point: point.to_string(), win_chance, score: score.to_string() }
    }
}

impl From<&Mistake> for Correction {
    fn from(Mistake { is_blunder, better }: &Mistake) -> Self {
        Self {
            kind: if *is_blunder { "blunder" } else { "mistake" },
            better: Choice::new(better.moves[0], better.score),
            line: better.moves.iter().map(Point::to_string).collect(),
        }
    }
}
