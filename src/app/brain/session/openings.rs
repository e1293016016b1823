//! The commands that ask for a turn under an opening rule.

use anyhow::{anyhow, ensure};

use super::thinking::Turn;
use super::{Answer, Session};
use crate::analysis::decision::decide;
use crate::analysis::swap2::{self, Decision};
use crate::app::brain::stones::Stones;
use crate::app::protocol::{Coordinates, Reply};
use crate::engine::Request;
use crate::game::Point;
use crate::opening::{Action, Opening, OpeningRule};

impl Session {
    pub(super) fn swap2_board(&mut self, points: &[Point], turn: &Turn) -> Answer {
        let stones = Stones::new(self.stones()?.size()).after(points)?;
        Ok(vec![match self.decide_swap2(stones, turn)? {
            Decision::TakeBlack => Reply::Swap,
            Decision::TakeWhite(point) => Reply::Move(point),
            Decision::Offer(points) => Reply::Stones(points),
        }])
    }

    /// Makes the decision that is due in `stones`, and places its stones.
    pub(super) fn decide_swap2(&mut self, stones: Stones, turn: &Turn) -> anyhow::Result<Decision> {
        let count = stones.count();
        ensure!(matches!(count, 0 | 3 | 5), "Swap2 needs 0, 3 or 5 stones, not {count}");
        let game = stones.game(self.settings.rule())?;
        let request = self.begin_decision(&game, turn);
        let decision = if self.settings.opening_difficulty.is_some() {
            let opening = swap2::opening_of(&game)?;
            let actions = self.decide(&opening, &request)?;
            swap2::from_actions(&opening, actions, || {
                self.engine.choose_move(&game, request.limits)
            })?
        } else {
            let mut rng = self.decision_rng(&game, request.limits);
            swap2::decide(&mut self.engine, &game, &request, &mut rng)?
        };
        self.end_search(stones.after(decision.stones())?, turn);
        Ok(decision)
    }

    /// The turn that is due after `actions`. The board then holds the stones from before it.
    pub(super) fn opening_turn(
        &mut self,
        rule: OpeningRule,
        actions: &[Action],
        turn: &Turn,
    ) -> anyhow::Result<Vec<Action>> {
        let size = self.stones()?.size();
        let mut opening = Opening::new(rule, size, self.settings.rule())?;
        for &action in actions {
            let name = |point| Coordinates(point).to_string();
            opening.apply(action).map_err(|refusal| anyhow!(refusal.describe(name)))?;
        }
        let request = self.begin_decision(opening.game(), turn);
        let actions = self.decide(&opening, &request)?;
        self.end_search(Stones::new(size).after(opening.game().moves())?, turn);
        Ok(actions)
    }

    fn decide(&mut self, opening: &Opening, request: &Request) -> anyhow::Result<Vec<Action>> {
        let usual = self.engine.difficulty();
        self.engine.set_difficulty(self.settings.opening_difficulty.unwrap_or(usual));
        let decision = decide(&mut self.engine, opening, request);
        self.engine.set_difficulty(usual);
        Ok(decision?.actions)
    }
}
