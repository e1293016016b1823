//! Reviews as text.

use crate::analysis::review::{PlayerRecord, Review, ReviewedMove};
use crate::app::cli::columns::{self, Column};
use crate::game::{Origin, Point};
use crate::record::Ending;
use crate::text::printable;

/// How much of a line is printed, so that a row fits 80 columns.
pub const LINE_MOVES: usize = 8;

pub fn game(review: &Review) -> anyhow::Result<String> {
    let (diagram, origin) = (review.tree.diagram(review.tree.end())?, review.tree.origin);
    let mut lines = vec![diagram.heading()];
    lines.extend(review.opening_remarks(origin));
    lines.extend([String::new(), "move           win chance".into()]);
    lines.extend(review.moves.iter().map(|reviewed| row(review, reviewed, origin)));
    lines.extend([String::new(), review.conclusion(origin)]);
    Ok(lines.join("\n") + "\n")
}

fn row(review: &Review, reviewed: &ReviewedMove, origin: Origin) -> String {
    let ReviewedMove { number, side, score, .. } = reviewed;
    let start =
        format!("{number:>4} {side} {:<3} {:>5}", review.name(reviewed, origin), score.in_words());
    let Some((mistake, reason)) = reviewed.mistake.as_ref().zip(review.explain(reviewed, origin))
    else {
        return match reviewed.outcome {
            Some(outcome) => format!("{start}  {}", Ending::from(outcome).reason),
            None if reviewed.is_opening => start + "  opening",
            None => start,
        };
    };
    let names =
        |line: &[Point], count| origin.names(line.iter().copied().take(count), review.tree.size());
    let (better, indent) = (&mistake.better, " ".repeat(start.len() + 2));
    let refutation = match names(&mistake.refutation, LINE_MOVES) {
        line if line.is_empty() => line,
        line => format!(": {line}"),
    };
    format!(
        "{start}  {}; {}: {}\n{indent}it {reason}{refutation}",
        mistake.grade,
        review.advice(mistake, origin),
        names(&better.moves, LINE_MOVES),
    )
}

/// Each game, and then each player.
pub fn collection(reviews: &[Review]) -> anyhow::Result<String> {
    let mut parts: Vec<_> = reviews.iter().map(game).collect::<Result<_, _>>()?;
    let players = PlayerRecord::of(reviews);
    let counts = |heading, count: fn(&PlayerRecord) -> usize| {
        Column::numbers(heading, players.iter().map(|player| count(player).to_string()))
    };
    let losses = players.iter().map(|player| format!("{:.1}%", 100.0 * player.mean_loss));
    parts.push(columns::render(&[
        Column::words("Player", players.iter().map(|player| printable(&player.name))),
        counts("Games", |player| player.games),
        counts("Moves", |player| player.moves),
        counts("Mistakes", |player| player.mistakes),
        counts("Blunders", |player| player.blunders),
        counts("Missed wins", |player| player.missed_wins),
        Column::numbers("Mean loss", losses),
    ]));
    Ok(parts.join("\n"))
}
