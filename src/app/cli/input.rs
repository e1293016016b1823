//! The INPUT of a command: a game from a file, stdin or the argument itself.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use clap::builder::{OsStringValueParser, TypedValueParser};

pub use super::output::name_of;
use super::output::note;
use crate::game::{Game, Origin, Rule, Side, Size};
use crate::record::{self, GameTree, IllegalMove, NodeId, ReadError, ReadOptions, Remedy};
use crate::text::quote;

/// Where row 1 is, for a command with no INPUT. Use with `#[command(flatten)]`.
#[derive(clap::Args, Clone, Copy)]
pub struct OriginFlag {
    /// Where row 1 is in what you type and read: top, or bottom as players count
    #[arg(long, env = "WUZI_ORIGIN", default_value_t, value_parser = parse_origin)]
    pub origin: Origin,
}

/// An empty variable counts as unset.
fn parse_origin(text: &str) -> Result<Origin, crate::game::GameError> {
    if text.is_empty() { Ok(Origin::default()) } else { text.parse() }
}

/// The arguments that choose a game and a position in it. Use with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Input {
    /// A file (SGF, psq, RenLib, PlayOK and more), a link, - for stdin, or moves such as h8i9
    #[arg(
        value_name = "INPUT",
        allow_hyphen_values = true,
        value_parser = SourceParser,
        value_hint = clap::ValueHint::FilePath
    )]
    source: Option<OsString>,
    /// The board, as 15 or 20x15, unless the input names its own [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// freestyle, standard, renju, caro or caro-exact [default: the input's, else freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// Which game of an input that holds several [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Which line of the game: its number, or the moves that it starts with [default: 1, the main line]
    #[arg(long, value_name = "N|MOVES")]
    variation: Option<String>,
    /// Stop after this many moves [default: all]
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    /// Whose turn it is in the chosen position: black or white [default: as the input has it]
    #[arg(long, value_name = "SIDE")]
    to_move: Option<Side>,
    #[command(flatten)]
    rows: OriginFlag,
}

impl Input {
    /// The chosen game, with its main line ending at the chosen position, which is legal.
    /// With no INPUT it comes from a piped stdin.
    pub fn tree(&self) -> anyhow::Result<GameTree> {
        self.judge(self.unjudged_tree()?)
    }

    /// As [`Self::tree`], but a line of a library may break the rule.
    pub fn unjudged_tree(&self) -> anyhow::Result<GameTree> {
        self.choose_position(self.choose_game(self.read()?)?)
    }

    /// As [`Self::tree`], but with no INPUT it is the empty board, and stdin is left alone.
    pub fn tree_or_empty(&self) -> anyhow::Result<GameTree> {
        let trees = read_source(self.source.as_deref().unwrap_or_default(), self.options())?;
        self.judge(self.choose_position(self.choose_game(trees)?)?)
    }

    /// Every game, or the one that `--game` picks. Those of a database may break their rule.
    pub fn trees(&self) -> anyhow::Result<Vec<GameTree>> {
        if self.game.is_some() {
            return Ok(vec![self.tree()?]);
        }
        let chosen =
            |(tree, number)| self.choose_position(tree).with_context(|| format!("game {number}"));
        self.read()?.into_iter().zip(1usize..).map(chosen).collect()
    }

    /// The chosen position, which must have a move to make.
    pub fn load_unfinished(&self) -> anyhow::Result<Game> {
        let game = self.tree()?.game()?;
        match game.outcome() {
            Some(outcome) if game.turns().is_empty() => {
                bail!("the game is over as it is set up ({outcome})")
            }
            Some(outcome) => {
                bail!("the game is over ({outcome}); --move N picks an earlier position")
            }
            None => Ok(game),
        }
    }

    /// Whether an INPUT was named.
    pub fn is_given(&self) -> bool {
        self.source.as_ref().is_some_and(|source| !source.is_empty())
    }

    pub fn origin(&self) -> Origin {
        self.rows.origin
    }

    pub fn options(&self) -> ReadOptions {
        ReadOptions::default().with_size(self.size).with_rule(self.rule).with_origin(self.origin())
    }

    /// The error for a line that breaks the rule, in the user's terms.
    pub fn refusal(&self, illegal: IllegalMove) -> anyhow::Error {
        anyhow!("{}{}", illegal.with_origin(self.origin()), advice(illegal.remedy()))
    }

    fn read(&self) -> anyhow::Result<Vec<GameTree>> {
        let is_missing = self.source.is_none() && io::stdin().is_terminal();
        ensure!(!is_missing, "no INPUT: give a file, moves such as h8i9, or - for stdin");
        read_source(self.source.as_deref().unwrap_or("-".as_ref()), self.options())
    }

    fn judge(&self, tree: GameTree) -> anyhow::Result<GameTree> {
        tree.game().map_err(|illegal| self.refusal(illegal))?;
        Ok(tree)
    }

    fn choose_game(&self, mut trees: Vec<GameTree>) -> anyhow::Result<GameTree> {
        let (number, count) = (self.game.unwrap_or(1), trees.len());
        ensure!((1..=count).contains(&number), "--game {number}: the input has games 1 to {count}");
        if self.game.is_none() && count > 1 {
            note(format!("this is the first of {count} games; --game N picks another"));
        }
        let tree = trees.swap_remove(number - 1);
        if self.size.is_some_and(|size| size != tree.size()) {
            note(format!("--size is ignored, since the input names its board: {}", tree.size()));
        }
        Ok(tree)
    }

    fn choose_position(&self, mut tree: GameTree) -> anyhow::Result<GameTree> {
        let mut node = match &self.variation {
            Some(variation) => find_line(&tree, variation, self.origin())
                .with_context(|| format!("--variation {}", quote(variation)))?,
            None => tree.end(),
        };
        if let Some(moves) = self.moves {
            let path = tree.path(node);
            let turns = Vec::from_iter(path.into_iter().filter(|&node| tree.turn(node).is_some()));
            ensure!(moves <= turns.len(), "--move {moves}: the game ends at move {}", turns.len());
            // All that comes before the next move belongs to the position.
            node = turns.get(moves).and_then(|&next| tree.parent(next)).unwrap_or(node);
        }
        tree.end_at(node);
        if let Some(side) = self.to_move {
            let game = tree.game().map_err(|illegal| self.refusal(illegal))?;
            if game.side_to_move() != side {
                tree.set_side_to_move(tree.end(), side);
            }
        }
        Ok(tree)
    }
}

/// The last node of the line with this number, or of the first that starts with these moves.
fn find_line(tree: &GameTree, variation: &str, origin: Origin) -> anyhow::Result<NodeId> {
    if let Ok(number) = variation.trim().parse::<usize>() {
        let leaf = number.checked_sub(1).and_then(|index| tree.leaves().nth(index));
        return leaf.with_context(|| format!("the game has lines 1 to {}", tree.leaves().count()));
    }
    let mut node = NodeId::ROOT;
    for name in record::parse_pos(variation)? {
        let point = origin.turn(name, tree.size());
        let choices = tree.next_stones(node);
        let Some(&(next, _)) = choices.iter().find(|&&(_, choice)| choice == point) else {
            let choices = origin.names(choices.into_iter().map(|(_, point)| point), tree.size());
            let others = if choices.is_empty() {
                "it ends before".into()
            } else {
                format!("it has {choices}")
            };
            bail!("the game has no move {name} there: {others}");
        };
        node = next;
    }
    Ok(tree.end_of(node))
}

/// Takes any INPUT but a mistyped flag. Offsets such as `-1,0` start with a hyphen too.
#[derive(Clone)]
struct SourceParser;

impl TypedValueParser for SourceParser {
    type Value = OsString;

    fn parse_ref(
        &self,
        command: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<OsString, clap::Error> {
        let is_flag =
            matches!(value.as_encoded_bytes(), [b'-', b'-' | b'a'..=b'z' | b'A'..=b'Z', ..]);
        if is_flag && !Path::new(value).exists() {
            // Parsed again with no hyphens allowed, it gets clap's own error and suggestion.
            let strict = |arg: clap::Arg| {
                arg.allow_hyphen_values(false).value_parser(OsStringValueParser::new())
            };
            let strict = command
                .clone()
                .no_binary_name(true)
                .mut_args(|arg| if arg.get_id() == "source" { strict(arg) } else { arg });
            strict.try_get_matches_from([value])?;
        }
        Ok(value.to_owned())
    }
}

fn read_source(source: &OsStr, options: ReadOptions) -> anyhow::Result<Vec<GameTree>> {
    if source.is_empty() {
        return Ok(vec![GameTree::new(options.size.unwrap_or_default(), options.rule)]);
    }
    if source == "-" {
        let read = || GameTree::read(&read_bytes(io::stdin())?, options).map_err(with_advice);
        return read().context("stdin");
    }
    let path = Path::new(source);
    if path.exists() {
        return read_file(path, options);
    }
    match GameTree::read(source.as_encoded_bytes(), options) {
        Ok(trees) => Ok(trees),
        Err(_) if looks_like_path(&source.to_string_lossy()) => read_file(path, options),
        Err(error) => {
            bail!("\"{}\" is neither a file nor a game: {}", name_of(path), with_advice(error))
        }
    }
}

/// Whether the text has a folder or an extension, and is not SGF, a link or numbered moves.
fn looks_like_path(text: &str) -> bool {
    let is_game = text.trim_start().starts_with(['(', '[', '<'])
        || text.contains("://")
        || text.contains(['?', '#', '\n'])
        || text.starts_with("1.")
            && record::parse_pos(text[2..].split_whitespace().next().unwrap_or_default()).is_ok();
    let path = Path::new(text);
    !is_game && (path.extension().is_some() || path.components().count() > 1)
}

/// Every game or opening in a file: at least one.
pub fn read_file(path: &Path, options: ReadOptions) -> anyhow::Result<Vec<GameTree>> {
    Ok(read_file_with_lines(path, options)?.into_iter().map(|(_, tree)| tree).collect())
}

/// As [`read_file`], with the line on which each game starts.
pub fn read_file_with_lines(
    path: &Path,
    options: ReadOptions,
) -> anyhow::Result<Vec<(usize, GameTree)>> {
    let read =
        || GameTree::read_with_lines(&read_bytes(File::open(path)?)?, options).map_err(with_advice);
    read().with_context(|| name_of(path))
}

/// Reads one byte past the limit at most, which is enough to refuse an input.
fn read_bytes(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn with_advice(error: ReadError) -> anyhow::Error {
    anyhow!("{error}{}", advice(error.remedy()))
}

fn advice(remedy: Option<Remedy>) -> &'static str {
    match remedy {
        Some(Remedy::Size) => "; --size sets another",
        Some(Remedy::Rule) => "; --rule sets another",
        None => "",
    }
}
