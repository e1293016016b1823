//! What a search found.

use std::mem::MaybeUninit;

use wuzi::{Line, Report};

use crate::arguments::{WuziPoint, c_points, fill, given, within};
use crate::status::{Fallible, WuziStatus, guard};

/// The best lines of a position, best first.
pub struct WuziAnalysis(pub Report);

#[repr(C)]
pub struct WuziAnalysisInfo {
    /// At least 1. Fewer than were asked for if moves are few, or the search was very short.
    lines: i32,
    /// The last completed depth.
    depth: i32,
    nodes: i64,
    time_ms: i64,
}

/// A move, and its worth to the side to move.
#[repr(C)]
pub struct WuziLine {
    point: WuziPoint,
    /// From 0 to 1, a draw counting half.
    win_chance: f64,
    /// The plies to a forced five, negative if it is the opponent's; 0 if none was found.
    five_in: i32,
}

fn line(analysis: Option<&WuziAnalysis>, index: i32) -> Fallible<&Line> {
    let lines = &given(analysis, "analysis")?.0.lines;
    Ok(&lines[within(index, 0, lines.len() - 1, "index")?])
}

/// How many lines there are, and the work that went into them.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_analysis_info(
    analysis: Option<&WuziAnalysis>,
    out: Option<&mut MaybeUninit<WuziAnalysisInfo>>,
) -> WuziStatus {
    guard(|| {
        let WuziAnalysis(report) = given(analysis, "analysis")?;
        given(out, "out")?.write(WuziAnalysisInfo {
            lines: report.lines.len() as i32,
            depth: report.depth as i32,
            nodes: report.nodes as i64,
            time_ms: report.elapsed.as_millis() as i64,
        });
        Ok(())
    })
}

/// The line at `index`, from 0.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_analysis_line(
    analysis: Option<&WuziAnalysis>,
    index: i32,
    out: Option<&mut MaybeUninit<WuziLine>>,
) -> WuziStatus {
    guard(|| {
        let Line { moves, score, .. } = line(analysis, index)?;
        let [win, loss] = [score.plies_to_win(), score.plies_to_loss()].map(|it| it.unwrap_or(0));
        given(out, "out")?.write(WuziLine {
            point: moves[0].into(),
            win_chance: score.win_chance(),
            five_in: win as i32 - loss as i32,
        });
        Ok(())
    })
}

/// That line's move, and the play that is expected after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_analysis_moves(
    analysis: Option<&WuziAnalysis>,
    index: i32,
    buffer: *mut WuziPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    // SAFETY: the caller promises the capacity.
    guard(|| unsafe { fill(&c_points(&line(analysis, index)?.moves), buffer, capacity, count) })
}

/// The chance that the game is drawn after that line's move, from 0 to 1; -1 if it is not known.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_analysis_draw_chance(
    analysis: Option<&WuziAnalysis>,
    index: i32,
    out: Option<&mut MaybeUninit<f64>>,
) -> WuziStatus {
    guard(|| {
        given(out, "out")?.write(line(analysis, index)?.draw_chance().unwrap_or(-1.0));
        Ok(())
    })
}

/// In a symmetric position, the mirror images of that line's move. They get no lines of their own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_analysis_twins(
    analysis: Option<&WuziAnalysis>,
    index: i32,
    buffer: *mut WuziPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    // SAFETY: the caller promises the capacity.
    guard(|| unsafe { fill(&c_points(&line(analysis, index)?.twins), buffer, capacity, count) })
}

/// Does nothing for a null pointer.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_analysis_free(analysis: Option<Box<WuziAnalysis>>) {
    drop(analysis);
}
