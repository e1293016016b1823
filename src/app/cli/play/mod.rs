//! `wuzi play`: a game in the terminal.
//!
//! `session` holds the game, and `state` carries out commands. `view` turns keys and clicks into
//! commands, and `draw` makes a screen from the state and the view. Only `terminal` and `plain` do
//! input and output.

mod command;
mod draw;
mod files;
mod guide;
mod layout;
mod plain;
mod session;
mod state;
mod terminal;
mod text;
mod thinker;
mod view;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::ensure;
use files::Files;
use session::Session;
use state::State;
use thinker::Thinker;

use super::input::Input;
use crate::opening::OpeningRule;
use crate::record::GameTree;
use crate::{Difficulty, Limits, Origin, Side};

/// Play against wuzi or another person, in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuzi play --difficulty easy
  wuzi play --strength 35 --side white --rule renju
  wuzi play --opening soosyrv-8
  wuzi play --two-players game.sgf")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// random, beginner, easy, normal, hard or hell
    #[arg(long, value_name = "NAME", default_value_t)]
    difficulty: Difficulty,
    /// A finer scale, in place of a difficulty; 100 is hell
    #[arg(long, value_name = "0..100", value_parser = parse_strength, conflicts_with = "difficulty")]
    strength: Option<Difficulty>,
    /// Begin by this rule: pro, long-pro, swap, swap2, rif, yamaguchi, soosyrv-8 or taraguchi-10
    #[arg(long, value_name = "NAME")]
    opening: Option<OpeningRule>,
    /// Your colour; under an opening rule black opens [default: whoever is to act]
    #[arg(long, value_name = "black|white", value_parser = str::parse::<Side>)]
    side: Option<Side>,
    /// Two people take turns, and wuzi only gives hints
    #[arg(long, conflicts_with_all = ["difficulty", "strength", "side"])]
    two_players: bool,
    /// The longest that wuzi thinks about a move or a hint [default: 1000, or no limit with --nodes]
    #[arg(long, value_name = "N")]
    time_ms: Option<u32>,
    /// The most positions to search for a move or a hint; with --seed, a game then repeats exactly
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Makes wuzi's random choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn parse_strength(text: &str) -> Result<Difficulty, &'static str> {
    text.parse().ok().and_then(Difficulty::strength).ok_or("use a whole number from 0 to 100")
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let difficulty = args.strength.unwrap_or(args.difficulty);
    let mut session = first_session(&args)?;
    if !args.two_players {
        let side = args.side.unwrap_or(session.side_to_act());
        session = session.against(difficulty, side);
    }
    let turn = args.time_ms.map(|ms| Duration::from_millis(ms.into()));
    let limits = Limits { turn, nodes: args.nodes, ..Limits::default() };
    let mut thinker = Thinker::new(args.seed, limits);
    let source = args.input.path().map(|path| (path, args.input.game_number() - 1));
    let mut state = State::new(session, Files::new(args.input.options(), source));
    state.is_interactive = io::stdin().is_terminal();

    let play = if has_full_screen() { terminal::run } else { plain::run };
    let played = play(&mut state, &mut thinker);
    // The screen is gone now, so print a way back to the game, even after an error.
    let printed = resume_command(&state).map_or(Ok(()), |text| writeln!(io::stdout(), "{text}"));
    played.and(printed.map_err(Into::into))
}

/// The game of INPUT, or else an empty board.
fn first_session(Args { input, opening, .. }: &Args) -> anyhow::Result<Session> {
    let (tree, node) = input.open()?;
    if !input.is_given() {
        let rule = tree.rule.or(opening.map(OpeningRule::rule)).unwrap_or_default();
        return Session::new_game(tree.size(), rule, *opening, input.options());
    } else if let Some(rule) = *opening {
        let is_same = tree.ruled_opening()?.is_some_and(|opening| opening.rule() == rule);
        ensure!(is_same, "--opening needs an empty board, or a game that was saved under {rule}");
    }
    Session::new(tree, node)
}

fn has_full_screen() -> bool {
    // The legacy console knows no escape sequences.
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// The command that brings the game back, if it has begun.
fn resume_command(state: &State) -> Option<String> {
    let (session, game) = (state.session(), state.game());
    let sgf = |tree: GameTree| tree.to_sgf().replace('\n', "");
    let moves = match session.opening() {
        Some(opening) if opening.actions().is_empty() => return None,
        Some(opening) => sgf(opening.into()),
        // Pos notation would turn stones that were set up into moves.
        None if game.setup().next().is_some() => sgf(game.into()),
        None => GameTree::from(game).to_pos(session.origin()).unwrap_or_else(|_| sgf(game.into())),
    };
    let players = match session.opponent.zip(session.persons_side()) {
        None => "--two-players".into(),
        Some((opponent, side)) => format!("--difficulty {} --side {side}", opponent.difficulty),
    };
    let mut command = format!("wuzi play {players} --rule {} --size {}", game.rule(), game.size());
    if session.origin() != Origin::Top || std::env::var_os("WUZI_ORIGIN").is_some() {
        command += &format!(" --origin {}", session.origin());
    }
    let quote = if moves.contains([' ', ';']) { "\"" } else { "" };
    (!moves.is_empty())
        .then(|| format!("To return to this game:\n  {command} {quote}{moves}{quote}"))
}
