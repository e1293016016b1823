//! Games and their referee.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::slice;

use wuzi::record::{Format, ReadOptions, Remedy};
use wuzi::{Cell, Foul, Game, Outcome, Rule, Side, Size};

use crate::arguments::{WuziPoint, c_points, fill, fill_text, given, hand_over, point_on, within};
use crate::status::{Fallible, WuziStatus, guard};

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

/// The texts that wuzi_game_write can give.
#[repr(C)]
#[expect(dead_code, reason = "C may pass any number, so functions take an integer")]
pub enum WuziFormat {
    Sgf = 0,
    Psq = 1,
    /// Such as "h8i9". Row 1 is at the top, unless the game was read from a source that has it at
    /// the bottom.
    Pos = 2,
    /// The board in lines of text.
    Text = 3,
    Svg = 4,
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

/// The end of the first game in `data`, which may be a file of any format or moves such as "h8i9".
///
/// The board is for data that names none. So is the rule, and for a game that breaks its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_game_read(
    data: *const c_void,
    length: usize,
    width: i32,
    height: i32,
    rule: i32,
    out: Option<&mut MaybeUninit<Box<WuziGame>>>,
) -> WuziStatus {
    guard(|| {
        given((!data.is_null()).then_some(()), "data")?;
        if length > wuzi::record::MAX_BYTES {
            return Err(WuziStatus::BadRecord.because(wuzi::record::ReadError::TooLong));
        }
        // SAFETY: it is not null, and the caller promises `length` bytes.
        let bytes = unsafe { slice::from_raw_parts(data.cast(), length) };
        let (options, rule) =
            (ReadOptions::default().with_size(size(width, height)?), rule_of(rule)?);
        let first = |options| wuzi::record::read(bytes, options)?.swap_remove(0).game;
        // A game that names no rule is judged as freestyle, which may end it too soon.
        let tree = first(options).or_else(|error| match error.remedy() {
            Some(Remedy::Rule) => first(options.with_rule(rule)).or(Err(error)),
            _ => Err(error),
        });
        let mut tree = tree.map_err(|error| WuziStatus::BadRecord.because(error))?;
        tree.rule.get_or_insert(rule);
        hand_over(WuziGame(tree.game().map_err(|error| WuziStatus::BadRecord.because(error))?), out)
    })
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
        Ok(game.play(point_on(game.size(), x, y)?)?)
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

/// The game as UTF-8 text in `format`, a WuziFormat. `count` includes the final NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_game_write(
    game: Option<&WuziGame>,
    format: i32,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let WuziGame(game) = given(game, "game")?;
        let formats = [Format::Sgf, Format::Psq, Format::Pos, Format::Board, Format::Svg];
        let format = numbered(&formats, format, "format")?;
        let written = format.write(&game.into()).map_err(|it| WuziStatus::BadRecord.because(it))?;
        let text = String::from_utf8_lossy(&written.bytes);
        // A file of moves ends its line, but a caller wants only the moves.
        let text = if format == Format::Pos { text.trim_end() } else { &text }.to_owned();
        // SAFETY: the caller promises the capacity.
        unsafe { fill_text(text, buffer, capacity, count) }
    })
}

/// The one of an enum's `values`, which are in order, that has this number.
fn numbered<T: Copy>(values: &[T], number: i32, name: &str) -> Fallible<T> {
    Ok(values[within(number, 0, values.len() - 1, name)?])
}
