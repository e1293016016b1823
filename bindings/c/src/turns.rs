//! The player's turns and hints in a document.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wuzi::analysis::decision::DecisionError;
use wuzi::opening::Action;
use wuzi::session::{Document, Player};
use wuzi::{Control, Request};

use crate::arguments::{WuziPoint, fill_text, given};
use crate::document::{WuziDocument, words};
use crate::engine::{WuziEngine, WuziLimits, lock, on_own_thread};
use crate::status::{Fallible, WuziStatus, guard};

/// A buffer of this size holds any answer of wuzi_engine_take_turn.
pub const WUZI_MAX_TURN_BYTES: usize = 256;

/// What the engine would do at full strength. Its texts end in a NUL.
#[repr(C)]
pub struct WuziHint {
    /// The first point that `actions` names; -1,-1 for a turn that names none, such as a swap.
    point: WuziPoint,
    /// From 0 to 1, for the side to move. -1 under an opening rule, and for the first stone.
    win_chance: f64,
    /// A move or a whole turn, for wuzi_document_act.
    actions: [c_char; WUZI_MAX_TURN_BYTES],
    /// What the move is for, such as "stops an open four at k8". Empty where `win_chance` is -1.
    reason: [c_char; WUZI_MAX_TURN_BYTES],
}

/// Waits for the decision that the opening rule asks for, or else for a move, as text for
/// wuzi_document_act. The document stays as it is. `capacity` is WUZI_MAX_TURN_BYTES or more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_engine_take_turn(
    engine: Option<&WuziEngine>,
    document: Option<&WuziDocument>,
    limits: Option<&WuziLimits>,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let (WuziDocument(document), count) =
            (given(document, "document")?, given(count, "count")?);
        // Checked first, since a search that had to be repeated could give another answer.
        if capacity < WUZI_MAX_TURN_BYTES {
            let needed = count.write(WUZI_MAX_TURN_BYTES);
            let cause = format!("the buffer holds {capacity}, and needs {needed}");
            return Err(WuziStatus::BufferTooSmall.because(cause));
        }
        let actions = ask(engine, limits, |player, control| {
            player.take_turn(document.game(), document.opening(), control)
        })?;
        // SAFETY: the caller promises the capacity.
        unsafe { fill_text(words(&actions, document), buffer, capacity, Some(count)) }
    })
}

/// Waits for a hint for the player who must act. It fills the engine's hash table, so ask a second
/// engine if a seeded game is to stay the same.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_engine_hint(
    engine: Option<&WuziEngine>,
    document: Option<&WuziDocument>,
    limits: Option<&WuziLimits>,
    out: Option<&mut MaybeUninit<WuziHint>>,
) -> WuziStatus {
    guard(|| {
        let (document, out): (&Document, _) = (&given(document, "document")?.0, given(out, "out")?);
        let game = document.game();
        let hint =
            ask(engine, limits, |player, control| player.hint(game, document.opening(), control))?;
        let reason = hint.reason.map(|(purpose, _)| purpose.describe(game.origin(), game.size()));
        let point = hint.actions.iter().copied().find_map(Action::point);
        out.write(WuziHint {
            point: point.map_or(WuziPoint::NONE, WuziPoint::from),
            win_chance: hint.reason.map_or(-1.0, |(_, score)| score.win_chance()),
            actions: c_text(&words(&hint.actions, document)),
            reason: c_text(&reason.unwrap_or_default()),
        });
        Ok(())
    })
}

/// Puts `question` to the engine's player, within `limits`.
fn ask<T: Send>(
    engine: Option<&WuziEngine>,
    limits: Option<&WuziLimits>,
    question: impl FnOnce(&mut Player, &Control) -> Result<T, DecisionError> + Send,
) -> Fallible<T> {
    let (request, player) = (given(limits, "limits")?.request(Request::play)?, &mut *lock(engine)?);
    player.set_limits(request.limits());
    Ok(on_own_thread(|| question(player, &request.control()))??)
}

/// The last byte is always a NUL.
fn c_text(text: &str) -> [c_char; WUZI_MAX_TURN_BYTES] {
    let mut bytes = text.bytes().take(WUZI_MAX_TURN_BYTES - 1);
    std::array::from_fn(|_| bytes.next().unwrap_or(0) as c_char)
}
