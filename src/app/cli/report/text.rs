//! A match's result for a terminal.

use console::Term;

use crate::app::arena::Summary;
use crate::app::arena::summary::{PairingSummary, PlayerSummary, Ranking};
use crate::app::cli::columns::{self, Column};
use crate::opening::OpeningRule;

/// A larger cross-table would push the standings out of sight.
const MAX_CROSS_TABLE: usize = 30;
/// The width of a cross-table that goes to no terminal.
const DEFAULT_COLUMNS: usize = 120;

pub fn render(summary: &Summary, every_pairing: bool) -> String {
    let pairings = || summary.pairings.iter().map(pairing).collect::<String>();
    let opener = summary.opener.map(|results| {
        format!("{} opener: {results}\n", summary.opening_rule.map_or("", OpeningRule::title))
    });
    let mut parts = vec![summary.headline() + "\n"];
    if summary.players.len() == 2 {
        let sprt = summary.sprt.map(|state| format!("{state}\n"));
        parts.push(pairings() + &sprt.unwrap_or_default() + &opener.unwrap_or_default());
        parts.push(two_players(summary));
        if summary.players.iter().any(|player| player.is_anchor) {
            let fitted = summary.players.iter().filter(|player| !player.is_anchor);
            let lines = fitted
                .map(|it| format!("Rating of {}: {} {}\n", it.name, rating(it), interval(it)));
            parts.push(lines.chain(summary.scale_note()).collect());
        }
    } else {
        parts.push(standings(summary));
        parts.push(cross_table(summary));
        let is_gauntlet_of_one = summary.pairings.len() < summary.players.len();
        parts.extend((every_pairing || is_gauntlet_of_one).then(pairings));
        parts.push(legend(summary) + &opener.unwrap_or_default());
    }
    parts.extend(summary.repetition_warning().map(|warning| format!("Warning: {warning}\n")));
    parts.join("\n")
}

fn pairing(
    PairingSummary { players: [first, second], all, without_forfeits, .. }: &PairingSummary,
) -> String {
    let (pairs, decided) = (all.pairs, all.decided_pairs);
    let mut text =
        format!("{first} vs {second}: {all}\n  pairs by points (0 to 2): {:?}\n", pairs.0);
    text += &format!("  decided pairs: {decided} of {}\n", pairs.count());
    if without_forfeits.results != all.results {
        text += &format!("  without forfeits: {without_forfeits}\n");
    }
    text
}

fn two_players(summary: &Summary) -> String {
    let cells = |cell: fn(&PlayerSummary) -> String| summary.players.iter().map(cell);
    columns::render(&[
        Column::words("Player", cells(|player| player.name.to_owned())),
        Column::numbers("  Wins", cells(|player| player.results.wins.to_string())),
        Column::numbers(" Draws", cells(|player| player.results.draws.to_string())),
        Column::numbers("Losses", cells(|player| player.results.losses.to_string())),
        Column::numbers("Mean ms", cells(|player| format!("{:.1}", player.mean_move_ms))),
        Column::numbers("Longest ms", cells(|player| format!("{:.1}", player.longest_move_ms))),
        Column::words("Forfeits", cells(forfeits)),
    ])
}

fn standings(summary: &Summary) -> String {
    let order = summary.standings();
    let cells = |cell: fn(&PlayerSummary) -> String| {
        order.iter().map(move |&place| cell(&summary.players[place]))
    };
    columns::render(&[
        Column::numbers("Rank", cells(|player| player.rank.to_string())),
        Column::words("Player", cells(|player| player.name.to_owned())),
        Column::numbers("Points", cells(|player| format!("{:.1}", player.points))),
        Column::numbers("Games", cells(|player| player.games.to_string())),
        Column::numbers("Tie-break", cells(|player| format!("{:.2}", player.tie_break))),
        Column::numbers("Rating", cells(rating)),
        Column::numbers("95% interval", cells(interval)),
        Column::words("Forfeits", cells(forfeits)),
    ])
}

/// The row's points against the column, in as many blocks as the terminal's width calls for.
fn cross_table(summary: &Summary) -> String {
    if summary.players.len() > MAX_CROSS_TABLE {
        return "The cross-table is too large to print: see `wuzi report` with --html or --csv.\n"
            .into();
    }
    let (order, results) = (summary.standings(), summary.cross_table());
    let margin = [
        Column::numbers("", (1..=order.len()).map(|row| row.to_string())),
        Column::words("Points against", order.iter().map(|&row| summary.players[row].name.into())),
    ];
    let columns = Term::stdout().size_checked().map_or(DEFAULT_COLUMNS, |(_, width)| width.into());
    let mut blocks: Vec<Vec<Column>> = Vec::new();
    for (number, &opponent) in (1..).zip(&order) {
        let points = |&row: &usize| {
            let played = results[row][opponent].filter(|results| results.games() > 0);
            played.map_or("-".into(), |results| results.points().to_string())
        };
        let column = Column::numbers(&format!("{number:2}"), order.iter().map(points));
        let has_room = |block: &[Column]| {
            block.iter().chain([&column]).map(Column::width).sum::<usize>() <= columns
        };
        match blocks.last_mut() {
            Some(block) if has_room(block) => block.push(column),
            _ => blocks.push([&margin[..], &[column]].concat()),
        }
    }
    blocks.iter().map(|block| columns::render(block)).collect::<Vec<_>>().join("\n")
}

pub fn legend(summary: &Summary) -> String {
    let ranking = match summary.ranked_by {
        Ranking::Points => "Ranked by points, then by the tie-break (Sonneborn-Berger).",
        Ranking::Rating => "Ranked by rating, since the players have different opponents.",
    };
    let leads = || summary.pairings.iter().map(|pairing| &pairing.all);
    let decided: u64 = leads().map(|lead| lead.decided_pairs).sum();
    let pairs: u64 = leads().map(|lead| lead.pairs.count()).sum();
    let scale = summary.scale_note().unwrap_or_default();
    format!("{ranking}\n{scale}Decided pairs: {decided} of {pairs}\n")
}

pub fn rating(player: &PlayerSummary) -> String {
    player.rating.map_or("-".into(), |elo| signed(elo.estimate))
}

pub fn interval(player: &PlayerSummary) -> String {
    if player.is_anchor {
        return "anchor".into();
    }
    let bounds = player.rating.map(|elo| format!("[{}, {}]", signed(elo.low), signed(elo.high)));
    bounds.unwrap_or_default()
}

pub fn forfeits(player: &PlayerSummary) -> String {
    if player.forfeits.is_empty() { "none".into() } else { player.forfeit_causes() }
}

/// Rounds to an integer first, to avoid printing `-0`.
fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() as i64)
}
