//! Victory by continuous threats (VCT): a depth-first proof-number search, guided by the network.
//!
//! A threat is any move after which the attacker would have a VCF if the defender passed. That
//! takes in fours, threes and quiet moves alike, and the defences are the [zone](super::zone) of
//! that VCF.
//!
//! A proof number estimates the work that is left to prove a win: that of the easiest attack, or
//! the sum over all defences. There are no disproof numbers, since an open board hardly ever runs
//! out of threats. Instead, the defence that looks hardest to beat is tried first, and the search
//! leaves an attack once another has a clearly lower proof number.

use std::sync::Arc;

use super::path::{ByHash, Path};
use super::vcf::{ANY_DETOURS, Finding, Vcf};
use crate::eval::{Evaluator, LOGIT_SCALE, Model, SCORE_SCALE};
use crate::game::Side;
use crate::position::{SQUARES, Square, SquareSet, Threat};

/// How many detours the inner VCF searches may take, until the whole search has failed once.
const FIRST_DETOURS: u8 = 1;
/// An attack is followed until its cost is this many times that of the next best.
const SLACK: f32 = 1.5;
/// A new node's proof number is guessed as `exp(-ODDS_WEIGHT * the attacker's log-odds)`. The
/// log-odds are clamped to `MAX_LOG_ODDS`.
const ODDS_WEIGHT: f32 = 0.4;
const MAX_LOG_ODDS: f32 = 6.0;
/// An attack's cost is multiplied by its policy probability, raised to this power.
const ATTACK_PRIOR: f32 = -0.2;
/// The policy bonus for the attack that last won after the same defence: a counter-move.
const COUNTER_MOVE_BONUS: f32 = 0.3;
/// The lowest guess at a defence's proof number, however unlikely the policy finds it.
const MIN_DEFENCE_PROOF: f32 = 0.05;
/// How many more attacks a node lists at a time.
const BATCH: usize = 8;
/// The proof number of a position that cannot be won.
const LOST: f32 = f32::INFINITY;

#[derive(Clone, Copy)]
struct Edge {
    square: Square,
    is_tried: bool,
    /// What the child's proof number is multiplied by.
    weight: f32,
    /// The child's last known proof number, or a guess if it has not been tried.
    proof: f32,
}

impl Edge {
    fn cost(&self) -> f32 {
        self.proof * self.weight
    }
}

/// A position that is neither won nor lost yet.
#[derive(Default)]
struct Node {
    edges: Vec<Edge>,
    proof: f32,
    /// Whether the edges hold every move that matters.
    is_complete: bool,
    /// The plies of the longest win among the defences that have been beaten.
    plies: u16,
    /// The nodes that have been spent on it.
    work: u32,
}

/// A position that is settled, from the attacker's view.
#[derive(Clone, Copy)]
enum Settled {
    /// `square` is the winning move, if the attacker is to move.
    Won { square: Square, plies: u16 },
    /// `square` is the defence that holds, if the defender is to move and needs one.
    Lost { square: Option<Square> },
}

pub struct Vct {
    pub vcf: Vcf,
    attacker: Side,
    model: Arc<Model>,
    /// Created on first use. The hash is that of the root position that it was last reset to.
    evaluator: Option<(Evaluator, u64)>,
    /// The detours allowed to the VCF searches within this one.
    detours: u8,
    /// Whether an inner VCF search has skipped a four because it had no detours left.
    has_refused: bool,
    /// The hash of the position after a move that the user asked about. That move is searched even
    /// if it threatens nothing.
    quiet_move: Option<u64>,
    open: ByHash<Node>,
    settled: ByHash<Settled>,
    /// For each move of the defender, the attack that last won after it.
    counter_moves: Box<[Square; SQUARES]>,
}

impl Vct {
    pub fn new(path: Path, attacker: Side, model: Arc<Model>) -> Self {
        Self {
            vcf: Vcf::new(path),
            attacker,
            model,
            evaluator: None,
            detours: FIRST_DETOURS,
            has_refused: false,
            quiet_move: None,
            open: ByHash::default(),
            settled: ByHash::default(),
            counter_moves: Box::new([Square::NONE; _]),
        }
    }

    /// Looks for a VCT of the attacker, whoever is to move.
    pub fn search(&mut self) -> Finding {
        loop {
            let proof = self.visit(LOST);
            if let Some((_, plies)) = self.known_win() {
                return Finding::Won(plies);
            } else if proof != LOST {
                return Finding::Interrupted;
            } else if !self.has_refused {
                return Finding::Failed;
            }
            // The limit on detours may have hidden a threat, so search again without it.
            (self.detours, self.has_refused) = (ANY_DETOURS, false);
            self.open.clear();
            self.settled.retain(|_, settled| matches!(settled, Settled::Won { .. }));
        }
    }

    /// Looks for a VCT that starts with `square`. If that is no threat, every reply is tried.
    pub fn search_move(&mut self, square: Square) -> Finding {
        self.quiet_move = Some(self.vcf.path.hash_after(square));
        match self.after(square, Self::search) {
            Finding::Won(plies) => Finding::Won(plies + 1),
            finding => finding,
        }
    }

    /// Calls `look` in the position after `square`, or after a pass, and takes the move back.
    pub fn after<T>(
        &mut self,
        square: impl Into<Option<Square>>,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.vcf.path.push(square);
        let seen = look(self);
        self.vcf.path.pop();
        seen
    }

    /// Lowers the horizon: from now on, a five counts only within this many plies of the root.
    pub fn shorten(&mut self, horizon: usize) {
        self.vcf.path.horizon = horizon;
        self.open.clear();
    }

    /// The plies of a win that has been proven, and its first move if the attacker is to move.
    pub fn known_win(&self) -> Option<(Square, usize)> {
        let path = &self.vcf.path;
        let vcf = (path.side() == self.attacker).then(|| self.vcf.known_win()).flatten();
        let vct = match self.settled.get(&path.hash()) {
            Some(&Settled::Won { square, plies }) => Some((square, plies.into())),
            _ => None,
        };
        let wins = vcf.into_iter().chain(vct);
        wins.filter(|&(_, plies)| plies <= path.plies_left()).min_by_key(|&(_, plies)| plies)
    }

    /// The defender's move that has held, or that has been the hardest to beat.
    pub fn best_defence(&self) -> Option<Square> {
        let hash = self.vcf.path.hash();
        if let Some(&Settled::Lost { square }) = self.settled.get(&hash) {
            return square;
        }
        let edges = &self.open.get(&hash)?.edges;
        Some(edges[hardest(edges)?].square)
    }

    /// Works on the position until its proof number reaches `limit`, and returns that number.
    fn visit(&mut self, limit: f32) -> f32 {
        let (hash, nodes) = (self.vcf.path.hash(), self.vcf.path.nodes);
        if let Some(proof) = self.settled_proof(hash, self.vcf.path.plies_left()) {
            return proof.0;
        }
        let is_attack = self.vcf.path.side() == self.attacker;
        let node = match self.open.remove(&hash) {
            Some(node) => Some(Ok(node)),
            None if is_attack => self.expand_attack(),
            None => self.expand_defence(),
        };
        let settled = match node {
            None => return 1.0,
            Some(Err(settled)) => settled,
            Some(Ok(mut node)) => {
                let settled = match is_attack {
                    true => self.attack(&mut node, limit),
                    false => self.defend(&mut node, limit),
                };
                let Some(settled) = settled else {
                    let proof = node.proof;
                    node.work = node.work.saturating_add((self.vcf.path.nodes - nodes) as u32);
                    self.open.insert(hash, node);
                    return proof;
                };
                settled
            }
        };
        self.settled.insert(hash, settled);
        match settled {
            Settled::Won { square, .. } => {
                if is_attack {
                    self.counter_moves[self.vcf.path.recent_moves()[0].index()] = square;
                }
                0.0
            }
            Settled::Lost { .. } => LOST,
        }
    }

    /// The proof number of a settled position, and the plies if it is won within `plies_left`.
    fn settled_proof(&self, hash: u64, plies_left: usize) -> Option<(f32, u16)> {
        match *self.settled.get(&hash)? {
            Settled::Won { plies, .. } => {
                (usize::from(plies) <= plies_left).then_some((0.0, plies))
            }
            Settled::Lost { .. } => Some((LOST, 0)),
        }
    }

    /// Updates `edge` from the table, since a transposition may have searched its child. Returns
    /// the plies to five if it is won.
    fn refresh(&self, edge: &mut Edge) -> Option<u16> {
        let path = &self.vcf.path;
        let hash = path.hash_after(edge.square);
        if let Some((proof, plies)) = self.settled_proof(hash, path.plies_left() - 1) {
            (edge.proof, edge.is_tried) = (proof, true);
            return (proof == 0.0).then_some(plies + 1);
        } else if let Some(child) = self.open.get(&hash) {
            (edge.proof, edge.is_tried) = (child.proof, true);
        }
        None
    }

    /// Works on `edge` until its cost reaches `limit`. Returns the plies of a win.
    fn descend(&mut self, edge: &mut Edge, limit: f32) -> Option<u16> {
        let limit = limit / edge.weight;
        self.after(edge.square, |vct| vct.visit(limit));
        self.refresh(edge)
    }

    fn attack(&mut self, node: &mut Node, limit: f32) -> Option<Settled> {
        for edge in node.edges.iter_mut().filter(|edge| edge.proof != LOST) {
            if let Some(plies) = self.refresh(edge) {
                return Some(Settled::Won { square: edge.square, plies });
            }
        }
        loop {
            if !node.is_complete && node.edges.last().is_none_or(|edge| edge.is_tried) {
                self.list_attacks(node);
                continue;
            }
            let (mut best, mut runner_up) = (0, LOST);
            node.proof = LOST;
            for (index, edge) in node.edges.iter().enumerate() {
                if edge.cost() < node.proof {
                    (best, runner_up, node.proof) = (index, node.proof, edge.cost());
                } else {
                    runner_up = runner_up.min(edge.cost());
                }
            }
            if node.proof == LOST {
                return Some(Settled::Lost { square: None });
            } else if node.proof >= limit || self.vcf.is_interrupted() {
                return None;
            }
            let edge = &mut node.edges[best];
            let limit = limit.min(runner_up * SLACK).max(node.proof * 1.01);
            if let Some(plies) = self.descend(edge, limit) {
                return Some(Settled::Won { square: edge.square, plies });
            }
        }
    }

    fn defend(&mut self, node: &mut Node, limit: f32) -> Option<Settled> {
        for edge in node.edges.iter_mut().filter(|edge| edge.proof != 0.0) {
            node.plies = node.plies.max(self.refresh(edge).unwrap_or(0));
        }
        loop {
            node.edges.retain(|edge| edge.proof != 0.0);
            let Some(hardest) = hardest(&node.edges) else {
                if node.is_complete {
                    return Some(Settled::Won { square: Square::NONE, plies: node.plies });
                }
                let (defences, _) = self.defences(true);
                node.is_complete = true;
                self.list_defences(node, &defences);
                return self.defend(node, limit);
            };
            if node.edges[hardest].proof == LOST {
                return Some(Settled::Lost { square: Some(node.edges[hardest].square) });
            }
            node.proof = node.edges.iter().map(Edge::cost).sum::<f32>().min(1e30);
            if node.proof >= limit || self.vcf.is_interrupted() {
                return None;
            }
            let edge = &mut node.edges[hardest];
            let limit = (limit - (node.proof - edge.cost())).max(edge.cost() * 1.01);
            node.plies = node.plies.max(self.descend(edge, limit).unwrap_or(0));
        }
    }

    /// The plies of a VCF of the side to move. The outer `None` means that the nodes ran out.
    fn quick_vcf(&mut self) -> Option<Option<usize>> {
        let refusals = self.vcf.refusals;
        let finding = self.vcf.search(self.detours);
        match finding {
            Finding::Won(plies) => Some(Some(plies)),
            Finding::Failed => {
                self.has_refused |= self.vcf.refusals != refusals;
                Some(None)
            }
            Finding::Interrupted => None,
        }
    }

    /// Expands a new position with the attacker to move, or settles it at once. `None` if the nodes
    /// ran out.
    fn expand_attack(&mut self) -> Option<Result<Node, Settled>> {
        self.quick_vcf()?;
        Some(match self.vcf.known_win() {
            Some((square, plies)) => Err(Settled::Won { square, plies: plies as u16 }),
            // The quickest win that is no VCF is a double three.
            None if self.vcf.path.plies_left() < 5 => Err(Settled::Lost { square: None }),
            None => Ok(Node::default()),
        })
    }

    /// Expands a new position with the defender to move, or settles it at once. `None` if the nodes
    /// ran out.
    fn expand_defence(&mut self) -> Option<Result<Node, Settled>> {
        let lost = Some(Err(Settled::Lost { square: None }));
        let mut node = Node { plies: 2, ..Node::default() };
        if self.vcf.path.five().is_some() || self.vcf.path.plies_left() < 2 {
            return lost;
        } else if !self.vcf.path.faces_five() {
            match self.after(None, Self::quick_vcf)? {
                Some(plies) => node.plies = plies as u16 + 1,
                None if self.quiet_move == Some(self.vcf.path.hash()) => {}
                None => return lost,
            }
            if let Finding::Won(_) = self.vcf.search(0) {
                return lost;
            }
        }
        let defences;
        (defences, node.is_complete) = self.defences(false);
        self.list_defences(&mut node, &defences);
        Some(Ok(node))
    }

    /// The defender's legal moves that may stop the threat, and whether that list is certainly
    /// complete.
    pub fn defences(&mut self, is_thorough: bool) -> (SquareSet, bool) {
        if self.vcf.path.faces_five() {
            return (self.vcf.path.legal_blocks().collect(), true);
        }
        let zone = self.after(None, |vct| vct.vcf.known_win().map(|_| vct.vcf.zone(is_thorough)));
        let path = &self.vcf.path;
        let squares = zone.as_ref().map_or(path.free(), |zone| &zone.squares);
        let legal =
            (*squares & *path.free()).iter().filter(|&square| path.is_legal(square)).collect();
        (legal, zone.is_none_or(|zone| !zone.may_be_incomplete))
    }

    fn list_defences(&mut self, node: &mut Node, defences: &SquareSet) {
        let (odds, shares) = self.evaluate(defences);
        let guess = (ODDS_WEIGHT * odds).exp();
        let edge = |(square, share): (Square, f32)| {
            let proof = guess * (MIN_DEFENCE_PROOF + share.sqrt());
            Edge { square, is_tried: false, weight: 1.0, proof }
        };
        node.edges = shares.into_iter().map(edge).collect();
    }

    /// Adds the likeliest attacks that the node does not list yet.
    fn list_attacks(&mut self, node: &mut Node) {
        let (odds, mut shares) = self.evaluate(&self.attacks());
        let counter_move = self.counter_moves[self.vcf.path.recent_moves()[0].index()];
        for (_, share) in shares.iter_mut().filter(|(square, _)| *square == counter_move) {
            *share += COUNTER_MOVE_BONUS;
        }
        let listed: SquareSet = node.edges.iter().map(|edge| edge.square).collect();
        shares.retain(|&(square, _)| !listed.contains(square));
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        node.is_complete = shares.len() <= BATCH;
        let guess = (-ODDS_WEIGHT * odds).exp();
        let edge = |&(square, share): &(Square, f32)| {
            let proof = guess / share.sqrt();
            Edge { square, is_tried: false, weight: share.powf(ATTACK_PRIOR), proof }
        };
        node.edges.reserve_exact(shares.len().min(BATCH));
        node.edges.extend(shares.iter().take(BATCH).map(edge));
    }

    /// The attacker's legal moves that may be threats.
    fn attacks(&self) -> SquareSet {
        let path = &self.vcf.path;
        if path.faces_five() {
            return path.legal_blocks().collect();
        }
        // A VCF needs a four to start with.
        let mut squares = match path.threats(self.attacker).has_at_least(Threat::Four) {
            true => *path.free(),
            false => path.points_making(self.attacker, Threat::ClosedThree),
        };
        if let Some((_, defences)) = path.defences() {
            squares = squares & defences;
        }
        squares.iter().filter(|&square| path.is_legal(square)).collect()
    }

    /// The network's log-odds for the side to move, and the share of its policy that each of `moves` has.
    fn evaluate(&mut self, moves: &SquareSet) -> (f32, Vec<(Square, f32)>) {
        let position = &*self.vcf.path;
        let (evaluator, root) = self
            .evaluator
            .get_or_insert_with(|| (Evaluator::new(self.model.clone(), position.rule()), 0));
        if std::mem::replace(root, position.hash_at(0)) != position.hash_at(0) {
            evaluator.reset(&self.vcf.path.base());
        }
        let odds = evaluator.value(position) as f32 / SCORE_SCALE as f32;
        let mut shares = Vec::new();
        evaluator.policy(position, moves, |square, logit| {
            shares.push((square, logit as f32 / LOGIT_SCALE as f32));
        });
        let top = shares.iter().map(|&(_, logit)| logit).fold(f32::MIN, f32::max);
        shares.iter_mut().for_each(|(_, share)| *share = (*share - top).max(-20.0).exp());
        let sum: f32 = shares.iter().map(|&(_, share)| share).sum();
        shares.iter_mut().for_each(|(_, share)| *share /= sum);
        (odds.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS), shares)
    }

    pub fn bytes(&self) -> usize {
        let edges: usize = self.open.values().map(|node| node.edges.capacity()).sum();
        self.vcf.bytes()
            + edges * size_of::<Edge>()
            + self.open.capacity() * size_of::<(u64, Node)>()
            + self.settled.capacity() * size_of::<(u64, Settled)>()
    }

    /// Forgets what took fewer than `2^least_work` nodes, except for wins.
    pub fn forget(&mut self, least_work: u8) {
        self.vcf.forget(least_work);
        self.open.retain(|_, node| u64::from(node.work) >> least_work > 0);
        self.settled.retain(|_, settled| !matches!(settled, Settled::Lost { square: None }));
        self.open.shrink_to_fit();
        self.settled.shrink_to_fit();
    }
}

/// The first of the edges with the highest cost.
fn hardest(edges: &[Edge]) -> Option<usize> {
    (0..edges.len()).rev().max_by(|&a, &b| edges[a].cost().total_cmp(&edges[b].cost()))
}
