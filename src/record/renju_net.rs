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
use super::sgf::point_text;
use crate::game::{Origin, Side};

/// The attributes that are read. A row has no room for others, which bounds its size.
const FIELDS: [&str; 10] =
    ["id", "name", "surname", "rule", "black", "white", "bresult", "tournament", "round", "alt"];

pub fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<database")
}

/// A game, or a row of another table.
#[derive(Default)]
struct Row {
    line: usize,
    fields: [String; FIELDS.len()],
    moves: String,
    info: String,
}

impl Row {
    fn new(element: &BytesStart, line: usize) -> Result<Self, quick_xml::Error> {
        let mut row = Self { line, ..Self::default() };
        // The check for repeated names takes quadratic time.
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute?;
            if let Some(index) = FIELDS.iter().position(|&name| name == attribute.key.as_ref()) {
                row.fields[index] = attribute.normalized_value(XmlVersion::Implicit1_0)?.into();
            }
        }
        Ok(row)
    }

    fn field(&self, name: &str) -> &str {
        FIELDS.iter().position(|&known| known == name).map_or("", |index| self.fields[index].trim())
    }
}

#[derive(Default)]
struct Database {
    /// By table and id.
    names: HashMap<(String, String), String>,
    games: Vec<Row>,
}

pub fn read(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    let database = Database::parse(text)?;
    for row in &database.games {
        let mut list = List::new(games.draft(row.line));
        list.read((row.line, &row.moves), Origin::Bottom)?;
        database.describe(row, &mut list.draft)?;
        // One faulty game must not hide the thousands of others.
        list.draft.judge().ok();
        list.draft.keep()?;
    }
    Ok(())
}

impl Database {
    fn parse(text: &str) -> Result<Self, ReadError> {
        let (mut database, mut reader) = (Self::default(), Reader::from_str(text));
        reader.config_mut().expand_empty_elements = true;
        let (mut line, mut counted) = (1, 0);
        loop {
            let offset = (reader.buffer_position() as usize).min(text.len());
            line += text.as_bytes()[counted..offset].iter().filter(|&&byte| byte == b'\n').count();
            counted = offset;
            let broken = |error| Place::Line(line).syntax(format!("the XML is broken: {error}"));
            match reader.read_event().map_err(broken)? {
                Event::Start(element) => {
                    database.read_element(&mut reader, &element, line).map_err(broken)?;
                }
                Event::End(element) if element.name().as_ref() == "database" => {
                    return Ok(database);
                }
                Event::Eof => {
                    return Err(Place::Line(line).fault(Fault::CutShort("the database".into())));
                }
                _ => {}
            }
            if database.games.len() > MAX_GAMES {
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
            (table @ ("rule" | "player" | "tournament"), _) => {
                let row = Row::new(element, line)?;
                let name = format!("{} {}", row.field("name"), row.field("surname"));
                self.names.insert((table.into(), row.field("id").into()), name.trim().into());
            }
            (child @ ("move" | "info"), Some(game)) => {
                let text = unescape(&reader.read_text(element.name())?)?.trim().to_owned();
                *(if child == "move" { &mut game.moves } else { &mut game.info }) = text;
            }
            _ => {}
        }
        Ok(())
    }

    fn describe(&self, row: &Row, draft: &mut Draft) -> Result<(), ReadError> {
        // Many games can refer to one long name, so each copy is cut to a label's length.
        let name = |table: &str, field| {
            let name = self.names.get(&(table.to_owned(), row.field(field).to_owned()));
            name.map(|name| crate::text::printable(name)).unwrap_or_default()
        };
        // A rule that is unknown here leaves the game without one.
        draft.state_rule(row.line, &name("rule", "rule")).ok();
        let tree = &mut draft.tree;
        tree.names = ["black", "white"].map(|side| name("player", side));
        tree.humans = [true; 2];
        tree.ending = match row.field("bresult") {
            "1" => Some(Ending::new(Some(Side::Black), "")),
            "0" => Some(Ending::new(Some(Side::White), "")),
            "0.5" => Some(Ending::new(None, "")),
            _ => None,
        };
        let about = [
            ("RU", name("rule", "rule")),
            ("EV", name("tournament", "tournament")),
            ("RO", row.field("round").to_owned()),
        ];
        let notes = tree.notes_mut(NodeId::ROOT);
        notes.add_comment(&row.info);
        for (property, value) in about.into_iter().filter(|(_, value)| !value.is_empty()) {
            notes.add_value(property, value);
        }
        let (size, fifth) = (tree.size, tree.moves().nth(4));
        if let (Some((fifth, _)), Ok(declined)) = (fifth, parse_pos(row.field("alt"))) {
            for point in declined.into_iter().filter(|&name| size.contains(name)) {
                tree.notes_mut(fifth).add_value("5A", point_text(Origin::Bottom.turn(point, size)));
            }
        }
        draft.spend(4)
    }
}
