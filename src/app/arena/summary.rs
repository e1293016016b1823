//! A match's result, as text and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::plan::Openings;
use super::played::Cause;
use super::stats::{Elo, Pairs, SprtState};
use super::tally::{PairingTally, PlayerTally, Results, Standing, Tally};

const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Summary<'a> {
    version: u32,
    rule: &'static str,
    size: usize,
    seed: u64,
    games: u64,
    planned_games: u64,
    players: Vec<PlayerSummary<'a>>,
    pairings: Vec<PairingSummary<'a>>,
    sprt: Option<SprtState>,
    /// How Swap2's opener did.
    opener: Option<Results>,
}

#[derive(Serialize)]
struct PlayerSummary<'a> {
    name: &'a str,
    #[serde(flatten)]
    results: Results,
    forfeits: &'a BTreeMap<Cause, u64>,
    moves: u64,
    mean_move_ms: f64,
    longest_move_ms: f64,
}

#[derive(Serialize)]
struct PairingSummary<'a> {
    players: [&'a str; 2],
    #[serde(flatten)]
    all: Rating,
    without_forfeits: Rating,
}

#[derive(Serialize)]
struct Rating {
    #[serde(flatten)]
    results: Results,
    pairs: Pairs,
    elo: Option<Elo>,
}

impl<'a> Summary<'a> {
    pub fn new(tally: &'a Tally) -> Self {
        let plan = &tally.plan;
        let name = |player: usize| plan.players[player].name.as_str();
        let pairing = |(players, totals): ([usize; 2], &PairingTally)| PairingSummary {
            players: players.map(name),
            all: Rating::new(totals.all),
            without_forfeits: Rating::new(totals.without_forfeits),
        };
        let player = |(player, totals)| PlayerSummary::new(name(player), totals);
        Self {
            version: VERSION,
            rule: plan.rule.name(),
            size: plan.size,
            seed: plan.seed,
            games: tally.games(),
            planned_games: plan.games(),
            players: tally.players.iter().enumerate().map(player).collect(),
            pairings: plan.pairings().zip(&tally.pairings).map(pairing).collect(),
            sprt: tally.sprt(),
            opener: (plan.openings == Openings::Swap2).then_some(tally.first_stone),
        }
    }

    /// The score so far in one line.
    pub fn running_score(&self) -> String {
        let score = |player: &PlayerSummary| format!("{} {}", player.name, player.results);
        let line = match &self.pairings[..] {
            [pairing] => format!("{} {}", pairing.players[0], pairing.all),
            _ => self.players.iter().map(score).collect::<Vec<_>>().join(", "),
        };
        match self.sprt {
            Some(state) => format!("{line}, LLR {:.2}", state.llr),
            None => line,
        }
    }

    fn write_players(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.players.iter().map(|player| player.name.chars().count());
        let width = widths.fold("Player".len(), usize::max);
        writeln!(f, "{:width$}    Wins   Draws  Losses  Mean ms  Longest ms  Forfeits", "Player")?;
        for player in &self.players {
            let PlayerSummary { name, mean_move_ms: mean, longest_move_ms: longest, .. } = player;
            let Results { wins, draws, losses } = player.results;
            let causes: Vec<String> =
                player.forfeits.iter().map(|(cause, count)| format!("{cause} {count}")).collect();
            let forfeits = if causes.is_empty() { "none".into() } else { causes.join(", ") };
            write!(f, "{name:width$} {wins:7} {draws:7} {losses:7} ")?;
            writeln!(f, "{mean:8.1} {longest:11.1}  {forfeits}")?;
        }
        Ok(())
    }
}

impl<'a> PlayerSummary<'a> {
    fn new(name: &'a str, PlayerTally { results, thinking, forfeits }: &'a PlayerTally) -> Self {
        Self {
            name,
            results: *results,
            forfeits,
            moves: thinking.moves,
            mean_move_ms: (thinking.total_us / thinking.moves.max(1)) as f64 / 1000.0,
            longest_move_ms: thinking.longest_us as f64 / 1000.0,
        }
    }
}

impl Rating {
    fn new(Standing { results, pairs }: Standing) -> Self {
        Self { results, pairs, elo: pairs.elo() }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, planned_games, rule, size, seed, .. } = self;
        writeln!(f, "{games} of {planned_games} games, {rule} on {size}x{size}, seed {seed}\n")?;
        for PairingSummary { players: [first, second], all, without_forfeits } in &self.pairings {
            writeln!(f, "{first} vs {second}: {all}")?;
            writeln!(f, "  pairs by points (0 to 2): {:?}", all.pairs.0)?;
            if without_forfeits.results != all.results {
                writeln!(f, "  without forfeits: {without_forfeits}")?;
            }
        }
        if let Some(state) = self.sprt {
            writeln!(f, "{state}")?;
        }
        if let Some(results) = self.opener {
            writeln!(f, "Swap2 opener: {results}")?;
        }
        writeln!(f)?;
        self.write_players(f)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.results)?;
        self.elo.map_or(Ok(()), |elo| write!(f, ", Elo {elo}"))
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)?;
        self.share().map_or(Ok(()), |share| write!(f, " ({:.1}%)", 100.0 * share))
    }
}
