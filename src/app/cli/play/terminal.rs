//! The full screen's input and output: it takes the terminal over, and always restores it.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, panic, thread};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::style::{Attribute, Color, ContentStyle, PrintStyledContent, Stylize};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::draw::{self, Frame, Ink, Span};
use super::state::State;
use super::thinker::Thinker;
use super::view::{Effect, View};

/// How long the loop waits for a key before it looks at the engine and at signals again.
const TICK: Duration = Duration::from_millis(30);

static SCREEN_TAKEN: AtomicBool = AtomicBool::new(false);
static SIGNALLED: AtomicBool = AtomicBool::new(false);

/// Plays until the person quits or the process is asked to end.
pub fn run(state: &mut State, thinker: &mut Thinker) -> anyhow::Result<()> {
    let colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    // A serial line, or a terminal that was never told its size, reports none.
    let window = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    let mut view = View::new(state, window.unwrap_or((80, 24)));
    catch_signals()?;
    let mut screen = Screen::take()?;
    let events = read_events();
    let mut changed = true;
    while !state.has_quit() && !SIGNALLED.load(Ordering::Relaxed) {
        if thinker.poll(state)? || changed {
            view.follow(state);
            screen.paint(draw::frame(state, &view, colour), colour)?;
        }
        let event = events.recv_timeout(TICK);
        changed = event.is_ok();
        if matches!(event, Err(RecvTimeoutError::Timeout)) {
            continue;
        }
        match view.handle(event??, state) {
            Some(Effect::Repaint) => screen.shown.clear(),
            Some(Effect::Hurry) => thinker.hurry(),
            Some(Effect::Quit) => break,
            None => {}
        }
    }
    Ok(())
}

/// Reads on another thread: once a terminal has hung up, crossterm's read never returns.
fn read_events() -> Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || while sender.send(event::read()).is_ok() {});
    receiver
}

#[cfg(unix)]
fn catch_signals() -> io::Result<()> {
    extern "C" fn note(_signal: libc::c_int) {
        SIGNALLED.store(true, Ordering::Relaxed);
    }
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM] {
        // SAFETY: the handler only stores to an atomic, which is async-signal-safe.
        if unsafe { libc::signal(signal, note as *const () as libc::sighandler_t) } == libc::SIG_ERR
        {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn catch_signals() -> io::Result<()> {
    ctrlc::set_handler(|| SIGNALLED.store(true, Ordering::Relaxed)).map_err(io::Error::other)
}

/// The terminal in raw mode, on its alternate screen, until this is dropped or a thread panics.
struct Screen {
    /// The rows as last painted.
    shown: Vec<Vec<Span>>,
}

impl Screen {
    fn take() -> io::Result<Self> {
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // Restore the terminal first, or the report would vanish with the alternate screen.
            restore_terminal();
            report_panic(panic);
        }));
        terminal::enable_raw_mode()?;
        SCREEN_TAKEN.store(true, Ordering::SeqCst);
        let screen = Self { shown: Vec::new() };
        execute!(io::stdout(), terminal::EnterAlternateScreen, EnableMouseCapture)?;
        Ok(screen)
    }

    /// Writes the rows that have changed, in one piece so that nothing flickers.
    fn paint(&mut self, frame: Frame, colour: bool) -> io::Result<()> {
        // Lock before the check, so that a panicking thread cannot restore the terminal meanwhile.
        let mut out = io::stdout().lock();
        if !SCREEN_TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        let mut bytes = Vec::new();
        queue!(bytes, cursor::Hide)?;
        for (row, spans) in frame.rows.iter().enumerate() {
            if self.shown.get(row) == Some(spans) {
                continue;
            }
            queue!(bytes, cursor::MoveTo(0, row as u16), Clear(ClearType::CurrentLine))?;
            for span in spans {
                let text = PrintStyledContent(style(span.ink, colour).apply(&span.text));
                queue!(bytes, cursor::MoveToColumn(span.column as u16), text)?;
            }
        }
        queue!(bytes, cursor::MoveTo(frame.caret.0 as u16, frame.caret.1 as u16), cursor::Show)?;
        self.shown = frame.rows;
        out.write_all(&bytes)?;
        out.flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Each step is tried even if another fails, and there is nowhere to report a failure.
fn restore_terminal() {
    let mut out = io::stdout().lock();
    if SCREEN_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(out, DisableMouseCapture);
        let _ = execute!(out, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

fn style(ink: Ink, colour: bool) -> ContentStyle {
    let plain = ContentStyle::new();
    match ink {
        Ink::Text => plain,
        Ink::Strong => plain.attribute(Attribute::Bold),
        Ink::Alert if colour => plain.with(Color::Red),
        Ink::Alert => plain.attribute(Attribute::Bold),
        Ink::Board(figure, ground) if colour => {
            plain.with(Color::AnsiValue(figure as u8)).on(Color::AnsiValue(ground as u8))
        }
        Ink::Board(_, draw::Ground::Cursor) => plain.attribute(Attribute::Reverse),
        Ink::Board(..) => plain,
    }
}
