//! The games of a file.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wuzi::record::{self, GameTree, NodeId};
use wuzi::{Origin, Rule, Size, session};

use crate::document::Document;
use crate::refusal::Result;
use crate::text::{Text, inner};

/// A database may hold a million games.
const MAX_LISTED: usize = 100;

#[derive(Deserialize, Tsify)]
pub struct ReadOptions {
    /// Such as "15" or "20x15", for an input that names none.
    #[tsify(type = "string | null")]
    size: Option<Text<Size>>,
    /// Overrides the rule of the input.
    rule: Option<Text<Rule>>,
    origin: Text<Origin>,
}

#[derive(Serialize, Tsify)]
pub struct ListedGame {
    index: usize,
    names: [String; 2],
    moves: usize,
}

#[wasm_bindgen]
pub struct Collection(Vec<GameTree>);

#[wasm_bindgen]
impl Collection {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], options: Ts<ReadOptions>) -> Result<Self> {
        let ReadOptions { size, rule, origin } = options.to_rust()?;
        let options = record::ReadOptions::default().with_size(inner(size)).with_rule(inner(rule));
        Ok(Self(GameTree::read(bytes, options.with_origin(origin.0))?))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The first games that have `filter` as their number, or in a player's name.
    pub fn list(&self, filter: &str) -> Result<Vec<Ts<ListedGame>>> {
        let filter = filter.trim().to_lowercase();
        let is_wanted = |&(index, tree): &(usize, &GameTree)| {
            filter.parse() == Ok(index + 1)
                || tree.names.iter().any(|name| name.to_lowercase().contains(&filter))
        };
        let listed = |(index, tree): (usize, &GameTree)| {
            let (names, moves) = (tree.names.clone(), tree.moves().count());
            Ok(ListedGame { index, names, moves }.into_ts()?)
        };
        self.0.iter().enumerate().filter(is_wanted).take(MAX_LISTED).map(listed).collect()
    }

    /// A puzzle opens at its start, and a game at its end.
    pub fn open(&self, index: usize) -> Result<Document> {
        let mut document = session::Document::new(self.0[index].clone());
        if document.tree().setup(NodeId::ROOT).is_some() {
            document.go_to(NodeId::ROOT)?;
        }
        Ok(document.into())
    }
}
