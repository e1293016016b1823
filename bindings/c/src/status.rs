//! Failures as status codes with a message, and a guard that keeps panics from reaching C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::thread::LocalKey;

use wuzi::analysis::decision::DecisionError;
use wuzi::opening::OpeningError;
use wuzi::session::document::EditError;
use wuzi::{Game, GameError, SearchError};

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WuziStatus {
    Ok = 0,
    NullArgument = 1,
    /// A number is out of range, or a name is unknown.
    BadArgument = 2,
    /// The point is occupied, a document refuses the action, or there is nothing to undo or redo.
    IllegalMove = 3,
    GameOver = 4,
    /// A game cannot be read, or the format cannot hold it.
    BadRecord = 5,
    BufferTooSmall = 6,
    /// A stop or the time limit came before an analysis had scored any move.
    CutShort = 7,
    /// Another thread is using the engine.
    Busy = 8,
    /// The system refused memory or a thread for a search.
    OutOfMemory = 9,
    /// A fault in wuzi.
    Internal = 10,
}

pub struct Failure(WuziStatus, String);

pub type Fallible<T = ()> = Result<T, Failure>;

impl WuziStatus {
    pub fn because(self, cause: impl Display) -> Failure {
        Failure(self, cause.to_string())
    }
}

impl From<GameError> for Failure {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Over => WuziStatus::GameOver.because(error),
            _ => WuziStatus::BadArgument.because(error),
        }
    }
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::GameOver => WuziStatus::GameOver.because(error),
            SearchError::CutShort => WuziStatus::CutShort.because(error),
            SearchError::OutOfMemory => WuziStatus::OutOfMemory.because(error),
            _ => WuziStatus::Internal.because(error),
        }
    }
}

impl From<OpeningError> for Failure {
    fn from(error: OpeningError) -> Self {
        WuziStatus::BadArgument.because(error)
    }
}

/// A refused move or action, with its points named as `game` names them.
pub fn refusal(error: EditError, game: &Game) -> Failure {
    let is_over = error == EditError::Game(GameError::Over);
    let status = if is_over { WuziStatus::GameOver } else { WuziStatus::IllegalMove };
    status.because(error.describe(game.origin(), game.size()))
}

impl From<DecisionError> for Failure {
    fn from(error: DecisionError) -> Self {
        match error {
            DecisionError::Search(error) => error.into(),
            _ => WuziStatus::Internal.because(error),
        }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
    static LAST_WARNING: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub fn guard(body: impl FnOnce() -> Fallible) -> WuziStatus {
    let result = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref().copied()).unwrap_or("no message");
        Err(WuziStatus::Internal.because(format!("wuzi failed: {text}")))
    });
    let Err(Failure(status, cause)) = result else { return WuziStatus::Ok };
    keep(&LAST_ERROR, &cause);
    status
}

pub fn set_warning(sentences: impl IntoIterator<Item = String>) {
    keep(&LAST_WARNING, &Vec::from_iter(sentences).join("; "));
}

fn keep(place: &'static LocalKey<RefCell<CString>>, text: &str) {
    let message = CString::new(text.replace('\0', " ")).unwrap_or_default();
    // A destructor may call while its thread ends, when there is nowhere left to keep a message.
    let _ = place.try_with(|last| last.replace(message));
}

/// What this thread's latest reading or writing of a game guessed or left out, in UTF-8: tell it to
/// the user. It is empty if there was nothing, and valid until that thread's next such call.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_last_warning() -> *const c_char {
    LAST_WARNING.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The cause of this thread's latest failure, in UTF-8. It is valid until that thread's next one.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        assert_eq!(guard(|| panic!("a \0 bug")), WuziStatus::Internal);
        LAST_ERROR.with_borrow(|last| assert_eq!(last.as_c_str(), c"wuzi failed: a   bug"));
    }
}
