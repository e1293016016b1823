//! How a tree stores an opening rule's swaps and offers, which the stones alone do not show.

use super::node::{NodeId, Turn};
use super::sgf::point_text;
use super::tree::GameTree;
use crate::game::Side;
use crate::opening::{Action, Opening, OpeningError, OpeningRule, Refusal};

/// On the root, with three values: the version, the opening rule and the actions.
pub const PROPERTY: &str = "OPENING";
const VERSION: &str = "1";
/// RenLib's property for the fifth moves that were offered and not kept.
pub const DECLINED: &str = "5A";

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
        self.opening_at(self.end(), usize::MAX)
    }

    /// The opening rule's state at `node`, after at most `limit` actions, if that line follows it.
    pub fn opening_at(&self, node: NodeId, limit: usize) -> Result<Option<Opening>, OpeningError> {
        let Some(course) = self.course()? else { return Ok(None) };
        let path = self.path(node).into_iter();
        let mut stones = path.filter_map(|node| self.turn(node)?.point).peekable();
        let mut follows =
            |action: Action| action.stone().is_none_or(|stone| stones.next_if_eq(&stone).is_some());
        let mut steps = course.history().into_iter();
        let stop = steps.find(|(at, next)| at.actions().len() == limit || !follows(*next));
        let opening = stop.map_or(course, |(opening, _)| opening);
        Ok((opening.step().is_none() || stones.peek().is_none()).then_some(opening))
    }

    /// Every action that the root lists, whether or not the tree has their stones.
    fn course(&self) -> Result<Option<Opening>, OpeningError> {
        let (name, actions) = match Vec::from_iter(self.notes(NodeId::ROOT).values(PROPERTY))[..] {
            [VERSION, name, actions] => (name, actions),
            [version, ..] if version.parse::<u32>().is_ok() && version != VERSION => {
                return Err(OpeningError::Version(version.to_owned()));
            }
            // Another program may have a property of this name.
            _ => return Ok(None),
        };
        let mut opening = Opening::new(name.parse()?, self.size, self.rule.unwrap_or_default())?;
        for word in actions.split_whitespace() {
            opening.apply(word.parse()?).map_err(OpeningError::Saved)?;
        }
        Ok(Some(opening))
    }

    /// The opening rule that the record names, even if it does not say who swapped.
    pub fn opening_rule(&self) -> Option<OpeningRule> {
        let notes = self.notes(NodeId::ROOT);
        let name = notes.values(PROPERTY).nth(1).or(notes.property("RU"))?;
        name.parse().ok().or_else(|| name.rsplit(['-', ' ']).find_map(|word| word.parse().ok()))
    }

    /// Does `action` in the [`ruled_opening`](Self::ruled_opening). A swap exchanges the names too.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let opening = self.ruled_opening().ok().flatten().ok_or(Refusal::Over)?;
        self.act_at(self.end(), opening, action).map(drop)
    }

    /// Does `action` at `node`, where the opening stands at `opening`. Returns the node that this
    /// leads to, whose line is now the main line.
    pub(crate) fn act_at(
        &mut self,
        node: NodeId,
        mut opening: Opening,
        action: Action,
    ) -> Result<NodeId, Refusal> {
        let (side, offers) = (opening.game().side_to_move(), opening.offers().to_vec());
        opening.apply(action)?;
        let course = self.course().ok().flatten().ok_or(Refusal::Over)?;
        let known = action.stone().map_or(Some(node), |stone| {
            self.next_stones(node).into_iter().find(|it| it.1 == stone).map(|it| it.0)
        });
        if let Some(known) = known.filter(|_| course.actions().starts_with(opening.actions())) {
            self.promote(known);
            return Ok(known);
        }
        if course.actions().len() >= opening.actions().len() && self.end() != NodeId::ROOT {
            // The root lists only the main line's actions, so the old line's go into its last node.
            self.notes_mut(self.end()).set_property(PROPERTY, values(&course));
        }
        self.keep_result_at(node);
        let next = match action.stone() {
            Some(point) => {
                let next = self.add(node, Turn::stone(side, point));
                let declined = offers.into_iter().filter(|&offer| offer != point);
                self.notes_mut(next).set_property(DECLINED, declined.map(point_text));
                self.notes_mut(next).is_opening = true;
                next
            }
            // The main line must end here, before the stones that followed another choice.
            None if self.first_child(node).is_some() => self.add_empty(node),
            None => node,
        };
        self.promote(next);
        self.set_course(&opening);
        Ok(next)
    }

    /// Stores the actions of `opening` on the root, and swaps the names if the colours have
    /// changed.
    pub(crate) fn set_course(&mut self, opening: &Opening) {
        let has_swapped = |old: Opening| old.role_of(Side::Black) != opening.role_of(Side::Black);
        if self.course().ok().flatten().is_some_and(has_swapped) {
            self.names.reverse();
            self.humans.reverse();
        }
        self.notes_mut(NodeId::ROOT).set_property(PROPERTY, values(opening));
    }
}

fn values(opening: &Opening) -> [String; 3] {
    let actions = Action::format_list(opening.actions().iter().copied());
    [VERSION.to_owned(), opening.rule().to_string(), actions]
}

/// The opening's stones, with its rule, swaps and offers.
impl From<&Opening> for GameTree {
    fn from(opening: &Opening) -> Self {
        let mut tree = Self::new(opening.game().size(), Some(opening.game().rule()));
        let start = opening.history().into_iter().next().map(|(start, _)| start);
        tree.set_course(start.as_ref().unwrap_or(opening));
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
    fn sgf_keeps_every_step_of_every_opening() {
        for last in random_openings(4) {
            for opening in last.history().into_iter().map(|(before, _)| before).chain([last]) {
                let tree: GameTree = GameTree::from(&opening).to_sgf().parse().unwrap();
                assert_eq!(tree.game().unwrap().moves(), opening.game().moves());
                assert_eq!(tree.ruled_opening(), Ok(Some(opening)));
            }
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
