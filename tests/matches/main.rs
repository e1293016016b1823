//! `wuzi match`, `report` and `openings`, run as a user runs them.

mod bench;
mod forfeits;
mod playing;
mod processes;
mod saving;
