//! The library as the web page uses it: requests and replies in JSON, typed in `web/src/engine/types.ts`.
//!
//! Both ends are built into one file, so nothing here is a promise to other programs.

mod desk;
#[cfg(target_family = "wasm")]
mod exports;
mod jobs;
mod outline;
mod refusal;
mod shelf;
mod text;
mod view;

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use crate::desk::Desk;
use crate::jobs::Thinker;
use crate::refusal::Refusal;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Ask(desk::Query),
    Edit(desk::Edit),
    Start(jobs::Job),
    Step,
}

/// One copy of the library. The page has one for each open record, and one in its worker.
pub struct Session {
    desk: Desk,
    thinker: Thinker,
}

impl Session {
    /// `now` gives the time since any fixed moment.
    pub fn new(now: fn() -> Duration) -> Self {
        Self { desk: Desk::default(), thinker: Thinker::new(now) }
    }

    /// The reply to `request`: `{"Ok": ...}`, or `{"Err": ...}` if it is refused and nothing changed.
    pub fn reply(&mut self, request: &[u8], attachment: &[u8]) -> String {
        serde_json::json!(self.answer(request, attachment)).to_string()
    }

    fn answer(&mut self, request: &[u8], attachment: &[u8]) -> Result<Value, Refusal> {
        // By way of a value, so that a bad rule or size is not blamed on a column of the request.
        match serde_json::from_value(serde_json::from_slice(request)?)? {
            Request::Ask(query) => self.desk.ask(query, attachment),
            Request::Edit(edit) => Ok(self.desk.edit(edit)?.index().into()),
            Request::Start(job) => self.thinker.start(job),
            Request::Step => self.thinker.step(),
        }
    }
}
