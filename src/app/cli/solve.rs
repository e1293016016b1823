//! `wuzi solve`: a proof that the side to move wins by threats.

use std::io::{self, Write};
use std::time::Instant;

use super::effort::Effort;
use super::input::Input;
use crate::eval::Model;
use crate::solver::{Finding, Prover, Weapons};

/// Look for a forced win by fours, or by fours and threes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuzi solve h8a1i9o1j8a15 --rule standard")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Attack with fours alone
    #[arg(long)]
    fours: bool,
    #[command(flatten)]
    effort: Effort<10_000>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (game, limits, started) =
        (args.input.load_unfinished()?, args.effort.limits(), Instant::now());
    let should_stop = |nodes| {
        limits.nodes.is_some_and(|limit| nodes > limit)
            || limits.turn.is_some_and(|limit| started.elapsed() >= limit)
    };
    let mut prover = Prover::new(&game, Model::shipped(), &should_stop);
    let (mut weapons, mut finding) = ("fours", prover.prove(Weapons::Fours));
    if finding == Finding::NoWin && !args.fours {
        (weapons, finding) = ("fours and threes", prover.prove(Weapons::FoursAndThrees));
    }
    let (side, nodes) = (game.side_to_move(), prover.nodes);
    let verdict = match finding {
        Finding::Win(line) => {
            let moves: Vec<String> = line.iter().map(ToString::to_string).collect();
            format!(
                "{side} wins by {weapons}, making five on ply {}: {}",
                line.len(),
                moves.join(" ")
            )
        }
        Finding::NoWin => format!("found no win by {weapons} for {side}: every such attack fails"),
        Finding::Stopped => {
            format!("found no win by {weapons} for {side} within the limits ({nodes} nodes)")
        }
    };
    Ok(writeln!(io::stdout(), "{verdict}")?)
}
