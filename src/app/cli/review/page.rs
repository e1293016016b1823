//! A review as one HTML page that needs no other file. `web/src/reports/review.tsx` reads its data.

use serde_json::{Value, json};

use super::table::LINE_MOVES;
use crate::analysis::review::{Review, ReviewedMove};
use crate::app::cli::output::script_data;
use crate::game::{Origin, Outcome, Point, Side};
use crate::record::Ending;
use crate::session::Document;

pub fn render(review: &Review, origin: Origin) -> anyhow::Result<String> {
    let diagram = review.tree.diagram(review.tree.end())?.with_origin(origin);
    let document = Document::new(review.tree.clone());
    let (game, numbers) = (document.game(), document.move_numbers());
    let stone =
        |(point, side)| json!({ "point": point, "side": side, "number": numbers.get(&point) });
    let data = json!({
        "title": diagram.heading(),
        "result": review.result.as_ref().map(|result| format!("Result: {result}.")),
        "conclusion": review.turning_point(origin),
        "opening": review.opening_remarks(origin).join("\n"),
        "origin": origin,
        "size": { "width": game.size().width(), "height": game.size().height() },
        "stones": Vec::from_iter(game.stones().map(stone)),
        "winningRow": game.winning_row(),
        "lostAfter": review.lost_after().map(|(_, reviewed)| reviewed.number),
        "moves": Vec::from_iter(review.moves.iter().map(|it| entry(review, it, origin))),
    });
    Ok(format!(
        include_str!("page.html"),
        style = concat!(include_str!("../page.css"), include_str!("page.css")),
        script = include_str!("../reports.min.js"),
        data = script_data(&data),
    ))
}

fn entry(review: &Review, reviewed: &ReviewedMove, origin: Origin) -> Value {
    let ReviewedMove { side, score, mistake, .. } = reviewed;
    let names =
        |line: &[Point], count| origin.names(line.iter().copied().take(count), review.tree.size());
    let mut remark = match reviewed.outcome {
        Some(outcome) => format!("The game ends: {}.", Ending::from(outcome)),
        None => format!("For {side}: {}.", score.in_words()),
    };
    if let Some((mistake, reason)) = mistake.as_ref().zip(review.explain(reviewed, origin)) {
        let line = names(&mistake.refutation, LINE_MOVES);
        let line = if line.is_empty() { line } else { format!(" ({line})") };
        let (better, chance) = (names(&mistake.better.moves, 1), mistake.better.score.in_words());
        let advice = if mistake.was_nearly_lost() { "The best resistance" } else { "Better" };
        let grade = mistake.grade;
        remark =
            format!("A {grade}: it {reason}{line}. {remark} {advice} was {better} ({chance}).");
    }
    let is_five = matches!(reviewed.outcome, Some(Outcome::Five(_)));
    let better = mistake.as_ref().map_or(&[][..], |mistake| &mistake.better.moves);
    json!({
        "side": side,
        "point": reviewed.point,
        "name": review.name(reviewed, origin),
        "chance": if is_five { "five".to_owned() } else { score.in_words() },
        "blackChance": if *side == Side::Black { score.win_chance() } else { 1.0 - score.win_chance() },
        "grade": mistake.as_ref().map(|mistake| mistake.grade),
        "remark": remark,
        "better": better,
        "betterNames": names(better, better.len()),
    })
}
