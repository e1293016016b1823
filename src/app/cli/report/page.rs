//! A tournament as one HTML page that needs no other file.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::json;

use super::text::{forfeits, interval, legend, rating};
use crate::app::arena::{Played, Summary, Tally};
use crate::app::cli::output::{Kind, script_data};
use crate::record::format_pos;

pub const PAGE: Kind = Kind { name: "the page", marks: &["<title>wuzi tournament</title>"] };

/// The games, kept small: a hundred thousand must load.
#[derive(Default)]
pub struct Games {
    /// Each different reason, and its index.
    reasons: HashMap<String, usize>,
    rows: Vec<Row>,
}

/// The number, black, white, black's half points, the reason, the opening's length and the moves.
#[derive(Serialize)]
struct Row(u64, usize, usize, usize, usize, usize, String);

impl Games {
    pub fn add(&mut self, played: Played) {
        let (count, points) = (self.reasons.len(), played.half_points(played.black));
        let Played { game, black, white, reason, opening, moves, .. } = played;
        let reason = *self.reasons.entry(reason).or_insert(count);
        self.rows.push(Row(game, black, white, points, reason, opening, format_pos(moves)));
    }
}

pub fn render(tally: &Tally, Games { reasons, mut rows }: Games) -> String {
    let summary = Summary::new(tally);
    let (order, results) = (summary.standings(), summary.cross_table());
    // The page knows a player by its row in the standings.
    let row_of: HashMap<usize, usize> =
        order.iter().map(|&place| tally.plan.schedule.entrants[place]).zip(0..).collect();
    rows.iter_mut().for_each(|row| (row.1, row.2) = (row_of[&row.1], row_of[&row.2]));
    rows.sort_by_key(|row| row.0);
    let mut reasons = Vec::from_iter(reasons);
    reasons.sort_by_key(|&(_, index)| index);
    let player = |&place: &usize| {
        let player = &summary.players[place];
        let met = |&other: &usize| results[place][other].filter(|met| met.games() > 0);
        json!({
            "rank": player.rank,
            "name": player.name,
            "figures": [
                format!("{:.1}", player.points),
                player.games.to_string(),
                format!("{:.2}", player.tie_break),
                rating(player),
                interval(player),
                forfeits(player),
            ],
            "against": Vec::from_iter(order.iter().map(|it| met(it).map(|met| (met.points(), met.games())))),
        })
    };
    let data = json!({
        "headline": summary.headline(),
        "notes": legend(&summary) + &summary.repetition_warning().unwrap_or_default(),
        "size": summary.size,
        "players": Vec::from_iter(order.iter().map(player)),
        "reasons": Vec::from_iter(reasons.into_iter().map(|(reason, _)| reason)),
        "games": rows,
    });
    format!(
        include_str!("page.html"),
        style = concat!(include_str!("../page.css"), include_str!("page.css")),
        script = include_str!("../reports.min.js"),
        data = script_data(&data),
    )
}
