//! What is built from searches.

pub(crate) mod openings;
pub(crate) mod review;
pub(crate) mod swap2;
