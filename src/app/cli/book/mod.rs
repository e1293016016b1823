//! `wuzi book`: analysis that is kept and grows, and the games that people played.

mod add;
mod export;
mod games;
mod grow;
mod show;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::input::Input;
use super::output::{Kind, Output, Overwrite, name_of, note};
use crate::app::files::real_path;
use crate::book::Book;
use crate::game::{Game, Origin};
use crate::record::GameTree;

/// Keep analysis, libraries and games in one file, and look positions up in it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuzi book add my.book openings.lib renjunet.rif
  wuzi book grow my.book h8i9i7 --time-ms 60000
  wuzi book show my.book h8i9i7
  wuzi book export my.book h8i9i7 --output prepared.lib")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Add(add::Args),
    Show(show::Args),
    Games(games::Args),
    Grow(grow::Args),
    Export(export::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.command {
        Command::Add(args) => add::run(args),
        Command::Show(args) => show::run(args),
        Command::Games(args) => games::run(args),
        Command::Grow(args) => grow::run(args),
        Command::Export(args) => export::run(args),
    }
}

/// A book, and a position to look up in it. Use with `#[command(flatten)]`.
#[derive(clap::Args)]
#[command(
    after_help = "Without INPUT it is the empty board. If INPUT names no rule, it is the book's."
)]
struct Place {
    /// The book's file
    #[arg(value_name = "BOOK")]
    book: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Place {
    fn open(&self) -> anyhow::Result<(Book, Game)> {
        let book = Book::open(&self.book).with_context(|| failure(&self.book))?;
        let (game, boards) = (self.position(&book)?, book.boards()?);
        if !boards.is_empty() && !boards.contains(&(game.rule(), game.size())) {
            let held = Vec::from_iter(boards.iter().map(|(rule, size)| format!("{rule} {size}")));
            let (rule, size, held) = (game.rule(), game.size(), held.join(", "));
            note(format!(
                "the book has nothing for {rule} {size}, only {held}; see --rule and --size"
            ));
        }
        Ok((book, game))
    }

    fn position(&self, book: &Book) -> anyhow::Result<Game> {
        if self.input.is_given() {
            return Ok(judged(Some(book), &self.input, self.input.unjudged_tree()?)?.game()?);
        }
        let options = self.input.options();
        let mut boards = book.boards()?.into_iter();
        let board = boards.find(|&(rule, size)| {
            options.rule.is_none_or(|it| it == rule) && options.size.is_none_or(|it| it == size)
        });
        let (rule, size) = board.unwrap_or_default();
        let game = Game::new(options.size.unwrap_or(size), options.rule.unwrap_or(rule));
        Ok(game.with_origin(options.origin.unwrap_or(Origin::Bottom)))
    }
}

/// `tree`, which `input` gave, with a rule and a legal main line. If it names no rule, it gets the
/// one that the book has most of.
pub fn judged(book: Option<&Book>, input: &Input, mut tree: GameTree) -> anyhow::Result<GameTree> {
    let mut rules = book.map(Book::boards).transpose()?.unwrap_or_default();
    rules.retain(|&(_, size)| size == tree.size());
    if let (None, [(rule, _), others @ ..]) = (tree.rule, &rules[..]) {
        tree.rule = Some(*rule);
        if !others.is_empty() {
            note(format!("the book has several rules, and {rule} is assumed; --rule sets another"));
        }
    }
    input.settle_rule([&mut tree])?;
    tree.game().map_err(|illegal| input.refusal(illegal))?;
    Ok(tree)
}

/// The book at `path`, which is made if there is none.
pub fn open_or_create(path: &Path) -> anyhow::Result<Book> {
    Book::open_or_create(path).with_context(|| failure(path))
}

/// Claims `path` for a game file that is called `name`. Not even `--force` replaces the `book`.
pub fn claim_beside(
    book: Option<&Path>,
    overwrite: &Overwrite,
    path: &Path,
    name: &'static str,
) -> anyhow::Result<Output> {
    let is_book =
        |book| real_path(book).is_ok_and(|book| real_path(path).is_ok_and(|it| it == book));
    ensure!(
        !book.is_some_and(is_book),
        "cannot write {name} to {}: it is the book itself",
        name_of(path)
    );
    overwrite.claim(path, &Kind::game(name))
}

/// What goes before the cause of a book's error.
pub fn failure(path: &Path) -> String {
    format!("cannot use the book {}", name_of(path))
}

/// As in `1 game` and `2 games`.
fn counted(count: u64, noun: &str) -> String {
    let ending = if noun.ends_with('h') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}
