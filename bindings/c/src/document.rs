//! Games that are being played, under an opening rule or none.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wuzi::opening::{Action, Role};
use wuzi::session::Document;

use crate::arguments::{fill_text, given, hand_over, string};
use crate::game::{WuziGame, WuziSide, rule_of, size};
use crate::status::{WuziStatus, guard};

/// A game that is being played. Unlike a WuziGame it follows an opening rule, and refuses a foul.
pub struct WuziDocument(pub Document);

/// One of the two players, whatever colour they hold.
#[repr(C)]
pub enum WuziRole {
    /// Places the first stone, and begins as black.
    Opener = 0,
    Responder = 1,
}

#[repr(C)]
pub struct WuziDocumentInfo {
    /// The player who must act.
    turn: WuziRole,
    /// The colour that the opener holds now.
    opener: WuziSide,
    /// 1 while the opening rule has a step left, and 0 once play is free.
    in_opening: i32,
}

/// An empty board, as in wuzi_game_new. `opening` is an opening rule such as "swap2", or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_document_new(
    width: i32,
    height: i32,
    rule: i32,
    opening: *const c_char,
    out: Option<&mut MaybeUninit<Box<WuziDocument>>>,
) -> WuziStatus {
    guard(|| {
        // SAFETY: the caller promises a C string or null.
        let name = (!opening.is_null()).then(|| unsafe { string(opening, "opening") });
        let opening = name.transpose()?.map(|name| name.parse()).transpose()?;
        let document = Document::new_game(size(width, height)?, rule_of(rule)?, opening)?;
        hand_over(WuziDocument(document), out)
    })
}

/// Does nothing for a null pointer.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_document_free(document: Option<Box<WuziDocument>>) {
    drop(document);
}

/// Does actions such as "h8" or "stay g7 count=2", with row 1 at the top. The others are "swap",
/// "add-two", "offer-ten", "offer=h9" and "keep=h9". If one is refused, none is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_document_act(
    document: Option<&mut WuziDocument>,
    actions: *const c_char,
) -> WuziStatus {
    guard(|| {
        let WuziDocument(document) = given(document, "document")?;
        let mut next = document.clone();
        // SAFETY: the caller promises a C string.
        for action in Action::parse_list(&unsafe { string(actions, "actions") }?)? {
            next.act(action)?;
        }
        *document = next;
        Ok(())
    })
}

/// Takes back the last move or action.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_document_take_back(document: Option<&mut WuziDocument>) -> WuziStatus {
    guard(|| {
        let taken = given(document, "document")?.0.take_back();
        taken.map(drop).ok_or_else(|| WuziStatus::IllegalMove.because("nothing to take back"))
    })
}

/// Who must act, and who holds which colour.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_document_info(
    document: Option<&WuziDocument>,
    out: Option<&mut MaybeUninit<WuziDocumentInfo>>,
) -> WuziStatus {
    guard(|| {
        let WuziDocument(document) = given(document, "document")?;
        given(out, "out")?.write(WuziDocumentInfo {
            turn: match document.turn() {
                Role::Opener => WuziRole::Opener,
                Role::Responder => WuziRole::Responder,
            },
            opener: Some(document.side_of(Role::Opener)).into(),
            in_opening: document.opening().is_some().into(),
        });
        Ok(())
    })
}

/// A copy of the position, which the caller frees.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_document_game(
    document: Option<&WuziDocument>,
    out: Option<&mut MaybeUninit<Box<WuziGame>>>,
) -> WuziStatus {
    guard(|| hand_over(WuziGame(given(document, "document")?.0.game().clone()), out))
}

/// The game as SGF, with the opening's swaps and offers. `count` includes the final NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_document_write(
    document: Option<&WuziDocument>,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let sgf = given(document, "document")?.0.tree().to_sgf();
        // SAFETY: the caller promises the capacity.
        unsafe { fill_text(sgf, buffer, capacity, count) }
    })
}
