//! What a book knows about one position, and how two such entries merge.
//!
//! Merging is commutative, associative and idempotent, so neither the order of adding nor adding
//! twice makes a difference. Points are in the orientation in which the position is stored.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::key::Key;
use super::store::Row;
use super::{Book, BookError, Result};
use crate::game::Point;
use crate::search::Score;
use crate::text::{Printable, printable_lines};

/// What stands between several comments, and between several labels of one point.
const COMMENT_SEPARATOR: &str = "\n";
const LABEL_SEPARATOR: &str = "/";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub position: Vec<u8>,
    /// The backed-up score, for the side to move.
    pub score: Option<Score>,
    pub facts: Facts,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// What wuzi's searches of this position found for each move.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub results: BTreeMap<Point, MoveResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<UpperBound>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foreign: Option<Foreign>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub comments: BTreeSet<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<Point, BTreeSet<String>>,
}

/// The order of the fields decides between two results that are both proofs or both estimates.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MoveResult {
    pub nodes: u64,
    pub depth: u32,
    pub score: i16,
    pub model: String,
    /// The move, and the play that was expected after it.
    pub line: Vec<Point>,
}

/// What a search showed about the moves that it did not rank: none is better than `score`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UpperBound {
    pub nodes: u64,
    pub score: i16,
    pub except: BTreeSet<Point>,
}

/// Another engine's result for a position, as Rapfi and Yixin store it. It is shown, and never
/// backed up or played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Foreign {
    /// Whether the user set it by hand, so that no engine's result replaces it.
    pub is_edited: bool,
    /// The depth of the search.
    pub depth: i16,
    /// What `value` is: 0 nothing, 1 an upper bound, 2 a lower bound, 3 exact.
    pub bound: u8,
    /// The score for the side to move, on the scale of wuzi's own.
    pub value: i16,
    /// `w`, `l` or `d` if the side that has just moved wins, loses or draws; or any other mark.
    pub tag: Option<char>,
}

impl Facts {
    pub fn merge(&mut self, other: Self) {
        for (point, new) in other.results {
            let rank = |it: &MoveResult| (Score(it.score.into()).is_forced(), it.clone());
            if self.results.get(&point).is_none_or(|old| rank(old) < rank(&new)) {
                self.results.insert(point, new);
            }
        }
        let bounds = self.bound.take().into_iter().chain(other.bound);
        self.bound = bounds.max_by_key(|bound| (bound.is_loss(), bound.clone()));
        let results = self.foreign.into_iter().chain(other.foreign);
        self.foreign = results.max_by_key(|it| (it.is_edited, it.tag.is_some(), *it));
        for comment in other.comments {
            add_text(&mut self.comments, comment, COMMENT_SEPARATOR);
        }
        for (point, labels) in other.labels {
            labels.into_iter().for_each(|label| self.add_label(point, label));
        }
    }

    /// Control characters are spelt out, as an export would do, so that a text comes back the same.
    pub fn add_comment(&mut self, comment: &str) {
        if !comment.trim().is_empty() {
            add_text(&mut self.comments, printable_lines(comment.trim()), COMMENT_SEPARATOR);
        }
    }

    pub fn add_label(&mut self, point: Point, label: String) {
        if !label.trim().is_empty() {
            let labels = self.labels.entry(point).or_default();
            add_text(labels, Printable(label.trim()).to_string(), LABEL_SEPARATOR);
        }
    }

    pub fn comment(&self) -> String {
        Vec::from_iter(self.comments.iter().map(String::as_str)).join(COMMENT_SEPARATOR)
    }

    pub fn label(&self, point: Point) -> String {
        let labels = self.labels.get(&point).into_iter().flatten();
        Vec::from_iter(labels.map(String::as_str)).join(LABEL_SEPARATOR)
    }

    /// The score that the searches of this position gave to a move. A deeper search that did not
    /// rank the move caps it, and so does a proof that all such moves lose.
    pub fn score_of(&self, point: Point) -> Option<Score> {
        let result = self.results.get(&point);
        let score = result.map(|result| Score(result.score.into()));
        let caps = |bound: &&UpperBound| {
            let is_deeper = result.is_some_and(|result| result.nodes < bound.nodes);
            (bound.is_loss() || is_deeper) && !bound.except.contains(&point)
        };
        match self.bound.as_ref().filter(caps).map(|bound| Score(bound.score.into())) {
            Some(cap) if !score.is_some_and(Score::is_forced) => {
                Some(cap.min(score.unwrap_or(cap)))
            }
            _ => score,
        }
    }
}

/// Adds `text`, unless it is a whole part of another. So texts that were exported together and
/// come back as one are not doubled.
fn add_text(texts: &mut BTreeSet<String>, text: String, separator: &str) {
    let holds = |whole: &str, part: &str| {
        let starts = whole.match_indices(separator).map(|(at, _)| at + separator.len());
        let mut rests = [0].into_iter().chain(starts).flat_map(|at| whole[at..].strip_prefix(part));
        rests.any(|rest| rest.is_empty() || rest.starts_with(separator))
    };
    if !texts.iter().any(|old| holds(old, &text)) {
        texts.retain(|old| !holds(&text, old));
        texts.insert(text);
    }
}

impl UpperBound {
    pub fn is_loss(&self) -> bool {
        Score(self.score.into()).plies_to_loss().is_some()
    }
}

impl Foreign {
    /// The [`bound`](Self::bound) of an exact value.
    pub const EXACT: u8 = 3;

    /// The result for the side that has just moved, as Yixin-Board shows it: `w9`, `l*` or `54%`.
    pub fn text(&self) -> String {
        let score = -Score(self.value.into());
        // Rapfi scores a five on ply `n` as 30,000 - `n`, for up to 500 plies.
        let plies = |score: Score| match 30_000 - score.0 {
            plies @ 0..500 => (plies + 1).to_string(),
            _ => "*".to_owned(),
        };
        match self.tag {
            Some('w') => format!("w{}", plies(score)),
            Some('l') => format!("l{}", plies(-score)),
            Some(tag) => tag.to_string(),
            None if self.bound == Self::EXACT => {
                format!("{}%", (100.0 * score.win_chance()).min(99.0) as u8)
            }
            None => String::new(),
        }
    }

    /// The tag that Rapfi and Yixin-Board write as this number.
    pub(crate) fn tag_of(code: i32) -> Option<char> {
        let tag = u8::try_from(code).ok().map(char::from).filter(char::is_ascii_graphic)?;
        Some(if "WLDX".contains(tag) { tag.to_ascii_lowercase() } else { tag })
    }
}

impl TryFrom<Row> for Entry {
    type Error = BookError;

    fn try_from(Row { position, score, facts }: Row) -> Result<Self> {
        let facts = facts.as_deref().map(serde_json::from_str).transpose();
        let facts = facts.map_err(|error| BookError::Damaged(error.to_string()))?;
        let score = score.map(|score| Score(score.clamp(i16::MIN.into(), i16::MAX.into())));
        Ok(Self { position, score, facts: facts.unwrap_or_default() })
    }
}

impl Book {
    pub(super) fn entry(&self, key: Key) -> Result<Option<Entry>> {
        self.store.row(key)?.map(Entry::try_from).transpose()
    }

    pub(super) fn set_entry(&mut self, key: Key, entry: Entry) -> Result<()> {
        let Entry { position, score, facts } = entry;
        let json = |facts| serde_json::to_string(facts).expect("all the maps have text as keys");
        let facts = (facts != Facts::default()).then(|| json(&facts));
        self.store.set_row(key, Some(&Row { position, score: score.map(|it| it.0), facts }))
    }
}
