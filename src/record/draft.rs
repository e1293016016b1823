//! What all readers share: the options, the limits, and the check that a main line is legal.

use super::decode::Decoding;
use super::encoding::Encoding;
use super::error::{Fault, IllegalMove, Illegality, Place, ReadError, Remedy};
use super::node::{NodeId, Turn};
use super::replay::Replay;
use super::tree::GameTree;
use super::{MAX_GAMES, MAX_ITEMS};
use crate::game::{Origin, Point, Rule, Side, Size};

/// What the user says about an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The board of an input that names none.
    pub size: Option<Size>,
    /// The rule, whatever the input says.
    pub rule: Option<Rule>,
    /// Where row 1 is in pos notation and pasted moves, and in the names of any game's points.
    /// Without it, each game keeps the names that its source gives them.
    pub origin: Option<Origin>,
    /// The encoding of text that is not Unicode, and of a library that is written from the game.
    pub encoding: Option<Encoding>,
}

impl ReadOptions {
    /// Sets the board of an input that names none.
    pub fn with_size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Sets the rule, whatever the input says.
    pub fn with_rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Sets where row 1 is.
    pub fn with_origin(self, origin: impl Into<Option<Origin>>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Sets the encoding of text that is not Unicode.
    pub fn with_encoding(self, encoding: impl Into<Option<Encoding>>) -> Self {
        Self { encoding: encoding.into(), ..self }
    }
}

/// One game of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which the game starts.
    pub line: usize,
    /// The game, or why it cannot be read.
    pub game: Result<GameTree, ReadError>,
}

impl From<GameTree> for Entry {
    fn from(tree: GameTree) -> Self {
        Self { line: 1, game: Ok(tree) }
    }
}

/// The games of one input so far.
pub struct Collection {
    pub options: ReadOptions,
    pub entries: Vec<Entry>,
    /// The encoding of the part that is being read.
    pub decoding: Decoding,
    /// The lines of the earlier parts. A reader counts lines from the start of its own.
    pub lines_before: usize,
    /// How many nodes, stones and properties the games have.
    pub items: usize,
}

impl Collection {
    pub fn new(options: ReadOptions) -> Self {
        let decoding = Decoding::default();
        Self { options, entries: Vec::new(), decoding, lines_before: 0, items: 0 }
    }

    /// Starts the next game, of a format that has row 1 at `origin`. It is on the user's board
    /// unless the input states another.
    pub fn draft(&mut self, first_line: usize, origin: Origin) -> Draft<'_> {
        let mut tree = GameTree::new(self.options.size.unwrap_or_default(), None);
        tree.origin = self.options.origin.unwrap_or(origin);
        tree.encoding = self.options.encoding.unwrap_or(self.decoding.encoding);
        tree.guessed_encoding = self.decoding.is_guess.then_some(self.decoding.encoding);
        Draft {
            tree,
            options: self.options,
            last: NodeId::ROOT,
            first_line,
            move_lines: Vec::new(),
            is_size_stated: false,
            collection: self,
        }
    }

    /// Runs `read` for the game that starts on `line`. An error in that game is stored as its
    /// entry, so that reading can go on. Only an exceeded limit is returned as an error.
    pub fn isolate(
        &mut self,
        line: usize,
        read: impl FnOnce(&mut Self) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        match read(self) {
            Err(ReadError::Broken { place: Place::Line(at), fault, remedy }) => {
                let place = Place::Line(self.lines_before + at);
                self.push(line, Err(ReadError::Broken { place, fault, remedy }))
            }
            outcome => outcome,
        }
    }

    fn push(&mut self, line: usize, game: Result<GameTree, ReadError>) -> Result<(), ReadError> {
        if self.entries.len() == MAX_GAMES {
            return Err(ReadError::TooManyGames);
        }
        self.entries.push(Entry { line: self.lines_before + line, game });
        Ok(())
    }
}

/// A tree whose main line is not yet known to be legal.
pub struct Draft<'a> {
    pub tree: GameTree,
    pub options: ReadOptions,
    /// The end of the main line so far.
    pub last: NodeId,
    first_line: usize,
    /// The line on which each move of the main line stands.
    move_lines: Vec<usize>,
    is_size_stated: bool,
    collection: &'a mut Collection,
}

impl Draft<'_> {
    /// Counts nodes, stones or properties against the input's limit.
    pub fn count_items(&mut self, items: usize) -> Result<(), ReadError> {
        self.collection.items += items;
        if self.collection.items > MAX_ITEMS { Err(ReadError::TooManyItems) } else { Ok(()) }
    }

    pub fn state_size(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        self.tree.size = text.parse().map_err(|error| Place::Line(line).syntax(error))?;
        self.is_size_stated = true;
        Ok(())
    }

    /// Takes the rule that the input calls `name`, which must be known unless the user gave one.
    pub fn state_rule(&mut self, line: usize, name: &str) -> Result<(), ReadError> {
        match super::rule_names::rule_named(name) {
            Ok(rule) => self.tree.rule = rule,
            Err(fault) if self.options.rule.is_none() => return Err(Place::Line(line).fault(fault)),
            Err(_) => {}
        }
        Ok(())
    }

    /// How many moves the main line has.
    pub fn move_count(&self) -> usize {
        self.move_lines.len()
    }

    /// Notes that the main line's next move, already in the tree, stands on `line`.
    pub fn count_move(&mut self, line: usize) {
        self.move_lines.push(line);
    }

    /// Adds a move for the side whose turn it is; `None` passes.
    pub fn push(&mut self, line: usize, point: Option<Point>) -> Result<NodeId, ReadError> {
        self.count_items(1)?;
        if let Some(point) = point.filter(|&point| !self.tree.size.contains(point)) {
            return Err(self.off_board_move(line, self.move_count() + 1, point));
        }
        self.last = self.tree.add(self.last, Turn { side: Side::after(self.move_count()), point });
        self.count_move(line);
        Ok(self.last)
    }

    /// Adds the move that is called `name` when row 1 is at `origin`.
    pub fn push_named(
        &mut self,
        line: usize,
        name: Point,
        origin: Origin,
    ) -> Result<(), ReadError> {
        self.push(line, Some(origin.turn(name, self.tree.size))).map(drop)
    }

    /// The point in a column and row counted from zero, if it is on the board.
    pub fn point(&self, (x, y): (i64, i64)) -> Option<Point> {
        let point = Point::new(x.try_into().ok()?, y.try_into().ok()?);
        self.tree.size.contains(point).then_some(point)
    }

    /// The error for a point that the input spells as `written`.
    pub fn off_board(&self, line: usize, written: String) -> ReadError {
        self.too_small(line, Fault::OffBoard(written, self.tree.size))
    }

    pub fn off_board_move(&self, line: usize, number: usize, point: Point) -> ReadError {
        let illegal = IllegalMove::new(number, Illegality::OffBoard(point), self.tree.size);
        self.too_small(line, Fault::Illegal(illegal))
    }

    fn too_small(&self, line: usize, fault: Fault) -> ReadError {
        let remedy = (!self.is_size_stated).then_some(Remedy::Size);
        ReadError::Broken { place: Place::Line(line), fault, remedy }
    }

    /// Plays the main line through, and settles the rule and the result.
    pub fn judge(&mut self) -> Result<(), ReadError> {
        self.tree.rule = self.options.rule.or(self.tree.rule);
        let mut replay = Replay::new(&self.tree);
        for node in self.tree.main_line() {
            replay.enter(node).map_err(|illegal| {
                let line = self.move_lines.get(illegal.number - 1).unwrap_or(&self.first_line);
                Place::Line(*line).fault(Fault::Illegal(illegal))
            })?;
        }
        let game = replay.game;
        self.tree.settle_result(&game);
        Ok(())
    }

    /// Adds the game to the collection, if its main line is legal.
    pub fn finish(mut self) -> Result<(), ReadError> {
        self.judge()?;
        self.keep()
    }

    /// Adds the game as it is.
    pub fn keep(self) -> Result<(), ReadError> {
        self.collection.push(self.first_line, Ok(self.tree))
    }
}
