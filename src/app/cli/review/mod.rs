//! `wuzi review`: each move's win chance, the mistakes and their reasons, and where the game was lost.

mod page;
mod table;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;

use super::effort::Effort;
use super::input::Input;
use super::output::{Kind, Overwrite, note};
use crate::analysis::review::{PlayerRecord, Review, ReviewError, Reviewer};
use crate::engine::Engine;
use crate::record::GameTree;
use crate::strategy::Difficulty;

const PAGE: Kind = Kind { name: "the page", marks: &["<title>wuzi review</title>"] };
const SGF: Kind = Kind::game("the reviewed game");

/// Find a game's mistakes, say why they were, and find the move after which it was lost
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuzi review game.psq --rule renju --html review.html
  wuzi review club.sgf --all --origin bottom --sgf reviewed.sgf")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Judge from this move on [default: the first after a prescribed opening]
    #[arg(long, value_name = "N")]
    from: Option<NonZeroUsize>,
    /// Review every game of the input, and sum up each player
    #[arg(long, conflicts_with = "html")]
    all: bool,
    #[command(flatten)]
    effort: Effort<500>,
    /// Print one JSON document instead of the table
    #[arg(long)]
    json: bool,
    /// Also write a page with a board to step through and a graph
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the game with comments, and the better lines as variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let trees = if args.all {
        args.input.trees()?
    } else {
        vec![(args.input.game_number(), args.input.tree()?)]
    };
    let [page, sgf] = [(&args.html, &PAGE), (&args.sgf, &SGF)]
        .map(|(path, kind)| path.as_ref().map(|path| args.overwrite.claim(path, kind)).transpose());
    let (page, sgf) = (page?, sgf?);
    let reviews = args.review(&trees)?;
    let (first, origin) = (&reviews[0], reviews[0].tree.origin);
    if let Some(file) = page {
        file.write(page::render(first, origin)?)?;
    }
    if let Some(file) = sgf {
        let games = reviews.iter().map(|review| review.to_tree(review.tree.origin).to_sgf());
        file.write(String::from_iter(games))?;
    }
    let text = match (args.json, args.all) {
        (true, false) => format!("{:#}\n", first.to_json(origin)),
        (true, true) => {
            let games = Vec::from_iter(reviews.iter().map(|it| it.to_json(it.tree.origin)));
            let all =
                json!({ "version": 1, "games": games, "players": PlayerRecord::of(&reviews) });
            format!("{all:#}\n")
        }
        (false, false) => table::game(first)?,
        (false, true) => table::collection(&reviews)?,
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

impl Args {
    /// At least one review. A database's game that breaks its rule is left out, with a note.
    fn review(&self, trees: &[(usize, GameTree)]) -> anyhow::Result<Vec<Review>> {
        let style = ProgressStyle::with_template("reviewing {bar:40} {pos}/{len}, {eta} left")?;
        let moves = trees.iter().map(|(_, tree)| tree.moves().count() as u64).sum();
        let bar = ProgressBar::new(moves).with_style(style).with_finish(ProgressFinish::AndClear);
        let mut reviews = Vec::new();
        for (number, tree) in trees {
            let reviewer = match (Reviewer::new(tree, self.effort.limits()), self.from) {
                (Ok(reviewer), Some(from)) => reviewer.starting_at(from.get()),
                (Err(ReviewError::Illegal(illegal)), _) if self.all => {
                    let cause = self.input.refusal(illegal);
                    bar.suspend(|| note(format!("game {number} is left out: {cause}")));
                    continue;
                }
                (reviewer, _) => reviewer?,
            };
            let mut engine = Engine::new(Difficulty::Hell);
            engine.set_seed(0);
            reviews.push(reviewer.run(&mut engine, |_| {
                bar.inc(1);
                ControlFlow::Continue(())
            })?);
        }
        ensure!(!reviews.is_empty(), "no game of the input keeps to its rule");
        Ok(reviews)
    }
}
