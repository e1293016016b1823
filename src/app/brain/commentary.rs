//! The lines that tell a manager what the search is finding.

use crate::app::protocol::{Coordinates, Reply};
use crate::game::Point;
use crate::search::{Line, Report};

/// Managers read lines into fixed buffers, so a long variation is cut.
const MAX_MOVES: usize = 32;

/// What to say about one search.
pub struct Commentary {
    /// No search line, unless it is ranked.
    pub quiet: bool,
    /// Number each line, as `yxnbest` wants.
    pub ranked: bool,
    /// `INFO show_detail`: 1 for the live best move, 2 for win rates, 3 for both.
    pub detail: u8,
    /// The number of rows, if points must be named as Yixin-Board labels them.
    pub yixin_rows: Option<u8>,
}

impl Commentary {
    /// What to say when a depth is complete.
    pub fn progress(&self, report: &Report) -> Vec<Reply> {
        let (mut replies, marked) = (Vec::new(), marked_lines(report));
        if self.detail & 1 != 0 {
            let best = &report.lines[0];
            replies.extend([
                Reply::Message(format!("REALTIME BEST {}", Coordinates(report.best_move()))),
                Reply::Message(format!("REALTIME VAL {}", best.score.0)),
                Reply::Message(format!("REALTIME PV {}", self.variation(best))),
            ]);
            let lost = marked.iter().filter(|line| line.score.plies_to_loss().is_some());
            replies.extend(lost.map(|line| {
                Reply::Message(format!("REALTIME LOSE {}", Coordinates(line.moves[0])))
            }));
            replies.extend(self.summary(report));
        }
        if self.detail & 2 != 0 {
            replies
                .extend((0..marked.len()).flat_map(|index| win_rate(&marked, index, report.depth)));
        }
        replies
    }

    /// The search lines, in the form that clients parse; none for a move that needed no search.
    pub fn summary(&self, report: &Report) -> Vec<Reply> {
        if report.depth == 0 || (self.quiet && !self.ranked) {
            return Vec::new();
        }
        let Report { depth, max_ply, nodes, elapsed, .. } = *report;
        let speed = u128::from(nodes) * 1000 / elapsed.as_micros().max(1);
        let work = format!("n {} n/ms {speed} tm {}", abbreviate(nodes), elapsed.as_millis());
        let text = |(index, line): (usize, &Line)| {
            let rank = if self.ranked { format!(" multipv {}", index + 1) } else { String::new() };
            let (score, moves) = (line.score, self.variation(line));
            Reply::Message(format!("depth {depth}-{max_ply}{rank} ev {score} {work} pv {moves}"))
        };
        let count = if self.ranked { report.lines.len() } else { 1 };
        report.lines.iter().take(count).enumerate().map(text).collect()
    }

    fn variation(&self, line: &Line) -> String {
        // Yixin-Board sends the row first, and numbers its rows from the bottom.
        join(line, |point| match self.yixin_rows {
            Some(rows) => Point::new(point.y, rows - 1 - point.x).to_string(),
            None => point.to_string(),
        })
    }
}

/// A line for each point that Yixin-Board marks. A mirror image of a move was not searched, so its
/// line is that move alone.
fn marked_lines(report: &Report) -> Vec<Line> {
    let mut lines = Vec::new();
    for line in &report.lines {
        lines.push(line.clone());
        lines.extend(line.twins.iter().map(|&twin| Line::new(line.score, vec![twin])));
    }
    lines
}

/// The block from which Yixin-Board's newer fork draws a move's win rate on the board.
fn win_rate(lines: &[Line], index: usize, depth: u32) -> [Reply; 7] {
    let line = &lines[index];
    [
        format!("PV {index}"),
        format!("NUMPV {}", lines.len()),
        format!("DEPTH {depth}"),
        format!("EVAL {}", line.score),
        format!("WINRATE {:.3}", line.score.win_chance()),
        format!("BESTLINE {}", join(line, |point| Coordinates(point).to_string())),
        "PV DONE".to_owned(),
    ]
    .map(|text| Reply::Other(format!("INFO {text}")))
}

fn join(line: &Line, name: impl Fn(Point) -> String) -> String {
    line.moves.iter().take(MAX_MOVES).map(|&point| name(point)).collect::<Vec<_>>().join(" ")
}

fn abbreviate(nodes: u64) -> String {
    match nodes {
        ..10_000 => nodes.to_string(),
        10_000..10_000_000 => format!("{}K", nodes / 1_000),
        _ => format!("{}M", nodes / 1_000_000),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::game::testing::points;
    use crate::search::Score;

    const PLAIN: Commentary =
        Commentary { quiet: false, ranked: false, detail: 0, yixin_rows: None };

    fn report() -> Report {
        let lines =
            vec![Line::new(Score::win_in(7), points("h8 i9")), Line::new(Score(0), points("a3"))];
        Report { lines, depth: 12, max_ply: 25, nodes: 120_000, elapsed: Duration::from_millis(80) }
    }

    fn texts(replies: Vec<Reply>) -> Vec<String> {
        replies.iter().map(Reply::to_string).collect()
    }

    #[test]
    fn a_searched_move_gets_one_line() {
        let line = "MESSAGE depth 12-25 ev +M7 n 120K n/ms 1500 tm 80 pv h8 i9";
        assert_eq!(texts(PLAIN.summary(&report())), [line]);
        assert_eq!(PLAIN.progress(&report()), []);
        assert_eq!(PLAIN.summary(&Report { depth: 0, ..report() }), []);
        assert_eq!(Commentary { quiet: true, ..PLAIN }.summary(&report()), []);
    }

    #[test]
    fn yixin_board_gets_ranks_and_its_own_labels() {
        let commentary = Commentary { ranked: true, yixin_rows: Some(15), ..PLAIN };
        let second = "MESSAGE depth 12-25 multipv 2 ev 0 n 120K n/ms 1500 tm 80 pv c15";
        assert_eq!(texts(commentary.summary(&report()))[1], second);
    }

    #[test]
    fn a_twin_gets_the_win_rate_of_its_line() {
        let mut report = report();
        report.lines[1].twins = points("c1");
        let rates = texts(Commentary { detail: 2, ..PLAIN }.progress(&report));
        let third = "PV 2|NUMPV 3|DEPTH 12|EVAL 0|WINRATE 0.500|BESTLINE 2,0|PV DONE";
        assert_eq!(rates[14..].join("|").replace("INFO ", ""), third);
    }

    #[test]
    fn each_bit_of_show_detail_adds_its_lines() {
        let live = texts(Commentary { detail: 1, ..PLAIN }.progress(&report()));
        assert_eq!((live[0].as_str(), live.len()), ("MESSAGE REALTIME BEST 7,7", 4));
        let rates = texts(Commentary { detail: 2, ..PLAIN }.progress(&report()));
        let second = "PV 1|NUMPV 2|DEPTH 12|EVAL 0|WINRATE 0.500|BESTLINE 0,2|PV DONE";
        assert_eq!(rates[7..].join("|").replace("INFO ", ""), second);
    }
}
