//! Asking a brain for its turn under an opening rule.

use std::time::Duration;

use super::waiting::Said;
use super::{Brain, BrainError, MoveLine};
use crate::app::protocol::{Command, Reply};
use crate::game::{Point, Side};
use crate::opening::{Action, Opening, OpeningRule, Step};

/// The actions (under Swap2 their points are not checked yet), the first ordinary move if it came
/// with them, and the time taken.
type OpeningTurn = (Vec<Action>, Option<Point>, Duration);

impl Brain {
    pub(crate) fn ask_opening(&mut self, opening: &Opening) -> Result<OpeningTurn, BrainError> {
        self.known = None;
        if opening.rule() == OpeningRule::Swap2 {
            return self.ask_swap2(opening);
        }
        let request = Command::Opening(opening.rule(), opening.actions().to_vec());
        let Said { line, time, .. } = self.think(&request, opening.game())?;
        let mut now = opening.clone();
        let is_allowed =
            |&action: &Action| now.turn() == opening.turn() && now.apply(action).is_ok();
        match Reply::parse(&line) {
            Reply::Actions(actions) if actions.iter().all(is_allowed) => Ok((actions, None, time)),
            _ => Err(self.wrong_answer(&line, &format!("a turn of {}", opening.rule().title()))),
        }
    }

    /// In the protocol, `SWAP` takes black. A single point takes white, and is also white's move.
    fn ask_swap2(&mut self, opening: &Opening) -> Result<OpeningTurn, BrainError> {
        let game = opening.game();
        let Said { line, time, .. } =
            self.think(&Command::Swap2Board(game.moves().to_vec()), game)?;
        let chooses = opening.step().is_some_and(Step::may_swap);
        let placing = |points: Vec<Point>| points.into_iter().map(Action::Place);
        let (actions, next_move) =
            match (Reply::parse(&line), MoveLine::parse(&line), opening.step()) {
                (Reply::Swap, ..) if chooses => (vec![opening.action_taking(Side::Black)], None),
                (Reply::Stones(points), ..) if points.len() == 3 && !chooses => {
                    (placing(points).collect(), None)
                }
                (Reply::Stones(points), _, Some(Step::ChooseOrAddTwo)) if points.len() == 2 => {
                    ([Action::AddTwo].into_iter().chain(placing(points)).collect(), None)
                }
                (Reply::Move(_) | Reply::Other(_), Some(played), _)
                    if chooses && !played.is_suggestion =>
                {
                    let point = played.point_in(game).map_err(|why| self.illegal(why))?;
                    (vec![opening.action_taking(Side::White)], Some(point))
                }
                _ => return Err(self.wrong_answer(&line, "a step of Swap2")),
            };
        Ok((actions, next_move, time))
    }
}
