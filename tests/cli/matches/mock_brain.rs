//! A brain that plays at random, and misbehaves as its flags ask.

use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use clap::Parser;
use rand::prelude::*;
use wuzi::{Game, Point, Rule, Size};

#[derive(Parser)]
struct Flags {
    /// Its first answers. Besides text there are exit, hang, flood, flood-line and interrupt
    #[arg(long, allow_hyphen_values = true)]
    say: Vec<String>,
    /// Its answer to START, likewise
    #[arg(long, default_value = "OK")]
    greet: String,
    /// Sleep before each move
    #[arg(long, default_value_t = 0)]
    sleep_ms: u64,
    /// Have every harmless habit of real brains
    #[arg(long)]
    quirky: bool,
    /// Append its input to this file
    #[arg(long)]
    log: Option<PathBuf>,
    /// Share a lock on this file for as long as it lives, as does a child that it starts
    #[arg(long)]
    hold: Option<PathBuf>,
    /// Be that child
    #[arg(long)]
    child: bool,
    /// Its seed, unless INFO gives another
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Ignore INFO seed, and take the free point that its own seed counts to
    #[arg(long)]
    fixed: bool,
    /// A file in its folder, without which it exits
    #[arg(long)]
    needs: Option<PathBuf>,
    #[arg(long, value_enum)]
    habit: Vec<Habit>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Habit {
    /// Answers with SUGGEST, and repeats the point of PLAY
    Suggests,
    /// Adds words to its moves
    Wordy,
    /// Gives its score, depth and line
    Evaluates,
    TrailingSpace,
    LowerCaseOk,
    BareCr,
    /// Never flushes its output
    Buffered,
    /// Prints a line that is no MESSAGE before each move
    Chatty,
    ChattyOnStderr,
    AnswersInfo,
    /// Ignores what it does not know, ABOUT included
    Taciturn,
    /// Exits on a command that it does not know
    Fragile,
    /// Exits on BEGIN
    CannotBegin,
    IgnoresEnd,
    /// Takes the CR of CR LF for part of the line
    KeepsCr,
    /// Takes the stones of BOARD for y,x
    Transposes,
    /// Exits on a BOARD with no stones
    NeedsStones,
    /// Exits on a second START
    PlaysOnce,
    /// Sleeps for half of its turn, whatever is left of the match
    IgnoresTimeLeft,
    /// Plays a renju foul if it can
    Fouls,
}

struct Brain {
    flags: Flags,
    size: usize,
    free: Vec<String>,
    /// The stones of the latest BOARD.
    listed: Vec<Point>,
    turn_ms: u64,
    rng: SmallRng,
}

fn main() -> io::Result<()> {
    let flags = Flags::parse();
    let _lock = flags.hold.as_ref().map(|path| hold(path, flags.child)).transpose()?;
    let open = |path| File::options().create(true).append(true).open(path);
    let mut log = flags.log.clone().map(open).transpose()?;
    flags.needs.as_ref().map(File::open).transpose()?;
    let (rng, free, listed) = (SmallRng::seed_from_u64(flags.seed), Vec::new(), Vec::new());
    let mut brain = Brain { flags, size: 0, free, listed, turn_ms: 0, rng };
    brain.mutter("A banner, before any command\n");
    for line in io::stdin().lock().split(b'\n') {
        let mut line = String::from_utf8(line?).unwrap();
        line.retain(|c| c != '\r' || brain.has(Habit::KeepsCr));
        if let Some(log) = &mut log {
            log.write_all(format!("{line}\n").as_bytes())?;
        }
        brain.obey(&line);
    }
    if brain.has(Habit::Buffered) {
        println!("{}", brain.flags.greet);
        return Ok(());
    }
    // Only being killed ends a brain that has not obeyed END.
    hang()
}

fn hold(path: &PathBuf, is_child: bool) -> io::Result<File> {
    let file = File::open(path)?;
    file.lock_shared()?;
    if is_child {
        println!();
        hang();
    }
    let mut child = Command::new(env::current_exe()?);
    let mut child = child.arg("--child").arg("--hold").arg(path).stdout(Stdio::piped()).spawn()?;
    // Play only once the child has its lock.
    child.stdout.take().unwrap().read_exact(&mut [0])?;
    Ok(file)
}

impl Brain {
    fn has(&self, habit: Habit) -> bool {
        self.flags.habit.contains(&habit)
    }

    fn obey(&mut self, line: &str) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["START", _] if self.size > 0 && self.has(Habit::PlaysOnce) => self.say("exit"),
            ["START", size] => {
                self.size = size.parse().unwrap();
                self.clear();
                self.say(if self.has(Habit::LowerCaseOk) { "ok" } else { &self.flags.greet });
            }
            ["INFO", ..] if self.has(Habit::AnswersInfo) => self.say("UNKNOWN key"),
            ["INFO", "seed", seed] => {
                self.rng = SmallRng::seed_from_u64(seed.parse().unwrap());
                self.mutter(&format!("ERROR Unknown command: {seed}\n"));
            }
            ["INFO", "timeout_turn", ms] => self.turn_ms = ms.parse().unwrap(),
            ["INFO", ..] | ["SWAP2BOARD"] => {}
            ["TURN", point] => {
                self.occupy(point);
                self.answer();
            }
            ["PLAY", point] if self.has(Habit::Suggests) => self.say(point),
            ["BOARD"] => self.clear(),
            ["DONE"] if self.listed.is_empty() && self.has(Habit::NeedsStones) => self.say("exit"),
            ["BEGIN"] if self.has(Habit::CannotBegin) => self.say("exit"),
            ["BEGIN" | "DONE"] => self.answer(),
            ["END"] if self.flags.quirky || self.has(Habit::IgnoresEnd) => {}
            ["END"] => process::exit(0),
            [stone] if stone.contains(',') => self.list(stone),
            _ if self.has(Habit::Taciturn) => {}
            ["ABOUT"] => self.say(r#"name="mock", version="1""#),
            ["DANCE", _] if self.has(Habit::Fragile) => self.say("exit"),
            _ => self.say("UNKNOWN command"),
        }
    }

    fn clear(&mut self) {
        let size = self.size;
        self.free = (0..size * size).map(|i| format!("{},{}", i % size, i / size)).collect();
        self.listed.clear();
    }

    fn list(&mut self, stone: &str) {
        let numbers: Vec<u8> = stone.split(',').map(|number| number.parse().unwrap()).collect();
        let turned = usize::from(self.has(Habit::Transposes));
        let (x, y) = (numbers[turned], numbers[1 - turned]);
        self.listed.push(Point::new(x, y));
        self.occupy(&format!("{x},{y}"));
    }

    fn answer(&mut self) {
        let dawdling = if self.has(Habit::IgnoresTimeLeft) { self.turn_ms / 2 } else { 0 };
        thread::sleep(Duration::from_millis(self.flags.sleep_ms + dawdling));
        let answer = self.choose();
        answer.split(' ').for_each(|point| self.occupy(point));
        self.mutter("message depth \n-12 score 7\r\n\nDEBUG 1,1\n12,345 nodes\n");
        let mut line = answer.clone();
        for habit in &self.flags.habit {
            match habit {
                Habit::Evaluates => println!("MESSAGE depth 3-5 ev -12 pv {answer} 0,0"),
                Habit::Chatty => println!("thinking"),
                Habit::ChattyOnStderr => eprintln!("thinking"),
                Habit::Suggests => line = format!("SUGGEST {line}"),
                Habit::Wordy => line += " is my move",
                Habit::TrailingSpace => line += " ",
                _ => {}
            }
        }
        self.say(&line);
    }

    fn choose(&mut self) -> String {
        match self.has(Habit::Fouls).then(|| self.foul()).flatten() {
            Some(Point { x, y }) => format!("{x},{y}"),
            None if !self.flags.say.is_empty() => self.flags.say.remove(0),
            None if self.flags.fixed => {
                self.free[self.flags.seed as usize % self.free.len()].clone()
            }
            None => self.free.choose(&mut self.rng).unwrap().clone(),
        }
    }

    fn foul(&self) -> Option<Point> {
        let mut game = Game::new(Size::square(self.size).ok()?, Rule::Renju);
        self.listed.iter().try_for_each(|&point| game.play(point)).ok()?;
        let is_free = |point: &Point| self.free.contains(&format!("{},{}", point.x, point.y));
        game.size().points().filter(is_free).find(|&point| game.foul(point).is_some())
    }

    fn occupy(&mut self, point: &str) {
        self.free.retain(|free| free != point);
    }

    fn say(&self, answer: &str) {
        match answer {
            "exit" => {
                eprintln!("out of \x1b[31mcheese");
                process::exit(3);
            }
            "hang" => hang(),
            "flood" => flood("MESSAGE thinking\n"),
            "flood-line" => flood("x"),
            #[cfg(unix)]
            "interrupt" => interrupt(),
            _ if self.has(Habit::Buffered) => {}
            _ if self.has(Habit::BareCr) => print!("{answer}\r"),
            _ if self.flags.quirky => print!(" {} \r", answer.to_lowercase()),
            _ => println!("{answer}"),
        }
        io::stdout().flush().unwrap();
    }

    /// Prints `text` if it is quirky, and more on stderr than a pipe holds.
    fn mutter(&self, text: &str) {
        if self.flags.quirky {
            print!("{text}");
            eprint!("{}", "noise ".repeat(20_000));
        }
    }
}

/// Dies of a signal that reaches the match a moment later, as Ctrl-Break does on Windows.
#[cfg(unix)]
fn interrupt() {
    let later = format!("sleep 0.2; kill -s INT {}", std::os::unix::process::parent_id());
    let mut shell = Command::new("sh");
    drop(shell.args(["-c", &later]).stdout(Stdio::null()).stderr(Stdio::null()).spawn());
    // SAFETY: the calls take no pointers.
    unsafe {
        libc::signal(libc::SIGINT, libc::SIG_DFL);
        libc::raise(libc::SIGINT);
    }
}

fn flood(text: &str) -> ! {
    let text = text.repeat(4096);
    loop {
        print!("{text}");
    }
}

fn hang() -> ! {
    loop {
        thread::park();
    }
}
