//! The flags that limit a search.

use std::time::Duration;

use clap::value_parser;

use crate::engine::Limits;

/// Use with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Effort<const DEFAULT_MS: u64> {
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=86_400_000))]
    #[arg(help = format!("Milliseconds to think about a position [default: {DEFAULT_MS}, or no limit with --nodes]"))]
    time_ms: Option<u64>,
    /// Positions to search instead, which gives the same answer every time
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl<const DEFAULT_MS: u64> Effort<DEFAULT_MS> {
    pub fn limits(&self) -> Limits {
        let time_ms = self.time_ms.or(self.nodes.is_none().then_some(DEFAULT_MS));
        Limits { turn: time_ms.map(Duration::from_millis), nodes: self.nodes, ..Limits::default() }
    }
}
