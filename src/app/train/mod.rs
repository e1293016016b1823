//! How the model learns: self-play, fitting, a gate, and tuning of the search.

pub(crate) mod data;
pub(crate) mod duel;
pub(crate) mod fit;
mod league;
pub(crate) mod self_play;
pub(crate) mod tune;

pub(crate) use league::League;
