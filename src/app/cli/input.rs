//! The INPUT of a command: a game from a file, stdin or the argument itself.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use clap::builder::{OsStringValueParser, TypedValueParser};

pub use super::output::name_of;
use super::output::{ask, note};
use crate::app::book::open_database;
use crate::app::files::read_bounded;
use crate::game::{Game, GameError, Origin, Rule, Side, Size};
use crate::record::{
    self, Encoding, Entry, GameTree, IllegalMove, NodeId, ReadError, ReadOptions, Remedy,
};
use crate::text::quote;

/// The arguments that choose a game and a position in it. Use with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Input {
    /// A file (SGF, psq, RenLib, PlayOK, C5 and more), a link, - for stdin, or moves such as h8i9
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
    /// freestyle, standard, renju, caro or caro-exact [default: the input's; else asked, or in a script freestyle]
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
    /// Where row 1 is in what you type and read: top or bottom [default: as the input counts]
    #[arg(long, env = "WUZI_ORIGIN", value_parser = parse_origin)]
    origin: Option<OriginChoice>,
    /// The encoding of text that is not Unicode, and of a .lib that is written, such as gbk
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

/// `None` for an empty variable, which counts as unset.
#[derive(Clone, Copy)]
struct OriginChoice(Option<Origin>);

fn parse_origin(text: &str) -> Result<OriginChoice, GameError> {
    (!text.is_empty()).then(|| text.parse()).transpose().map(OriginChoice)
}

impl Input {
    /// The chosen game, ready to be judged: its main line ends at the chosen position, which is
    /// legal. With no INPUT it comes from a piped stdin.
    pub fn tree(&self) -> anyhow::Result<GameTree> {
        let mut tree = self.unjudged_tree()?;
        self.settle_rule([&mut tree])?;
        tree.game().map_err(|illegal| self.refusal(illegal))?;
        Ok(tree)
    }

    /// As [`Self::tree`], but nobody is asked for the rule, and a line of a library may break it.
    pub fn unjudged_tree(&self) -> anyhow::Result<GameTree> {
        self.cut_at_position(self.choose_game(self.entries()?)?)
    }

    /// The whole of the chosen game, and the node of the chosen position, which is legal. With no
    /// INPUT it is a new game, and stdin is left alone.
    pub fn open(&self) -> anyhow::Result<(GameTree, NodeId)> {
        let mut tree = match self.is_given() {
            true => self.choose_game(self.entries()?)?,
            false => self.empty_board(Origin::Bottom),
        };
        self.settle_rule([&mut tree])?;
        let node = self.choose_position(&tree)?;
        let node = self.give_turn(&mut tree, node)?;
        tree.game_at(node).map_err(|illegal| self.refusal(illegal))?;
        Ok((tree, node))
    }

    /// Every game with its number, or the one that `--game` picks. A game that cannot be read is
    /// left out with a note. Those of a database may break their rule.
    pub fn trees(&self) -> anyhow::Result<Vec<(usize, GameTree)>> {
        if let Some(number) = self.game {
            return Ok(vec![(number, self.tree()?)]);
        }
        let (mut trees, mut notes) = (Vec::new(), Vec::new());
        for (number, entry) in (1..).zip(self.read()?) {
            match entry.game {
                Ok(tree) => {
                    notes.extend(encoding_note(&tree).filter(|text| !notes.contains(text)));
                    let tree = self.cut_at_position(tree).with_context(|| format!("game {number}"));
                    trees.push((number, tree?));
                }
                Err(error) => note(format!("game {number} is left out: {}", with_advice(error))),
            }
        }
        notes.into_iter().for_each(note);
        self.settle_rule(trees.iter_mut().map(|(_, tree)| tree))?;
        Ok(trees)
    }

    /// Whether an INPUT was named.
    pub fn is_given(&self) -> bool {
        self.source.as_ref().is_some_and(|source| !source.is_empty())
    }

    /// The file that INPUT names, if it is one.
    pub fn path(&self) -> Option<&Path> {
        self.source.as_deref().filter(|&it| it != "-").map(Path::new).filter(|path| path.exists())
    }

    /// Which game of the input is chosen, from 1.
    pub fn game_number(&self) -> usize {
        self.game.unwrap_or(1)
    }

    /// What the flags say about reading.
    pub fn options(&self) -> ReadOptions {
        let options = ReadOptions::default().with_size(self.size).with_rule(self.rule);
        options.with_origin(self.origin.and_then(|it| it.0)).with_encoding(self.encoding)
    }

    /// The error for a line that breaks the rule, in the user's terms.
    pub fn refusal(&self, illegal: IllegalMove) -> anyhow::Error {
        anyhow!("{illegal}{}", advice(illegal.remedy()))
    }

    /// The games one at a time, so that a large database is never in memory as a whole.
    fn entries(&self) -> anyhow::Result<Box<dyn Iterator<Item = Entry>>> {
        match self.path().and_then(|path| open_database(path, self.options())) {
            Some(database) => Ok(Box::new(database)),
            None => Ok(Box::new(self.read()?.into_iter())),
        }
    }

    fn read(&self) -> anyhow::Result<Vec<Entry>> {
        let is_missing = self.source.is_none() && io::stdin().is_terminal();
        ensure!(!is_missing, "no INPUT: give a file, moves such as h8i9, or - for stdin");
        match self.source.as_deref().unwrap_or("-".as_ref()) {
            source if source.is_empty() => Ok(vec![self.empty_board(Origin::Top).into()]),
            source => read_source(source, self.options()),
        }
    }

    fn empty_board(&self, origin: Origin) -> GameTree {
        let mut tree = GameTree::new(self.size.unwrap_or_default(), self.rule);
        tree.origin = self.options().origin.unwrap_or(origin);
        tree.encoding = self.encoding.unwrap_or_default();
        tree
    }

    /// Asks for the rule of the games that name none. A script is told that freestyle is assumed.
    pub fn settle_rule<'a>(
        &self,
        trees: impl IntoIterator<Item = &'a mut GameTree>,
    ) -> anyhow::Result<()> {
        let is_empty = |tree: &GameTree| *tree == GameTree::new(tree.size(), None);
        let open =
            Vec::from_iter(trees.into_iter().filter(|it| it.rule.is_none() && !is_empty(it)));
        if open.is_empty() {
            return Ok(());
        }
        let Some(rule) = ask_rule()? else {
            note("the input names no rule, so freestyle is assumed; --rule sets another");
            return Ok(());
        };
        open.into_iter().try_for_each(|tree| tree.set_rule(rule).map_err(|it| self.refusal(it)))
    }

    fn choose_game(&self, entries: impl Iterator<Item = Entry>) -> anyhow::Result<GameTree> {
        let (number, mut count, mut faulty, mut chosen) = (self.game_number(), 0, 0, None);
        for entry in entries {
            (count, faulty) = (count + 1, faulty + usize::from(entry.game.is_err()));
            chosen = chosen.or((count == number).then_some(entry.game));
        }
        ensure!(count > 0, ReadError::Empty);
        let chosen =
            chosen.with_context(|| format!("--game {number}: the input has games 1 to {count}"))?;
        let unreadable = match faulty {
            0 => String::new(),
            faulty => format!(", of which {faulty} cannot be read"),
        };
        let tree = chosen.map_err(|error| {
            let file = self.path().map_or(String::new(), |path| name_of(path) + ": ");
            let cause = with_advice(error);
            anyhow!("{file}{cause}\nThat is game {number} of {count}{unreadable}; --game N picks another")
        })?;
        if self.game.is_none() && count > 1 {
            note(format!("this is the first of {count} games{unreadable}; --game N picks another"));
        }
        if self.size.is_some_and(|size| size != tree.size()) {
            note(format!("--size is ignored, since the input names its board: {}", tree.size()));
        }
        encoding_note(&tree).into_iter().for_each(note);
        Ok(tree)
    }

    fn choose_position(&self, tree: &GameTree) -> anyhow::Result<NodeId> {
        let end = match &self.variation {
            Some(variation) => find_line(tree, variation)
                .with_context(|| format!("--variation {}", quote(variation)))?,
            None => tree.end(),
        };
        let Some(moves) = self.moves else { return Ok(end) };
        let turns =
            Vec::from_iter(tree.path(end).into_iter().filter(|&it| tree.turn(it).is_some()));
        ensure!(moves <= turns.len(), "--move {moves}: the game ends at move {}", turns.len());
        // Stop just before the next move, so that any setup or comment in between is included.
        Ok(turns.get(moves).and_then(|&next| tree.parent(next)).unwrap_or(end))
    }

    /// Applies `--to-move` at `node`, and returns the node that has that position.
    fn give_turn(&self, tree: &mut GameTree, node: NodeId) -> anyhow::Result<NodeId> {
        let Some(side) = self.to_move else { return Ok(node) };
        let game = tree.game_at(node).map_err(|illegal| self.refusal(illegal))?;
        Ok(if game.side_to_move() == side { node } else { tree.set_side_to_move(node, side) })
    }

    /// Makes the chosen position the end of the main line.
    fn cut_at_position(&self, mut tree: GameTree) -> anyhow::Result<GameTree> {
        tree.end_at(self.choose_position(&tree)?);
        let end = tree.end();
        let node = self.give_turn(&mut tree, end)?;
        tree.end_at(node);
        Ok(tree)
    }
}

/// The position at the end of the main line, which must have a move to make.
pub fn unfinished(tree: &GameTree) -> anyhow::Result<Game> {
    let game = tree.game()?;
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

/// The rule that the user names, by its first letters or its code. `None` outside a terminal.
fn ask_rule() -> anyhow::Result<Option<Rule>> {
    let names = Vec::from_iter(Rule::all().map(Rule::name)).join(", ");
    let mut question = format!("The input names no rule. Which is it ({names})? [freestyle]");
    while let Some(answer) = ask(&question)? {
        let by_start = Rule::all().find(|rule| rule.name().starts_with(&answer.to_lowercase()));
        match by_start.or(answer.parse().ok()) {
            Some(rule) => return Ok(Some(rule)),
            None => question = format!("Type one of {names}:"),
        }
    }
    Ok(None)
}

/// The last node of the line with this number, or of the first that starts with these moves.
fn find_line(tree: &GameTree, variation: &str) -> anyhow::Result<NodeId> {
    let origin = tree.origin;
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
            // Parse it again with hyphens forbidden, to get clap's own error and suggestion.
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

fn read_source(source: &OsStr, options: ReadOptions) -> anyhow::Result<Vec<Entry>> {
    if source == "-" {
        return read_stream(io::stdin(), options).context("stdin");
    }
    let path = Path::new(source);
    if path.exists() {
        return read_file(path, options);
    }
    match record::read(source.as_encoded_bytes(), options) {
        Ok(trees) => Ok(trees),
        Err(_) if looks_like_path(&source.to_string_lossy()) => read_file(path, options),
        Err(error) => {
            bail!("\"{}\" is neither a file nor a game: {}", name_of(path), with_advice(error))
        }
    }
}

/// Whether the text has a folder or an extension, and is not SGF, a link or numbered moves.
fn looks_like_path(text: &str) -> bool {
    let is_game = text.trim_start().starts_with(['(', '[', '{', '<'])
        || text.contains("://")
        || text.contains(['?', '#', '\n'])
        || text.starts_with("1.")
            && record::parse_pos(text[2..].split_whitespace().next().unwrap_or_default()).is_ok();
    let path = Path::new(text);
    !is_game && (path.extension().is_some() || path.components().count() > 1)
}

/// Every game in a file, of which at least one can be read.
pub fn read_file(path: &Path, options: ReadOptions) -> anyhow::Result<Vec<Entry>> {
    let read = || read_stream(File::open(path)?, options);
    read().with_context(|| name_of(path))
}

/// What to tell the user if the game's encoding was guessed.
pub fn encoding_note(tree: &GameTree) -> Option<String> {
    let (encoding, advice) = (tree.guessed_encoding()?, advice(Some(Remedy::Encoding)));
    Some(format!("the text's encoding is not certain, and it was read as {encoding}{advice}"))
}

fn read_stream(stream: impl Read, options: ReadOptions) -> anyhow::Result<Vec<Entry>> {
    record::read(&read_bounded(stream, record::MAX_BYTES)?, options).map_err(with_advice)
}

/// The error, and the flag that may mend it.
pub fn with_advice(error: ReadError) -> anyhow::Error {
    anyhow!("{error}{}", advice(error.remedy()))
}

pub fn advice(remedy: Option<Remedy>) -> &'static str {
    match remedy {
        Some(Remedy::Size) => "; --size sets another",
        Some(Remedy::Rule) => "; --rule sets another",
        Some(Remedy::Encoding) => "; --encoding sets another",
        None => "",
    }
}
