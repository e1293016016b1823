//! The text of `wuzi analyze --opening`.

use super::columns::{Column, render};
use crate::analysis::decision::{Advice, Alternative};
use crate::game::Game;
use crate::opening::{Action, OpeningRule};
use crate::search::Line;

/// How many moves of each line are shown.
const LINE_MOVES: usize = 8;

pub fn text(rule: OpeningRule, game: &Game, advice: &Advice) -> String {
    let (origin, size) = (game.origin(), game.size());
    let name = |point| origin.name(point, size);
    let mut text = format!("{} under {}; row 1 at the {origin}\n", game.rule(), rule.title());
    if !advice.fifths.is_empty() {
        let after =
            advice.fourth.map(|it| format!(" after white's best fourth move, {}", name(it)));
        text += &format!("\nBlack's fifth moves{}:\n", after.unwrap_or_default());
        let cells = |cell: &dyn Fn(&Line) -> String| Vec::from_iter(advice.fifths.iter().map(cell));
        text += &render(&[
            Column::numbers("", (1..=advice.fifths.len()).map(|rank| rank.to_string())),
            Column::words("move", cells(&|line| name(line.moves[0]))),
            Column::numbers("score", cells(&|line| line.score.to_string())),
            Column::numbers("chance", cells(&|line| format!("{}%", line.score.win_percent()))),
            Column::words(
                "playable",
                cells(&|it| if Advice::is_playable(it) { "yes" } else { "no" }.into()),
            ),
            Column::words(
                "line",
                cells(&|it| origin.names(it.moves.iter().copied().take(LINE_MOVES), size)),
            ),
        ]);
        if advice.fifths.iter().all(Advice::is_playable) {
            text += "More may be playable; --best N ranks more.\n";
        }
    }
    if let Some(count) = advice.count {
        let score = advice.fifths[usize::from(count) - 1].score;
        text += &format!(
            "\nThe number to name is {count}: the weakest of them is nearest to level ({score}).\n"
        );
    }
    text += &format!("\nThe choices of the player who has {}, best first:\n", advice.side);
    for Alternative { actions, score, .. } in &advice.choices {
        let (percent, actions) = (score.win_percent(), Action::describe(actions, name));
        text += &format!("  {score:>5} {percent:>3}%  {actions}\n");
    }
    text
}
