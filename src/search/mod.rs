//! Alpha-beta search. It reads no clock, starts no thread, and allocates only at the root.

mod busy;
mod correction;
mod draws;
mod history;
mod learning;
mod move_loop;
mod node;
mod params;
mod picker;
mod pruning;
mod pv_table;
mod report;
mod root;
mod score;
mod softmax;
mod static_eval;
mod surprise;
mod team;
#[cfg(test)]
pub mod testing;
mod transposition;
mod vcf;
mod window;

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use self::correction::Corrections;
use self::history::History;
pub use self::params::Params;
use self::picker::MoveList;
use self::pv_table::PvTable;
pub use self::report::{Line, Report};
#[cfg(feature = "cli")]
pub use self::root::MAX_DEPTH;
use self::root::Root;
use self::score::FIVE;
pub use self::score::Score;
use self::static_eval::Ancestor;
use self::surprise::Surprises;
pub use self::team::Team;
pub use self::transposition::TranspositionTable;
use self::vcf::NoVcf;
use crate::eval::{Evaluator, Model, Simd};
use crate::game::{Game, Point};
use crate::position::{MAX_PLY, Position, Square, scramble};
use crate::processor::{Processor, compiled_for, dispatch};

/// Depth is counted in sixteenths of a ply.
const PLY: i32 = 16;
/// The nodes between two polls of the monitor: a fraction of a millisecond. Polls are more frequent
/// at the start, when each node may take a page fault in the hash table.
const POLL_INTERVAL: RangeInclusive<u64> = 16..=512;

/// What to search, and in what style.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub game: &'a Game,
    /// The free points that may be played; at least one.
    pub allowed: &'a [Point],
    /// How many best moves to rank.
    pub lines: usize,
    pub max_depth: u32,
    pub max_nodes: u64,
    /// Whether the first iteration goes on beyond `max_nodes`. If not, it still goes on until some
    /// move that does not lose has a score.
    pub finishes_first_depth: bool,
    /// Whether each line gets its chance of a draw, which play has no use for.
    pub rates_draws: bool,
    pub model: &'a Arc<Model>,
    pub params: &'a Params,
    /// Random noise of up to this much either way is added to each evaluation.
    pub noise: i32,
    /// Seeds the noise, and the order of root moves that the policy rates equally.
    pub seed: u64,
    /// Whether leaves notice four-threes, double threes and runs of fours.
    pub sees_combinations: bool,
    /// The other threads, if several share the table. `max_nodes` then counts the nodes of all.
    pub team: Option<&'a Team>,
}

/// The state of a search after an iteration.
pub struct Progress<'a> {
    pub report: &'a Report,
    /// The part of all nodes that went into the best move.
    pub best_share: f64,
    /// How many moves are not known to lose. If every move loses, it is the number of all moves.
    pub choices: usize,
}

/// Watches a search, and decides when it ends.
pub trait Monitor {
    /// Called once the tables are ready, before the first node.
    fn begin(&mut self) {}

    /// Asked every few hundred nodes.
    fn should_stop(&mut self) -> bool;

    fn after_depth(&mut self, progress: &Progress) -> ControlFlow<()>;
}

/// What one thread keeps from search to search.
pub struct Worker {
    position: Position,
    evaluator: Evaluator,
    history: History,
    surprises: Surprises,
    corrections: Corrections,
    pv: PvTable,
    root: Root,
    no_vcf: NoVcf,
    processor: Processor,
    /// The evaluation at each ply of the path being searched.
    path: [Ancestor; MAX_PLY],
    move_lists: Vec<MoveList>,
}

impl Worker {
    /// An upper bound on a worker's memory, with its thread's stack.
    pub const BYTES: u64 = 3 << 20;

    pub fn new(task: &Task) -> Box<Self> {
        Box::new(Self {
            position: Position::new(task.game),
            evaluator: Evaluator::new(task.model.clone(), task.game.rule()),
            history: History::new(),
            surprises: Surprises::new(),
            corrections: Corrections::new(),
            pv: PvTable::new(),
            root: Root::default(),
            no_vcf: NoVcf::new(),
            processor: Processor::detect(),
            path: [Ancestor::default(); MAX_PLY],
            move_lists: bytemuck::zeroed_vec(MAX_PLY),
        })
    }

    /// The best lines, or `None` if the monitor stopped the search before any move had a score.
    pub fn search(
        &mut self,
        task: &Task,
        table: &TranspositionTable,
        monitor: &mut dyn Monitor,
    ) -> Option<Report> {
        if !self.evaluator.serves(task.model, task.game.rule()) {
            self.evaluator = Evaluator::new(task.model.clone(), task.game.rule());
        }
        self.position.load(task.game);
        self.evaluator.reset(&self.position);
        self.history.fade();
        self.root = Root::default();
        monitor.begin();
        self.resume(task, table, monitor)
    }

    /// Continues the last search, which must have had the same task. If that search stopped between
    /// two iterations, the result is as if it had never stopped. Otherwise the interrupted
    /// iteration starts again.
    pub fn resume(
        &mut self,
        task: &Task,
        table: &TranspositionTable,
        monitor: &mut dyn Monitor,
    ) -> Option<Report> {
        let mut root = std::mem::take(&mut self.root);
        let report = dispatch!(self.processor, |simd| Searcher::new(
            simd, self, task, table, monitor, &root
        )
        .deepen(task, &mut root));
        self.root = root;
        report
    }
}

/// One running search. Its steps are in the modules beside this one.
struct Searcher<'a, S> {
    /// The instruction set. The search is compiled once for each, so its steps must be inlined.
    simd: S,
    worker: &'a mut Worker,
    table: &'a TranspositionTable,
    team: Option<&'a Team>,
    monitor: &'a mut dyn Monitor,
    params: &'a Params,
    noise: i32,
    seed: u64,
    sees_combinations: bool,
    rates_draws: bool,
    nodes: u64,
    /// How many of this thread's nodes the team has counted, and the other threads' total then.
    shared_nodes: u64,
    others_nodes: u64,
    /// The task's limit, once the search has a result that it may stop with.
    max_nodes: u64,
    next_poll: u64,
    max_ply: usize,
    stopped: bool,
}

impl<'a, S: Simd> Searcher<'a, S> {
    fn new(
        simd: S,
        worker: &'a mut Worker,
        task: &Task<'a>,
        table: &'a TranspositionTable,
        monitor: &'a mut dyn Monitor,
        root: &Root,
    ) -> Self {
        Self {
            simd,
            worker,
            table,
            team: task.team,
            monitor,
            params: task.params,
            noise: task.noise,
            seed: task.seed,
            sees_combinations: task.sees_combinations,
            rates_draws: task.rates_draws,
            nodes: root.nodes,
            shared_nodes: root.nodes,
            others_nodes: 0,
            max_nodes: u64::MAX,
            next_poll: root.nodes,
            max_ply: root.max_ply,
            stopped: false,
        }
    }

    fn ply(&self) -> usize {
        self.worker.position.ply()
    }

    /// Visits the position after `square`: this is what counts as a node.
    #[inline(always)]
    fn play(&mut self, square: Square) {
        compiled_for!(self.simd, self.worker.position.play(square));
        self.nodes += 1;
        self.max_ply = self.max_ply.max(self.ply());
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline(always)]
    fn undo(&mut self) {
        self.worker.position.undo();
    }

    /// Prefetches the hash entry and the cached evaluation of the position after `square`.
    #[inline(always)]
    fn prefetch(&self, square: Square) {
        let hash = self.worker.position.hash_after(square);
        self.table.prefetch(hash);
        self.worker.evaluator.prefetch(hash);
    }

    fn enforce_node_limit(&mut self, task: &Task) {
        self.max_nodes = task.max_nodes;
        self.next_poll = self.next_poll.min(task.max_nodes);
    }

    #[cold]
    fn poll(&mut self) {
        self.share_nodes();
        self.stopped |= self.total_nodes() >= self.max_nodes || self.monitor.should_stop();
        let interval = (self.nodes / 8).clamp(*POLL_INTERVAL.start(), *POLL_INTERVAL.end());
        self.next_poll = (self.nodes + interval).min(self.max_nodes);
    }

    fn share_nodes(&mut self) {
        if let Some(team) = self.team {
            self.others_nodes = team.add_nodes(self.nodes - self.shared_nodes) - self.nodes;
            self.shared_nodes = self.nodes;
        }
    }

    fn total_nodes(&self) -> u64 {
        self.nodes + self.others_nodes
    }

    /// Whether a four, its block and a five no longer fit on the stack or in the game.
    fn is_near_horizon(&self) -> bool {
        self.ply() + 3 >= MAX_PLY || self.worker.position.moves_left() < 3
    }

    fn shuffle_key(&self, square: Square) -> u64 {
        scramble(self.seed.wrapping_add(square.index() as u64))
    }
}

/// The score for making five on the given ply, counted from the root.
fn win_in(ply: usize) -> i32 {
    FIVE - ply as i32
}

fn loss_in(ply: usize) -> i32 {
    -win_in(ply)
}
