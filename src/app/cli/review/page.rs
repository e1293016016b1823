//! A review as one HTML page that needs no other file.

use serde_json::json;

use crate::analysis::review::Review;
use crate::app::cli::output::script_data;
use crate::game::Origin;

pub fn render(review: &Review, origin: Origin) -> anyhow::Result<String> {
    let diagram = review.tree.diagram(review.tree.end())?.with_origin(origin);
    let data = json!({
        "title": diagram.heading(),
        "ending": review.tree.ending.as_ref().map(|ending| format!("Result: {ending}.")),
        "conclusion": review.turning_point(origin),
        "opening": review.opening_remarks(origin).join("\n"),
        "reasons": Vec::from_iter(review.moves.iter().map(|it| review.explain(it, origin))),
        "fromBottom": origin == Origin::Bottom,
        "review": review,
    });
    Ok(format!(
        include_str!("page.html"),
        style = concat!(include_str!("../page.css"), include_str!("page.css")),
        script = include_str!("page.js"),
        board = diagram.to_svg(),
        data = script_data(&data),
    ))
}
