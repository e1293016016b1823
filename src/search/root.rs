//! Iterative deepening: ranks the root's moves, one depth after another.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::busy::Deferred;
use super::picker::Pick;
use super::score::{FIVE, FORCED};
use super::window::{Kind, Window};
use super::{Line, PLY, Progress, Report, Score, Searcher, Task, win_in};
use crate::eval::Simd;
use crate::position::{MAX_PLY, Square, SquareSet, Threat};

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 99;
/// The score of a root move that has only an upper bound. It sorts below every real score.
const UNRANKED: i32 = -FIVE - 1;

/// The range of nodes that an iteration may spend on a VCF at the root. Within it, the budget is
/// half of the nodes so far.
const ROOT_VCF_NODES: RangeInclusive<u64> = 50..=30_000;

/// How far a search has come: all that is needed to carry it on.
#[derive(Default)]
pub struct Root {
    moves: Vec<RootMove>,
    /// The number of completed iterations, and of the lines that the next one has ranked so far.
    depth: u32,
    ranked: usize,
    pub nodes: u64,
    pub max_ply: usize,
    report: Option<Report>,
}

struct RootMove {
    square: Square,
    /// How far its logit trails the policy's favourite.
    neg_log_policy: i32,
    /// Its score when it was last the best move, or [`UNRANKED`] if it never was.
    score: i32,
    /// What its last search returned. This is only an upper bound unless it was the best move.
    bound: Option<i32>,
    line: Vec<Square>,
    nodes: u64,
}

impl RootMove {
    fn pick(&self) -> Pick {
        Pick { square: self.square, neg_log_policy: self.neg_log_policy }
    }

    fn is_lost(&self) -> bool {
        self.bound.is_some_and(|bound| bound < -FORCED)
    }
}

impl<S: Simd> Searcher<'_, S> {
    /// The best lines of the deepest iteration, or `None` if stopped before any move had a score.
    pub(super) fn deepen(&mut self, task: &Task, root: &mut Root) -> Option<Report> {
        if root.moves.is_empty() {
            root.moves = self.root_moves(task);
        }
        let lines = task.lines.min(root.moves.len());
        while root.depth < task.max_depth.clamp(1, MAX_DEPTH) {
            if root.depth > 0 {
                if self.total_nodes() >= task.max_nodes {
                    break;
                }
                self.enforce_node_limit(task);
            }
            self.iterate(task, root, lines);
            if self.stopped {
                root.report = self.interrupted_report(root, lines);
                break;
            }
            (root.depth, root.ranked) = (root.depth + 1, 0);
            let choices = self.choices(&root.moves);
            let report = root.report.insert(self.report(&root.moves[..lines], root.depth));
            let best_share = root.moves[0].nodes as f64 / self.nodes.max(1) as f64;
            let progress = Progress { report, best_share, choices };
            if self.monitor.after_depth(&progress).is_break() {
                break;
            }
        }
        self.share_nodes();
        (root.nodes, root.max_ply) = (self.nodes, self.max_ply);
        root.report.clone()
    }

    fn iterate(&mut self, task: &Task, root: &mut Root, lines: usize) {
        if root.ranked == 0 {
            self.put_vcf_first(&mut root.moves);
        }
        if root.depth == 0 {
            return self.first_iteration(task, root, lines);
        }
        while root.ranked < lines {
            self.search_with_aspiration(&mut root.moves[root.ranked..], root.depth + 1);
            if self.stopped {
                return;
            }
            root.ranked += 1;
            root.moves[..root.ranked].sort_by_key(|root| Reverse(root.score));
        }
    }

    /// Ranks all the lines in one pass. A move joins them if it beats the worst of them.
    fn first_iteration(&mut self, task: &Task, root: &mut Root, lines: usize) {
        self.evaluate();
        for index in 0..root.moves.len() {
            let is_contested = index >= lines;
            let alpha = if is_contested { root.moves[lines - 1].score } else { -FIVE };
            let window = Window { alpha, beta: FIVE, depth: PLY, kind: Kind::Pv };
            let place = if is_contested { index } else { 0 };
            let Some(score) = self.search_root_move(&mut root.moves[index], window, place) else {
                return;
            };
            if score > alpha {
                let rank = root.moves[..root.ranked].partition_point(|it| it.score >= score);
                root.moves[rank..=index].rotate_right(1);
                root.ranked = lines.min(root.ranked + 1);
            }
            if score > -FORCED && !task.finishes_first_depth {
                self.enforce_node_limit(task);
            }
        }
    }

    /// How many moves are not known to lose, or all if every move loses. A lone four does not count
    /// as the only choice, since it may start a win that is worth finding.
    fn choices(&self, moves: &[RootMove]) -> usize {
        let mut open = moves.iter().filter(|root| !root.is_lost());
        match (open.next(), open.count()) {
            (Some(first), others) if others > 0 || !self.is_four(first.square) => 1 + others,
            _ => moves.len(),
        }
    }

    /// Moves the first four of a VCF, if there is one, to the front. The policy cannot foresee a
    /// long VCF, so that move might otherwise be pruned.
    fn put_vcf_first(&mut self, moves: &mut [RootMove]) {
        let position = &self.worker.position;
        if moves[0].score > FORCED || position.faces_five() || position.plain_win().is_some() {
            return;
        }
        if let Some((four, _)) = self.thorough_vcf(
            (self.nodes / 2).clamp(*ROOT_VCF_NODES.start(), *ROOT_VCF_NODES.end()),
            u32::MAX,
        ) && let Some(index) = moves.iter().position(|root| root.square == four)
        {
            moves[..=index].rotate_right(1);
            moves[0].score = UNRANKED;
        }
    }

    /// The report after a stop. The unfinished iteration is used if its best move has a score and
    /// only one line is wanted, or if there is no earlier report.
    fn interrupted_report(&mut self, root: &mut Root, lines: usize) -> Option<Report> {
        let leader = &root.moves[0];
        match root.report.take() {
            None => (root.ranked > 0).then(|| self.report(&root.moves[..root.ranked], 0)),
            Some(last) if lines > 1 || leader.score == UNRANKED => {
                Some(Report { nodes: self.total_nodes(), ..last })
            }
            Some(_) => {
                let mut report = self.report(&root.moves[..1], root.depth);
                // The best move so far has turned out to lose, but another may not.
                if leader.is_lost()
                    && let Some(other) = root.moves.iter().find(|it| !it.is_lost())
                    && let Some(bound) = other.bound
                {
                    report.lines[0] = Line::new(Score(bound), vec![other.square.point()]);
                }
                Some(report)
            }
        }
    }

    /// The most promising of the allowed moves, likeliest first.
    fn root_moves(&mut self, task: &Task) -> Vec<RootMove> {
        let position = &self.worker.position;
        let allowed: SquareSet = task.allowed.iter().map(|&point| point.into()).collect();
        let urgent = if position.threats(position.side()).has(Threat::Five)
            || position.plain_win() == Some(3)
        {
            Some(position.points_making(position.side(), Threat::OpenFour))
        } else if position.faces_five() {
            Some(position.five_blocks().into_iter().flatten().collect())
        } else {
            position.defences().map(|(_, defences)| defences)
        };
        let mut choices =
            urgent.into_iter().chain([position.candidates()]).map(|set| set & allowed);
        let chosen = choices.find(|set| set.iter().count() >= task.lines).unwrap_or(allowed);

        let mut logits = Vec::new();
        self.worker.evaluator.policy_with(self.simd, position, &chosen, |square, logit| {
            logits.push((square, logit))
        });
        let favourite = logits.iter().map(|&(_, logit)| logit).max().unwrap_or(0);
        let new_move = |(square, logit)| RootMove {
            square,
            neg_log_policy: favourite - logit,
            score: UNRANKED,
            bound: None,
            line: Vec::with_capacity(MAX_PLY),
            nodes: 0,
        };
        let mut moves: Vec<RootMove> = logits.into_iter().map(new_move).collect();
        moves.sort_by_key(|root| (root.neg_log_policy, self.shuffle_key(root.square)));
        moves
    }

    /// Brings the best of `moves` to the front, with an aspiration window around its last score.
    fn search_with_aspiration(&mut self, moves: &mut [RootMove], depth: u32) {
        let guess = moves[0].score;
        let mut reach = if depth >= 4 && guess.abs() < FORCED {
            self.params.aspiration.max(1)
        } else {
            4 * FIVE
        };
        let (mut alpha, mut beta) = (guess - reach, guess + reach);
        loop {
            let window = Window {
                alpha: alpha.max(-FIVE),
                beta: beta.min(FIVE),
                depth: depth as i32 * PLY,
                kind: Kind::Pv,
            };
            let score = self.search_root(moves, window);
            reach *= 2;
            if self.stopped || (score > window.alpha && score < window.beta) {
                return;
            } else if score <= window.alpha {
                alpha = if score < -FORCED { -FIVE } else { score - reach };
            } else {
                beta = if score > FORCED { FIVE } else { score + reach };
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut window: Window) -> i32 {
        let mut best = UNRANKED;
        self.evaluate();
        let (mut unseen, mut deferred) = (0..moves.len(), Deferred::new());
        loop {
            let index = match unseen.next() {
                Some(index) if best > -FORCED => {
                    let root = &moves[index];
                    let can_wait = self.is_busy(root.square, window.depth);
                    if self.root_prunes(root, window.depth)
                        || (can_wait && deferred.push(root.pick(), index))
                    {
                        continue;
                    }
                    Some(index)
                }
                Some(index) => Some(index),
                // Its index may have changed, since a new best move goes to the front.
                None => (deferred.pop())
                    .and_then(|(pick, _)| moves.iter().position(|root| root.square == pick.square)),
            };
            let Some(index) = index else { break };
            let root = &mut moves[index];
            let Some(score) = self.search_root_move(root, window, index) else { break };
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                moves[..=index].rotate_right(1);
            } else if index == 0 {
                root.score = score;
            }
            if score >= window.beta {
                break;
            }
        }
        best
    }

    /// Whether a move is lost, or was never the best and is too unlikely for this depth.
    fn root_prunes(&self, root: &RootMove, depth: i32) -> bool {
        let limit = self.params.root_limit_base + self.params.policy_limit_per_ply * depth / PLY;
        let is_unlikely = root.score == UNRANKED && root.neg_log_policy > limit;
        root.is_lost() || is_unlikely
    }

    /// Searches the move as the `place`th of its pass, and keeps its score and line if it beats
    /// alpha. `None` if the search was stopped.
    fn search_root_move(
        &mut self,
        root: &mut RootMove,
        window: Window,
        place: usize,
    ) -> Option<i32> {
        let (position, nodes_before) = (&self.worker.position, self.nodes);
        let score = if position.makes(root.square, position.side(), Threat::Five) {
            self.worker.pv.clear(1);
            win_in(1)
        } else {
            let reduction =
                (place > 0).then(|| self.late_move_reduction(window, root.pick(), place));
            self.search_move(root.square, window, window.depth - PLY, reduction)
        };
        root.nodes += self.nodes - nodes_before;
        if self.stopped {
            return None;
        }
        root.bound = Some(score);
        if score > window.alpha {
            root.score = score;
            root.line.clear();
            root.line.extend_from_slice(self.worker.pv.at(1));
        }
        Some(score)
    }

    fn report(&mut self, ranked: &[RootMove], depth: u32) -> Report {
        let line = |root: &RootMove| {
            let squares = [&root.square].into_iter().chain(&root.line);
            let line = Line::new(Score(root.score), squares.map(|it| it.point()).collect());
            let draw_chance = self.rates_draws.then(|| self.draw_chance(&line)).flatten();
            Line { draws_in_1000: draw_chance.map(|it| (1000.0 * it).round() as u16), ..line }
        };
        let lines = ranked.iter().map(line).collect();
        Report {
            lines,
            depth,
            max_ply: self.max_ply as u32,
            nodes: self.total_nodes(),
            elapsed: Duration::ZERO,
        }
    }
}
