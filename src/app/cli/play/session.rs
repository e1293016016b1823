//! The game that is being played: its document and its players.

use std::path::Path;

use anyhow::{anyhow, bail};

use crate::opening::{Action, Opening, OpeningRule, Role};
use crate::record::{Format, GameTree, NodeId, ReadOptions};
use crate::session::Document;
use crate::session::document::Edit;
use crate::{Difficulty, Game, Origin, Point, Rule, Side, Size};

/// wuzi as one of the two players.
#[derive(Clone, Copy)]
pub struct Opponent {
    pub role: Role,
    pub difficulty: Difficulty,
}

#[derive(Clone)]
pub struct Session {
    pub document: Document,
    /// `None` when two people play.
    pub opponent: Option<Opponent>,
}

impl Session {
    /// A game between two people, from `node` of `tree`.
    pub fn new(tree: GameTree, node: NodeId) -> anyhow::Result<Self> {
        tree.ruled_opening()?;
        let mut document = Document::new(tree);
        document.go_to(node)?;
        Ok(Self { document, opponent: None })
    }

    /// An empty board for two people. Unless `options` say otherwise, row 1 is at the bottom, as
    /// players count.
    pub fn new_game(
        size: Size,
        rule: Rule,
        opening_rule: Option<OpeningRule>,
        options: ReadOptions,
    ) -> anyhow::Result<Self> {
        let mut tree = Document::new_game(size, rule, opening_rule)?.tree().clone();
        tree.origin = options.origin.unwrap_or(Origin::Bottom);
        tree.encoding = options.encoding.unwrap_or(tree.encoding);
        Self::new(tree, NodeId::ROOT)
    }

    /// The same game, with the person playing `side` against wuzi.
    pub fn against(self, difficulty: Difficulty, side: Side) -> Self {
        Self { opponent: Some(Opponent { role: self.document.role_of(!side), difficulty }), ..self }
    }

    /// An empty board with the same rules, on which the same player opens.
    pub fn restarted(&self, options: ReadOptions) -> anyhow::Result<Self> {
        let opening_rule = self.document.tree().ruled_opening()?.map(|opening| opening.rule());
        let empty = Self::new_game(self.game().size(), self.game().rule(), opening_rule, options)?;
        Ok(Self { opponent: self.opponent, ..empty })
    }

    pub fn origin(&self) -> Origin {
        self.game().origin()
    }

    pub fn game(&self) -> &Game {
        self.document.game()
    }

    /// The opening, until play is free.
    pub fn opening(&self) -> Option<&Opening> {
        self.document.opening()
    }

    /// The colour of the player who must act.
    pub fn side_to_act(&self) -> Side {
        self.document.side_of(self.document.turn())
    }

    /// The colour of the person who plays against wuzi.
    pub fn persons_side(&self) -> Option<Side> {
        self.opponent.map(|opponent| self.document.side_of(!opponent.role))
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.persons_side().is_none_or(|person| person == side)
    }

    pub fn is_persons_turn(&self) -> bool {
        self.is_person(self.side_to_act())
    }

    pub fn player_name(&self, side: Side) -> String {
        match self.opponent {
            None => side.to_string(),
            Some(_) if self.is_person(side) => "human".into(),
            Some(Opponent { difficulty, .. }) => format!("wuzi {difficulty}"),
        }
    }

    pub fn name(&self, point: Point) -> String {
        self.origin().name(point, self.game().size())
    }

    /// How the game ended, in words. A result that a file records does not count, so that a person
    /// can play on from a game that was resigned.
    pub fn result(&self) -> Option<String> {
        match self.document.last_edit() {
            Some(&Edit::Resign(side)) => Some(format!("{} wins by resignation", !side)),
            _ => self.game().outcome().map(|outcome| outcome.to_string()),
        }
    }

    /// Makes `edit`. If it is refused, nothing changes, and the error names points as the person does.
    pub fn edit(&mut self, edit: Edit) -> anyhow::Result<()> {
        let edited = self.document.edit(edit);
        edited.map_err(|error| anyhow!(error.describe(self.origin(), self.game().size())))
    }

    /// Takes back a resignation, or else a person's latest action and all that wuzi did since.
    /// Returns what was taken back, in words.
    pub fn undo(&mut self) -> anyhow::Result<String> {
        if matches!(self.document.last_edit(), Some(Edit::Resign(_))) {
            self.document.undo();
            return Ok("the resignation".into());
        }
        let played = self.document.played();
        let is_persons = |role| self.opponent.is_none_or(|opponent| opponent.role != role);
        let Some(first) = played.iter().rposition(|it| is_persons(it.role)) else {
            bail!("there is no move of yours to take back")
        };
        let mut words = Vec::new();
        for taken in &played[first..] {
            self.document.take_back();
            let word = taken.action.map_or("a pass".to_owned(), |action| action.to_string());
            words.push(taken.action.and_then(Action::point).map_or(word, |it| self.name(it)));
        }
        Ok(words.join(" and "))
    }

    /// Reverses one [`undo`](Self::undo). Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        let has_redone = self.document.redo();
        while !self.is_persons_turn() && self.document.redo() {}
        has_redone
    }

    /// The whole record, to be saved to `path`. If it is a single game without names, it gets the players'.
    pub fn record(&self, path: &Path) -> GameTree {
        let mut tree = self.document.tree().clone();
        // These names are wuzi's own, so they are left out of a format that would warn of losing
        // them.
        let has_names = matches!(Format::of_path(path), None | Some(Format::Sgf | Format::Psq));
        if has_names && tree.names.iter().all(String::is_empty) && tree.leaves().count() == 1 {
            tree.names = Side::BOTH.map(|side| self.player_name(side));
            tree.humans = Side::BOTH.map(|side| self.is_person(side));
        }
        tree
    }
}
