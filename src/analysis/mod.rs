//! What is built from searches.

pub mod openings;
pub(crate) mod review;
pub(crate) mod swap2;
