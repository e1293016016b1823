//! The player, and the limits of its searches.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;
use std::{panic, thread};

use wuzi::session::Player;
use wuzi::{Control, Difficulty, Engine, Limits, Report, Request, Size};

use crate::analysis::WuziAnalysis;
use crate::arguments::{WuziPoint, given, hand_over, string, within};
use crate::game::WuziGame;
use crate::status::{Fallible, WuziStatus, guard};

/// A player. It keeps its hash table from one search to the next, and runs one at a time.
pub struct WuziEngine(Mutex<Player>);

/// A signal that ends searches. It stays raised, so it also ends a search that starts later.
pub struct WuziStop(pub Control);

/// What a search may spend. A field that is 0 sets no limit. If none is set it takes a second.
#[repr(C)]
pub struct WuziLimits<'a> {
    /// For this move. With INT64_MAX only a stop or a proof ends the search.
    turn_ms: i64,
    /// For the rest of the game.
    time_left_ms: i64,
    /// What each move adds to the time of the game.
    increment_ms: i64,
    nodes: i64,
    depth: i32,
    /// Ends the search early, if it is not null.
    stop: Option<&'a WuziStop>,
}

/// `None` for 0.
pub fn amount(value: i64, name: &str) -> Fallible<Option<u64>> {
    let amount = u64::try_from(value).map_err(|_| {
        WuziStatus::BadArgument.because(format!("`{name}` needs 0 or more, not {value}"))
    })?;
    Ok(Some(amount).filter(|&amount| amount > 0))
}

impl WuziLimits<'_> {
    pub fn request(&self, ask: impl FnOnce(Limits) -> Request) -> Fallible<Request> {
        let time = |ms, name| Fallible::Ok(amount(ms, name)?.map(Duration::from_millis));
        let mut limits = Limits::default();
        limits.turn = time(self.turn_ms, "turn_ms")?;
        limits.time_left = time(self.time_left_ms, "time_left_ms")?;
        limits.increment = time(self.increment_ms, "increment_ms")?.unwrap_or_default();
        limits.nodes = amount(self.nodes, "nodes")?;
        limits.depth = amount(self.depth.into(), "depth")?.map(|depth| depth as u32);
        Ok(ask(limits).with_control(self.stop.map(|stop| stop.0.clone()).unwrap_or_default()))
    }
}

pub fn lock(engine: Option<&WuziEngine>) -> Fallible<MutexGuard<'_, Player>> {
    match given(engine, "engine")?.0.try_lock() {
        Ok(player) => Ok(player),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => {
            Err(WuziStatus::Busy.because("another thread is using the engine"))
        }
    }
}

fn search(
    engine: Option<&WuziEngine>,
    game: Option<&WuziGame>,
    request: &Request,
) -> Fallible<Report> {
    let (WuziGame(game), player) = (given(game, "game")?, &mut *lock(engine)?);
    Ok(on_own_thread(|| player.search(game, request, |_| {}))??)
}

/// Waits for `work` on a new thread: the search recurses, and the caller may have very little stack.
pub fn on_own_thread<T: Send>(work: impl FnOnce() -> T + Send) -> Fallible<T> {
    // A browser's WebAssembly, as in Unity's WebGL, has no threads.
    if cfg!(target_family = "wasm") {
        return Ok(work());
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, work);
        let worker = worker.map_err(|error| {
            WuziStatus::OutOfMemory.because(format!("cannot start a thread: {error}"))
        })?;
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

/// # Safety
/// `name` is null, or ends in a NUL.
unsafe fn difficulty_named(name: *const c_char) -> Fallible<Difficulty> {
    // SAFETY: as the caller promises.
    let name = unsafe { string(name, "difficulty") }?;
    name.parse().map_err(|error| WuziStatus::BadArgument.because(error))
}

/// `difficulty` is "random", "beginner", "easy", "normal", "hard", "hell", or "strength0" to
/// "strength100".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_engine_new(
    difficulty: *const c_char,
    out: Option<&mut MaybeUninit<Box<WuziEngine>>>,
) -> WuziStatus {
    guard(|| {
        // SAFETY: the caller promises a C string.
        let player = Player::new(unsafe { difficulty_named(difficulty) }?);
        hand_over(WuziEngine(Mutex::new(player)), out)
    })
}

/// Does nothing for a null pointer.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_engine_free(engine: Option<Box<WuziEngine>>) {
    drop(engine);
}

/// Changes the difficulty, also in the middle of a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_engine_set_difficulty(
    engine: Option<&WuziEngine>,
    difficulty: *const c_char,
) -> WuziStatus {
    guard(|| {
        // SAFETY: the caller promises a C string.
        lock(engine)?.set_difficulty(unsafe { difficulty_named(difficulty) }?);
        Ok(())
    })
}

/// Makes its choices repeatable, and the same as those of `pbrain-wuzi --seed`.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_engine_set_seed(engine: Option<&WuziEngine>, seed: u64) -> WuziStatus {
    guard(|| lock(engine).map(|mut player| player.set_seed(seed)))
}

/// Shares the full search among 1 (the default) to 256 threads, and no more than there are cores.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_engine_set_threads(engine: Option<&WuziEngine>, threads: i32) -> WuziStatus {
    guard(|| {
        lock(engine)?.engine_mut().set_threads(within(threads, 1, Engine::MAX_THREADS, "threads")?);
        Ok(())
    })
}

/// Keeps the engine under this many bytes, or 32 MiB if that is more. With 0, the default, its
/// hash table suits the search, up to 512 MiB.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_engine_set_memory(engine: Option<&WuziEngine>, bytes: i64) -> WuziStatus {
    guard(|| {
        lock(engine)?.engine_mut().set_memory_limit(amount(bytes, "bytes")?);
        Ok(())
    })
}

/// Forgets what earlier searches learned.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_engine_new_game(engine: Option<&WuziEngine>) -> WuziStatus {
    guard(|| lock(engine).map(|mut player| player.new_game()))
}

/// Waits for the move of the side to move, at the engine's difficulty. The game stays as it is.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_engine_choose_move(
    engine: Option<&WuziEngine>,
    game: Option<&WuziGame>,
    limits: Option<&WuziLimits>,
    out: Option<&mut MaybeUninit<WuziPoint>>,
) -> WuziStatus {
    guard(|| {
        let (request, out) = (given(limits, "limits")?.request(Request::play)?, given(out, "out")?);
        out.write(search(engine, game, &request)?.best_move().into());
        Ok(())
    })
}

/// Waits for the best `lines` moves, from 1 to 676, at full strength.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_engine_analyze(
    engine: Option<&WuziEngine>,
    game: Option<&WuziGame>,
    limits: Option<&WuziLimits>,
    lines: i32,
    out: Option<&mut MaybeUninit<Box<WuziAnalysis>>>,
) -> WuziStatus {
    guard(|| {
        let (lines, out) = (within(lines, 1, Size::MAX * Size::MAX, "lines")?, given(out, "out")?);
        let request = given(limits, "limits")?.request(|limits| Request::analyze(limits, lines))?;
        hand_over(WuziAnalysis(search(engine, game, &request)?), Some(out))
    })
}

/// A signal that is not yet raised. Make one for each search that may need stopping.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_stop_new(out: Option<&mut MaybeUninit<Box<WuziStop>>>) -> WuziStatus {
    guard(|| hand_over(WuziStop(Control::default()), out))
}

/// From any thread: makes the searches that have this signal answer with their best move so far.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_stop_raise(stop: Option<&WuziStop>) -> WuziStatus {
    guard(|| given(stop, "stop").map(|stop| stop.0.stop()))
}

/// Does nothing for a null pointer.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_stop_free(stop: Option<Box<WuziStop>>) {
    drop(stop);
}
