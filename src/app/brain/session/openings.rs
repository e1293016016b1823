//! The commands that ask for a turn under an opening rule.

use anyhow::{anyhow, ensure};

use super::thinking::Turn;
use super::{Answer, Session};
use crate::app::brain::stones::Stones;
use crate::app::protocol::{Coordinates, Reply};
use crate::game::{Point, Side};
use crate::opening::{Action, Opening, OpeningRule, Refusal, Step};

/// A turn of Swap2, in the protocol's terms.
pub enum Swap2Turn {
    Take(Side),
    /// Places these stones, and lets the opponent choose a colour.
    Place(Vec<Point>),
}

impl Session {
    pub(super) fn swap2_board(&mut self, points: &[Point], turn: &Turn) -> Answer {
        let stones = Stones::new(self.state.stones()?.size()).after(points)?;
        // Whoever takes white must also move within this turn, so the choice of colour gets half of
        // the time.
        let time_shares = if points.is_empty() { 1 } else { 2 };
        let (reply, stones) = match self.decide_swap2(&stones, time_shares, turn)? {
            Swap2Turn::Take(Side::White) => {
                let point = self.move_after_decision(&stones, turn)?;
                (Reply::Move(point), stones.after(&[point])?)
            }
            Swap2Turn::Take(Side::Black) => (Reply::Swap, stones),
            Swap2Turn::Place(points) => (Reply::Stones(points.clone()), stones.after(&points)?),
        };
        self.end_turn(stones, turn);
        Ok(vec![reply])
    }

    /// White's move, searched within the time that the choice of colour has left over.
    fn move_after_decision(&mut self, stones: &Stones, turn: &Turn) -> anyhow::Result<Point> {
        let game = self.state.game_to_move_in(stones)?;
        let mut request = self.begin_decision(&game, turn);
        let (spent, limits) = (std::mem::take(&mut request.elapsed), &mut request.limits);
        for time in [&mut limits.turn, &mut limits.time_left].into_iter().flatten() {
            *time = time.saturating_sub(spent);
        }
        Ok(self.player.search(&game, &request, |_| {})?.best_move())
    }

    /// Decides within the turn's time divided by `time_shares`. The number of stones says which step is due.
    pub(super) fn decide_swap2(
        &mut self,
        stones: &Stones,
        time_shares: u32,
        turn: &Turn,
    ) -> anyhow::Result<Swap2Turn> {
        let count = stones.count();
        ensure!(matches!(count, 0 | 3 | 5), "Swap2 needs 0, 3 or 5 stones, not {count}");
        let game = stones.game(self.state.rule())?;
        let mut opening = Opening::new(OpeningRule::Swap2, game.size(), game.rule())?;
        for &point in game.moves() {
            if opening.step() == Some(Step::ChooseOrAddTwo) {
                opening.apply(Action::AddTwo)?;
            }
            opening.apply(Action::Place(point))?;
        }
        let mut request = self.begin_decision(&game, turn);
        request.limits.turn = request.limits.turn.map(|time| time / time_shares);
        let actions = self.player.decide(&opening, &request)?;
        let side = Side::BOTH.into_iter().find(|&side| actions == [opening.action_taking(side)]);
        let points = actions.into_iter().filter_map(Action::stone).collect();
        Ok(side.map_or(Swap2Turn::Place(points), Swap2Turn::Take))
    }

    pub(super) fn opening(&mut self, rule: OpeningRule, actions: &[Action], turn: &Turn) -> Answer {
        let opening = Opening::new(rule, self.state.stones()?.size(), self.state.rule())?;
        let opening = opening.after(actions).map_err(|refusal| anyhow!(in_coordinates(refusal)))?;
        Ok(vec![Reply::Actions(self.opening_turn(&opening, turn)?)])
    }

    /// The turn that is due in `opening`. The board then holds the stones from before it.
    pub(super) fn opening_turn(
        &mut self,
        opening: &Opening,
        turn: &Turn,
    ) -> anyhow::Result<Vec<Action>> {
        let game = opening.game();
        let request = self.begin_decision(game, turn);
        let actions = self.player.decide(opening, &request)?;
        self.end_turn(Stones::new(game.size()).after(game.moves())?, turn);
        Ok(actions)
    }
}

pub fn in_coordinates(refusal: Refusal) -> String {
    refusal.describe(|point| Coordinates(point).to_string())
}
