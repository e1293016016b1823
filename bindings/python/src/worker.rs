//! Long work without the GIL, which Ctrl-C can still stop.
//!
//! Python runs signal handlers only on its main thread, and only with the GIL. So the work gets a
//! thread of its own, and never waits for the GIL, while the caller's thread watches for signals.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::Object;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Runs `work`, and hands each message that it sends to `listen` on the calling thread.
///
/// `halt` must make the work end soon. It is called once `stop`, a `threading.Event`, is set, or
/// once a signal handler or `listen` has raised, which then is the result.
pub fn run<T: Send, M: Send>(
    py: Python,
    stop: Option<&Object>,
    halt: impl Fn(),
    work: impl FnOnce(&Sender<M>) -> T + Send,
    mut listen: impl FnMut(M) -> PyResult<()>,
) -> PyResult<T> {
    let (sender, mut messages) = mpsc::channel();
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, move || work(&sender))?;
        let mut watch = || loop {
            py.check_signals()?;
            if let Some(stop) = stop
                && stop.call_method0("is_set")?.is_truthy()?
            {
                halt();
            }
            let messages = &mut messages;
            match py.detach(move || messages.recv_timeout(POLL_INTERVAL)) {
                Ok(message) => listen(message)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
            }
        };
        let watched = watch().inspect_err(|_| halt());
        let result = py.detach(|| worker.join());
        watched.map(|()| result.unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

/// As [`run`], for work that sends no messages.
pub fn run_silent<T: Send>(
    py: Python,
    stop: Option<&Object>,
    halt: impl Fn(),
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    run(py, stop, halt, |_| work(), |()| Ok(()))
}

/// Locks `what` for one call, or raises if it is in use. Waiting would deadlock a callback that uses it.
pub fn claim<'a, T>(lock: &'a Mutex<T>, what: &str) -> PyResult<MutexGuard<'a, T>> {
    match lock.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => {
            Err(PyRuntimeError::new_err(format!("the {what} is busy: give each thread its own")))
        }
    }
}
