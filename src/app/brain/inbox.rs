//! The queue of commands, and the few commands that act on a running search.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::output;
use super::time_control::TimeControl;
use crate::app::protocol::{self, Command, Info, ParseError, Parser, Yixin};
use crate::engine::Control;

/// Lines that come this close together were written without waiting for an answer.
pub const AT_ONCE: Duration = Duration::from_millis(100);
/// Reading pauses while this many commands wait, so that a huge script takes little memory.
const CAPACITY: usize = 2048;

/// One command to answer.
pub struct QueuedCommand {
    pub command: Result<Command, ParseError>,
    pub arrived: Instant,
    /// Steers the search that the command asks for, if any.
    pub control: Control,
}

#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<QueuedCommand>,
    /// Steers what the session is doing now.
    control: Control,
    activity: Activity,
    latest_request: Option<Instant>,
}

#[derive(Default)]
enum Activity {
    #[default]
    Other,
    Searching {
        time_control: TimeControl,
        moves_left: usize,
    },
    Pondering,
}

impl Inbox {
    /// Reads commands until `END` or the end of `input`. It then keeps checking that the brain's
    /// output is still being read, and exits the process if not.
    pub fn fill(&self, input: impl Read) -> ! {
        let read_at = &Cell::new(Instant::now());
        let input = BufReader::new(TimestampedReader { input, read_at });
        let mut parser = Parser::default();
        let lines = protocol::all_lines(input).inspect(|line| output::log_input(line));
        lines
            .filter_map(|line| parser.feed(&line))
            .take_while(|command| *command != Ok(Command::End))
            .chain([Ok(Command::End)])
            .for_each(|command| self.push(command, read_at.get()));
        loop {
            thread::sleep(output::PROBE_INTERVAL);
            output::exit_if_output_closed();
        }
    }

    fn push(&self, command: Result<Command, ParseError>, arrived: Instant) {
        let mut state = self.lock();
        while state.waiting.len() >= CAPACITY {
            let woken = self.changed.wait_timeout(state, output::PROBE_INTERVAL);
            let wait;
            (state, wait) = woken.unwrap_or_else(PoisonError::into_inner);
            if wait.timed_out() {
                output::exit_if_output_closed();
            }
            // The lines that follow were piped with the rest, so they must not interrupt the search
            // just because this pause makes them arrive late.
            state.latest_request = Some(Instant::now());
        }
        state.accept(command, arrived);
        self.changed.notify_all();
    }

    /// Waits for the next command.
    pub fn next(&self) -> QueuedCommand {
        let mut state = self.lock();
        state.activity = Activity::Other;
        loop {
            if let Some(queued) = state.waiting.pop_front() {
                state.control = queued.control.clone();
                self.changed.notify_all();
                return queued;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Lets time limits that arrive from now on change the `time_control` of the running search.
    pub fn begin_search(&self, time_control: TimeControl, moves_left: usize) {
        self.lock().activity = Activity::Searching { time_control, moves_left };
    }

    /// Waits until a command that can end a search is queued, or the queue is full.
    pub fn await_stop(&self) {
        let can_stop = |queued: &QueuedCommand| match &queued.command {
            Ok(Command::Info(info)) => is_time_limit(info),
            command => matches!(command, Ok(Command::Stop | Command::End)),
        };
        let goes_on = |state: &mut State| {
            state.waiting.len() < CAPACITY && !state.waiting.iter().any(can_stop)
        };
        drop(self.changed.wait_while(self.lock(), goes_on));
    }

    /// A control that the next command will stop, or `None` if one is already waiting.
    pub fn begin_pondering(&self) -> Option<Control> {
        let mut state = self.lock();
        (state.control, state.activity) = (Control::default(), Activity::Pondering);
        state.waiting.is_empty().then(|| state.control.clone())
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn accept(&mut self, command: Result<Command, ParseError>, arrived: Instant) {
        // Lines piped right behind a request do not interrupt it, so that a script gets full searches.
        let interrupts = self.latest_request.is_none_or(|request| arrived > request + AT_ONCE);
        match (&command, &mut self.activity) {
            (Ok(Command::Stop), _) => self.stop_all(),
            (Ok(Command::End), _) if interrupts => self.stop_all(),
            (_, Activity::Pondering) => self.control.stop(),
            (Ok(Command::Info(info)), Activity::Searching { time_control, moves_left })
                if interrupts && is_time_limit(info) =>
            {
                time_control.apply(info);
                self.control.change_time_limits(time_control.engine_limits(*moves_left));
            }
            _ => {}
        }
        if command.as_ref().is_ok_and(asks_for_search) {
            self.latest_request = self.latest_request.max(Some(arrived));
        }
        self.waiting.push_back(QueuedCommand { command, arrived, control: Control::default() });
    }

    fn stop_all(&self) {
        self.control.stop();
        self.waiting.iter().for_each(|queued| queued.control.stop());
    }
}

/// Notes the time of each read, so that lines written together arrive together, even under load.
struct TimestampedReader<'a, R> {
    input: R,
    read_at: &'a Cell<Instant>,
}

impl<R: Read> Read for TimestampedReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.input.read(buffer);
        self.read_at.set(Instant::now());
        result
    }
}

fn is_time_limit(info: &Info) -> bool {
    matches!(info, Info::TimeoutTurn(_) | Info::TimeoutMatch(_) | Info::TimeLeft(_))
}

fn asks_for_search(command: &Command) -> bool {
    matches!(
        command,
        Command::Begin
            | Command::Turn(_)
            | Command::Board(_)
            | Command::Swap2Board(_)
            | Command::Opening(..)
            | Command::Yixin(
                Yixin::NBest(_)
                    | Yixin::SearchDefend
                    | Yixin::Balance { .. }
                    | Yixin::Swap2(_)
                    | Yixin::Soosorv(..)
            )
    )
}
