//! What the worker does. A job answers each step with its `progress`, and the last with its `result`.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use wuzi::analysis::review::Reviewer;
use wuzi::record::GameTree;
use wuzi::session::Player;
use wuzi::solver::{Options, Proof, Solver, Verdict};
use wuzi::{Control, Difficulty, Engine, Game, Limits, Point, Report, Request, Score, Side, Slice};

use crate::refusal::Refusal;
use crate::text::{Text, texts};

/// How long an analysis searches before the worker reads its messages.
const SLICE: Duration = Duration::from_millis(40);
/// Each leaves about 30 MiB for tables.
const ENGINE_MEMORY: u64 = 48 << 20;
const SOLVER_MEMORY: usize = 30 << 20;

/// `game` is an SGF, and the job is about the end of its main line.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Job {
    Turn { game: Text<GameTree>, difficulty: Text<Difficulty>, limits: Effort, sitting: Sitting },
    Hint { game: Text<GameTree>, limits: Effort },
    Analyse { game: Text<GameTree>, lines: usize, limits: Effort },
    Prove { game: Text<GameTree>, nodes: u64, defences: Vec<Text<Point>> },
    Review { game: Text<GameTree>, limits: Effort },
    Judge { game: Text<GameTree>, side: Text<Side>, point: Text<Point>, limits: Effort },
}

/// With no limit, a search goes on until it is stopped.
#[derive(Clone, Copy, Deserialize)]
pub struct Effort {
    ms: Option<u64>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

/// One game against the engine, which has the same opponent throughout.
#[derive(Clone, Copy, Deserialize)]
pub struct Sitting {
    id: u32,
    seed: Text<u64>,
}

enum Work {
    Analysing,
    Proving(Box<Solver>, Vec<Point>),
    Reviewing(Box<Reviewer>),
}

pub struct Thinker {
    now: fn() -> Duration,
    /// With the id of its sitting.
    opponent: Option<(u32, Player)>,
    /// Advice has its own engine, so that a hint never changes a seeded game.
    adviser: Player,
    /// The latest, which answers each defence that the user tries.
    proof: Option<Proof>,
    work: Option<Work>,
}

impl Thinker {
    pub fn new(now: fn() -> Duration) -> Self {
        Self { now, opponent: None, adviser: engine(now), proof: None, work: None }
    }

    /// Drops the job before, and takes the first step of this one.
    pub fn start(&mut self, job: Job) -> Result<Value, Refusal> {
        self.work = None;
        // One large table at a time: WebAssembly never gives memory back, and phones have little.
        match job {
            Job::Turn { .. } => self.adviser.new_game(),
            Job::Hint { .. } => {}
            _ => self.opponent = None,
        }
        self.work = Some(match job {
            Job::Turn { game, difficulty, limits, sitting } => {
                let engine = self.opponent(sitting.id);
                engine.set_difficulty(difficulty.0);
                engine.set_seed(sitting.seed.0);
                engine.set_limits(limits.into());
                let (opening, game) = (game.0.ruled_opening()?, game.0.game()?);
                let actions = engine.take_turn(&game, opening.as_ref(), &Control::default())?;
                return Ok(result(json!(actions)));
            }
            Job::Hint { game, limits } => {
                return Ok(result(hint(self.adviser(limits), &game.0, limits.into())?));
            }
            Job::Analyse { game, lines, limits } => {
                let request = Request::analyze(limits.into(), lines);
                self.adviser(limits).start(&game.0.game()?, &request)?;
                Work::Analysing
            }
            Job::Prove { game, nodes, defences } => {
                let game = game.0.game()?;
                let defences = Vec::from_iter(defences.into_iter().map(|Text(point)| point));
                if let Some(proof) = self.proof.as_ref().filter(|proof| *proof.game() == game) {
                    return Ok(result(proof_step(proof, &defences)?));
                }
                self.adviser.new_game();
                let options = Options::default().with_nodes(nodes).with_memory(SOLVER_MEMORY);
                Work::Proving(Box::new(Solver::new(&game, options)?), defences)
            }
            Job::Review { game, limits } => self.review(&game.0, limits)?,
            Job::Judge { game, side, point, limits } => {
                // As a game of one move, so that the moves before are not reviewed again.
                let game = game.0.game()?;
                let position = Game::from_setup(game.size(), game.rule(), game.stones(), side.0)?
                    .without_stone_limit();
                let mut tree = GameTree::from(&position);
                tree.play(tree.end(), point.0)?;
                self.review(&tree, limits)?
            }
        });
        self.step()
    }

    pub fn step(&mut self) -> Result<Value, Refusal> {
        let (work, progress) = match self.work.take().ok_or(Refusal::plain("no job is running"))? {
            Work::Analysing => match self.adviser.advance(SLICE)? {
                Slice::Paused(report) => (Work::Analysing, analysis(&report)),
                Slice::Finished(report) => return Ok(result(analysis(&report))),
            },
            Work::Proving(mut solver, defences) => {
                if !solver.step() {
                    return Ok(result(self.conclude(&solver.solution().verdict, &defences)?));
                }
                let nodes = json!(solver.nodes());
                (Work::Proving(solver, defences), nodes)
            }
            Work::Reviewing(mut reviewer) => {
                if !reviewer.step(self.adviser.engine_mut())? {
                    return Ok(result(json!(reviewer.finish(self.adviser.engine_mut())?)));
                }
                let (done, all) = reviewer.progress();
                (Work::Reviewing(reviewer), json!(done as f64 / all as f64))
            }
        };
        self.work = Some(work);
        Ok(json!({ "progress": progress }))
    }

    fn opponent(&mut self, sitting: u32) -> &mut Player {
        self.opponent.take_if(|(id, _)| *id != sitting);
        &mut self.opponent.get_or_insert_with(|| (sitting, engine(self.now))).1
    }

    /// Under a limit of nodes or depth it starts afresh, so that its answer can be repeated.
    fn adviser(&mut self, effort: Effort) -> &mut Player {
        if effort.is_counted() {
            self.adviser.new_game();
        }
        &mut self.adviser
    }

    fn review(&mut self, tree: &GameTree, effort: Effort) -> Result<Work, Refusal> {
        self.adviser(effort);
        Ok(Work::Reviewing(Box::new(Reviewer::new(tree, effort.into())?)))
    }

    fn conclude(&mut self, verdict: &Verdict, defences: &[Point]) -> Result<Value, Refusal> {
        match verdict {
            Verdict::Win(proof) => proof_step(self.proof.insert(proof.clone()), defences),
            Verdict::NoWin => Ok(json!({ "verdict": "no-win" })),
            _ => Ok(json!({ "verdict": "undecided" })),
        }
    }
}

impl Effort {
    fn is_counted(self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }
}

impl From<Effort> for Limits {
    fn from(effort: Effort) -> Self {
        let mut limits = if effort.is_counted() { Self::default() } else { Self::endless() };
        limits.turn = effort.ms.map(Duration::from_millis).or(limits.turn);
        (limits.nodes, limits.depth) = (effort.nodes, effort.depth);
        limits
    }
}

fn engine(now: fn() -> Duration) -> Player {
    let mut engine = Engine::new(Difficulty::Hell);
    engine.set_clock(now);
    engine.set_memory_limit(Some(ENGINE_MEMORY));
    engine.into()
}

fn result(result: Value) -> Value {
    json!({ "result": result })
}

fn hint(player: &mut Player, tree: &GameTree, limits: Limits) -> Result<Value, Refusal> {
    player.set_limits(limits);
    let hint = player.hint(&tree.game()?, tree.ruled_opening()?.as_ref(), &Control::default())?;
    let why = hint.reason.map(|(it, score)| json!({ "purpose": it, "worth": worth(score) }));
    Ok(json!({ "actions": hint.actions, "why": why }))
}

/// As a review's JSON has it.
fn worth(score: Score) -> Value {
    json!({ "win_chance": score.win_chance(), "score": Text(score) })
}

fn analysis(report: &Report) -> Value {
    let lines = report.lines.iter();
    let lines = lines.map(|it| json!({ "worth": worth(it.score), "moves": texts(&it.moves) }));
    json!({
        "lines": Value::from_iter(lines),
        "depth": report.depth,
        "nodes": report.nodes,
        "ms": report.elapsed.as_secs_f64() * 1000.0,
    })
}

fn proof_step(proof: &Proof, defences: &[Point]) -> Result<Value, Refusal> {
    let step = proof.answer(defences)?;
    Ok(json!({
        "verdict": "win",
        "tactic": proof.tactic(),
        "point": Text(step.point),
        "plies": step.plies,
        "defences": texts(step.defences),
        "trap": step.trap.map(|(point, foul)| json!({ "point": Text(point), "foul": Text(foul) })),
    }))
}
