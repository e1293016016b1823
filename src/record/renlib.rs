//! RenLib's `.lib`: a tree of moves on 15x15, depth first, two bytes a node.

use std::borrow::Cow;

use super::decode::{Decoder, Decoding, with_line_feeds};
use super::draft::{Collection, Draft};
use super::encoding::Encoding;
use super::error::{Fault, IllegalMove, Illegality, Place, ReadError, WriteError};
use super::node::{NodeId, Notes, Turn};
use super::tree::GameTree;
use crate::game::{Origin, Point, Side, Size};
use crate::text::printable_lines;

const MAGIC: &[u8] = b"\xffRenLib\xff";
/// After the magic: the version, 3.4, and padding.
const VERSION: &[u8] = b"\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
const HEADER_BYTES: usize = MAGIC.len() + VERSION.len();
/// The centre, with which the oldest files start in place of a header.
const CENTRE: u8 = 0x78;
/// Separates a comment's first line from the rest.
const FIRST_LINE_END: char = '\x08';

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
const IS_LABEL_ONLY: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// In the last byte of the further flags.
const HAS_LABEL: u8 = 0x01;
/// The flags that are kept as SGF properties: a marked move, and the position to open at.
pub const MARKS: [(u8, &str); 2] = [(0x10, "HO"), (0x04, "START")];

pub fn has_header(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub fn is_library(bytes: &[u8]) -> bool {
    // The centre's code is also the letter x, so a file with no header must look binary too.
    let is_binary = |byte: &u8| *byte < b'\t' || *byte == HAS_SIBLING;
    let is_utf16 = matches!(bytes, [_, 0, b'0'..=b'9', 0, ..]);
    has_header(bytes)
        || bytes.first() == Some(&CENTRE) && !is_utf16 && bytes.iter().take(64).any(is_binary)
}

/// A node as the file has it.
#[derive(Default)]
struct Entry<'a> {
    point: Option<Point>,
    flags: u8,
    comment: Cow<'a, [u8]>,
    label: Cow<'a, [u8]>,
}

#[derive(Clone)]
struct Entries<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Entries<'a> {
    fn next(&mut self) -> Result<Option<Entry<'a>>, ReadError> {
        let start = self.offset;
        // Editors and version control add a line ending.
        if matches!(&self.bytes[start..], b"" | b"\n" | b"\r\n" | b"\x1a") {
            return Ok(None);
        }
        let [code, flags] = self.pair("a move")?;
        let point = match (code % 16, code / 16) {
            (0, 0) => None,
            (column @ 1.., row @ ..15) => Some(Point::new(column - 1, row)),
            _ => return Err(Place::Byte(start).syntax(format!("{code:#04x} is not a point"))),
        };
        let mut entry = Entry { point, flags, ..Entry::default() };
        let more_flags = if flags & HAS_MORE_FLAGS != 0 { self.pair("a move")?[1] } else { 0 };
        if flags & HAS_OLD_COMMENT != 0 {
            // Seven-bit text, whose last character has the top bit set.
            let text = self.text(|byte| !byte.is_ascii())?;
            entry.comment = text.iter().map(|byte| byte & 0x7f).filter(|&byte| byte != 0).collect();
        } else if flags & HAS_COMMENT != 0 {
            entry.comment = self.zero_ended_text()?.into();
        }
        if more_flags & HAS_LABEL != 0 {
            entry.label = self.zero_ended_text()?.into();
        }
        Ok(Some(entry))
    }

    fn pair(&mut self, what: &str) -> Result<[u8; 2], ReadError> {
        let pair = self.bytes[self.offset..].first_chunk().ok_or_else(|| self.cut_short(what))?;
        self.offset += 2;
        Ok(*pair)
    }

    /// A text up to its last byte, which may have one of padding after it.
    fn text(&mut self, is_last: impl Fn(&u8) -> bool) -> Result<&'a [u8], ReadError> {
        let rest = &self.bytes[self.offset..];
        let length = 1 + rest.iter().position(is_last).ok_or_else(|| self.cut_short("a text"))?;
        self.offset += length.next_multiple_of(2).min(rest.len());
        Ok(&rest[..length])
    }

    fn zero_ended_text(&mut self) -> Result<&'a [u8], ReadError> {
        self.text(|&byte| byte == 0).map(|text| &text[..text.len() - 1])
    }

    fn cut_short(&self, what: &str) -> ReadError {
        Place::Byte(self.offset).fault(Fault::CutShort(what.to_owned()))
    }

    /// The file names no encoding, so one is guessed from all its texts together.
    fn decoding(mut self, chosen: Option<Encoding>) -> Result<Decoding, ReadError> {
        let mut texts = Vec::new();
        while let Some(entry) = self.next()? {
            for text in [entry.comment, entry.label].iter().filter(|text| !text.is_ascii()) {
                texts.extend(text.iter().chain(b"\n"));
            }
        }
        Ok(Decoder::new(&[&texts], chosen).choose(&texts, None))
    }
}

pub fn read(bytes: &[u8], games: &mut Collection) -> Result<(), ReadError> {
    let offset = if has_header(bytes) { HEADER_BYTES } else { 0 };
    let mut entries = Entries { bytes, offset };
    if bytes.len() < offset {
        return Err(Entries { bytes, offset: bytes.len() }.cut_short("its header"));
    }
    games.decoding = entries.clone().decoding(games.options.encoding)?;
    let encoding = games.decoding.encoding;
    let mut draft = games.draft(1, Origin::Bottom);
    draft.tree.size = Size::default();
    // `parent` is the next entry's parent and the side to move there. `forks` holds the same for
    // each variation that is still to come.
    let mut parent = Some((NodeId::ROOT, Side::Black));
    let mut forks = Vec::new();
    let mut start = offset;
    while let Some(entry) = entries.next()? {
        let after_the_end = || Place::Byte(start).syntax("more follows the library's last line");
        let (node, side) = parent.ok_or_else(after_the_end)?;
        let is_root = start == offset && entry.point.is_none();
        let child = if is_root { (node, side) } else { add(&mut draft, &entry, node, side)? };
        annotate(&mut draft.tree, &entry, (node, child.0), encoding);
        forks.extend((entry.flags & HAS_SIBLING != 0).then_some((node, side)));
        parent = if entry.flags & IS_LEAF != 0 { forks.pop() } else { Some(child) };
        start = entries.offset;
    }
    // Real files may end in the middle of a line. A saved branch also flags siblings on the way to
    // it that the file lacks. Any other missing variation means that the file was cut off.
    let tree = &draft.tree;
    let has_one_child = |&node: &NodeId| tree.children(node).nth(1).is_none();
    let trunk = Vec::from_iter(tree.main_line().take_while(has_one_child));
    if parent.is_some_and(|(node, _)| tree.first_child(node).is_some() && !trunk.contains(&node)) {
        return Err(entries.cut_short("its tree of moves"));
    }
    draft.tree.rule = tree.presumed_rule();
    draft.judge().ok();
    draft.keep()
}

/// Adds the entry's move, and returns the node and turn that its children follow.
fn add(
    draft: &mut Draft,
    entry: &Entry,
    parent: NodeId,
    side: Side,
) -> Result<(NodeId, Side), ReadError> {
    draft.count_items(1)?;
    Ok(match (entry.flags & IS_LABEL_ONLY != 0, entry.flags & IS_LEAF != 0) {
        (true, true) => (parent, side),
        _ => (draft.tree.add(parent, Turn { side, point: entry.point }), !side),
    })
}

fn annotate(
    tree: &mut GameTree,
    entry: &Entry,
    (parent, node): (NodeId, NodeId),
    encoding: Encoding,
) {
    let read = |notes: &mut Notes, point, bytes: &[u8]| {
        let text = decode_text(bytes, encoding);
        if encode_text(&text, point, encoding) != bytes {
            notes.raw_texts.0.push((point, bytes.to_vec()));
        }
        text
    };
    if !entry.comment.is_empty() {
        let comment = read(tree.notes_mut(node), None, &entry.comment);
        tree.notes_mut(node).add_comment(&comment);
    }
    // A move's label belongs to the position before the move.
    if let Some(point) = entry.point.filter(|_| !entry.label.is_empty()) {
        let label = read(tree.notes_mut(parent), Some(point), &entry.label);
        tree.notes_mut(parent).labels.push((point, label));
    }
    for (_, name) in MARKS.into_iter().filter(|(flag, _)| entry.flags & flag != 0) {
        tree.notes_mut(node).set_property(name, ["1"]);
    }
}

fn decode_text(bytes: &[u8], encoding: Encoding) -> String {
    let text = with_line_feeds(&encoding.0.decode_without_bom_handling(bytes).0);
    Vec::from_iter(text.split(FIRST_LINE_END).filter(|part| !part.is_empty())).join("\n")
}

/// The bytes of a comment, or of the label on `point`. A character that the encoding lacks is a `?`.
fn encode_text(text: &str, point: Option<Point>, encoding: Encoding) -> Vec<u8> {
    let mut text = printable_lines(text);
    if point.is_none() {
        text = text.replacen('\n', &FIRST_LINE_END.to_string(), 1).replace('\n', "\r\n");
    }
    if !encoding.holds(&text) {
        text = text.replace(|c: char| !encoding.holds(c.encode_utf8(&mut [0; 4])), "?");
    }
    encoding.0.encode(&text).0.into_owned()
}

/// The bytes that a library had for this comment or label, unless the text has changed since.
pub fn kept_bytes<'a>(
    notes: &'a Notes,
    point: Option<Point>,
    text: &str,
    encoding: Encoding,
) -> Option<&'a [u8]> {
    let mut raw_texts = notes.raw_texts.0.iter().filter(|it| it.0 == point).map(|it| &it.1[..]);
    raw_texts.find(|bytes| decode_text(bytes, encoding) == text)
}

impl GameTree {
    /// The tree as a RenLib library, with its comments and labels in its
    /// [`encoding`](Self::encoding). A text that was read from a library keeps its bytes.
    ///
    /// The format has no rule, names or result. Stones that were set up become moves and passes.
    pub fn to_lib(&self) -> Result<Vec<u8>, WriteError> {
        if self.size != Size::default() {
            return Err(WriteError::Size(self.size));
        }
        let moves = self.as_bare_moves()?;
        let mut bytes = [MAGIC, VERSION].concat();
        for node in moves.descendants(NodeId::ROOT) {
            moves.write_entries(node, &mut bytes);
        }
        Ok(bytes)
    }

    /// A tree in which every node but the root is a move in turn.
    fn as_bare_moves(&self) -> Result<Self, WriteError> {
        let mut moves = Self::new(self.size, self.rule);
        moves.encoding = self.encoding;
        // For each node of the path: itself, its last copy, and whose turn it then is.
        let mut path: Vec<(NodeId, NodeId, Side)> = Vec::new();
        for node in self.descendants(NodeId::ROOT) {
            while path.last().is_some_and(|&(top, ..)| Some(top) != self.parent(node)) {
                path.pop();
            }
            let (_, mut copy, mut side) = path.last().copied().unwrap_or((node, node, Side::Black));
            let next = self.setup(node).and_then(|setup| setup.side_to_move);
            for turn in self.node_as_turns(node, side, next)? {
                if let Some(point) = turn.point.filter(|&point| !self.size.contains(point)) {
                    let cause = Illegality::OffBoard(point);
                    return Err(IllegalMove::new(self.move_number(node), cause, self.size).into());
                }
                (copy, side) = (moves.add(copy, turn), !turn.side);
            }
            if self.notes(node) != Notes::NONE {
                merge(moves.notes_mut(copy), self.notes(node));
            }
            path.push((node, copy, side));
        }
        Ok(moves)
    }

    /// Writes `node`, and after it the labels of its position that are on no child's point.
    fn write_entries(&self, node: NodeId, bytes: &mut Vec<u8>) {
        let (notes, point) = (self.notes(node), self.turn(node).and_then(|turn| turn.point));
        let is_played = |point| {
            self.children(node)
                .any(|child| self.turn(child).is_some_and(|turn| turn.point == Some(point)))
        };
        let loose_labels = Vec::from_iter(
            notes
                .labels
                .iter()
                .filter(|(point, _)| self.size.contains(*point) && !is_played(*point)),
        );
        let has_children = self.first_child(node).is_some();
        let mut flags = if self.next_sibling(node).is_some() { HAS_SIBLING } else { 0 };
        if !has_children && loose_labels.is_empty() {
            flags |= IS_LEAF;
        }
        for (flag, name) in MARKS {
            flags |= if notes.property(name).is_some() { flag } else { 0 };
        }
        let encode = |notes, point, text: &str| match kept_bytes(notes, point, text, self.encoding)
        {
            Some(bytes) => bytes.to_vec(),
            None => encode_text(text, point, self.encoding),
        };
        let before = self.parent(node).map_or(Notes::NONE, |parent| self.notes(parent));
        let label = before.labels.iter().find(|label| Some(label.0) == point);
        let label = label.map_or(Vec::new(), |(_, text)| encode(before, point, text));
        write_entry(bytes, point, flags, &encode(notes, None, &notes.comment), &label);
        for (index, (point, label)) in loose_labels.iter().enumerate() {
            let is_last = !has_children && index + 1 == loose_labels.len();
            let flags = IS_LABEL_ONLY | IS_LEAF | if is_last { 0 } else { HAS_SIBLING };
            write_entry(bytes, Some(*point), flags, &[], &encode(notes, Some(*point), label));
        }
    }
}

fn merge(notes: &mut Notes, more: &Notes) {
    notes.add_comment(&more.comment);
    notes.labels.extend(more.labels.iter().cloned());
    notes.raw_texts.0.extend(more.raw_texts.0.iter().cloned());
    more.properties().for_each(|(name, value)| notes.add_value(name, value));
}

fn write_entry(
    bytes: &mut Vec<u8>,
    point: Option<Point>,
    mut flags: u8,
    comment: &[u8],
    label: &[u8],
) {
    flags |= if comment.is_empty() { 0 } else { HAS_COMMENT };
    flags |= if label.is_empty() { 0 } else { HAS_MORE_FLAGS };
    bytes.extend([point.map_or(0, |point| 16 * point.y + point.x + 1), flags]);
    if !label.is_empty() {
        bytes.extend([0, HAS_LABEL]);
    }
    for text in [comment, label].into_iter().filter(|text| !text.is_empty()) {
        bytes.extend(text);
        bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
    }
}
