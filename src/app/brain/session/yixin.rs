//! The commands that Yixin-Board adds.

use anyhow::ensure;

use super::settings::Dialect;
use super::thinking::Turn;
use super::{Answer, Session};
use crate::analysis::swap2::Decision;
use crate::app::brain::stones::Stones;
use crate::app::protocol::{Reply, Swap2Step, Yixin};
use crate::engine::Engine;
use crate::game::Point;

/// The largest hash table that Yixin-Board should offer: 2^22 KiB, or 4 GiB.
const MAX_HASH_SIZE: u32 = 22;

impl Session {
    pub(super) fn answer_yixin(&mut self, command: Yixin, turn: &Turn) -> Answer {
        self.settings.dialect = self.settings.dialect.max(Dialect::Extended);
        match command {
            Yixin::ShowInfo => return Ok(self.show_info()),
            Yixin::ShowForbid => return self.show_forbid(),
            Yixin::Swap2(step) => return self.swap2_step(step, turn),
            Yixin::NBest(lines) => {
                return self.make_move(self.stones()?.clone(), Some(lines), turn);
            }
            Yixin::SearchDefend => {
                let stones = self.stones()?.clone();
                let every_move = stones.size().area();
                return self.make_move(stones, Some(every_move), turn);
            }
            Yixin::Balance { is_pair, target } => {
                return self.play_to_balance((is_pair, target), turn);
            }
            Yixin::Soosorv(step, list) => return self.soosorv_step(step, &list, turn),
            Yixin::Board(board) => {
                self.stones = Some(Stones::from_board(self.stones()?.size(), &board)?);
            }
            Yixin::Block(points) => self.block(points)?,
            Yixin::BlockUndo(points) => self.blocked.retain(|point| !points.contains(point)),
            Yixin::BlockReset => self.blocked.clear(),
            Yixin::HashClear => self.engine.forget(),
            Yixin::Other(name) => log::info!("{name} is not supported"),
        }
        Ok(Vec::new())
    }

    fn show_info(&mut self) -> Vec<Reply> {
        self.settings.dialect = Dialect::YixinBoard;
        vec![
            Reply::Message(format!("INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS)),
            Reply::Message(format!("INFO MAX_HASH_SIZE {MAX_HASH_SIZE}")),
        ]
    }

    fn show_forbid(&self) -> Answer {
        let game = self.stones()?.game(self.settings.rule())?;
        let fouls = game.free_points().filter(|&point| game.foul(point).is_some());
        Ok(vec![Reply::Forbid(fouls.collect())])
    }

    fn block(&mut self, points: Vec<Point>) -> anyhow::Result<()> {
        points.iter().try_for_each(|&point| self.stones()?.check_on_board(point))?;
        self.blocked.extend(points);
        self.blocked.sort_unstable();
        self.blocked.dedup();
        Ok(())
    }

    fn swap2_step(&mut self, step: Swap2Step, turn: &Turn) -> Answer {
        let current = self.stones()?;
        let (stones, due, swap) = match step {
            // A new game begins with this step, and no `start` comes before it.
            Swap2Step::Propose => (Stones::new(current.size()), 0, ""),
            Swap2Step::Respond => (current.clone(), 3, "SWAP1"),
            Swap2Step::Choose => (current.clone(), 5, "SWAP2"),
        };
        ensure!(stones.count() == due, "this step needs {due} stones, not {}", stones.count());
        let texts = match self.decide_swap2(stones.clone(), turn)? {
            Decision::TakeBlack => vec![format!("{swap} YES")],
            Decision::TakeWhite(_) => {
                // Yixin-Board asks for white's move separately.
                self.stones = Some(stones);
                vec![format!("{swap} NO")]
            }
            Decision::Offer(points) => (due + 1..)
                .zip(points)
                .map(|(number, point)| format!("MOVE{number} {} {}", point.x, point.y))
                .collect(),
        };
        Ok(texts.iter().map(|text| Reply::Message(format!("SWAP2 {text}"))).collect())
    }
}
