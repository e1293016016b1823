//! The games of one or more files.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wuzi::record::{self, Encoding, Entry, GameTree, NodeId};
use wuzi::{Origin, Rule, Size, session};

use crate::document::Document;
use crate::refusal::{Refusal, Result};
use crate::summary::{self, Summary};

/// Each overrides what the input says or implies.
#[derive(Deserialize, Tsify)]
pub struct ReadOptions {
    /// Such as "15" or "20x15", for an input that names none.
    #[tsify(optional, type = "string | null")]
    size: Option<Size>,
    #[tsify(optional, type = "Rule | null")]
    rule: Option<Rule>,
    #[tsify(optional, type = "Origin | null")]
    origin: Option<Origin>,
    /// Such as "gbk".
    #[tsify(optional, type = "string | null")]
    encoding: Option<Encoding>,
}

#[derive(Serialize, Tsify)]
pub struct Listing {
    /// How many games match. `games` has only the first ones.
    total: usize,
    games: Vec<ListedGame>,
}

/// It has a summary, or else the reason why it cannot be read.
#[derive(Serialize, Tsify)]
struct ListedGame {
    index: usize,
    summary: Option<Summary>,
    refusal: Option<Refusal>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Collection(Vec<Entry>);

#[wasm_bindgen]
impl Collection {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends the games of a file. It fails only if none of them can be read.
    pub fn add(&mut self, bytes: &[u8], options: Ts<ReadOptions>) -> Result<()> {
        let ReadOptions { size, rule, origin, encoding } = options.to_rust()?;
        let options = record::ReadOptions::default().with_size(size).with_rule(rule);
        let options = options.with_origin(origin).with_encoding(encoding);
        self.0.extend(record::read(bytes, options)?);
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The game whose number is `filter`, and then those that have it in a name, title or date.
    pub fn list(&self, filter: &str, limit: usize) -> Result<Ts<Listing>> {
        let filter = filter.trim().to_lowercase();
        let number = filter.parse::<usize>().ok().filter(|it| (1..=self.0.len()).contains(it));
        let numbered = number.map(|number| number - 1);
        let mentions = |tree: &GameTree| {
            let texts = [&tree.names[0], &tree.names[1], summary::title(tree), summary::date(tree)];
            texts.iter().any(|text| text.to_lowercase().contains(&filter))
        };
        let others = (0..self.0.len())
            .filter(|&index| Some(index) != numbered)
            .filter(|&index| filter.is_empty() || self.0[index].game.as_ref().is_ok_and(mentions));
        let found = Vec::from_iter(numbered.into_iter().chain(others));
        let listed = |&index: &usize| {
            let game = self.0[index].game.as_ref();
            let refusal = game.err().map(|error| error.clone().into());
            ListedGame { index, summary: game.ok().map(Summary::of), refusal }
        };
        let games = found.iter().take(limit).map(listed).collect();
        Ok(Listing { total: found.len(), games }.into_ts()?)
    }

    /// A puzzle opens at its start, and a game at its end.
    pub fn open(&self, index: usize) -> Result<Document> {
        let entry = self.0.get(index).ok_or(Refusal::plain("there is no such game"))?;
        let mut document = session::Document::new(entry.game.clone()?);
        if document.tree().setup(NodeId::ROOT).is_some() {
            document.go_to(NodeId::ROOT)?;
        }
        Ok(Document(document))
    }
}
