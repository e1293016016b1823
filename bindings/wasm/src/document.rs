//! One open record. Nothing here searches.

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wuzi::opening::{Action, OpeningRule};
use wuzi::record::{GameTree, NodeId};
use wuzi::session::{self, document};
use wuzi::{Game, Origin, Point, Rule, Side, Size};

use crate::refusal::{Refusal, Result};
use crate::text::{Text, inner};
use crate::view::View;

#[derive(Deserialize, Tsify)]
pub struct GameOptions {
    /// Such as "15" or "20x15".
    #[tsify(type = "string")]
    size: Text<Size>,
    rule: Text<Rule>,
    opening: Option<OpeningRule>,
}

/// See [`document::Edit`].
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    Act(Action),
    Try(Option<Text<Point>>),
    Resign(Text<Side>),
    SetStone(Text<Point>, Option<Text<Side>>),
    SetSideToMove(Text<Side>),
    SetPlayers { names: [String; 2], humans: [bool; 2] },
    Comment(String),
    Promote,
    Remove,
    Truncate,
}

impl From<Edit> for document::Edit {
    fn from(edit: Edit) -> Self {
        match edit {
            Edit::Act(action) => Self::Act(action),
            Edit::Try(point) => Self::Try(inner(point)),
            Edit::Resign(side) => Self::Resign(side.0),
            Edit::SetStone(point, stone) => Self::SetStone(point.0, inner(stone)),
            Edit::SetSideToMove(side) => Self::SetSideToMove(side.0),
            Edit::SetPlayers { names, humans } => Self::SetPlayers { names, humans },
            Edit::Comment(text) => Self::Comment(text),
            Edit::Promote => Self::Promote,
            Edit::Remove => Self::Remove,
            Edit::Truncate => Self::Truncate,
        }
    }
}

/// See [`session::Document`]. A node is passed as its index.
#[wasm_bindgen]
pub struct Document(session::Document);

impl From<session::Document> for Document {
    fn from(document: session::Document) -> Self {
        Self(document)
    }
}

#[wasm_bindgen]
impl Document {
    #[wasm_bindgen(constructor)]
    pub fn new(options: Ts<GameOptions>) -> Result<Self> {
        let GameOptions { size, rule, opening } = options.to_rust()?;
        Ok(Self(session::Document::new_game(size.0, rule.0, opening)?))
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

    pub fn view(&self) -> Result<Ts<View>> {
        Ok(View::of(&self.0).into_ts()?)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, node: usize) -> Result<()> {
        let node = self.0.tree().node_at(node).ok_or(Refusal::plain("no such move"))?;
        Ok(self.0.go_to(node)?)
    }

    pub fn edit(&mut self, edit: Ts<Edit>) -> Result<()> {
        Ok(self.0.edit(edit.to_rust()?.into())?)
    }

    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&mut self) {
        self.0.take_back();
    }

    #[wasm_bindgen(js_name = checkMove)]
    pub fn check_move(&self, point: &str) -> Result<()> {
        Ok(self.0.check_move(point.parse()?)?)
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
        self.line_through(NodeId::ROOT).to_sgf()
    }

    /// As SGF, a game that starts from the cursor's position and has `point` as its one move.
    pub fn tried(&self, point: &str) -> Result<String> {
        let game = self.0.game();
        let position =
            Game::from_setup(game.size(), game.rule(), game.stones(), game.side_to_move())?;
        let mut tree = GameTree::from(&position.without_stone_limit());
        tree.play(tree.end(), point.parse()?)?;
        Ok(tree.to_sgf())
    }

    pub fn psq(&self) -> Result<String> {
        Ok(self.line_through(self.0.node()).to_psq()?)
    }

    /// The moves that lead to the cursor, in pos notation.
    pub fn moves(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Origin")] origin: &str,
    ) -> Result<String> {
        let origin: Origin = origin.parse().map_err(Refusal::plain)?;
        Ok(self.0.tree().pos_at(self.0.node(), origin)?)
    }

    fn line_through(&self, node: NodeId) -> GameTree {
        self.0.tree().line_to(self.0.tree().end_of(node))
    }
}
