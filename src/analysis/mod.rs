//! What is built from searches: reviews, hints, level openings, and decisions under opening rules.

#[cfg(feature = "cli")]
pub(crate) mod balance;
pub mod decision;
pub mod openings;
mod purpose;
pub mod review;
#[cfg(any(test, feature = "cli"))]
pub(crate) mod swap2;

pub use purpose::Purpose;
