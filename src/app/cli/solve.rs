//! `wuzi solve`: a proof that the side to move wins by threats.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::anyhow;

use super::effort::Effort;
use super::input::{Input, unfinished};
use super::output::{self, Overwrite, note};
use crate::game::Game;
use crate::solver::{Method, Options, Refutation, Solution, SolveError, Solver};

const PROOF: output::Kind = output::Kind::game("a proof");

/// Look for a forced win by continuous fours (VCF) or continuous threats (VCT)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuzi solve h8a1i9o1j8a15 --rule standard
  wuzi solve puzzle.sgf --shortest --sgf proof.sgf
  wuzi solve puzzle.sgf --try h9 --origin bottom
  wuzi solve game.sgf --move 14 --threat")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Look for a VCF only: attack with fours alone
    #[arg(long, visible_alias = "vcf")]
    fours: bool,
    /// Go on after a win, until no shorter one is left
    #[arg(long)]
    shortest: bool,
    /// Say whether this move wins, and else how it is refuted
    #[arg(long = "try", value_name = "MOVE")]
    tried: Option<String>,
    /// Show what the opponent threatens, and the points that stop it
    #[arg(long, conflicts_with = "tried")]
    threat: bool,
    #[command(flatten)]
    effort: Effort<10_000>,
    /// Print one JSON document, with the whole proof
    #[arg(long)]
    json: bool,
    /// Also write the whole proof as a tree
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let tree = args.input.tree()?;
    let game = unfinished(&tree)?;
    let origin = game.origin();
    let sgf = args.sgf.as_ref().map(|path| args.overwrite.claim(path, &PROOF)).transpose()?;
    let (turn, started) = (args.effort.limits().turn, Instant::now());
    let solver = args.solver(&game).map_err(|error| match error {
        SolveError::Game(error) => anyhow!("--try: {}", origin.explain(&error, game.size())),
        other => other.into(),
    })?;
    let solution = solver.run(|_| match turn {
        Some(turn) if started.elapsed() >= turn => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    let text = if args.json {
        format!("{:#}", solution.to_json(origin))
    } else {
        solution.describe(origin)
    };
    let counter_win = match &solution {
        Solution { refutation: Some(Refutation::CounterWin(proof)), .. } => Some(proof),
        _ => None,
    };
    match (sgf, solution.proof().or(counter_win)) {
        (Some(file), Some(proof)) => {
            let mut proof = proof.to_tree(origin);
            // A rule that was only assumed is not written.
            proof.rule = tree.rule;
            file.write(proof.to_sgf())?;
        }
        (Some(_), None) => note("there is no proof, so no SGF was written"),
        (None, _) => {}
    }
    Ok(writeln!(io::stdout(), "{text}")?)
}

impl Args {
    fn solver(&self, game: &Game) -> Result<Solver, SolveError> {
        let options = Options::default()
            .with_method(if self.fours { Method::Vcf } else { Method::Vct })
            .with_shortest(self.shortest)
            .with_nodes(self.effort.limits().nodes);
        match &self.tried {
            Some(name) => Solver::for_move(game, game.origin().parse(name, game.size())?, options),
            None if self.threat => Solver::for_threat(game, options),
            None => Solver::new(game, options),
        }
    }
}
