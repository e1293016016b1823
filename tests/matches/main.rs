//! `wuzi match`, `report` and `openings`, run as a user runs them.

mod bench;
mod checking;
mod diagnosing;
mod driver;
mod forfeits;
mod growing;
mod opening_rules;
mod playing;
mod processes;
mod rating;
mod reporting;
mod saving;
