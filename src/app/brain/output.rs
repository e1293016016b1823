//! Everything that the brain writes: replies, the log and panic messages.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{panic, process};

use anyhow::Context;
use env_logger::{Builder, Target};
use log::LevelFilter;

use super::VERSION;
use crate::app::protocol::Reply;
use crate::text::Printable;

/// The log target of every line that is read or written.
const CONVERSATION: &str = "wuzi::conversation";

/// How often to [`exit_if_output_closed`] while no command can reach a search.
pub const PROBE_INTERVAL: Duration = Duration::from_millis(if cfg!(unix) { 250 } else { 10_000 });

static HAS_REPLIED: AtomicBool = AtomicBool::new(false);

/// Prints one line in one write. If nobody is listening any more, the process ends.
pub fn say(reply: &Reply) {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(format!("{reply}\n").as_bytes()).and_then(|()| stdout.flush());
    HAS_REPLIED.store(true, Ordering::Relaxed);
    drop(stdout);
    log::debug!(target: CONVERSATION, "< {reply}");
    if written.is_err() {
        process::exit(0);
    }
}

/// Ends the process if its output is closed. An endless search writes nothing, so it would not notice.
#[cfg(unix)]
pub fn exit_if_output_closed() {
    let mut stdout = libc::pollfd { fd: libc::STDOUT_FILENO, events: libc::POLLOUT, revents: 0 };
    // SAFETY: the pointer is to one `pollfd`, as the count says.
    unsafe { libc::poll(&mut stdout, 1, 0) };
    if stdout.revents & (libc::POLLERR | libc::POLLHUP) != 0 {
        process::exit(0);
    }
}

/// Ends the process if its output is closed. On this system only a write reveals that.
#[cfg(not(unix))]
pub fn exit_if_output_closed() {
    say(&Reply::Debug("still thinking".to_owned()));
}

pub fn log_input(line: &[u8]) {
    if !line.is_empty() {
        log::debug!(target: CONVERSATION, "> {}", String::from_utf8_lossy(line));
    }
}

/// Sends the log to `file` or stderr, and makes a panic a line that managers skip.
pub fn set_up(file: Option<&Path>, launched: Instant) -> anyhow::Result<()> {
    let mut logger = Builder::new();
    // `env_logger` reports a bad filter on stderr, so it is given only the valid parts.
    let filters = std::env::var("RUST_LOG").unwrap_or_default();
    filters.split(',').filter(|filter| is_valid_filter(filter)).for_each(|filter| {
        logger.parse_filters(filter);
    });
    let (prefix, target): (_, Box<dyn Write + Send>) = match file {
        Some(path) => {
            let file = File::options().create(true).append(true).open(path);
            let file = file.with_context(|| format!("cannot open the log file {path:?}"))?;
            logger.filter_module(CONVERSATION, LevelFilter::Debug);
            (process::id().to_string(), Box::new(file))
        }
        None => ("DEBUG".to_owned(), Box::new(SharedStderr)),
    };
    logger.target(Target::Pipe(target)).format(move |out, record| {
        let seconds = launched.elapsed().as_secs_f64();
        writeln!(out, "{prefix} {seconds:.3} {}", Printable(&record.args().to_string()))
    });
    logger.try_init()?;
    log::debug!(target: CONVERSATION, "wuzi {VERSION}");
    panic::set_hook(Box::new(|panic| say(&Reply::Message(format!("internal error: {panic}")))));
    Ok(())
}

/// Whether `filter` is a level, a module, or `module=level`.
fn is_valid_filter(filter: &str) -> bool {
    let level_is_known = |(_, level): (&str, &str)| level.trim().parse::<LevelFilter>().is_ok();
    !filter.contains('/') && filter.split_once('=').is_none_or(level_is_known)
}

/// Stderr, which a manager may have joined to stdout.
struct SharedStderr;

impl Write for SharedStderr {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        // The lock keeps a reply out of the middle of this line.
        let _stdout = io::stdout().lock();
        // c-gomoku-cli takes the first line that it reads for the answer to ABOUT.
        if HAS_REPLIED.load(Ordering::Relaxed) || io::stderr().is_terminal() {
            io::stderr().write_all(line)?;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
