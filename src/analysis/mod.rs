//! What is built from searches: reviews, hints, level openings, and decisions under opening rules.

#[cfg(feature = "cli")]
pub(crate) mod balance;
pub mod decision;
pub mod openings;
mod purpose;
pub mod review;

pub use purpose::Purpose;
