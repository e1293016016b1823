//! The commands that Yixin-Board adds.

use anyhow::ensure;

use super::openings::Swap2Turn;
use super::thinking::Turn;
use super::{Answer, Session};
use crate::app::brain::state::Dialect;
use crate::app::brain::stones::Stones;
use crate::app::protocol::{Reply, Swap2Step, Yixin};
use crate::engine::Engine;
use crate::game::{Point, Side};
use crate::text::quote;

/// The largest hash table that Yixin-Board should offer: 2^22 KiB, or 4 GiB.
const MAX_HASH_SIZE: u32 = 22;

impl Session {
    pub(super) fn answer_yixin(&mut self, command: Yixin, turn: &Turn) -> Answer {
        self.state.dialect = self.state.dialect.max(Dialect::Extended);
        match command {
            Yixin::ShowInfo => return Ok(self.show_info()),
            Yixin::ShowForbid => return self.show_forbid(),
            Yixin::Swap2(step) => return self.swap2_step(step, turn),
            Yixin::NBest(lines) => {
                return self.make_move(self.state.stones()?.clone(), Some(lines), turn);
            }
            Yixin::SearchDefend => {
                let stones = self.state.stones()?.clone();
                let every_move = stones.size().area();
                return self.make_move(stones, Some(every_move), turn);
            }
            Yixin::Balance { is_pair, target } => {
                return self.play_to_balance((is_pair, target), turn);
            }
            Yixin::Soosorv(step, list) => return self.soosorv_step(step, &list, turn),
            Yixin::Board(board) => {
                self.state.stones = Some(Stones::from_board(self.state.stones()?.size(), &board)?);
            }
            Yixin::Block(points) => self.block(points)?,
            Yixin::BlockUndo(points) => self.blocked.retain(|point| !points.contains(point)),
            Yixin::BlockReset => self.blocked.clear(),
            Yixin::HashClear => self.player.new_game(),
            Yixin::Database(command, moves) => return self.answer_database(command, &moves),
            // A script skips a `MESSAGE`, but would take `UNKNOWN` for the reply to its next command.
            Yixin::Other(name) => {
                let name = quote(&name.to_lowercase());
                return Ok(vec![Reply::Message(format!("wuzi does not support {name}"))]);
            }
        }
        Ok(Vec::new())
    }

    fn show_info(&mut self) -> Vec<Reply> {
        self.state.dialect = Dialect::YixinBoard;
        // Yixin-Board always sends a depth limit, which would make the brain propose the same
        // opening in every game.
        self.player.varies_openings = true;
        vec![
            Reply::Message(format!("INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS)),
            Reply::Message(format!("INFO MAX_HASH_SIZE {MAX_HASH_SIZE}")),
        ]
    }

    fn show_forbid(&self) -> Answer {
        let game = self.state.stones()?.game(self.state.rule())?;
        let fouls = game.free_points().filter(|&point| game.foul(point).is_some());
        Ok(vec![Reply::Forbid(fouls.collect())])
    }

    fn block(&mut self, points: Vec<Point>) -> anyhow::Result<()> {
        points.iter().try_for_each(|&point| self.state.stones()?.check_on_board(point))?;
        self.blocked.extend(points);
        self.blocked.sort_unstable();
        self.blocked.dedup();
        Ok(())
    }

    fn swap2_step(&mut self, step: Swap2Step, turn: &Turn) -> Answer {
        let current = self.state.stones()?;
        let (stones, due, swap) = match step {
            // A new game begins with this step, and no `start` comes before it.
            Swap2Step::Propose => (Stones::new(current.size()), 0, ""),
            Swap2Step::Respond => (current.clone(), 3, "SWAP1"),
            Swap2Step::Choose => (current.clone(), 5, "SWAP2"),
        };
        ensure!(stones.count() == due, "this step needs {due} stones, not {}", stones.count());
        let (texts, placed) = match self.decide_swap2(&stones, 1, turn)? {
            Swap2Turn::Take(Side::Black) => (vec![format!("{swap} YES")], Vec::new()),
            // Yixin-Board asks for white's move separately.
            Swap2Turn::Take(Side::White) => (vec![format!("{swap} NO")], Vec::new()),
            Swap2Turn::Place(points) => {
                let text =
                    |(number, it): (usize, &Point)| format!("MOVE{number} {} {}", it.x, it.y);
                ((due + 1..).zip(&points).map(text).collect(), points)
            }
        };
        self.end_turn(stones.after(&placed)?, turn);
        Ok(texts.iter().map(|text| Reply::Message(format!("SWAP2 {text}"))).collect())
    }
}
