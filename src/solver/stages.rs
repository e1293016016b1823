//! The solver's stages, each run in short steps: find a win, then the defences to it if it is a
//! threat, then a shorter win.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::path::Path;
use super::vcf::{ANY_DETOURS, Finding};
use super::vct::Vct;
use super::{
    Defences, Method, Options, Proof, Question, Refutation, Solution, SolveError, Verdict,
};
use crate::eval::Model;
use crate::game::{Game, GameError, Point};
use crate::position::{Square, Threat};

/// How many nodes one step searches.
const SLICE: u64 = 10_000;
/// The VCF search runs alone for this many nodes. After that it alternates with the VCT search.
const VCF_HEAD_START: u64 = 200_000;
/// The limits on detours for successive VCF searches, so that simple wins are found first.
const DETOURS: [u8; 4] = [0, 1, 2, ANY_DETOURS];
/// The nodes spent on shortening a win, even if the shortest was not asked for.
const SHORTENING_NODES: u64 = 50_000;

/// A search that its caller drives, so that it needs neither a clock nor a thread.
///
/// ```
/// use std::ops::ControlFlow;
/// use std::time::{Duration, Instant};
/// use wuzi::solver::{Options, Solver};
///
/// // White is to move, and black has an open three.
/// let game = "h8a1i8a15j8".parse::<wuzi::record::GameTree>()?.game()?;
/// let deadline = Instant::now() + Duration::from_secs(60);
/// let solution = Solver::for_threat(&game, Options::default())?.run(|_nodes| {
///     if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// });
/// assert_eq!(solution.defences.unwrap().stops, ["g8".parse()?, "k8".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    vct: Vct,
    options: Options,
    /// The position with the attacker to move.
    start: Game,
    solution: Solution,
    stage: Stage,
}

enum Stage {
    Prove,
    /// The replies to a threat that are still undecided.
    Defend(VecDeque<Square>),
    Shorten {
        method: Method,
        node_limit: u64,
    },
    Done,
}

impl Solver {
    /// Looks for a forced win of the side to move.
    ///
    /// # Errors
    /// If the game is over.
    pub fn new(game: &Game, options: Options) -> Result<Self, SolveError> {
        Self::asking(game, Question::Win, options)
    }

    /// Looks for a win that starts with `point`, and else for its [`Refutation`].
    ///
    /// # Errors
    /// If the game is over, or the point is not free.
    pub fn for_move(game: &Game, point: Point, options: Options) -> Result<Self, SolveError> {
        game.clone().play(point)?;
        Self::asking(game, Question::Move(point), options)
    }

    /// Looks for the win that the opponent would have after a pass, and for the [`Defences`] to it.
    ///
    /// # Errors
    /// If the game is over.
    pub fn for_threat(game: &Game, options: Options) -> Result<Self, SolveError> {
        Self::asking(game, Question::Threat, options)
    }

    fn asking(game: &Game, question: Question, options: Options) -> Result<Self, SolveError> {
        if game.outcome().is_some() {
            return Err(GameError::Over.into());
        }
        let mut start = game.clone();
        if question == Question::Threat {
            start.skip_turn()?;
        }
        let attacker = start.side_to_move();
        let solution = Solution {
            game: game.clone(),
            question,
            attacker,
            method: options.method,
            verdict: Verdict::Undecided,
            is_shortest: false,
            refutation: None,
            defences: None,
            nodes: 0,
        };
        let vct = Vct::new(Path::new(game), attacker, Model::shipped());
        Ok(Self { vct, options, start, solution, stage: Stage::Prove })
    }

    /// Searches for a few milliseconds. Returns whether there is more to do within the limits.
    pub fn step(&mut self) -> bool {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Prove => self.prove(),
            Stage::Defend(replies) => self.defend(replies),
            Stage::Shorten { method, node_limit } => self.shorten(method, node_limit),
            Stage::Done => Stage::Done,
        };
        self.solution.nodes = self.nodes();
        if self.nodes() >= self.node_limit() || !self.make_room() {
            self.stage = Stage::Done;
        }
        !matches!(self.stage, Stage::Done)
    }

    /// The stones placed so far.
    pub fn nodes(&self) -> u64 {
        self.vct.vcf.path.nodes
    }

    /// What is known so far.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// Searches to the end, or until `progress` returns `Break`. That is called after each step,
    /// with the nodes so far.
    pub fn run(mut self, mut progress: impl FnMut(u64) -> ControlFlow<()>) -> Solution {
        while self.step() && progress(self.nodes()).is_continue() {}
        self.solution
    }

    /// Searches to the end.
    pub fn finish(self) -> Solution {
        self.run(|_| ControlFlow::Continue(()))
    }

    fn node_limit(&self) -> u64 {
        self.options.nodes.unwrap_or(u64::MAX)
    }

    /// Keeps the tables within half the memory limit, since they double when they grow. Returns
    /// `false` if proven wins alone fill that much.
    fn make_room(&mut self) -> bool {
        let room = self.options.memory / 2;
        self.vct.bytes() <= room
            || (4..40).step_by(2).any(|least_work| {
                self.vct.forget(least_work);
                self.vct.bytes() <= room / 2
            })
    }

    fn prove(&mut self) -> Stage {
        if let Question::Move(point) = self.solution.question
            && let Some(refutation) = self.plain_refutation(point)
        {
            (self.solution.verdict, self.solution.refutation) = (Verdict::NoWin, Some(refutation));
            return Stage::Done;
        }
        let finding = self.look_for_proof(self.options.method);
        self.solution.refutation = match (finding, self.solution.question) {
            (Finding::Failed | Finding::Interrupted, Question::Move(point)) => {
                self.best_defence(point.into()).map(|square| Refutation::Defence(square.point()))
            }
            _ => None,
        };
        match finding {
            Finding::Interrupted => Stage::Prove,
            Finding::Failed => {
                self.solution.verdict = Verdict::NoWin;
                Stage::Done
            }
            Finding::Won(_) if self.solution.question == Question::Threat => {
                let stops: Vec<Point> = self.solution.game.legal_points().collect();
                let replies = stops.iter().map(|&point| point.into()).collect();
                self.solution.defences = Some(Defences { stops, ..Defences::default() });
                Stage::Defend(replies)
            }
            Finding::Won(_) => self.start_shortening(),
        }
    }

    /// Searches for a slice, and keeps the proof of a win.
    fn look_for_proof(&mut self, method: Method) -> Finding {
        let question = self.solution.question;
        let first = if let Question::Move(point) = question { Some(point.into()) } else { None };
        if question == Question::Threat {
            self.vct.vcf.path.push(None);
        }
        let (finding, method) = self.search(first, method, SLICE);
        if let Finding::Won(_) = finding {
            let vct = &mut self.vct;
            let known = if method == Method::Vcf { vct.vcf.known_win() } else { vct.known_win() };
            let first = first.or(known.map(|(square, _)| square)).expect("a win has a move");
            self.solution.verdict =
                Verdict::Win(Proof::extract(vct, self.start.clone(), first, method));
        }
        if question == Question::Threat {
            self.vct.vcf.path.pop();
        }
        finding
    }

    /// Searches the present position for `nodes`. Also returns the method that gave the result.
    fn search(&mut self, first: Option<Square>, method: Method, nodes: u64) -> (Finding, Method) {
        self.allow(nodes);
        let by_vcf = self.search_vcf(first);
        let is_vcf_first = self.nodes() < VCF_HEAD_START.min(self.node_limit() / 2);
        match by_vcf {
            Finding::Failed if method == Method::Vct => {}
            Finding::Interrupted if method == Method::Vct && !is_vcf_first => self.allow(nodes),
            _ => return (by_vcf, Method::Vcf),
        }
        let by_vct = match first {
            Some(square) => self.vct.search_move(square),
            None => self.vct.search(),
        };
        (by_vct, Method::Vct)
    }

    fn allow(&mut self, nodes: u64) {
        self.vct.vcf.node_limit = self.node_limit().min(self.nodes() + nodes);
    }

    fn search_vcf(&mut self, first: Option<Square>) -> Finding {
        let vcf = &mut self.vct.vcf;
        let findings = DETOURS.into_iter().map(|detours| match first {
            Some(square) => vcf.search_move(square, detours),
            None => vcf.search(detours),
        });
        { findings }.find(|&finding| finding != Finding::Failed).unwrap_or(Finding::Failed)
    }

    /// A refutation of `point` that needs no search of its attack: it is a foul, allows a
    /// counter-win by fours, or is not a four when only fours are allowed.
    fn plain_refutation(&mut self, point: Point) -> Option<Refutation> {
        let (mut game, square) = (self.start.clone(), Square::from(point));
        if let Some(foul) = game.foul(point) {
            return Some(Refutation::Foul(foul));
        }
        game.play(point).ok().filter(|()| game.outcome().is_none())?;
        self.allow(SLICE);
        let counter_win = self.vct.after(square, |vct| {
            vct.vcf.search(1);
            let (first, _) = vct.vcf.known_win()?;
            Some(Refutation::CounterWin(Proof::extract(vct, game, first, Method::Vcf)))
        });
        let is_barred =
            self.options.method == Method::Vcf && !self.vct.vcf.path.threatens_five_after(square);
        counter_win.or(is_barred.then_some(Refutation::NotAFour))
    }

    fn best_defence(&mut self, attack: Square) -> Option<Square> {
        self.vct.after(attack, |vct| {
            let mut blocks = vct.vcf.path.faces_five().then(|| vct.vcf.path.legal_blocks());
            vct.best_defence().or_else(|| {
                blocks.as_mut()?.find(|&block| vct.after(block, |vct| vct.known_win().is_none()))
            })
        })
    }

    /// Searches the undecided replies in rotation, for one step.
    fn defend(&mut self, mut replies: VecDeque<Square>) -> Stage {
        let method = self.solution.proof().map_or(Method::Vcf, Proof::method);
        let slice_end = self.node_limit().min(self.nodes() + SLICE);
        while self.nodes() < slice_end
            && let Some(reply) = replies.pop_front()
        {
            let (finding, is_delay) = self.search_after_reply(reply, method);
            let defences = self.solution.defences.get_or_insert_default();
            match finding {
                Finding::Won(_) => {
                    defences.stops.retain(|&stop| stop != reply.point());
                    defences.delays.extend(is_delay.then_some(reply.point()));
                }
                Finding::Failed => {}
                Finding::Interrupted => replies.push_back(reply),
            }
            defences.is_certain = replies.is_empty();
        }
        if replies.is_empty() { self.start_shortening() } else { Stage::Defend(replies) }
    }

    /// Whether the threat still wins after `reply`, and whether `reply` is a four that only delays
    /// it.
    fn search_after_reply(&mut self, reply: Square, method: Method) -> (Finding, bool) {
        let path = &mut self.vct.vcf.path;
        if path.makes(reply, path.side(), Threat::Five) {
            return (Finding::Failed, false);
        }
        path.push(reply);
        let must_block = path.faces_five() && path.five().is_none();
        let block = must_block.then(|| path.legal_blocks().find(|&block| !path.is_four(block)));
        let detour = block.flatten().map_or(Vec::new(), |block| vec![Some(block), None]);
        detour.iter().for_each(|&square| path.push(square));
        let (finding, _) = self.search(None, method, SLICE);
        (0..=detour.len()).for_each(|_| self.vct.vcf.path.pop());
        (finding, !detour.is_empty())
    }

    fn start_shortening(&mut self) -> Stage {
        let method = self.solution.proof().map_or(Method::Vcf, Proof::method);
        let node_limit =
            if self.options.shortest { u64::MAX } else { self.nodes() + SHORTENING_NODES };
        self.tighten_horizon();
        Stage::Shorten { method, node_limit }
    }

    /// From now on, only a win that is quicker than the known one counts.
    fn tighten_horizon(&mut self) {
        let plies = self.solution.proof().map_or(0, Proof::plies);
        let pass = usize::from(self.solution.question == Question::Threat);
        self.vct.shorten(pass + plies.saturating_sub(2));
    }

    fn shorten(&mut self, method: Method, node_limit: u64) -> Stage {
        // A threat keeps its method, because the listed defences are only defences to that method.
        let may_widen = self.options.shortest && self.solution.question != Question::Threat;
        match self.look_for_proof(method) {
            Finding::Won(_) => self.tighten_horizon(),
            Finding::Failed if may_widen && method != self.options.method => {
                return Stage::Shorten { method: self.options.method, node_limit };
            }
            Finding::Failed => {
                // No VCT is quicker than a double three.
                let is_quickest = self.solution.proof().is_some_and(|proof| proof.plies() <= 5);
                self.solution.is_shortest = method == self.options.method || is_quickest;
                return Stage::Done;
            }
            Finding::Interrupted => {}
        }
        if self.nodes() < node_limit { Stage::Shorten { method, node_limit } } else { Stage::Done }
    }
}
