//! The XML database of renju.net: tables of rules, players and tournaments, and games that refer to them.

use std::collections::HashMap;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::MAX_GAMES;
use super::draft::{Collection, Draft};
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
                // Many games can refer to one long name, so it is cut to a label's length.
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

#[derive(Default)]
struct Database {
    /// The rows of each of the [`TABLES`], by id.
    tables: HashMap<String, HashMap<String, Row>>,
    games: Vec<Row>,
    /// Stands for a row that is missing.
    blank: Row,
}

pub fn read(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    let mut database = Database::default();
    let outcome = database.parse(text);
    if let Err(ReadError::TooManyGames) = outcome {
        return outcome;
    }
    // Where the XML breaks off, the last game may be incomplete. The fault takes its place.
    let whole = database.games.len().saturating_sub(usize::from(outcome.is_err()));
    for row in &database.games[..whole] {
        games.isolate(row.line, |games| {
            let mut list = List::new(games.draft(row.line, Origin::Bottom));
            list.read((row.line, &row.moves), Origin::Bottom)?;
            database.describe(row, &mut list.draft)?;
            // A game that breaks its rule can still be converted, or shown up to the fault.
            list.draft.judge().ok();
            list.draft.keep()
        })?;
    }
    outcome
}

impl Database {
    fn parse(&mut self, text: &str) -> Result<(), ReadError> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let (mut line, mut counted) = (1, 0);
        loop {
            let offset = (reader.buffer_position() as usize).min(text.len());
            line += text.as_bytes()[counted..offset].iter().filter(|&&byte| byte == b'\n').count();
            counted = offset;
            let broken = |error| Place::Line(line).syntax(format!("the XML is broken: {error}"));
            match reader.read_event().map_err(broken)? {
                Event::Start(element) => {
                    self.read_element(&mut reader, &element, line).map_err(broken)?;
                }
                Event::End(element) if element.name().as_ref() == "database" => {
                    return Ok(());
                }
                Event::Eof => {
                    return Err(Place::Line(line).fault(Fault::CutShort("the database".into())));
                }
                _ => {}
            }
            if self.games.len() > MAX_GAMES {
                return Err(ReadError::TooManyGames);
            }
        }
    }

    fn read_element(
        &mut self,
        reader: &mut Reader<&[u8]>,
        element: &BytesStart,
        line: usize,
    ) -> Result<(), quick_xml::Error> {
        match (element.name().as_ref(), self.games.last_mut()) {
            ("game", _) => self.games.push(Row::new(element, line)?),
            (table, _) if TABLES.contains(&table) => {
                let row = Row::new(element, line)?;
                self.tables.entry(table.into()).or_default().insert(row.field("id").into(), row);
            }
            (child @ ("move" | "info"), Some(game)) => {
                let text = unescape(&reader.read_text(element.name())?)?.trim().to_owned();
                *(if child == "move" { &mut game.moves } else { &mut game.info }) = text;
            }
            _ => {}
        }
        Ok(())
    }

    /// The row of `table` that `field` of `row` refers to.
    fn follow(&self, row: &Row, field: &str, table: &str) -> &Row {
        self.tables.get(table).and_then(|rows| rows.get(row.field(field))).unwrap_or(&self.blank)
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
        // A name such as "Swap-5 free" misleads, so it counts only where the category says nothing.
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
