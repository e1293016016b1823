//! Reading and writing games, and what the caller should be told about that.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::slice;

use wuzi::record::{self, Encoding, Format, GameTree, ReadError, ReadOptions, Remedy};
use wuzi::session::Document;

use crate::arguments::{fill_text, given, hand_over, numbered, optional};
use crate::document::WuziDocument;
use crate::game::{WuziGame, rule_of, size};
use crate::status::{Fallible, WuziStatus, guard, set_warning};

/// The texts that a game can be written as.
#[repr(C)]
#[expect(dead_code, reason = "C may pass any number, so functions take an integer")]
pub enum WuziFormat {
    Sgf = 0,
    Psq = 1,
    /// Such as "h8i9", with the names of wuzi_game_point_name.
    Pos = 2,
    /// The board in lines of text.
    Text = 3,
    Svg = 4,
}

/// The end of the first game in `data`, which may be a file of any format or moves such as "h8i9".
/// It sets wuzi_last_warning.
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
        let options = ReadOptions::default().with_size(size(width, height)?);
        // SAFETY: the caller promises `length` bytes.
        let (tree, warnings) = first_game(unsafe { bytes(data, length) }?, options, rule)?;
        hand_over(WuziGame(tree.game().map_err(|it| WuziStatus::BadRecord.because(it))?), out)?;
        set_warning(warnings);
        Ok(())
    })
}

/// As wuzi_game_read, but it keeps the whole record: its names, comments, variations and opening
/// rule. `encoding` is for text that is not Unicode, such as "gbk". If it is null, it is guessed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_document_read(
    data: *const c_void,
    length: usize,
    width: i32,
    height: i32,
    rule: i32,
    encoding: *const c_char,
    out: Option<&mut MaybeUninit<Box<WuziDocument>>>,
) -> WuziStatus {
    guard(|| {
        // SAFETY: the caller promises a C string or null.
        let encoding = unsafe { optional::<Encoding>(encoding) }?;
        let options =
            ReadOptions::default().with_size(size(width, height)?).with_encoding(encoding);
        // SAFETY: the caller promises `length` bytes.
        let (tree, warnings) = first_game(unsafe { bytes(data, length) }?, options, rule)?;
        let guess = tree.guessed_encoding().map(|encoding| {
            format!("the text's encoding is not certain, and it was read as {encoding}")
        });
        hand_over(WuziDocument(Document::new(tree)), out)?;
        set_warning(warnings.into_iter().chain(guess));
        Ok(())
    })
}

/// The game as UTF-8 text in `format`, a WuziFormat. It sets wuzi_last_warning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_game_write(
    game: Option<&WuziGame>,
    format: i32,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let text = text_of(&(&given(game, "game")?.0).into(), format)?;
        // SAFETY: the caller promises the capacity.
        unsafe { fill_text(text, buffer, capacity, count) }
    })
}

/// As wuzi_game_write. SGF holds the whole record, with the opening's swaps and offers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_document_write(
    document: Option<&WuziDocument>,
    format: i32,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let text = text_of(given(document, "document")?.0.tree(), format)?;
        // SAFETY: the caller promises the capacity.
        unsafe { fill_text(text, buffer, capacity, count) }
    })
}

/// # Safety
/// `data` is null, or has `length` bytes that outlive the result.
unsafe fn bytes<'a>(data: *const c_void, length: usize) -> Fallible<&'a [u8]> {
    given((!data.is_null()).then_some(()), "data")?;
    if length > record::MAX_BYTES {
        return Err(WuziStatus::BadRecord.because(ReadError::TooLong));
    }
    // SAFETY: it is not null, and the caller promises the rest.
    Ok(unsafe { slice::from_raw_parts(data.cast(), length) })
}

/// The first game that can be read, and what the user should know about it.
fn first_game(bytes: &[u8], options: ReadOptions, rule: i32) -> Fallible<(GameTree, Vec<String>)> {
    let (rule, refuse) = (rule_of(rule)?, |error| WuziStatus::BadRecord.because(error));
    let mut entries = record::read(bytes, options);
    // A game that names no rule is judged as freestyle, which may end it too soon.
    let fault = entries.as_ref().map_or_else(Some, |entries| entries[0].game.as_ref().err());
    if fault.is_some_and(|error| error.remedy() == Some(Remedy::Rule)) {
        let again = record::read(bytes, options.with_rule(rule));
        entries = again.ok().filter(|again| again[0].game.is_ok()).map_or(entries, Ok);
    }
    let mut entries = entries.map_err(refuse)?;
    let (count, mut warnings) = (entries.len(), Vec::new());
    let index = entries.iter().position(|entry| entry.game.is_ok()).unwrap_or(0);
    if count > 1 {
        warnings.push(format!("this is game {} of {count}", index + 1));
    }
    warnings.extend(entries[0].game.as_ref().err().map(|it| format!("game 1 is left out: {it}")));
    let mut tree = entries.swap_remove(index).game.map_err(refuse)?;
    if tree.rule.is_none() {
        tree.set_rule(rule).map_err(|error| WuziStatus::BadRecord.because(error))?;
        warnings.push(format!("the game names no rule, so {rule} is assumed"));
    }
    Ok((tree, warnings))
}

fn text_of(tree: &GameTree, format: i32) -> Fallible<String> {
    let formats = [Format::Sgf, Format::Psq, Format::Pos, Format::Board, Format::Svg];
    let format = numbered(&formats, format, "format")?;
    let written = format.write(tree).map_err(|error| WuziStatus::BadRecord.because(error))?;
    set_warning(written.warning);
    let text = String::from_utf8_lossy(&written.bytes);
    // A file of moves ends its line, but a caller wants only the moves.
    Ok(if format == Format::Pos { text.trim_end() } else { &text }.to_owned())
}
