//! Growing a book by drop-out expansion (Lincke, 2000): the next position to search is the one
//! that the players reach with the smallest errors and the fewest moves.
//!
//! Each plan is made from the book alone, so growing carries on wherever it was stopped.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use super::analysis::{Search, model_checksum};
use super::key::Hashes;
use super::lookup::{BookMove, Scope, has_every_move};
use super::{Book, BookError, Result};
use crate::engine::{Control, Engine, Limits, Request, SearchError};
use crate::game::{Game, Point};
use crate::opening::first_stone;
use crate::search::Score;

/// How many moves each search ranks.
const LINES: usize = 2;
/// What each move adds to the cost of a line, in points of score.
const PLY_COST: i32 = 8;
/// The error that is assumed for a library's move that has no score yet.
const UNSCORED_ERROR: i32 = 60;
/// A plan has one search for this many positions that it had to visit, so that planning stays cheap.
const VISITS_PER_SEARCH: usize = 24;
/// An engine's hash table outlives many searches, whose positions overlap.
const HASH_BYTES: u64 = 64 << 20;
/// The speed that is assumed in sizing the searches for a time limit.
const NODES_PER_MS: u64 = 500;

/// How much to grow a book. With neither limit it goes on until it is stopped or has a proof.
#[derive(Clone, Debug, Default)]
pub struct GrowOptions {
    /// The time for all the searches.
    pub time: Option<Duration>,
    /// The nodes for all the searches.
    pub nodes: Option<u64>,
    /// The nodes for one search. By default they grow with the square root of the limit.
    pub nodes_each: Option<u64>,
    /// Stops the growing. What has been searched to the end is saved.
    pub control: Control,
}

/// How far growing has come. All of it is saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growth {
    /// The searches that were added.
    pub searches: u64,
    /// Their nodes.
    pub nodes: u64,
    /// The backed-up score of the starting position.
    pub score: Option<Score>,
}

/// A search to make: of a new position, or for more moves than the `excluded` ones.
struct Task {
    game: Game,
    excluded: Vec<Point>,
    /// The nodes of the result that this search will overrule.
    nodes_before: u64,
}

/// What the workers share: the tasks, and the nodes that are not yet given out.
type Queue = Mutex<(std::vec::IntoIter<Task>, u64)>;

impl GrowOptions {
    fn nodes_each(&self, threads: usize) -> u64 {
        let per_ms = NODES_PER_MS * threads as u64;
        let in_time = self.time.map(|time| (time.as_millis() as u64).saturating_mul(per_ms));
        let total = self.nodes.into_iter().chain(in_time).min().unwrap_or(u64::MAX);
        self.nodes_each
            .unwrap_or((20 * total.isqrt()).clamp(1_000, 1_000_000))
            .clamp(1, total.max(1))
    }
}

impl Book {
    /// Searches the lines after `game` that matter most, with one thread for each engine. Each
    /// search is saved and backed up, and then `progress` is called. Each engine's hash table is
    /// set to 64 MiB.
    pub fn grow(
        &mut self,
        game: &Game,
        engines: &mut [Engine],
        options: &GrowOptions,
        mut progress: impl FnMut(&Growth),
    ) -> Result<Growth> {
        if game.outcome().is_some() {
            return Err(SearchError::GameOver.into());
        }
        let (nodes_each, key) = (options.nodes_each(engines.len()), Hashes::of(game).key());
        let mut workers = Vec::from_iter(engines.iter_mut().map(|engine| {
            engine.set_hash_size(Some(HASH_BYTES));
            let deadline = options.time.map(|time| engine.now().saturating_add(time));
            let model = model_checksum(engine, game);
            Worker { engine, model, deadline, nodes_each, control: options.control.clone() }
        }));
        let mut growth =
            Growth { score: self.entry(key)?.and_then(|it| it.score), ..Growth::default() };
        let mut nodes_left = options.nodes.unwrap_or(u64::MAX);
        loop {
            let tasks = self.reading(|| self.plan(game, workers.len()))?;
            let (queue, searches_before) =
                (Mutex::new((tasks.into_iter(), nodes_left)), growth.searches);
            thread::scope(|scope| {
                let (sender, results) = mpsc::channel();
                for worker in &mut workers {
                    let (sender, queue) = (sender.clone(), &queue);
                    let searches = std::iter::from_fn(move || worker.search_next(queue));
                    let work = move || { searches }.try_for_each(|it| sender.send(it).ok());
                    let started = thread::Builder::new().spawn_scoped(scope, work);
                    started.map_err(|error| BookError::Storage(format!("no thread: {error}")))?;
                }
                drop(sender);
                results.into_iter().try_for_each(|result| {
                    let (search, nodes) = result?;
                    self.save_search(&search)?;
                    (growth.searches, growth.nodes) = (growth.searches + 1, growth.nodes + nodes);
                    growth.score = self.entry(key)?.and_then(|entry| entry.score);
                    progress(&growth);
                    Ok::<_, BookError>(())
                })
            })?;
            nodes_left = options.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(growth.nodes));
            if growth.searches == searches_before {
                return Ok(growth);
            }
        }
    }

    /// The cheapest searches after `root`, by Dijkstra's algorithm: at least `count`, if there are.
    fn plan(&self, root: &Game, count: usize) -> Result<Vec<Task>> {
        // A step is a line from the root, and the task at its end if it has the moves to exclude.
        let mut steps = BinaryHeap::from([Reverse((0, Vec::new(), Vec::new(), 0))]);
        let (mut tasks, mut seen) = (Vec::new(), HashSet::new());
        while tasks.len() < count.max(seen.len() / VISITS_PER_SEARCH)
            && let Some(Reverse((cost, line, excluded, nodes_before))) = steps.pop()
        {
            let mut game = root.clone();
            let is_open = line.iter().all(|&it| game.play(it).is_ok()) && game.outcome().is_none();
            if !is_open || !seen.insert((Hashes::of(&game).key(), excluded.is_empty())) {
                continue;
            }
            let facts = self.facts(&game)?;
            if facts.results.is_empty() || !excluded.is_empty() {
                tasks.push(Task { game, excluded, nodes_before });
                continue;
            }
            let moves = self.moves(&game, &facts, Scope::Entries)?;
            let Some(best) = moves.first().and_then(|best| best.score) else { continue };
            let is_complete = first_stone(&game).is_some() || has_every_move(&game, &facts, &moves);
            if best.plies_to_win().is_some() || best.is_forced() && is_complete {
                continue;
            }
            let open = |known: &&BookMove| {
                !known.is_forbidden && !known.score.is_some_and(Score::is_forced)
            };
            let mut open = Vec::from_iter(moves.iter().filter(open));
            // One ranked move always stays unsearched, to stand for the moves that are not ranked.
            // When its turn comes, more moves are ranked first.
            let is_leaf = |known: &&BookMove| !known.is_searched && known.nodes > 0;
            if !is_complete && open.iter().copied().filter(is_leaf).count() <= 1 {
                let leaf = open.extract_if(.., |known| is_leaf(known)).next();
                let error = leaf.map_or(0, |leaf| error(best, leaf.score));
                let scored = moves.iter().filter(|known| known.score.is_some());
                let excluded = scored.flat_map(BookMove::points).collect();
                steps.push(Reverse((cost + error, line.clone(), excluded, 0)));
            }
            for known in open {
                let (cost, line) = (cost + error(best, known.score), [&line[..], &[known.point]]);
                steps.push(Reverse((cost + PLY_COST, line.concat(), Vec::new(), known.nodes)));
            }
        }
        Ok(tasks)
    }
}

/// What a move with `score` adds to a line's cost. The side that is ahead needs only one good move,
/// so its errors count more, while all the other side's defences must be met.
fn error(best: Score, score: Option<Score>) -> i32 {
    let error = score.map_or(UNSCORED_ERROR, |score| best.0 - score.0);
    error * (100 + best.0.clamp(0, 600)) / 100
}

struct Worker<'a> {
    engine: &'a mut Engine,
    model: String,
    /// On the engine's clock.
    deadline: Option<Duration>,
    nodes_each: u64,
    control: Control,
}

impl Worker<'_> {
    /// The next task's search and its nodes, or `None` if there is no task or a limit is reached.
    fn search_next(&mut self, queue: &Queue) -> Option<Result<(Search, u64)>> {
        let (Task { game, excluded, .. }, nodes) = {
            let (tasks, nodes_left) = &mut *queue.lock().ok()?;
            let task = tasks.next().filter(|_| *nodes_left >= self.nodes_each)?;
            // A deep result is not overruled by a far shallower search of the next position.
            let nodes = self.nodes_each.max(task.nodes_before / 4).min(*nodes_left);
            *nodes_left -= nodes;
            (task, nodes)
        };
        let turn = self.time_left();
        if self.control.is_stopped() || turn == Some(Duration::ZERO) {
            return None;
        }
        let request =
            Request::analyze(Limits { turn, ..Limits::default().with_nodes(nodes) }, LINES);
        let request = request.with_excluded(excluded).with_control(self.control.clone());
        let request = Request { finishes_first_depth: true, ..request };
        let report = match self.engine.search(&game, &request, |_| {}) {
            Ok(report) => report,
            Err(error) => return Some(Err(error.into())),
        };
        // The engine stops a little before its time is up.
        let is_late = turn.zip(self.time_left()).is_some_and(|(had, has)| has <= had / 4);
        if report.depth == 0 || report.nodes < nodes && (is_late || self.control.is_stopped()) {
            self.deadline = Some(Duration::ZERO);
            return None;
        }
        let search = Search::by_model(&self.model, &game, &request.excluded, &report);
        Some(Ok((search, report.nodes.max(1))))
    }

    fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.engine.now()))
    }
}
