//! The game on the table: its record, its opening rule, and who holds which colour.

use anyhow::{anyhow, bail};

use super::players::Players;
use crate::opening::{Action, Opening};
use crate::record::{Ending, GameTree};
use crate::solver::a_foul;
use crate::{Game, Origin, Point, Side};

#[derive(Clone)]
pub struct Table {
    tree: GameTree,
    /// The two below are what `tree` says at the end of its main line.
    game: Game,
    opening: Option<Opening>,
    pub players: Players,
    pub origin: Origin,
}

impl Table {
    pub fn new(mut tree: GameTree, players: Players, origin: Origin) -> anyhow::Result<Self> {
        let game = tree.game().map_err(|illegal| illegal.with_origin(origin))?;
        tree.rule = Some(game.rule());
        Ok(Self { game, opening: tree.ruled_opening()?, tree, players, origin })
    }

    /// An empty board under the same rules.
    pub fn cleared(&self) -> anyhow::Result<Self> {
        let (size, rule) = (self.game.size(), self.game.rule());
        let tree = match &self.opening {
            Some(opening) => GameTree::from(&Opening::new(opening.rule(), size, rule)?),
            None => GameTree::new(size, Some(rule)),
        };
        // The person takes the same seat as in this game's opening.
        let has_swapped = self.opening.as_ref().is_some_and(|opening| {
            opening.actions().iter().filter(|&&action| action == Action::Swap).count() % 2 == 1
        });
        Self::new(
            tree,
            if has_swapped { self.players.swapped() } else { self.players },
            self.origin,
        )
    }

    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The opening, until play is free.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| opening.step().is_some())
    }

    /// The colour of the player who must act.
    pub fn actor(&self) -> Side {
        self.opening().map_or(self.game.side_to_move(), |opening| opening.side_of(opening.turn()))
    }

    pub fn name(&self, point: Point) -> String {
        self.origin.name(point, self.game.size())
    }

    /// What pointing at `point` does now.
    pub fn action_at(&self, point: Point) -> Action {
        self.opening().map_or(Action::Place(point), |opening| opening.action_at(point))
    }

    /// Does `action` for whoever must act. A refused one changes nothing.
    pub fn act(&mut self, action: Action) -> anyhow::Result<()> {
        match (self.opening(), action) {
            (Some(_), _) => {
                let acted = self.tree.act(action);
                acted.map_err(|refusal| anyhow!(refusal.describe(|point| self.name(point))))?;
            }
            (None, Action::Place(point)) => {
                if let Some(foul) =
                    self.game.foul(point).filter(|_| !self.game.legal_moves().is_empty())
                {
                    bail!("{} is forbidden to black: it is {}", self.name(point), a_foul(foul));
                }
                let explain = |error| anyhow!(self.origin.explain(&error, self.game.size()));
                self.game.clone().play(point).map_err(explain)?;
                self.tree.play(self.tree.end(), point)?;
            }
            _ => bail!("that belongs to an opening rule, and play is free"),
        }
        self.follow_tree(Some(action))
    }

    /// Takes back the last move or action, and returns it in a word.
    pub fn take_back(&mut self) -> anyhow::Result<Option<String>> {
        let is_ruled =
            |opening: &&Opening| opening.game().moves().len() == self.tree.moves().count();
        let action =
            self.opening.as_ref().filter(is_ruled).and_then(|it| it.actions().last().copied());
        let point =
            action.map_or(self.tree.moves().last().and_then(|it| it.1.point), Action::point);
        if !self.tree.take_back() {
            return Ok(None);
        }
        self.follow_tree(action)?;
        let word = action.map_or("a pass".to_owned(), |action| action.to_string());
        Ok(Some(point.map_or(word, |point| self.name(point))))
    }

    /// Catches up with the tree, in which `action` has been done or undone.
    fn follow_tree(&mut self, action: Option<Action>) -> anyhow::Result<()> {
        (self.game, self.opening) = (self.tree.game()?, self.tree.ruled_opening()?);
        self.tree.ending = self.game.outcome().map(Ending::from);
        if action == Some(Action::Swap) {
            self.players = self.players.swapped();
        }
        Ok(())
    }

    /// The record, with the players' names unless it has its own.
    pub fn record(&self) -> GameTree {
        let mut tree = self.tree.clone();
        if tree.names.iter().all(String::is_empty) {
            tree.names = Side::BOTH.map(|side| self.players.name(side));
            tree.humans = Side::BOTH.map(|side| self.players.is_person(side));
        }
        tree
    }
}
