//! An opening rule's course in a tree: the swaps and offers that stones alone do not show.

use super::node::{NodeId, Turn};
use super::sgf::point_text;
use super::tree::GameTree;
use crate::opening::{Action, Opening, OpeningError, OpeningRule, Refusal};

/// On the root, with three values: the version, the opening rule and the actions.
const PROPERTY: &str = "OPENING";
const VERSION: &str = "1";
/// RenLib's property for the fifth moves that were offered and not kept.
const DECLINED: &str = "5A";

impl GameTree {
    /// The opening rule's state at the end of the main line, if that line follows one.
    ///
    /// ```
    /// use wuzi::opening::{Action, Opening, OpeningRule, Step};
    /// use wuzi::record::GameTree;
    /// use wuzi::{Rule, Size};
    ///
    /// let mut tree = GameTree::from(&Opening::new(OpeningRule::Taraguchi10, Size::default(), Rule::Renju)?);
    /// tree.act(Action::Place("h8".parse()?))?;
    /// let saved: GameTree = tree.to_sgf().parse()?;
    /// assert_eq!(saved.ruled_opening()?.unwrap().step(), Some(Step::Choose));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ruled_opening(&self) -> Result<Option<Opening>, OpeningError> {
        let (name, actions) = match Vec::from_iter(self.notes(NodeId::ROOT).values(PROPERTY))[..] {
            [VERSION, name, actions] => (name, actions),
            [version, ..] if version.parse::<u32>().is_ok() && version != VERSION => {
                return Err(OpeningError::Version(version.to_owned()));
            }
            // Another program may have a property of this name.
            _ => return Ok(None),
        };
        let mut opening = Opening::new(name.parse()?, self.size, self.rule.unwrap_or_default())?;
        let mut stones = self.points().peekable();
        for word in actions.split_whitespace() {
            let action: Action = word.parse()?;
            if action.stone().is_some_and(|stone| stones.next_if_eq(&stone).is_none()) {
                break;
            }
            opening.apply(action).map_err(OpeningError::Saved)?;
        }
        Ok((opening.step().is_none() || stones.peek().is_none()).then_some(opening))
    }

    /// The opening rule that the record names, even if it does not say who swapped.
    pub fn opening_rule(&self) -> Option<OpeningRule> {
        let notes = self.notes(NodeId::ROOT);
        let name = notes.values(PROPERTY).nth(1).or(notes.property("RU"))?;
        name.parse().ok().or_else(|| name.rsplit(['-', ' ']).find_map(|word| word.parse().ok()))
    }

    /// Does `action` in the [`ruled_opening`](Self::ruled_opening). A swap exchanges the names too.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let mut opening = self.ruled_opening().ok().flatten().ok_or(Refusal::Over)?;
        let (side, offers) = (opening.game().side_to_move(), opening.offers().to_vec());
        opening.apply(action)?;
        if let Some(point) = action.stone() {
            let node = self.add(self.end(), Turn::stone(side, point));
            let declined = offers.into_iter().filter(|&offer| offer != point);
            self.notes_mut(node).set_property(DECLINED, declined.map(point_text));
            self.notes_mut(node).is_opening = true;
        }
        self.keep_course(&opening, Some(action));
        Ok(())
    }

    /// Takes back the main line's last move or, within an opening rule, its last action.
    /// Returns whether there was one.
    pub fn take_back(&mut self) -> bool {
        let last = self.moves().last().and_then(|(node, _)| self.parent(node));
        let is_ruled = |opening: &Opening| opening.game().moves().len() == self.moves().count();
        let Some(mut opening) = self.ruled_opening().ok().flatten().filter(is_ruled) else {
            return last.map(|node| self.end_at(node)).is_some();
        };
        let undone = opening.undo();
        if let Some(node) = last.filter(|_| undone.and_then(Action::stone).is_some()) {
            self.end_at(node);
        }
        self.keep_course(&opening, undone);
        undone.is_some()
    }

    /// Writes down `opening`, which has just had `action` done or undone.
    fn keep_course(&mut self, opening: &Opening, action: Option<Action>) {
        if action == Some(Action::Swap) {
            self.names.reverse();
            self.humans.reverse();
        }
        let actions = Vec::from_iter(opening.actions().iter().map(Action::to_string)).join(" ");
        let values = [VERSION.to_owned(), opening.rule().to_string(), actions];
        self.notes_mut(NodeId::ROOT).set_property(PROPERTY, values);
    }
}

/// The opening's stones, with its rule, swaps and offers.
impl From<&Opening> for GameTree {
    fn from(opening: &Opening) -> Self {
        let mut tree = Self::new(opening.game().size(), Some(opening.game().rule()));
        let start = opening.history().into_iter().next().map(|(start, _)| start);
        tree.keep_course(start.as_ref().unwrap_or(opening), None);
        for &action in opening.actions() {
            tree.act(action).expect("an opening's own actions are allowed");
        }
        tree
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::opening::tests::random_openings;

    #[test]
    fn sgf_keeps_every_step_of_every_opening_and_taking_back_retraces_them() {
        for opening in random_openings(4) {
            let mut tree = GameTree::from(&opening);
            let free = opening.game().legal_moves()[0];
            tree.play(tree.end(), free).unwrap();
            let earlier = opening.history().into_iter().rev().map(|(before, _)| before);
            for expected in [opening.clone()].into_iter().chain(earlier) {
                assert!(tree.take_back());
                tree = tree.to_sgf().parse().unwrap();
                assert_eq!(tree.game().unwrap().moves(), expected.game().moves());
                assert_eq!(tree.ruled_opening(), Ok(Some(expected)));
            }
            assert!(!tree.take_back());
        }
    }

    #[test]
    fn a_course_that_cannot_be_followed_is_named_or_left() {
        let read = |values: &str, moves: &str| {
            format!("(;OPENING{values}{moves})").parse::<GameTree>().unwrap().ruled_opening()
        };
        assert_eq!(read("[2][rif][]", ""), Err(OpeningError::Version("2".into())));
        assert!(matches!(read("[1][rif][swap]", ""), Err(OpeningError::Saved(_))));
        assert_eq!(read("[1][swap][h8 h9]", ";B[hh];W[aa]"), Ok(None));
        assert_eq!(read("[Kagetsu]", ""), Ok(None));
    }
}
