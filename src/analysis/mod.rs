//! What is built from searches.

#[cfg(feature = "cli")]
pub(crate) mod balance;
pub mod decision;
pub mod openings;
pub(crate) mod review;
#[cfg(any(test, feature = "cli"))]
pub(crate) mod swap2;
