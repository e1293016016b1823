//! Actions as integers: the points row by row, and then the choices of an opening rule.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString, PyTuple};
use wuzi::opening::Action;
use wuzi::{Point, Symmetry};

use crate::convert::{Object, illegal, named};
use crate::game::Game;
use crate::points::Naming;

/// The most fifth moves that any opening rule lets a player name.
const MOST_FIFTHS: u8 = 16;

/// The actions that name no point, in the order of their numbers.
fn choices() -> impl Iterator<Item = Action> {
    let words = [Action::Swap, Action::Stay, Action::AddTwo, Action::OfferTen];
    words.into_iter().chain((1..=MOST_FIFTHS).map(Action::Count))
}

impl Game {
    pub fn count_actions(&self) -> usize {
        self.position.size().area() + self.opening.as_ref().map_or(0, |_| choices().count())
    }

    /// The action with this number. A point is offered or kept when that is due.
    pub fn numbered(&self, number: usize) -> Option<Action> {
        let size = self.position.size();
        match number.checked_sub(size.area()) {
            None => {
                let (x, y) = (number % size.width(), number / size.width());
                Some(self.action_at(Point::new(x as u8, y as u8)))
            }
            Some(index) => choices().nth(index).filter(|_| self.opening.is_some()),
        }
    }

    pub fn number_of(&self, action: Action) -> Option<usize> {
        let size = self.position.size();
        let number = match action.point() {
            Some(point) if !size.contains(point) => return None,
            Some(Point { x, y }) => usize::from(y) * size.width() + usize::from(x),
            None => size.area() + choices().position(|choice| choice == action)?,
        };
        (number < self.count_actions()).then_some(number)
    }

    /// A point, an action's number, or under an opening rule an action's word.
    pub fn action_from(&self, value: &Object) -> PyResult<Action> {
        let naming = Naming::of(&self.position);
        if let Ok(word) = value.cast::<PyString>() {
            if self.opening.is_some() {
                return Ok(
                    match named::<Action>(word.to_str()?)?.turned(naming.origin, naming.size) {
                        Action::Place(point) => self.action_at(point),
                        other => other,
                    },
                );
            }
        } else if !value.is_instance_of::<PyBool>()
            // Trying every point as a number would cost an exception for each.
            && !value.is_instance_of::<PyTuple>()
            && let Ok(number) = value.extract::<i64>()
        {
            let last = self.count_actions() - 1;
            let action = usize::try_from(number).ok().and_then(|number| self.numbered(number));
            return action
                .ok_or_else(|| illegal(format!("an action is 0 to {last}, not {number}")));
        }
        Ok(self.action_at(naming.point(value)?))
    }

    /// The numbers of the actions that are allowed now and no foul, in rising order.
    pub fn legal_numbers(&self) -> Vec<usize> {
        let actions = match self.unfinished_opening() {
            Some(opening) => opening.legal_actions(),
            None => self.position.legal_moves().into_iter().map(Action::Place).collect(),
        };
        actions.into_iter().filter_map(|action| self.number_of(action)).collect()
    }

    /// For each action's number, the number of its image.
    pub fn numbers_after(&self, symmetry: Symmetry) -> Vec<usize> {
        let image = |number| self.number_of(self.image_of(self.numbered(number)?, symmetry));
        (0..self.count_actions()).filter_map(image).collect()
    }

    pub fn image_of(&self, action: Action, symmetry: Symmetry) -> Action {
        action.map_point(|point| symmetry.apply(point, self.position.size()))
    }

    fn action_at(&self, point: Point) -> Action {
        self.opening.as_ref().map_or(Action::Place(point), |opening| opening.action_at(point))
    }
}
