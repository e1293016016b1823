//! Games and their referee.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wuzi::{Cell, Foul, Game, Outcome, Rule, Side, Size};

use crate::arguments::{
    WuziPoint, c_points, fill, fill_text, given, hand_over, numbered, point_on, within,
};
use crate::status::{Fallible, WuziStatus, guard, refusal};

/// A board, its rule and the moves so far.
pub struct WuziGame(pub Game);

/// What wins. The numbers are Gomocup's.
#[repr(C)]
#[expect(dead_code, reason = "C may pass any number, so functions take an integer")]
pub enum WuziRule {
    /// Five or more in a row.
    Freestyle = 0,
    /// Exactly five.
    Standard = 1,
    /// Black needs exactly five and loses by a foul; white needs five or more.
    Renju = 4,
    /// Six or more, or a five that enemy stones do not shut at both ends.
    Caro = 8,
    /// Exactly five, not shut at both ends.
    CaroExact = 9,
}

#[repr(C)]
pub enum WuziSide {
    None = 0,
    Black = 1,
    White = 2,
}

/// Why renju forbids a point to black.
#[repr(C)]
pub enum WuziFoul {
    None = 0,
    Overline = 1,
    DoubleFour = 2,
    DoubleThree = 3,
}

/// How a game ended.
#[repr(C)]
pub enum WuziOutcome {
    /// It goes on.
    None = 0,
    Five = 1,
    Foul = 2,
    Draw = 3,
}

#[repr(C)]
pub struct WuziGameInfo {
    width: i32,
    height: i32,
    /// A WuziRule.
    rule: i32,
    stones: i32,
    turn: WuziSide,
    outcome: WuziOutcome,
    winner: WuziSide,
    /// The foul by which black lost.
    foul: WuziFoul,
}

/// The points that wuzi_game_list can give.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WuziList {
    /// The stones, oldest first.
    Moves = 0,
    /// Where the side to move may play without a foul.
    Legal = 1,
    /// Where renju forbids it to.
    Forbidden = 2,
    /// The stones that won the game.
    WinningRow = 3,
}

impl From<Option<Side>> for WuziSide {
    fn from(side: Option<Side>) -> Self {
        match side {
            None => Self::None,
            Some(Side::Black) => Self::Black,
            Some(Side::White) => Self::White,
        }
    }
}

impl From<Option<Foul>> for WuziFoul {
    fn from(foul: Option<Foul>) -> Self {
        match foul {
            None => Self::None,
            Some(Foul::Overline) => Self::Overline,
            Some(Foul::DoubleFour) => Self::DoubleFour,
            Some(Foul::DoubleThree) => Self::DoubleThree,
        }
    }
}

pub fn size(width: i32, height: i32) -> Fallible<Size> {
    let side = |length, name| within(length, Size::MIN, Size::MAX, name);
    Ok(Size::new(side(width, "width")?, side(height, "height")?)?)
}

pub fn rule_of(code: i32) -> Fallible<Rule> {
    Ok(code.to_string().parse()?)
}

/// An empty board with sides of 5 to 26, and black to move. `rule` is a WuziRule.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_game_new(
    width: i32,
    height: i32,
    rule: i32,
    out: Option<&mut MaybeUninit<Box<WuziGame>>>,
) -> WuziStatus {
    guard(|| hand_over(WuziGame(Game::new(size(width, height)?, rule_of(rule)?)), out))
}

/// A game that can be changed without changing this one.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_game_clone(
    game: Option<&WuziGame>,
    out: Option<&mut MaybeUninit<Box<WuziGame>>>,
) -> WuziStatus {
    guard(|| hand_over(WuziGame(given(game, "game")?.0.clone()), out))
}

/// Does nothing for a null pointer.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_game_free(game: Option<Box<WuziGame>>) {
    drop(game);
}

/// Plays for the side to move. A forbidden move is accepted, and loses the game.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_game_play(game: Option<&mut WuziGame>, x: i32, y: i32) -> WuziStatus {
    guard(|| {
        let WuziGame(game) = given(game, "game")?;
        let played = game.play(point_on(game.size(), x, y)?);
        played.map_err(|error| refusal(error.into(), game))
    })
}

/// Gives the turn to the other side.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_game_pass(game: Option<&mut WuziGame>) -> WuziStatus {
    guard(|| Ok(given(game, "game")?.0.pass()?))
}

/// Takes the latest stone back. Its owner moves next.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_game_undo(game: Option<&mut WuziGame>) -> WuziStatus {
    guard(|| {
        let undone = given(game, "game")?.0.undo();
        undone.map(drop).ok_or_else(|| WuziStatus::IllegalMove.because("no move to undo"))
    })
}

/// The board, the rule, whose turn it is, and the result.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_game_info(
    game: Option<&WuziGame>,
    out: Option<&mut MaybeUninit<WuziGameInfo>>,
) -> WuziStatus {
    guard(|| {
        let WuziGame(game) = given(game, "game")?;
        let (outcome, foul) = match game.outcome() {
            None => (WuziOutcome::None, None),
            Some(Outcome::Five(_)) => (WuziOutcome::Five, None),
            Some(Outcome::Foul(foul)) => (WuziOutcome::Foul, Some(foul)),
            Some(_) => (WuziOutcome::Draw, None),
        };
        given(out, "out")?.write(WuziGameInfo {
            width: game.size().width() as i32,
            height: game.size().height() as i32,
            rule: game.rule().code().into(),
            stones: game.moves().len() as i32,
            turn: Some(game.side_to_move()).into(),
            outcome,
            winner: game.outcome().and_then(Outcome::winner).into(),
            foul: foul.into(),
        });
        Ok(())
    })
}

/// Whose stone is on the point.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_game_at(
    game: Option<&WuziGame>,
    x: i32,
    y: i32,
    out: Option<&mut MaybeUninit<WuziSide>>,
) -> WuziStatus {
    guard(|| {
        let WuziGame(game) = given(game, "game")?;
        let cell = game.at(point_on(game.size(), x, y)?);
        let owner = Side::BOTH.into_iter().find(|&side| cell == Cell::Stone(side));
        given(out, "out")?.write(owner.into());
        Ok(())
    })
}

/// The foul that the side to move would commit on the point.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_game_foul(
    game: Option<&WuziGame>,
    x: i32,
    y: i32,
    out: Option<&mut MaybeUninit<WuziFoul>>,
) -> WuziStatus {
    guard(|| {
        let WuziGame(game) = given(game, "game")?;
        given(out, "out")?.write(game.foul(point_on(game.size(), x, y)?).into());
        Ok(())
    })
}

/// The points that `list`, a WuziList, asks for. There are no more than the board has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_game_list(
    game: Option<&WuziGame>,
    list: i32,
    buffer: *mut WuziPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    use WuziList::*;
    guard(|| {
        let WuziGame(game) = given(game, "game")?;
        let points = match numbered(&[Moves, Legal, Forbidden, WinningRow], list, "list")? {
            Moves => game.moves().to_vec(),
            Legal => game.legal_moves(),
            Forbidden => game.forbidden_points().into_iter().map(|(point, _)| point).collect(),
            WinningRow => game.winning_row(),
        };
        // SAFETY: the caller promises the capacity.
        unsafe { fill(&c_points(&points), buffer, capacity, count) }
    })
}

/// The point's name, such as "h8". Row 1 is at the top, unless the game was read from a source that
/// has it at the bottom. Every text about the game uses these names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_game_point_name(
    game: Option<&WuziGame>,
    x: i32,
    y: i32,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let WuziGame(game) = given(game, "game")?;
        let name = game.origin().name(point_on(game.size(), x, y)?, game.size());
        // SAFETY: the caller promises the capacity.
        unsafe { fill_text(name, buffer, capacity, count) }
    })
}
