//! Holds the conversations of the real managers with a brain, and says where it would fail.

mod cases;
mod conversation;
mod fault;
mod positions;

use std::path::PathBuf;

use serde::Serialize;

use self::fault::Fault;
pub use self::positions::SMALLEST_SIDE;
use crate::game::{Rule, Size};

/// The brain, and what it claims to play.
pub struct Subject {
    pub command: String,
    pub folder: Option<PathBuf>,
    pub size: Size,
    /// At least one. Cases that are not about a rule use the first.
    pub rules: Vec<Rule>,
}

/// How one case went.
#[derive(Serialize)]
pub struct Finding {
    pub case: String,
    pub verdict: Status,
    pub failure: Option<Failure>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    /// Something optional is missing.
    Advice,
    /// Some manager would forfeit the brain, or hang.
    Failed,
}

#[derive(Serialize)]
pub struct Failure {
    #[serde(flatten)]
    pub fault: Fault,
    /// The latest request, and all that the brain printed since.
    pub sent: Vec<String>,
    pub received: Vec<String>,
    pub detail: String,
}

/// Runs every case, or only the first if the brain cannot begin a game.
pub fn run(
    subject: &Subject,
    mut on_finding: impl FnMut(&Finding),
) -> anyhow::Result<Vec<Finding>> {
    let (mut findings, mut answered) = (Vec::new(), conversation::Answered::default());
    for (case, hold) in cases::all(subject) {
        let mut conversation = conversation::Conversation::launch(subject, answered)?;
        let failure = hold(&mut conversation).err().map(|failure| *failure);
        answered = conversation.answered;
        let verdict = match &failure {
            None => Status::Passed,
            Some(failure) if failure.fault.forfeited_by.is_empty() => Status::Advice,
            Some(_) => Status::Failed,
        };
        let finding = Finding { case, verdict, failure };
        on_finding(&finding);
        findings.push(finding);
        if findings[0].verdict == Status::Failed {
            break;
        }
    }
    Ok(findings)
}
