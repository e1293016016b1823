//! What was said to and by a process, with times, within a fixed size.

use std::collections::VecDeque;
use std::time::Instant;

use derive_more::Display;

use crate::text::Printable;

/// The most bytes that are kept of a conversation: a quarter from its start, the rest from its end.
pub const MAX_TRANSCRIPT: usize = 1 << 20;
/// What a line's time, speaker and direction add when it is written out.
const LINE_OVERHEAD: usize = 24;

/// The pipe that a line went through.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
pub enum Channel {
    #[display(">")]
    Stdin,
    #[display("<")]
    Stdout,
    #[display("!")]
    Stderr,
    /// No pipe: a remark that wuzi added.
    #[display("#")]
    Remark,
}

/// One line, made printable.
#[derive(Clone, Debug, Display)]
#[display("{channel} {text}")]
pub struct Entry {
    pub at: Instant,
    pub channel: Channel,
    pub text: String,
}

#[derive(Default)]
pub struct Transcript {
    head: Vec<Entry>,
    tail: VecDeque<Entry>,
    bytes: usize,
    left_out: u64,
}

impl Transcript {
    pub fn push(&mut self, channel: Channel, text: &str) {
        let entry = Entry { at: Instant::now(), channel, text: Printable(text).to_string() };
        self.bytes += entry.bytes();
        if self.tail.is_empty() && self.bytes <= MAX_TRANSCRIPT / 4 {
            return self.head.push(entry);
        }
        self.tail.push_back(entry);
        while self.bytes > MAX_TRANSCRIPT
            && let Some(oldest) = self.tail.pop_front()
        {
            self.bytes -= oldest.bytes();
            self.left_out += 1;
        }
    }

    pub fn entries(&self) -> Vec<Entry> {
        let gap = self.tail.front().filter(|_| self.left_out > 0).map(|next| Entry {
            at: next.at,
            channel: Channel::Remark,
            text: format!("{} lines are left out here", self.left_out),
        });
        self.head.iter().cloned().chain(gap).chain(self.tail.iter().cloned()).collect()
    }
}

impl Entry {
    fn bytes(&self) -> usize {
        self.text.len() + LINE_OVERHEAD
    }

    /// The line of a log that began at `start`: seconds, speaker, direction and text.
    pub fn log_line(&self, start: Instant, speaker: &str) -> String {
        format!("{:9.3} {speaker} {self}\n", self.at.duration_since(start).as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_conversation_keeps_its_start_and_its_end() {
        let mut transcript = Transcript::default();
        (0..100_000).for_each(|line| transcript.push(Channel::Stderr, &format!("\x1b{line}")));
        let entries = transcript.entries();
        let log: String =
            entries.iter().map(|line| line.log_line(entries[0].at, "black")).collect();
        assert!(log.starts_with("    0.000 black ! \\u{1b}0\n") && log.ends_with("99999\n"));
        assert!(log.contains(&format!("# {} lines are left out", 100_001 - entries.len())));
        assert!(log.len() <= MAX_TRANSCRIPT);
    }
}
