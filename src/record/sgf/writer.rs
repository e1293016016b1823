//! From a tree to SGF.

use super::values::{
    HEADER, LITERAL, ORIGIN, is_misleading, letter, move_comment, parse_result, point_text,
    result_text,
};
use crate::game::{Rule, Side};
use crate::record::node::{NodeId, Setup};
use crate::record::rule_names::rule_named;
use crate::record::tree::GameTree;
use crate::text::{printable, printable_lines};

const NODES_A_LINE: usize = 8;
/// The properties that only the tree's own fields may give: on any node, and on the root.
const RESERVED: [&str; 12] =
    [LITERAL, "B", "W", "AB", "AW", "AE", "PL", "C", "SZ", "FF", "GM", "CA"];
const RESERVED_ON_ROOT: [&str; 6] = [ORIGIN, "AP", "PB", "PW", "RU", "RE"];

impl GameTree {
    /// The whole tree as one SGF game, ending in a newline. Several may be joined into one file.
    pub fn to_sgf(&self) -> String {
        let mut sgf = Sgf(format!("({HEADER}"));
        sgf.property("AP", self.notes(NodeId::ROOT).values("AP"));
        self.write_game_info(&mut sgf);
        self.write_node(&mut sgf, NodeId::ROOT);
        let is_variation = |node| {
            let eldest = self.parent(node).and_then(|parent| self.first_child(parent));
            eldest.and_then(|eldest| self.next_sibling(eldest)).is_some()
        };
        let (mut previous, mut nodes_in_line) = (NodeId::ROOT, NODES_A_LINE);
        for node in self.descendants(NodeId::ROOT).skip(1).map(Some).chain([None]) {
            let parent = node.and_then(|node| self.parent(node)).unwrap_or(NodeId::ROOT);
            while previous != parent {
                sgf.0.extend(is_variation(previous).then_some(')'));
                previous = self.parent(previous).unwrap_or(NodeId::ROOT);
            }
            let Some(node) = node else { break };
            if is_variation(node) || nodes_in_line == NODES_A_LINE {
                sgf.0.push('\n');
                nodes_in_line = 0;
            }
            sgf.0.push_str(if is_variation(node) { "(;" } else { ";" });
            self.write_node(&mut sgf, node);
            (previous, nodes_in_line) = (node, nodes_in_line + 1);
        }
        sgf.0 + ")\n"
    }

    /// The rule and the result keep the file's own spelling, unless they have been changed.
    fn write_game_info(&self, sgf: &mut Sgf) {
        match (self.size.width(), self.size.height()) {
            (width, height) if width == height => sgf.text("SZ", &width.to_string()),
            (width, height) => sgf.text("SZ", &format!("{width}:{height}")),
        }
        let notes = self.notes(NodeId::ROOT);
        // By name, since the `renju` package takes no code.
        let as_written = notes.property("RU").filter(|name| rule_named(name) == Ok(self.rule));
        sgf.text("RU", as_written.or(self.rule.map(Rule::name)).unwrap_or_default());
        sgf.text("PB", &printable(&self.names[0]));
        sgf.text("PW", &printable(&self.names[1]));

        let is_true = |text: &&str| match (parse_result(text), &self.ending) {
            (Some(old), Some(new)) => {
                old == *new || old.winner == new.winner && old.reason.is_empty()
            }
            (old, new) => old == *new,
        };
        let as_written = notes.property("RE").filter(is_true).map(str::to_owned);
        let result = as_written.or(self.ending.as_ref().map(result_text)).unwrap_or_default();
        sgf.text("RE", &result);
        if let Some(ending) = &self.ending
            && parse_result(&result).as_ref() != Some(ending)
        {
            sgf.text("TE", &printable(&ending.reason));
        }
        sgf.text(ORIGIN, &self.origin.to_string());
    }

    fn write_node(&self, sgf: &mut Sgf, node: NodeId) {
        let notes = self.notes(node);
        if let Some(setup) = self.setup(node) {
            sgf.setup(setup);
        }
        match self.turn(node) {
            Some(turn) => {
                sgf.property(letter(turn.side), [turn.point.map(point_text).unwrap_or_default()]);
                sgf.text("C", &move_comment(notes));
                sgf.property(LITERAL, is_misleading(notes).then_some("1"));
            }
            None => sgf.text("C", &notes.comment),
        }
        let labels =
            notes.labels.iter().map(|(point, text)| format!("{}:{text}", point_text(*point)));
        sgf.property("LB", labels);
        let mut previous = "";
        for (name, value) in notes.properties().filter(|(name, _)| self.may_write(node, name)) {
            sgf.property(if name == previous { "" } else { name }, [value]);
            previous = name;
        }
    }

    /// Whether a property of this name in the notes of `node` is written to SGF.
    pub fn may_write(&self, node: NodeId, name: &str) -> bool {
        let is_name = name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        let is_game_info =
            RESERVED_ON_ROOT.contains(&name) || name == "TE" && self.ending.is_some();
        let is_reserved = RESERVED.contains(&name) || node == NodeId::ROOT && is_game_info;
        is_name && !name.is_empty() && !is_reserved
    }
}

struct Sgf(String);

impl Sgf {
    fn setup(&mut self, setup: &Setup) {
        for (name, stone) in [("AB", Some(Side::Black)), ("AW", Some(Side::White)), ("AE", None)] {
            let stones = setup.stones.iter().filter(|(_, found)| *found == stone);
            self.property(name, stones.map(|&(point, _)| point_text(point)));
        }
        self.property("PL", setup.side_to_move.map(letter));
    }

    /// Writes a property that holds text, or nothing if the text is empty.
    fn text(&mut self, name: &str, text: &str) {
        self.property(name, (!text.is_empty()).then_some(text));
    }

    /// Writes a property, or nothing if it has no values.
    fn property(&mut self, mut name: &str, values: impl IntoIterator<Item: AsRef<str>>) {
        for value in values {
            self.0.push_str(std::mem::take(&mut name));
            self.0.push('[');
            let mut has_closed = false;
            for c in printable_lines(value.as_ref()).chars() {
                // An unescaped `[` after a `]` would look like a property that the text ran on
                // into.
                if matches!(c, '\\' | ']') || c == '[' && has_closed {
                    self.0.push('\\');
                }
                has_closed |= c == ']';
                self.0.push(c);
            }
            self.0.push(']');
        }
    }
}
