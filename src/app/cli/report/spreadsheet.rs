//! The standings and the cross-table as one CSV table.

use crate::app::arena::Summary;
use crate::app::arena::summary::Results;

const HEADINGS: [&str; 14] = [
    "rank",
    "player",
    "points",
    "games",
    "wins",
    "draws",
    "losses",
    "forfeits",
    "tie_break",
    "rating",
    "rating_low",
    "rating_high",
    "mean_move_ms",
    "longest_move_ms",
];

pub fn render(summary: &Summary) -> anyhow::Result<Vec<u8>> {
    let (order, results) = (summary.standings(), summary.cross_table());
    // Excel reads a file as UTF-8 only if it has a byte-order mark.
    let is_ascii = summary.players.iter().all(|player| player.name.is_ascii());
    let start = if is_ascii { "" } else { "\u{feff}" };
    let mut writer = csv::Writer::from_writer(Vec::from(start));
    let opponents =
        order.iter().map(|&place| as_text(&format!("vs {}", summary.players[place].name)));
    writer.write_record(HEADINGS.map(String::from).into_iter().chain(opponents))?;
    for &place in &order {
        let player = &summary.players[place];
        let Results { wins, draws, losses } = player.results;
        let mut row =
            vec![player.rank.to_string(), as_text(player.name), player.points.to_string()];
        let counts = [player.games, wins, draws, losses, player.forfeits.values().sum()];
        row.extend(counts.map(|count| count.to_string()));
        row.push(format!("{:.2}", player.tie_break));
        let rating = player.rating.map(|elo| [elo.estimate, elo.low, elo.high]);
        row.extend(rating.map(|elo| elo.map(|value| format!("{value:.1}"))).unwrap_or_default());
        row.extend([player.mean_move_ms, player.longest_move_ms].map(|ms| format!("{ms:.1}")));
        let met = |&opponent: &usize| results[place][opponent].filter(|met| met.games() > 0);
        row.extend(
            order.iter().map(|at| met(at).map_or(String::new(), |met| met.points().to_string())),
        );
        writer.write_record(row)?;
    }
    Ok(writer.into_inner()?)
}

/// Puts an apostrophe before what a spreadsheet would take for a formula.
///
/// In many countries a spreadsheet splits cells at semicolons, so a formula can start there too.
fn as_text(name: &str) -> String {
    let guard = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{cell}") } else { cell.to_owned() }
    };
    name.split(';').map(guard).collect::<Vec<_>>().join(";")
}
