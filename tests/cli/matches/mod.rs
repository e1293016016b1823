//! `wuzi match`, `report` and `openings`.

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
