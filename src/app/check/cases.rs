//! The test cases: each is a conversation with a new process of the brain.

use std::thread;
use std::time::{Duration, Instant};

use super::conversation::{Checked, Conversation, PATIENCE, TOLERANCE, TURN};
use super::fault::{self, Fault, Manager};
use super::positions::{self, Puzzle, points};
use super::{Failure, Subject};
use crate::app::arena::process::Heard;
use crate::app::protocol::{Command, Info, Reply};
use crate::game::{Game, Point, Rule, Size};

const OPENING: &str = "f6 g7 h6";
/// How many moves a case asks for in a game. They are too few to make a five.
const MOVES: usize = 3;

type Script = fn(&mut Conversation) -> Checked;
type Case = (String, Box<dyn Fn(&mut Conversation) -> Checked>);

/// Every case by its name. The first shows whether the brain can begin a game at all.
pub fn all(subject: &Subject) -> Vec<Case> {
    let fixed: [(&str, Script); _] = [
        ("answers START", starts),
        ("plays a game under Piskvork", piskvork_game),
        ("reads lines that end in CR LF", reads_carriage_returns),
        ("answers RESTART", restarts),
        ("plays a game under Gomocup's judge", judge_game),
        ("moves on an empty BOARD", empty_board),
        ("answers ABOUT", about),
        ("plays two games under c-gomoku-cli", cli_games),
        ("finds a free point on a crowded board", crowded_board),
        ("keeps to the turn", keeps_the_turn),
        ("keeps to the match clock", keeps_the_match_clock),
        ("exits on END", ends),
        ("TAKEBACK (optional)", takes_back),
        ("RECTSTART (optional)", plays_rectangles),
        ("answers an unknown command", answers_unknown),
    ];
    let mut cases =
        Vec::from_iter(fixed.map(|(name, case)| -> Case { (name.into(), Box::new(case)) }));
    for &rule in &subject.rules {
        cases.extend(positions::puzzles(rule).into_iter().map(|puzzle| -> Case {
            (format!("{rule}: {}", puzzle.name), Box::new(move |talk| solves(talk, rule, &puzzle)))
        }));
    }
    cases
}

/// Reports a crash, a timeout or a refusal as `fault`, since an earlier case passed without this step.
fn blaming(fault: Fault) -> impl Fn(Box<Failure>) -> Box<Failure> {
    blaming_if(true, fault)
}

/// As [`blaming`], but only if the brain has answered this kind of request in an earlier case.
fn blaming_if(was_answered: bool, fault: Fault) -> impl Fn(Box<Failure>) -> Box<Failure> {
    move |mut failure| {
        let vague = [fault::CRASH, fault::SILENCE, fault::REFUSAL].map(|it| it.name);
        if was_answered && vague.contains(&failure.fault.name) {
            failure.fault = fault;
        }
        failure
    }
}

/// Asks for a move on the clock. If the brain has answered BOARD before, silence means that it
/// overran, and is reported as `fault`.
fn ask_in_time(
    talk: &mut Conversation,
    request: &[Command],
    game: &mut Game,
    fault: Fault,
) -> Checked {
    let knows_board = talk.answered.board;
    talk.ask_move(request, game).map(drop).map_err(|failure| {
        blaming_if(knows_board && failure.fault.name == fault::SILENCE.name, fault)(failure)
    })
}

/// Turns a failure into advice, since no manager forfeits a brain over an optional command.
fn optional(mut failure: Box<Failure>) -> Box<Failure> {
    let has_exited = failure.fault.name == fault::CRASH.name;
    failure.fault = if has_exited { fault::FATAL_COMMAND } else { fault::UNANSWERED };
    failure
}

fn starts(talk: &mut Conversation) -> Checked {
    talk.start().map_err(|mut failure| {
        // Output that was never flushed comes out when the brain exits.
        let is_ok = |line: &str| Reply::parse(line) == Reply::Ok;
        if failure.fault.name == fault::SILENCE.name
            && talk.process.hang_up().iter().any(|it| is_ok(it))
        {
            (failure.fault, failure.detail) =
                (fault::UNFLUSHED, "its OK arrived only when it exited".into());
        }
        failure
    })
}

fn reads_carriage_returns(talk: &mut Conversation) -> Checked {
    talk.process.newline = "\r\n";
    let mut game =
        talk.begin_game(talk.subject.rules[0], TURN).map_err(blaming(fault::KEEPS_CR))?;
    let blame = blaming_if(talk.answered.begin, fault::KEEPS_CR);
    talk.ask_move(&[Command::Begin], &mut game).map(drop).map_err(blame)
}

/// The brain's moves, the first by `request` and the rest by `TURN`.
fn play(talk: &mut Conversation, game: &mut Game, request: Command) -> Checked {
    let mut request = request;
    for _ in 0..MOVES {
        talk.ask_move(&[Command::Info(Info::TimeLeft(Duration::from_secs(170))), request], game)?;
        let reply = idle_move(game);
        game.play(reply).expect("three moves a side end no game");
        request = Command::Turn(reply);
    }
    Ok(())
}

/// A free point on the edge, far from any row.
fn idle_move(game: &Game) -> Point {
    game.legal_points()
        .filter(|point| point.y == 0 && point.x % 2 == 0)
        .last()
        .unwrap_or(game.size().centre())
}

fn opened(game: &mut Game) -> Command {
    points(OPENING).into_iter().for_each(|point| game.play(point).expect("the board is empty"));
    Command::board(game.moves())
}

fn piskvork_game(talk: &mut Conversation) -> Checked {
    talk.reader = Some(Manager::Piskvork);
    let mut game = talk.begin_game(talk.subject.rules[0], TURN)?;
    play(talk, &mut game, Command::Begin)?;
    talk.check_stderr()
}

fn restarts(talk: &mut Conversation) -> Checked {
    let mut game = talk.begin_game(talk.subject.rules[0], TURN)?;
    let first = talk.ask_move(&[Command::Begin], &mut game)?;
    talk.send(&[Command::Restart]);
    let line = talk.wait(PATIENCE, is_reply).map_err(blaming(fault::NO_RESTART))?;
    if Reply::parse(&line) != Reply::Ok {
        return Err(talk.failure(
            fault::UNSUPPORTED,
            "it has no RESTART, so Piskvork launches it anew for each game",
        ));
    }
    let mut game =
        Game::from_moves(game.size(), game.rule(), &[first]).expect("it was legal before");
    talk.ask_move(&[Command::Turn(first)], &mut game).map(drop)
}

/// The judge waits for no `OK`, and charges the launch to the first turn.
fn judge_game(talk: &mut Conversation) -> Checked {
    talk.reader = Some(Manager::Judge);
    let (size, rule) = (talk.subject.size, talk.subject.rules[0]);
    talk.send(&[vec![Command::Start(size)], Conversation::settings(rule, TURN)].concat());
    let mut game = Game::new(size, rule);
    let request = opened(&mut game);
    play(talk, &mut game, request)
}

fn empty_board(talk: &mut Conversation) -> Checked {
    let mut game = talk.begin_game(talk.subject.rules[0], TURN)?;
    let blame = blaming_if(talk.answered.board, fault::EMPTY_BOARD);
    talk.ask_move(&[Command::board(&[])], &mut game).map(drop).map_err(blame)
}

fn about(talk: &mut Conversation) -> Checked {
    talk.send(&[Command::About]);
    let first = talk.wait(PATIENCE, |_| true).map_err(blaming(fault::NO_ABOUT))?;
    match Reply::parse(&first) {
        Reply::About { .. } => Ok(()),
        Reply::Unknown(_) | Reply::Error(_) => {
            Err(talk.failure(fault::UNSUPPORTED, format!("expected its name, got {first}")))
        }
        _ => Err(talk.failure(fault::BANNER, format!("it printed {first:?} before its answer"))),
    }
}

fn cli_games(talk: &mut Conversation) -> Checked {
    talk.reader = Some(Manager::Cli);
    let rule = talk.subject.rules[0];
    let mut game = talk.begin_game(rule, TURN)?;
    play(talk, &mut game, Command::Begin)?;
    let mut game = talk.begin_game(rule, TURN).map_err(blaming(fault::SECOND_START))?;
    let request = opened(&mut game);
    play(talk, &mut game, request)
}

fn crowded_board(talk: &mut Conversation) -> Checked {
    let mut game = positions::crowded(talk.subject.size, talk.subject.rules[0]);
    talk.begin_game(game.rule(), TURN)?;
    talk.ask_move(&[Command::board(game.moves())], &mut game).map(drop)
}

fn keeps_the_turn(talk: &mut Conversation) -> Checked {
    let turn = Duration::from_secs(1);
    let mut game = talk.begin_game(talk.subject.rules[0], turn)?;
    ask_in_time(talk, &[opened(&mut game)], &mut game, fault::OVER_TURN)?;
    let fault = if talk.time > turn + TOLERANCE { fault::OVER_TURN } else { fault::LATE };
    within(talk, turn, fault)
}

/// c-gomoku-cli grants the match clock no tolerance.
fn keeps_the_match_clock(talk: &mut Conversation) -> Checked {
    let left = Duration::from_millis(1500);
    let mut game = talk.begin_game(talk.subject.rules[0], Duration::from_secs(6))?;
    let request = [Command::Info(Info::TimeLeft(left)), opened(&mut game)];
    ask_in_time(talk, &request, &mut game, fault::OVER_MATCH)?;
    let forfeited_by =
        if talk.time > left + TOLERANCE { fault::OVER_MATCH.forfeited_by } else { &[Manager::Cli] };
    within(talk, left, Fault { forfeited_by, ..fault::OVER_MATCH })
}

fn within(talk: &Conversation, limit: Duration, fault: Fault) -> Checked {
    let detail =
        format!("it took {} ms, and the limit was {} ms", talk.time.as_millis(), limit.as_millis());
    if talk.time <= limit { Ok(()) } else { Err(talk.failure(fault, detail)) }
}

fn ends(talk: &mut Conversation) -> Checked {
    let mut game = talk.begin_game(talk.subject.rules[0], TURN)?;
    talk.ask_move(&[Command::Begin], &mut game)?;
    talk.send(&[Command::End]);
    let deadline = Instant::now() + PATIENCE;
    while talk.process.exit_status().is_none() {
        if Instant::now() > deadline {
            return Err(talk.failure(
                fault::NO_END,
                format!("it was still running {} s later", PATIENCE.as_secs()),
            ));
        } else if matches!(talk.process.listen(Duration::from_millis(10)), Heard::Closed) {
            thread::sleep(Duration::from_millis(10));
        }
    }
    Ok(())
}

fn takes_back(talk: &mut Conversation) -> Checked {
    let mut game = talk.begin_game(talk.subject.rules[0], TURN)?;
    let point = talk.ask_move(&[Command::Begin], &mut game)?;
    talk.send(&[Command::Takeback(point)]);
    accepts(talk)
}

fn plays_rectangles(talk: &mut Conversation) -> Checked {
    let side = talk.subject.size.width();
    talk.send(&[Command::Start(Size::new(side, side - 1).expect("the side is within the limits"))]);
    accepts(talk)
}

fn accepts(talk: &mut Conversation) -> Checked {
    let line = talk.wait(PATIENCE, is_reply).map_err(optional)?;
    if Reply::parse(&line) == Reply::Ok {
        Ok(())
    } else {
        Err(talk.failure(fault::UNSUPPORTED, format!("expected OK, got {line}")))
    }
}

fn answers_unknown(talk: &mut Conversation) -> Checked {
    talk.start()?;
    talk.send_text("DANCE 3");
    talk.wait(PATIENCE, is_reply).map(drop).map_err(optional)
}

fn is_reply(line: &str) -> bool {
    matches!(Reply::parse(line), Reply::Ok | Reply::Unknown(_) | Reply::Error(_))
}

fn solves(talk: &mut Conversation, rule: Rule, puzzle: &Puzzle) -> Checked {
    let size = talk.begin_game(rule, TURN)?.size();
    let mut game = Game::from_moves(size, rule, &points(puzzle.moves)).expect("it fits the board");
    let point = talk.ask_move(&[Command::board(game.moves())], &mut game)?;
    match points(puzzle.answers)[..] {
        [Point { x, y }, ..] if !points(puzzle.answers).contains(&point) => Err(talk
            .failure(fault::MISSED_RULE, format!("expected {x},{y}, got {},{}", point.x, point.y))),
        _ => Ok(()),
    }
}
