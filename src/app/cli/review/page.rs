//! A review as one HTML page that needs no other file.

use serde_json::json;

use super::document::Document;
use crate::app::cli::draw;
use crate::record::Record;

pub fn render(record: &Record, document: &Document) -> anyhow::Result<String> {
    let data = json!({
        "title": draw::title(record),
        "ending": record.ending.as_ref().map(|ending| format!("Result: {ending}.")),
        "conclusion": document.conclusion(),
        "review": document,
    });
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        board = draw::svg(record, &record.game()?),
        // A name such as `</script>` must not end the element that holds the data.
        data = data.to_string().replace('<', r"\u003c"),
    ))
}
