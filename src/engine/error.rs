//! Why the engine has no answer.

use std::any::Any;

/// Why a search gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The game has been won or drawn.
    #[error("the game is over")]
    GameOver,
    /// The request excludes every point that could be played.
    #[error("every legal point is excluded")]
    AllExcluded,
    /// A stop or the time limit came before an analysis had scored any move.
    #[error("the search was cut short before it had scored a move")]
    CutShort,
    /// The system refused the memory that the smallest search needs.
    #[error("there is not enough memory to search")]
    OutOfMemory,
    /// Time limits the search, and the target has no clock; see [`Engine::set_clock`](super::Engine::set_clock).
    #[error("a time limit needs a clock, and the engine was given none")]
    NoClock,
    /// [`Engine::advance`](super::Engine::advance) has no search to go on with.
    #[error("no search has been started")]
    NotStarted,
    /// The search or its observer panicked, with this message. The engine can be used again.
    #[error("the search failed: {0}")]
    Panicked(String),
}

impl SearchError {
    pub(super) fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        Self::Panicked(text.or(payload.downcast_ref().copied()).unwrap_or("no message").to_owned())
    }
}
