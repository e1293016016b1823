//! Games that are being played, under an opening rule or none.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wuzi::opening::{Action, Opening, Role};
use wuzi::session::Document;

use crate::arguments::{
    WuziPoint, c_points, fill, fill_text, given, hand_over, numbered, optional, point_on, string,
};
use crate::game::{WuziGame, WuziSide, rule_of, size};
use crate::status::{WuziStatus, guard, refusal};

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

/// The points that wuzi_document_list can give.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WuziDocumentList {
    /// Where the player who must act may place, offer or keep a stone.
    Allowed = 0,
    /// The fifth moves that are on offer.
    Offers = 1,
}

/// The actions as text, with the document's names for their points.
pub fn words(actions: &[Action], document: &Document) -> String {
    let game = document.game();
    Action::format_list(actions.iter().map(|action| action.turned(game.origin(), game.size())))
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
        let opening = unsafe { optional(opening) }?;
        let document = Document::new_game(size(width, height)?, rule_of(rule)?, opening)?;
        hand_over(WuziDocument(document), out)
    })
}

/// A document that goes on from `game`.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_document_from_game(
    game: Option<&WuziGame>,
    out: Option<&mut MaybeUninit<Box<WuziDocument>>>,
) -> WuziStatus {
    guard(|| hand_over(WuziDocument(Document::new((&given(game, "game")?.0).into())), out))
}

/// A document that can be changed without changing this one.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_document_clone(
    document: Option<&WuziDocument>,
    out: Option<&mut MaybeUninit<Box<WuziDocument>>>,
) -> WuziStatus {
    guard(|| hand_over(WuziDocument(given(document, "document")?.0.clone()), out))
}

/// Does nothing for a null pointer.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_document_free(document: Option<Box<WuziDocument>>) {
    drop(document);
}

/// Places a stone or, when the opening rule asks for that, offers or keeps the point.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_document_play(
    document: Option<&mut WuziDocument>,
    x: i32,
    y: i32,
) -> WuziStatus {
    guard(|| {
        let WuziDocument(document) = given(document, "document")?;
        let played = document.act(Action::Place(point_on(document.game().size(), x, y)?));
        played.map_err(|error| refusal(error, document.game()))
    })
}

/// Does actions such as "h8" or "stay g7 count=2". The others are "swap", "add-two", "offer-ten",
/// "offer=h9" and "keep=h9". If one is refused, none is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_document_act(
    document: Option<&mut WuziDocument>,
    actions: *const c_char,
) -> WuziStatus {
    guard(|| {
        let WuziDocument(document) = given(document, "document")?;
        let (mut next, game) = (document.clone(), document.game());
        // SAFETY: the caller promises a C string.
        for action in Action::parse_list(&unsafe { string(actions, "actions") }?)? {
            next.act(action.turned(game.origin(), game.size())).map_err(|it| refusal(it, game))?;
        }
        *document = next;
        Ok(())
    })
}

/// Takes back the last move or action. A move that was read from a file stays in the record.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_document_take_back(document: Option<&mut WuziDocument>) -> WuziStatus {
    guard(|| {
        let taken = given(document, "document")?.0.take_back();
        taken.map(drop).ok_or_else(|| WuziStatus::IllegalMove.because("nothing to take back"))
    })
}

/// Reverses the latest wuzi_document_take_back.
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_document_redo(document: Option<&mut WuziDocument>) -> WuziStatus {
    guard(|| match given(document, "document")?.0.redo() {
        true => Ok(()),
        false => Err(WuziStatus::IllegalMove.because("nothing to redo")),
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

/// What the opening rule asks for next, such as "choose a colour". Empty once play is free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_document_step(
    document: Option<&WuziDocument>,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let step = given(document, "document")?.0.opening().and_then(Opening::step);
        let text = step.map(|step| step.to_string()).unwrap_or_default();
        // SAFETY: the caller promises the capacity.
        unsafe { fill_text(text, buffer, capacity, count) }
    })
}

/// The actions that are allowed now and name no point, such as "swap stay".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_document_choices(
    document: Option<&WuziDocument>,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    guard(|| {
        let actions = given(document, "document")?.0.opening().map(Opening::legal_actions);
        let choices = actions.into_iter().flatten().filter(|action| action.point().is_none());
        // SAFETY: the caller promises the capacity.
        unsafe { fill_text(Action::format_list(choices), buffer, capacity, count) }
    })
}

/// The points that `list`, a WuziDocumentList, asks for. There are no more than the board has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wuzi_document_list(
    document: Option<&WuziDocument>,
    list: i32,
    buffer: *mut WuziPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WuziStatus {
    use WuziDocumentList::*;
    guard(|| {
        let WuziDocument(document) = given(document, "document")?;
        let points = match (numbered(&[Allowed, Offers], list, "list")?, document.opening()) {
            (Allowed, Some(opening)) => opening.allowed_points(),
            (Allowed, None) => document.game().legal_moves(),
            (Offers, opening) => opening.map_or(Vec::new(), |it| it.offers().to_vec()),
        };
        // SAFETY: the caller promises the capacity.
        unsafe { fill(&c_points(&points), buffer, capacity, count) }
    })
}
