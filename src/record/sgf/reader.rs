//! From SGF's tokens to trees.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::split::start;
use super::syntax::{Scanner, Source, Token};
use super::values::{HEADER, ORIGIN, parse_move_comment, parse_point, parse_result, result_text};
use crate::game::{Origin, Point, Rule, Side};
use crate::record::draft::{Collection, Draft};
use crate::record::error::{Place, ReadError};
use crate::record::node::{NodeId, Turn};
use crate::record::rule_names::property_for;
use crate::text::quote;

/// `tt`, which is a pass on a board that has no such point.
const OLD_PASS: Point = Point::new(19, 19);

/// Reads `text`, which was decoded from `bytes`.
///
/// In Big5, GBK and Shift JIS a character may end in the byte of `\` or `]`. Most editors leave
/// that byte alone, so the decoded text is tried first. Others escape it, and then the raw bytes
/// must be parsed.
pub fn read(text: &str, bytes: &[u8], games: &mut Collection) -> Result<(), ReadError> {
    let (encoding, count, items) = (games.decoding.encoding.0, games.entries.len(), games.items);
    let attempt = |bytes, source, games: &mut Collection| {
        read_games(bytes, source, games).inspect_err(|_| {
            games.entries.truncate(count);
            games.items = items;
        })
    };
    attempt(text.as_bytes(), Source::Decoded(encoding), games).or_else(|error| {
        let is_read = encoding != UTF_8 && attempt(bytes, Source::Bytes(encoding), games).is_ok();
        if is_read { Ok(()) } else { Err(error) }
    })
}

fn read_games(bytes: &[u8], source: Source, games: &mut Collection) -> Result<(), ReadError> {
    let mut scanner = Scanner::new(bytes, start(bytes).unwrap_or(0), source);
    while scanner.open_game()? {
        let mut draft = games.draft(scanner.line, Origin::Top);
        if let Some((line, size)) = stated_size(scanner.clone()) {
            draft.state_size(line, &size)?;
        }
        let has_wuzi_header = scanner.rest.starts_with(HEADER.as_bytes());
        Reader::new(draft, has_wuzi_header).read_game(&mut scanner)?;
    }
    Ok(())
}

/// Looks ahead for `SZ`, which may follow the stones and labels that depend on it.
fn stated_size(mut scanner: Scanner<'_>) -> Option<(usize, Cow<'_, str>)> {
    let mut is_size = false;
    loop {
        match scanner.next().ok()?? {
            Token::Name(name) => is_size = name == "SZ",
            Token::Value(value) if is_size => return Some((scanner.line, value)),
            Token::Close => return None,
            _ => {}
        }
    }
}

struct Reader<'a> {
    draft: Draft<'a>,
    node: NodeId,
    /// How many moves lead to the node.
    moves: usize,
    /// The node and the number of moves at the start of each open variation.
    forks: Vec<(NodeId, usize)>,
    /// The main line takes every first branch, so it ends at the first `)`.
    is_on_main_line: bool,
    /// Whether the next property starts a node even with no `;` before it.
    is_between_nodes: bool,
    /// c-gomoku-cli's `TE`.
    reason: String,
    has_wuzi_header: bool,
    /// Whether the file is from wuzi or c-gomoku-cli, which give a move's time in its comment.
    has_times_in_comments: bool,
}

impl<'a> Reader<'a> {
    fn new(draft: Draft<'a>, has_wuzi_header: bool) -> Self {
        Self {
            draft,
            node: NodeId::ROOT,
            moves: 0,
            forks: Vec::new(),
            is_on_main_line: true,
            is_between_nodes: false,
            reason: String::new(),
            has_wuzi_header,
            has_times_in_comments: false,
        }
    }

    /// Reads from after the game's `(` to its `)`.
    fn read_game(mut self, scanner: &mut Scanner) -> Result<(), ReadError> {
        let never_closed = Place::Line(scanner.line).syntax("this game's ( is never closed");
        let (mut name, mut has_root) = (Cow::from(""), false);
        while let Some(token) = scanner.next()? {
            match token {
                Token::Node if !has_root => {}
                Token::Node => self.start_node()?,
                Token::Name(found) => name = found,
                Token::Value(value) => self.read_value(scanner.line, &name, &value)?,
                Token::Open => {
                    self.draft.count_items(1)?;
                    self.forks.push((self.node, self.moves));
                    self.is_between_nodes = true;
                }
                Token::Close => {
                    let Some(fork) = self.forks.pop() else { return self.finish() };
                    (self.node, self.moves) = fork;
                    (self.is_on_main_line, self.is_between_nodes) = (false, true);
                }
            }
            has_root = true;
        }
        Err(never_closed)
    }

    fn start_node(&mut self) -> Result<(), ReadError> {
        self.node = self.draft.tree.add_empty(self.node);
        self.is_between_nodes = false;
        self.draft.count_items(1)
    }

    fn read_value(&mut self, line: usize, name: &str, value: &str) -> Result<(), ReadError> {
        if self.is_between_nodes {
            self.start_node()?;
        }
        let tree = &mut self.draft.tree;
        match name {
            "B" => return self.play(line, Side::Black, value),
            "W" => return self.play(line, Side::White, value),
            "AB" => return self.set_up(line, Some(Side::Black), value),
            "AW" => return self.set_up(line, Some(Side::White), value),
            "AE" => return self.set_up(line, None, value),
            "PL" => self.set_side_to_move(line, value)?,
            "C" => tree.notes_mut(self.node).add_comment(value),
            "LB" => self.add_label(value),
            // The size was read first, and the others describe the file, not the game.
            "SZ" | "FF" | "GM" | "CA" => return Ok(()),
            "PB" | "PW" | "RU" | "RE" if self.is_on_main_line => {
                self.read_game_info(line, name, value.trim())?;
            }
            // On a move, `TE` is SGF's own mark for a good one.
            "TE" if self.node == NodeId::ROOT => {
                (self.reason, self.has_times_in_comments) = (value.trim().to_owned(), true);
            }
            ORIGIN if self.node == NodeId::ROOT && value.parse::<Origin>().is_ok() => {
                tree.origin = self.draft.options.origin.or(value.parse().ok()).unwrap_or_default();
                self.has_times_in_comments = true;
            }
            _ => tree.notes_mut(self.node).add_value(name, value),
        }
        self.draft.count_items(1)
    }

    /// Fills in a field of the tree. A rule or result is also kept as written, if that says more.
    fn read_game_info(
        &mut self,
        line: usize,
        mut name: &str,
        value: &str,
    ) -> Result<(), ReadError> {
        let usual = match name {
            "RU" => {
                self.draft.state_rule(line, value)?;
                // c-gomoku-cli writes the rule's code, and wuzi 0.1 always wrote a rule.
                self.has_times_in_comments |= self.has_wuzi_header || value.parse::<u8>().is_ok();
                name = property_for(value, self.draft.tree.rule);
                value.is_empty() || value.parse::<Rule>().is_ok()
            }
            "RE" => {
                self.draft.tree.ending = parse_result(value);
                value == self.draft.tree.ending.as_ref().map(result_text).unwrap_or_default()
            }
            _ => {
                self.draft.tree.names[usize::from(name == "PW")] = value.to_owned();
                true
            }
        };
        if !usual {
            self.draft.tree.notes_mut(NodeId::ROOT).add_value(name, value);
        }
        Ok(())
    }

    fn play(&mut self, line: usize, side: Side, value: &str) -> Result<(), ReadError> {
        self.moves += 1;
        let size = self.draft.tree.size;
        let is_pass = matches!(value.trim(), "" | "pass" | "PASS");
        let point = if is_pass { None } else { Some(point_in(line, value)?) };
        let point = point.filter(|&point| point != OLD_PASS || size.contains(point));
        if let Some(point) = point.filter(|&point| !size.contains(point)) {
            return Err(self.draft.off_board_move(line, self.moves, point));
        }
        let (tree, node) = (&self.draft.tree, self.node);
        if node == NodeId::ROOT || tree.turn(node).is_some() || tree.setup(node).is_some() {
            self.start_node()?;
        }
        self.draft.tree.set_turn(self.node, Turn { side, point });
        if self.is_on_main_line {
            self.draft.count_move(line);
        }
        Ok(())
    }

    /// A node holds a move or a setup, so a setup after a move gets its own.
    fn start_setup(&mut self) -> Result<(), ReadError> {
        if self.draft.tree.turn(self.node).is_some() { self.start_node() } else { Ok(()) }
    }

    fn set_up(&mut self, line: usize, stone: Option<Side>, value: &str) -> Result<(), ReadError> {
        if value.trim().is_empty() {
            return Ok(());
        }
        self.start_setup()?;
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (point_in(line, from)?, point_in(line, to)?);
        if [from, to].iter().any(|&corner| !self.draft.tree.size.contains(corner)) {
            return Err(self.draft.off_board(line, format!("the stone at {}", quote(value))));
        }
        for y in from.y.min(to.y)..=from.y.max(to.y) {
            for point in (from.x.min(to.x)..=from.x.max(to.x)).map(|x| Point::new(x, y)) {
                self.draft.count_items(1)?;
                self.put(line, point, stone)?;
            }
        }
        Ok(())
    }

    fn put(&mut self, line: usize, point: Point, stone: Option<Side>) -> Result<(), ReadError> {
        let (origin, size) = (self.draft.tree.origin, self.draft.tree.size);
        let stones = &mut self.draft.tree.setup_mut(self.node).stones;
        match stones.iter_mut().find(|(other, _)| *other == point) {
            None => stones.push((point, stone)),
            Some((_, Some(side))) if stone == Some(!*side) => {
                let cause = format!("{} is set up in both colours", origin.name(point, size));
                return Err(Place::Line(line).syntax(cause));
            }
            // Editors clear a point to change its colour.
            Some((_, earlier)) => *earlier = stone.or(*earlier),
        }
        Ok(())
    }

    fn set_side_to_move(&mut self, line: usize, value: &str) -> Result<(), ReadError> {
        let side = match value.trim() {
            "" => return Ok(()),
            "1" => Side::Black,
            "2" => Side::White,
            name => name.parse().map_err(|error| Place::Line(line).syntax(error))?,
        };
        self.start_setup()?;
        self.draft.tree.setup_mut(self.node).side_to_move = Some(side);
        Ok(())
    }

    /// A label that is on no point of the board is kept as it was written.
    fn add_label(&mut self, value: &str) {
        let size = self.draft.tree.size;
        let label =
            value.split_once(':').and_then(|(point, text)| Some((parse_point(point)?, text)));
        let notes = self.draft.tree.notes_mut(self.node);
        match label.filter(|&(point, _)| size.contains(point)) {
            Some((point, text)) => notes.labels.push((point, text.to_owned())),
            None => notes.add_value("LB", value),
        }
    }

    fn finish(mut self) -> Result<(), ReadError> {
        match &mut self.draft.tree.ending {
            _ if self.reason.is_empty() => {}
            Some(ending) => ending.reason = self.reason,
            None => self.draft.tree.notes_mut(NodeId::ROOT).add_value("TE", self.reason),
        }
        let tree = &mut self.draft.tree;
        let has_comment = |&node: &NodeId| {
            self.has_times_in_comments
                && tree.turn(node).is_some()
                && !tree.notes(node).comment.is_empty()
        };
        for node in Vec::from_iter(tree.descendants(NodeId::ROOT).filter(has_comment)) {
            parse_move_comment(tree.notes_mut(node));
        }
        self.draft.finish()
    }
}

fn point_in(line: usize, value: &str) -> Result<Point, ReadError> {
    let refusal =
        || Place::Line(line).syntax(format!("{} is not a point such as hh", quote(value)));
    parse_point(value).ok_or_else(refusal)
}
