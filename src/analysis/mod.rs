//! What is built from searches.

pub(crate) mod openings;
