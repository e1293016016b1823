//! Proofs of forced wins.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ops::ControlFlow;

use wuzi::session::Document;
use wuzi::solver::{Method, Options, Solution, Solver, Verdict};

use crate::arguments::{WuziPoint, c_points, fill, fill_text, given, hand_over};
use crate::document::WuziDocument;
use crate::engine::{WuziStop, amount, on_own_thread};
use crate::game::{WuziGame, WuziSide};
use crate::status::{WuziStatus, guard};

/// What the solver found.
pub struct WuziSolution(Solution);

/// What to look for. With every field 0, it is any forced win of the side to move.
#[repr(C)]
pub struct WuziQuestion<'a> {
    /// If not 0, only a win by continuous fours (VCF) counts.
    fours_only: i32,
    /// If not 0, the search goes on until no shorter win is left.
    shortest: i32,
    /// If not 0, it looks for the win that the opponent would have after a pass.
    threat: i32,
    /// The most stones to try. 0 is five million.
    nodes: i64,
    /// Ends the search early, if it is not null.
    stop: Option<&'a WuziStop>,
}

#[repr(C)]
pub enum WuziVerdict {
    /// The limit of nodes, or a stop, came first.
    Undecided = 0,
    Win = 1,
    /// Every run of threats fails.
    NoWin = 2,
}

#[repr(C)]
pub struct WuziSolutionInfo {
    verdict: WuziVerdict,
    /// The side whose win was looked for.
    attacker: WuziSide,
    nodes: i64,
}

/// Waits for the solver's answer. It needs no engine.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_solve(
    game: Option<&WuziGame>,
    question: Option<&WuziQuestion>,
    out: Option<&mut MaybeUninit<Box<WuziSolution>>>,
) -> WuziStatus {
    guard(|| {
        let (WuziGame(game), question) = (given(game, "game")?, given(question, "question")?);
        let (out, usual) = (given(out, "out")?, Options::default());
        let options = usual
            .with_method(if question.fours_only == 0 { Method::Vct } else { Method::Vcf })
            .with_shortest(question.shortest != 0)
            .with_nodes(amount(question.nodes, "nodes")?.or(usual.nodes));
        let go_on = |_| match question.stop.is_some_and(|stop| stop.0.is_stopped()) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let start = if question.threat == 0 { Solver::new } else { Solver::for_threat };
        let solution = on_own_thread(|| start(game, options).map(|solver| solver.run(go_on)))?;
        hand_over(WuziSolution(solution.map_err(|it| WuziStatus::GameOver.because(it))?), Some(out))
    })
}

/// Whether there is a win, and whose.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_solution_info(
    solution: Option<&WuziSolution>,
    out: Option<&mut MaybeUninit<WuziSolutionInfo>>,
) -> WuziStatus {
    guard(|| {
        let WuziSolution(solution) = given(solution, "solution")?;
        given(out, "out")?.write(WuziSolutionInfo {
            verdict: match solution.verdict {
                Verdict::Win(_) => WuziVerdict::Win,
                Verdict::NoWin => WuziVerdict::NoWin,
                _ => WuziVerdict::Undecided,
            },
            attacker: Some(solution.attacker).into(),
            nodes: solution.nodes as i64,
        });
        Ok(())
    })
}

/// The win against the most stubborn defence. There are no moves unless a win was found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_solution_moves(
    solution: Option<&WuziSolution>,
    buffer: *mut WuziPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let line = given(solution, "solution")?.0.proof().map(|proof| proof.main_line());
        // SAFETY: the caller promises the capacity.
        unsafe { fill(&c_points(&line.unwrap_or_default()), buffer, capacity, count) }
    })
}

/// The moves that stop a threat. There are none unless `threat` was asked for, and one was found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_solution_defences(
    solution: Option<&WuziSolution>,
    buffer: *mut WuziPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let defences = given(solution, "solution")?.0.defences.as_ref();
        let stops = defences.map_or(Vec::new(), |defences| c_points(&defences.stops));
        // SAFETY: the caller promises the capacity.
        unsafe { fill(&stops, buffer, capacity, count) }
    })
}

/// The answer in English, as `wuzi solve` prints it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_solution_describe(
    solution: Option<&WuziSolution>,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let WuziSolution(solution) = given(solution, "solution")?;
        // SAFETY: the caller promises the capacity.
        unsafe { fill_text(solution.describe(solution.game.origin()), buffer, capacity, count) }
    })
}

/// The proof as a record, with each defence as a variation. The caller frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_solution_proof(
    solution: Option<&WuziSolution>,
    out: Option<&mut MaybeUninit<Box<WuziDocument>>>,
) -> WuziStatus {
    guard(|| {
        let WuziSolution(solution) = given(solution, "solution")?;
        let proof = solution.proof();
        let proof = proof.ok_or_else(|| WuziStatus::BadArgument.because("no win was found"))?;
        hand_over(WuziDocument(Document::new(proof.to_tree(solution.game.origin()))), out)
    })
}

/// Does nothing for a null pointer.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_solution_free(solution: Option<Box<WuziSolution>>) {
    drop(solution);
}
