//! Why a brain gave no move.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

/// Why a brain could not be started, or gave no move.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BrainError {
    /// The command line is empty, or has an unclosed quote.
    #[error("{0}")]
    BadCommand(String),
    /// An entry of [`Settings::info`](super::Settings::info) cannot be sent.
    #[error("bad INFO: {0}")]
    BadInfo(String),
    /// The system could not start the program.
    #[error("{program:?}: {cause}")]
    Launch {
        /// The program's name or path.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The brain misbehaved, and loses the game.
    #[error(transparent)]
    Forfeit(#[from] Forfeit),
    /// A move was asked for in a game that is over.
    #[error("the game is over")]
    GameOver,
    /// [`Settings::stop`](super::Settings::stop) was set.
    #[error("the wait for the brain was stopped")]
    Stopped,
    /// The brain forfeited, was stopped or was ended earlier, so its next line could not be trusted.
    #[error("the brain is out of play: launch it again")]
    OutOfPlay,
}

/// What a brain did to lose a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("after {request} it {conduct}")]
#[non_exhaustive]
pub struct Forfeit {
    /// The kind of fault.
    pub cause: Cause,
    /// The request that failed, such as `TURN 7,7`.
    pub request: String,
    /// What the brain did, as a phrase that completes "it ...".
    pub conduct: String,
}

/// Why a brain forfeited. As text it is its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// It ended, or closed its output.
    Exit,
    /// It did not answer in time.
    Time,
    /// It printed far too much.
    Flood,
    /// It refused, or said something else than the answer that was due.
    Nonsense,
    /// It played off the board or on a stone.
    Illegal,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
