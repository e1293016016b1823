//! What a brain says of its search, read from its messages.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most moves of a line that are kept.
const MAX_MOVES: usize = 32;

/// A move's score, depth and line, as far as the brain's messages gave them.
///
/// The protocol has no form for these, and brains differ in scale and notation. So the score and
/// the line stay as the brain wrote them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// Such as `-35` or `+M7`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<String>,
    /// The depth of the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The expected play, such as `h8 i9`: up to 32 moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
}

impl Evaluation {
    /// Takes in a message such as `depth 9-20 ev 35 pv h8 i9` or `Depth 9 | Eval 35 | H8 I9`.
    pub(super) fn read(&mut self, message: &str) {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, '=' | ':' | ';');
        let words = message.split(is_gap).map(|word| word.trim_end_matches(','));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        for (index, pair) in words.windows(2).enumerate() {
            match (pair[0].to_ascii_lowercase().as_str(), pair[1]) {
                // Only the best of several lines is the move's.
                ("multipv", rank) if rank != "1" => return,
                ("depth", depth) => {
                    let completed = depth.split(['-', '/']).next().and_then(|n| n.parse().ok());
                    self.depth = completed.or(self.depth);
                }
                ("ev" | "eval" | "evaluation" | "score" | "val", score) if is_score(score) => {
                    self.score = Some(score.to_owned());
                }
                ("pv" | "bestline" | "line" | "|", first) if is_move(first) => {
                    let moves = words[index + 1..].iter().copied().take_while(|word| is_move(word));
                    self.line = Some(moves.take(MAX_MOVES).collect::<Vec<_>>().join(" "));
                }
                _ => {}
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

fn is_score(word: &str) -> bool {
    let number = word.trim_start_matches(['+', '-', 'M', 'm']);
    word.len() <= 12 && number.parse::<f64>().is_ok_and(f64::is_finite)
}

/// Whether it looks like `h8`, `Xh8` or `7,7`.
fn is_move(word: &str) -> bool {
    let is_number = |text: &str| text.len() <= 2 && text.parse::<u8>().is_ok();
    let row = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    match word.split_once(',') {
        Some((x, y)) => is_number(x) && is_number(y),
        None => (1..=2).contains(&(word.len() - row.len())) && is_number(row),
    }
}

/// Such as `score 35, depth 9, line h8 i9`.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.score.as_ref().map(|score| format!("score {score}")),
            self.depth.map(|depth| format!("depth {depth}")),
            self.line.as_ref().map(|line| format!("line {line}")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_forms_are_read_and_later_messages_win() {
        for (messages, expected) in [
            ("depth 12-25 ev +M7 n 120K n/ms 15 tm 80 pv h8 i9", "score +M7, depth 12, line h8 i9"),
            ("depth 10-20 ev 93 n 70k pv Xg9 Oh6", "score 93, depth 10, line Xg9 Oh6"),
            (
                "Depth 2-3 | Eval 5 | Time 1ms | H8 I9\nSpeed 1K | Depth 3-4 | Eval -7 | Node 9K",
                "score -7, depth 3, line H8 I9",
            ),
            ("depth=4, score: 0.25, pv: 7,7 8,8", "score 0.25, depth 4, line 7,7 8,8"),
            (
                "depth 2 multipv 1 ev 5 pv a1\ndepth 2 multipv 2 ev 1 pv b2",
                "score 5, depth 2, line a1",
            ),
            ("the score is <b>high</b>, the depth unknown, ev nan", ""),
        ] {
            let mut evaluation = Evaluation::default();
            messages.lines().for_each(|message| evaluation.read(message));
            assert_eq!(evaluation.to_string(), expected);
        }
    }
}
