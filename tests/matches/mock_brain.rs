//! A brain that plays at random, and misbehaves as its flags ask.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use clap::Parser;
use rand::prelude::*;

#[derive(Parser)]
struct Flags {
    /// Its first answers. Besides text there are exit, hang, flood and flood-line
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
}

struct Brain {
    flags: Flags,
    free: Vec<String>,
    rng: SmallRng,
}

fn main() -> io::Result<()> {
    let flags = Flags::parse();
    let _lock = flags.hold.as_ref().map(|path| hold(path, flags.child)).transpose()?;
    let open = |path| File::options().create(true).append(true).open(path);
    let mut log = flags.log.clone().map(open).transpose()?;
    let mut brain = Brain { rng: SmallRng::seed_from_u64(flags.seed), flags, free: Vec::new() };
    brain.mutter("A banner, before any command\n");
    for line in io::stdin().lines() {
        let line = line?;
        if let Some(log) = &mut log {
            log.write_all(format!("{line}\n").as_bytes())?;
        }
        brain.obey(&line);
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
    fn obey(&mut self, line: &str) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["START", size] => {
                let size: u32 = size.parse().unwrap();
                self.free =
                    (0..size * size).map(|i| format!("{},{}", i % size, i / size)).collect();
                self.say(&self.flags.greet.clone());
            }
            ["INFO", "seed", seed] => {
                self.rng = SmallRng::seed_from_u64(seed.parse().unwrap());
                self.mutter(&format!("ERROR Unknown command: {seed}\n"));
            }
            ["TURN", point] => {
                self.occupy(point);
                self.answer();
            }
            ["BEGIN" | "DONE"] => self.answer(),
            ["END"] if !self.flags.quirky => process::exit(0),
            [stone] => self.occupy(&stone.split(',').take(2).collect::<Vec<_>>().join(",")),
            _ => {}
        }
    }

    fn answer(&mut self) {
        thread::sleep(Duration::from_millis(self.flags.sleep_ms));
        let answer = if self.flags.say.is_empty() {
            self.free.choose(&mut self.rng).unwrap().clone()
        } else {
            self.flags.say.remove(0)
        };
        answer.split(' ').for_each(|point| self.occupy(point));
        self.mutter("message depth \n-12 score 7\r\n\nDEBUG 1,1\n");
        self.say(&answer);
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
