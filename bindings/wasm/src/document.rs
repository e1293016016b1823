//! One open record. Nothing here searches.

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wuzi::opening::{Action, OpeningRule};
use wuzi::record::{Encoding, Format, NodeId, Notes};
use wuzi::session::{self, document};
use wuzi::{Origin, Point, Rule, Side, Size};

use crate::refusal::{Refusal, Result};
use crate::summary::{self, Summary};
use crate::view::View;

/// The SGF properties that hold an opening rule's course and its offered moves.
const OPENING_PROPERTIES: [&str; 2] = ["OPENING", "5A"];

#[derive(Deserialize, Tsify)]
pub struct GameOptions {
    /// Such as "15" or "20x15".
    #[tsify(type = "string")]
    size: Size,
    rule: Rule,
    opening: Option<OpeningRule>,
    origin: Origin,
}

#[derive(Deserialize, Tsify)]
pub struct WriteOptions {
    format: Format,
    /// For the texts of a RenLib library.
    #[tsify(optional, type = "string | null")]
    encoding: Option<Encoding>,
    /// Replaces the record's title, unless it is empty.
    #[tsify(optional)]
    title: Option<String>,
    /// For a record that has no date.
    #[tsify(optional)]
    date: Option<String>,
}

/// A file's content, and in English what its format could not hold.
#[wasm_bindgen(getter_with_clone)]
pub struct Written {
    pub bytes: Vec<u8>,
    pub warning: Option<String>,
}

/// See [`document::Edit`].
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    Act(Action),
    Try(Option<Point>),
    Resign(Side),
    SetStone(Point, Option<Side>),
    SetSideToMove(Side),
    SetPlayers { names: [String; 2], humans: [bool; 2] },
    SetRule(Rule),
    Comment(String),
    Promote,
    Remove,
    Truncate,
}

impl From<Edit> for document::Edit {
    fn from(edit: Edit) -> Self {
        match edit {
            Edit::Act(action) => Self::Act(action),
            Edit::Try(point) => Self::Try(point),
            Edit::Resign(side) => Self::Resign(side),
            Edit::SetStone(point, stone) => Self::SetStone(point, stone),
            Edit::SetSideToMove(side) => Self::SetSideToMove(side),
            Edit::SetPlayers { names, humans } => Self::SetPlayers { names, humans },
            Edit::SetRule(rule) => Self::SetRule(rule),
            Edit::Comment(text) => Self::Comment(text),
            Edit::Promote => Self::Promote,
            Edit::Remove => Self::Remove,
            Edit::Truncate => Self::Truncate,
        }
    }
}

/// See [`session::Document`]. A node is passed as its index.
#[wasm_bindgen]
pub struct Document(pub(crate) session::Document);

#[wasm_bindgen]
impl Document {
    #[wasm_bindgen(constructor)]
    pub fn new(options: Ts<GameOptions>) -> Result<Self> {
        let GameOptions { size, rule, opening, origin } = options.to_rust()?;
        let mut document = session::Document::new_game(size, rule, opening)?;
        document.set_origin(origin);
        Ok(Self(document))
    }

    /// Opens at the end of `path` if the record has it, and otherwise at the end of the main line.
    #[wasm_bindgen(js_name = fromSgf)]
    pub fn from_sgf(sgf: &str, path: Option<Vec<usize>>) -> Result<Self> {
        let mut document = session::Document::new(sgf.parse()?);
        if let Some(node) = path.and_then(|path| document.node_at_path(&path)) {
            document.go_to(node).ok();
        }
        Ok(Self(document))
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn view(&self) -> Result<Ts<View>> {
        Ok(View::of(&self.0).into_ts()?)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, node: usize) -> Result<()> {
        let node = self.0.tree().node_at(node).ok_or(Refusal::plain("no such move"))?;
        Ok(self.0.go_to(node)?)
    }

    pub fn edit(&mut self, edit: Ts<Edit>) -> Result<()> {
        self.0.edit(edit.to_rust()?.into()).map_err(|error| Refusal::of_edit(error, self.0.game()))
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.0.redo()
    }

    #[wasm_bindgen(js_name = setOrigin)]
    pub fn set_origin(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Origin")] origin: &str,
    ) -> Result<()> {
        self.0.set_origin(origin.parse()?);
        Ok(())
    }

    pub fn summary(&self) -> Result<Ts<Summary>> {
        Ok(Summary::of(self.0.tree()).into_ts()?)
    }

    /// The encoding that its file was read in, if that had to be guessed.
    #[wasm_bindgen(js_name = guessedEncoding)]
    pub fn guessed_encoding(&self) -> Option<String> {
        self.0.tree().guessed_encoding().map(|encoding| encoding.to_string())
    }

    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&mut self) -> bool {
        self.0.take_back().is_some()
    }

    #[wasm_bindgen(js_name = checkMove)]
    pub fn check_move(&self, point: &str) -> Result<()> {
        self.0.check_move(point.parse()?).map_err(|error| Refusal::of_edit(error, self.0.game()))
    }

    pub fn path(&self) -> Vec<usize> {
        self.0.path()
    }

    /// For each move of the main line, the node before it and then its own.
    #[wasm_bindgen(js_name = mainMoves)]
    pub fn main_moves(&self) -> Vec<usize> {
        let tree = self.0.tree();
        let nodes = tree.moves().flat_map(|(node, _)| [tree.parent(node), Some(node)]);
        nodes.flatten().map(NodeId::index).collect()
    }

    pub fn sgf(&self) -> String {
        self.0.tree().to_sgf()
    }

    /// As SGF, only the line that leads to the cursor.
    pub fn line(&self) -> String {
        self.0.tree().line_to(self.0.node()).to_sgf()
    }

    /// As SGF, only the main line.
    #[wasm_bindgen(js_name = mainLine)]
    pub fn main_line(&self) -> String {
        self.0.tree().line_to(self.0.tree().end()).to_sgf()
    }

    /// As [`line`](Self::line), but with none of the texts that a person may have written.
    #[wasm_bindgen(js_name = bareLine)]
    pub fn bare_line(&self) -> String {
        let mut line = self.0.tree().line_to(self.0.node());
        (line.names, line.ending) = Default::default();
        for node in Vec::from_iter(line.main_line()) {
            let (notes, mut bare) = (line.notes_mut(node), Notes::default());
            OPENING_PROPERTIES.iter().for_each(|name| bare.set_property(name, notes.values(name)));
            bare.is_opening = notes.is_opening;
            *notes = bare;
        }
        line.to_sgf()
    }

    /// A format that holds one line gets the line through the cursor.
    pub fn write(&self, options: Ts<WriteOptions>) -> Result<Written> {
        let WriteOptions { format, encoding, title, date } = options.to_rust()?;
        let mut tree = self.0.tree().clone();
        if !matches!(format, Format::Sgf | Format::Lib | Format::Lines) {
            tree.promote(self.0.node());
        }
        tree.encoding = encoding.unwrap_or(tree.encoding);
        let date = date.filter(|_| summary::date(&tree).is_empty());
        for (name, value) in [("GN", title), ("DT", date)] {
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                tree.notes_mut(NodeId::ROOT).set_property(name, [value]);
            }
        }
        let written = format.write(&tree)?;
        Ok(Written { bytes: written.bytes, warning: written.warning })
    }

    /// The moves that lead to the cursor, in pos notation.
    pub fn moves(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Origin")] origin: &str,
    ) -> Result<String> {
        let origin: Origin = origin.parse().map_err(Refusal::plain)?;
        Ok(self.0.tree().pos_at(self.0.node(), origin)?)
    }
}
