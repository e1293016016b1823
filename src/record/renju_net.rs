//! The XML database of renju.net: tables of rules, players and tournaments, and games that refer to them.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Seek};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::MAX_BYTES;
use super::decode::{BYTE_ORDER_MARK, with_line_feeds};
use super::draft::{Collection, Draft, Entry, ReadOptions};
use super::error::{Fault, Place, ReadError};
use super::node::{Ending, NodeId};
use super::notation::{List, parse_pos};
use super::rule_names::{property_for, rule_named};
use super::ruled::DECLINED;
use super::sgf::point_text;
use crate::game::{Origin, Rule, Side};
use crate::text::printable;

/// The attributes that are read. Others are dropped, which bounds the size of a row.
const FIELDS: [&str; 20] = [
    "id",
    "name",
    "surname",
    "category",
    "country",
    "city",
    "start",
    "end",
    "year",
    "rule",
    "black",
    "white",
    "bresult",
    "btime",
    "wtime",
    "tournament",
    "round",
    "opening",
    "alt",
    "swap",
];
/// The tables that games refer to.
const TABLES: [&str; 6] = ["rule", "player", "tournament", "opening", "country", "city"];

pub fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<database")
}

/// A game, or a row of another table.
#[derive(Default)]
struct Row {
    line: usize,
    fields: Vec<(&'static str, String)>,
    moves: String,
    info: String,
}

impl Row {
    fn new(element: &BytesStart, line: usize) -> Result<Self, quick_xml::Error> {
        let mut row = Self { line, ..Self::default() };
        // The check for repeated names takes quadratic time.
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute?;
            let known = FIELDS.into_iter().find(|&name| name == attribute.key.as_ref());
            if let Some(name) = known.filter(|name| row.field(name).is_empty()) {
                // Long values are cut, since each is copied into every game that refers to it.
                let value = printable(&attribute.normalized_value(XmlVersion::Implicit1_0)?);
                row.fields.extend((!value.is_empty()).then_some((name, value)));
            }
        }
        Ok(row)
    }

    fn field(&self, name: &str) -> &str {
        self.fields.iter().find(|field| field.0 == name).map_or("", |field| &field.1)
    }
}

/// The rows of each of the [`TABLES`], by id.
#[derive(Default)]
struct Tables {
    rows: HashMap<&'static str, HashMap<String, Row>>,
    /// Stands for a row that is missing.
    blank: Row,
}

/// The games of renju.net's database, read one at a time, so that its size does not matter.
///
/// ```
/// use std::io::Cursor;
/// use wuzi::record::{Database, ReadOptions};
///
/// let xml = r#"<database><game id="7"><move>h8 i9</move></game></database>"#;
/// let games = Database::open(Cursor::new(xml), ReadOptions::default())?.unwrap();
/// assert_eq!(games.filter(|entry| entry.game.is_ok()).count(), 1);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Database<R> {
    /// `None` after the end or a fault.
    rows: Option<Rows<R>>,
    tables: Tables,
    options: ReadOptions,
}

impl<R: BufRead + Seek> Database<R> {
    /// Reads the tables that the games refer to. `None` if `input` is no such database, or is not
    /// in UTF-8; [`read`](super::read()) takes any encoding.
    pub fn open(mut input: R, options: ReadOptions) -> io::Result<Option<Self>> {
        let head = String::from_utf8_lossy(input.fill_buf()?).into_owned();
        if options.encoding.is_some() || !is_xml(head.trim_start_matches(BYTE_ORDER_MARK)) {
            return Ok(None);
        }
        let mut rows = Rows::new(&mut input);
        let tables = Tables::read(&mut rows);
        if !rows.is_utf8 {
            return Ok(None);
        }
        input.rewind()?;
        Ok(Some(Self { rows: Some(Rows::new(input)), tables, options }))
    }
}

/// If the XML is broken, the last entry is the error.
impl<R: BufRead> Iterator for Database<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let (mut rows, mut games) = (self.rows.take()?, Collection::new(self.options));
        match rows.next_game().transpose()?.and_then(|row| self.tables.add_game(&row, &mut games)) {
            Ok(()) => self.rows = Some(rows),
            Err(error) => return Some(Entry { line: rows.line(), game: Err(error) }),
        }
        games.entries.pop()
    }
}

pub fn read(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    let tables = Tables::read(&mut Rows::new(text.as_bytes()));
    let mut rows = Rows::new(text.as_bytes());
    while let Some(row) = rows.next_game()? {
        tables.add_game(&row, games)?;
    }
    Ok(())
}

/// The rows of all tables, in the file's order.
struct Rows<R> {
    reader: Reader<Counted<R>>,
    buffer: Vec<u8>,
    is_utf8: bool,
}

impl<R: BufRead> Rows<R> {
    fn new(input: R) -> Self {
        let mut reader = Reader::from_reader(Counted { input, line: 1, row_bytes: 0 });
        reader.config_mut().expand_empty_elements = true;
        Self { reader, buffer: Vec::new(), is_utf8: true }
    }

    fn line(&self) -> usize {
        self.reader.get_ref().line
    }

    fn next_game(&mut self) -> Result<Option<Row>, ReadError> {
        Ok(self.next_of(&["game"])?.map(|(_, row)| row))
    }

    /// Reports a database that was joined to this one. Its ids would refer to other tables.
    fn check_end(&mut self) -> Result<(), ReadError> {
        loop {
            self.buffer.clear();
            match self.reader.read_event_into(&mut self.buffer) {
                Ok(Event::Start(element)) if element.name().as_ref() == "database" => {
                    let cause = "a second database starts here: put it in a file of its own";
                    return Err(Place::Line(self.line()).syntax(cause));
                }
                Ok(Event::Eof) | Err(_) => return Ok(()),
                Ok(_) => {}
            }
        }
    }

    /// The next row of one of `tables`, or `None` at the end of the database.
    fn next_of(
        &mut self,
        tables: &[&'static str],
    ) -> Result<Option<(&'static str, Row)>, ReadError> {
        let mut found: Option<(&'static str, Row)> = None;
        loop {
            let line = self.line();
            let mut broken = |error: quick_xml::Error| {
                self.is_utf8 &= !matches!(error, quick_xml::Error::Encoding(_));
                Place::Line(line).syntax(format!("the XML is broken: {error}"))
            };
            self.buffer.clear();
            self.reader.get_mut().row_bytes = 0;
            match (self.reader.read_event_into(&mut self.buffer).map_err(&mut broken)?, &mut found)
            {
                (Event::Start(element), None) => {
                    if let Some(&table) = tables.iter().find(|&&it| it == element.name().as_ref()) {
                        let row = Row::new(&element, line).map_err(broken)?;
                        if table != "game" {
                            return Ok(Some((table, row)));
                        }
                        found = Some((table, row));
                    }
                }
                (Event::Start(child), Some((_, game))) => {
                    let mut bytes = Vec::new();
                    let text = self.reader.read_text_into(child.name(), &mut bytes);
                    let text = text.and_then(|text| Ok(with_line_feeds(unescape(&text)?.trim())));
                    match (child.name().as_ref(), text) {
                        ("move", text) => game.moves = text.map_err(broken)?,
                        ("info", text) => game.info = text.map_err(broken)?,
                        _ => {}
                    }
                }
                (Event::End(_), Some(_)) => return Ok(found),
                (Event::End(element), None) if element.name().as_ref() == "database" => {
                    return self.check_end().map(|()| None);
                }
                (Event::Eof, _) => {
                    return Err(Place::Line(line).fault(Fault::CutShort("the database".into())));
                }
                _ => {}
            }
        }
    }
}

/// Counts the lines that are read, and refuses an element or text that is longer than any input.
struct Counted<R> {
    input: R,
    line: usize,
    row_bytes: usize,
}

impl<R: BufRead> BufRead for Counted<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.row_bytes > MAX_BYTES {
            return Err(io::Error::other(ReadError::TooLong));
        }
        self.input.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        if count > 0 {
            let taken = self.input.fill_buf().unwrap_or_default().iter().take(count);
            self.line += taken.filter(|&&byte| byte == b'\n').count();
        }
        self.row_bytes += count;
        self.input.consume(count);
    }
}

impl<R: BufRead> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl Tables {
    /// The tables may follow the games, so they are read in a first pass. It ignores errors, which
    /// the pass over the games reports.
    fn read(rows: &mut Rows<impl BufRead>) -> Self {
        let mut tables = Self::default();
        while let Ok(Some((table, row))) = rows.next_of(&TABLES) {
            tables.rows.entry(table).or_default().insert(row.field("id").into(), row);
        }
        tables
    }

    fn add_game(&self, row: &Row, games: &mut Collection) -> Result<(), ReadError> {
        games.isolate(row.line, |games| {
            let mut list = List::new(games.draft(row.line, Origin::Bottom));
            list.read((row.line, &row.moves), Origin::Bottom)?;
            self.describe(row, &mut list.draft)?;
            // A game that breaks its rule can still be converted, or shown up to the fault.
            list.draft.judge().ok();
            list.draft.keep()
        })
    }

    /// The row of `table` that `field` of `row` refers to.
    fn follow(&self, row: &Row, field: &str, table: &str) -> &Row {
        self.rows.get(table).and_then(|rows| rows.get(row.field(field))).unwrap_or(&self.blank)
    }

    fn describe(&self, row: &Row, draft: &mut Draft) -> Result<(), ReadError> {
        let name_of = |row, table| self.follow(row, table, table).field("name");
        let tournament = self.follow(row, "tournament", "tournament");
        let rule = self.follow(
            if row.field("rule").is_empty() { tournament } else { row },
            "rule",
            "rule",
        );
        let players = ["black", "white"].map(|side| self.follow(row, side, "player"));
        let tree = &mut draft.tree;
        // A name such as "Swap-5 free" is misleading, so the name is used only if the category is
        // unknown.
        tree.rule = match rule.field("category") {
            "1" => Some(Rule::Renju),
            "2" => Some(Rule::Standard),
            _ => rule_named(rule.field("name")).unwrap_or_default(),
        };
        tree.names =
            players.map(|it| format!("{} {}", it.field("name"), it.field("surname")).trim().into());
        tree.humans = [true; 2];
        tree.ending = match row.field("bresult") {
            "1" => Some(Ending::new(Some(Side::Black), "")),
            "0" => Some(Ending::new(Some(Side::White), "")),
            "0.5" => Some(Ending::new(None, "")),
            _ => None,
        };
        let mut dates = Vec::from_iter(["start", "end"].map(|day| tournament.field(day)));
        dates.retain(|day| !day.is_empty());
        dates.dedup();
        let dates =
            if dates.is_empty() { tournament.field("year").into() } else { dates.join(",") };
        let about = [
            (property_for(rule.field("name"), tree.rule), rule.field("name")),
            ("ID", row.field("id")),
            ("EV", tournament.field("name")),
            ("RO", row.field("round")),
            ("DT", &dates),
            ("PC", name_of(tournament, "city")),
            ("ON", name_of(row, "opening")),
            ("SWAP", row.field("swap")),
            ("BID", row.field("black")),
            ("WID", row.field("white")),
            ("BC", name_of(players[0], "country")),
            ("WC", name_of(players[1], "country")),
            ("BTIME", row.field("btime")),
            ("WTIME", row.field("wtime")),
        ];
        let notes = tree.notes_mut(NodeId::ROOT);
        notes.add_comment(&row.info);
        for (property, value) in about.into_iter().filter(|(_, value)| !value.is_empty()) {
            notes.add_value(property, value);
        }
        let (size, fifth) = (tree.size, tree.moves().nth(4));
        match (fifth, parse_pos(row.field("alt"))) {
            (Some((fifth, _)), Ok(declined))
                if declined.iter().all(|&name| size.contains(name)) =>
            {
                let points = declined.into_iter().map(|name| Origin::Bottom.turn(name, size));
                tree.notes_mut(fifth).set_property(DECLINED, points.map(point_text));
            }
            _ if row.field("alt").is_empty() => {}
            _ => tree.notes_mut(NodeId::ROOT).add_value("ALT", row.field("alt")),
        }
        draft.count_items(draft.tree.notes(NodeId::ROOT).properties().count())
    }
}
