//! How the model learns: self-play, fitting, a gate, and tuning of the search.

pub(crate) mod data;
pub(crate) mod fit;
mod forks;
pub(crate) mod gate;
mod league;
mod playout;
pub(crate) mod self_play;
pub(crate) mod tune;

pub(crate) use league::League;

/// A callback that is given the number of steps done, and their total.
pub(crate) type Progress<'a> = &'a dyn Fn(usize, usize);
