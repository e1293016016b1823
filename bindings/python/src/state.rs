//! A [`Game`]'s position and opening rule, kept in step.

use pyo3::prelude::*;
use wuzi::opening::{Action, Opening, Refusal};
use wuzi::record::{Ending, GameTree};
use wuzi::{Cell, Side, Symmetry};

use crate::convert::illegal;
use crate::game::Game;
use crate::points::Naming;

impl From<wuzi::Game> for Game {
    fn from(position: wuzi::Game) -> Self {
        Self { position, opening: None }
    }
}

impl Game {
    /// `position` under `opening`, unless the position has left that opening's course.
    pub fn following(position: wuzi::Game, opening: Option<Opening>) -> Self {
        let is_followed = |opening: &Opening| {
            let rest = position.turns().strip_prefix(opening.game().turns());
            position.setup().next().is_none()
                && rest.is_some_and(|rest| rest.is_empty() || opening.step().is_none())
        };
        Self { opening: opening.filter(is_followed), position }
    }

    pub fn unfinished_opening(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| opening.step().is_some())
    }

    pub fn apply(&mut self, action: Action) -> PyResult<()> {
        let naming = Naming::of(&self.position);
        let refused =
            |refusal: Refusal| illegal(refusal.describe(|it| naming.origin.name(it, naming.size)));
        match self.opening.as_mut().filter(|opening| opening.step().is_some()) {
            Some(opening) => opening.apply(action).map_err(refused)?,
            None if matches!(action, Action::Place(_)) => {}
            None => return Err(refused(Refusal::Over)),
        }
        let played = action.stone().map_or(Ok(()), |point| self.position.play(point));
        played.map_err(|error| naming.illegal(error))
    }

    /// Reverts the latest stone, pass or choice. Returns whether there was one.
    pub fn revert(&mut self) -> bool {
        let turns = self.position.turns().len();
        match self.opening.as_mut().filter(|opening| opening.game().turns().len() == turns) {
            Some(opening) => opening.undo().is_some_and(|action| {
                action.stone().is_none() || self.position.take_back().is_some()
            }),
            None => self.position.take_back().is_some(),
        }
    }

    /// The same game on a board that is turned or mirrored.
    pub fn transformed(&self, symmetry: Symmetry) -> PyResult<Self> {
        let (old, naming) = (&self.position, Naming::of(&self.position));
        let (size, rule) = (old.size(), old.rule());
        let image = |point| symmetry.apply(point, size);
        let dead = size.points().filter(|&it| old.at(it) == Cell::Wall).map(|it| (it, Cell::Wall));
        let stones = old.setup().map(|(point, side)| (point, side.into())).chain(dead);
        let first = old.turns().first().map_or(old.side_to_move(), |turn| turn.side);
        let replay = || {
            let stones = stones.map(|(point, cell)| (image(point), cell));
            let mut new = wuzi::Game::from_setup(size, rule, stones, first)?;
            if old.setup().next().is_some() {
                new = new.without_stone_limit();
            }
            // A manager may send a brain stones whose colours do not alternate.
            let give_turn = |game: &mut wuzi::Game, side: Side| {
                if game.side_to_move() == side { Ok(()) } else { game.pass() }
            };
            for turn in old.turns() {
                give_turn(&mut new, turn.side)?;
                match turn.point {
                    Some(point) => new.play(image(point))?,
                    None => new.pass()?,
                }
            }
            give_turn(&mut new, old.side_to_move()).map(|()| new.with_origin(old.origin()))
        };
        let opening = self.opening.as_ref().map(|old| {
            let actions =
                Vec::from_iter(old.actions().iter().map(|&it| self.image_of(it, symmetry)));
            Opening::new(old.rule(), size, rule).map_err(illegal)?.after(&actions).map_err(illegal)
        });
        let position = replay().map_err(|error| naming.illegal(error))?;
        Ok(Self { position, opening: opening.transpose()? })
    }

    /// The game as a record, with the opening's swaps and offers.
    pub fn to_tree(&self) -> GameTree {
        let Some(opening) = &self.opening else { return GameTree::from(&self.position) };
        let mut tree = GameTree::from(opening);
        let free_play = &self.position.turns()[opening.game().turns().len()..];
        free_play.iter().fold(tree.end(), |node, &turn| tree.add(node, turn));
        (tree.origin, tree.ending) = (self.position.origin(), Ending::shown_by(&self.position));
        tree
    }

    /// The rows from the top, with 0 for empty, 1 for black, 2 for white and 3 for a dead stone.
    pub fn cell_codes(&self) -> Vec<u8> {
        let code = |point| match self.position.at(point) {
            Cell::Empty => 0,
            Cell::Stone(Side::Black) => 1,
            Cell::Stone(Side::White) => 2,
            Cell::Wall => 3,
        };
        self.position.size().points().map(code).collect()
    }

    /// All that decides how the game can go on, and nothing of the order that led there.
    pub fn position_key(&self) -> Vec<u8> {
        let position = &self.position;
        let result = position.outcome().map_or(0, |it| it.winner().map_or(3, |it| 1 + it as u8));
        let (width, turn) = (position.size().width() as u8, position.side_to_move() as u8);
        let mut key = vec![position.rule().code(), width, turn, result];
        key.extend(self.cell_codes());
        if let Some(opening) = self.unfinished_opening() {
            let mut offers = Vec::from_iter(opening.offers().iter().map(|it| (it.y, it.x)));
            offers.sort_unstable();
            let choices = opening.actions().iter().filter(|action| action.point().is_none());
            let choices = Action::format_list(choices.copied());
            key.extend(format!("{} {choices} {offers:?}", opening.rule()).bytes());
        }
        key
    }
}
