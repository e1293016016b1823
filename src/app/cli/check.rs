//! `wuzi check`: what an author runs before entering a brain.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::RangedU64ValueParser;
use serde_json::json;

use crate::app::check::{self, Failure, Finding, SMALLEST_SIDE, Status, Subject};
use crate::game::{Rule, Size};

/// Try a brain as the real managers would, and say what they would forfeit it for
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuzi check ./pbrain-mine
  wuzi check 'python3 brain.py' --folder entries/ada --rule standard,renju")]
pub struct Args {
    /// The brain's command line
    brain: String,
    /// The rules that it claims to play
    #[arg(long, value_name = "RULE,..", value_delimiter = ',', default_value = "freestyle")]
    rule: Vec<Rule>,
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = 15)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(SMALLEST_SIDE as u64..=Size::MAX as u64))]
    size: usize,
    /// The folder that the brain runs in, and that its command is taken from
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Print one JSON document at the end instead
    #[arg(long)]
    json: bool,
}

pub fn run(Args { brain, rule, size, folder, json }: Args) -> anyhow::Result<()> {
    let subject = Subject { command: brain, folder, size: Size::square(size)?, rules: rule };
    let mut out = io::stdout();
    let findings = check::run(&subject, |finding| {
        // A reader that leaves early must not turn a failed check into a passed one.
        _ = write!(out, "{}", if json { String::new() } else { describe(finding) });
    })?;
    let count = |verdict| findings.iter().filter(|finding| finding.verdict == verdict).count();
    let [passed, advice, failed] = [Status::Passed, Status::Advice, Status::Failed].map(count);
    let written = if json {
        let document = json!({ "version": 1, "passed": failed == 0, "cases": findings });
        writeln!(out, "{document:#}")
    } else {
        writeln!(out, "\n{passed} passed, {advice} with advice, {failed} failed")
    };
    ensure!(
        failed == 0,
        "this brain would forfeit games: fix each case marked FAILED, and check again"
    );
    Ok(written?)
}

fn describe(Finding { case, verdict, failure }: &Finding) -> String {
    let word = match verdict {
        Status::Passed => "ok",
        Status::Advice => "advice",
        Status::Failed => "FAILED",
    };
    let Some(Failure { fault, sent, received, detail }) = failure else {
        return format!("{word:<9}{case}\n");
    };
    let managers = Vec::from_iter(fault.forfeited_by.iter().map(ToString::to_string)).join(", ");
    let fields = [
        ("sent", sent.join(" / ")),
        ("received", if received.is_empty() { "nothing".into() } else { received.join(" / ") }),
        ("fails in", managers),
        (if *verdict == Status::Failed { "to fix" } else { "advice" }, fault.remedy.into()),
    ];
    let lines = fields.iter().filter(|(_, text)| !text.is_empty());
    let lines =
        String::from_iter(lines.map(|(label, text)| format!("{:11}{label:<9} {text}\n", "")));
    format!("{word:<9}{case}: {detail} ({})\n{lines}", fault.name)
}
