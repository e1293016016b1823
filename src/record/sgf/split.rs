//! Where the games of an SGF file start. This works on bytes, before the encoding is known.

use std::iter;

use encoding_rs::UTF_8;

use super::syntax::{Scanner, Source, Token, trim_start};

/// How far a game's first property may be from its `(`.
const LOOKAHEAD: usize = 256;
/// The properties that a game's first node usually starts with, and a variation's does not.
const ROOT_PROPERTIES: [&[u8]; 10] =
    [b"GM[", b"FF[", b"SZ[", b"CA[", b"AP[", b"PB[", b"PW[", b"GN[", b"EV[", b"RU["];

/// Where the first game begins, if this is SGF, which may follow other text such as a mail's.
pub fn start(bytes: &[u8]) -> Option<usize> {
    let body = trim_start(bytes);
    if body.starts_with(b"(") && body.iter().take(LOOKAHEAD).any(|&byte| byte == b'[') {
        return Some(bytes.len() - body.len());
    }
    (0..bytes.len()).find(|&index| first_node(&bytes[index..]).is_some())
}

/// Where each game starts: after the `)` that closes the one before. Once a game's brackets do not
/// match, the later games are found by their first property.
pub fn game_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let mut is_damaged = false;
    iter::successors(start(bytes), move |&previous| {
        if !is_damaged {
            match end_of_game(&bytes[previous..]).map(|length| previous + length) {
                Some(end) => return start(&bytes[end..]).map(|gap| end + gap),
                None => is_damaged = true,
            }
        }
        (previous + 1..bytes.len()).find(|&index| starts_root(&bytes[index..]))
    })
}

fn starts_root(bytes: &[u8]) -> bool {
    first_node(bytes).is_some_and(|node| ROOT_PROPERTIES.iter().any(|name| node.starts_with(name)))
}

/// What follows the `(;` that `bytes` start with.
fn first_node(bytes: &[u8]) -> Option<&[u8]> {
    trim_start(bytes.strip_prefix(b"(")?).strip_prefix(b";").map(trim_start)
}

/// The length of the game that `bytes` start with, unless its syntax is broken.
fn end_of_game(bytes: &[u8]) -> Option<usize> {
    let (mut scanner, mut depth) = (Scanner::new(bytes, 0, Source::Bytes(UTF_8)), 0usize);
    loop {
        match scanner.next().ok()?? {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => break,
            Token::Close => depth = depth.checked_sub(1)?,
            // A text that was cut off runs on into the next game, up to its first `]`.
            Token::Value(text) => {
                let last_line = text.rsplit_once('\n').map_or("", |(_, line)| line);
                if starts_root(last_line.as_bytes()) && !last_line.contains(']') {
                    return None;
                }
            }
            _ => {}
        }
    }
    // If there is an extra `)`, the rest of this game would be mistaken for further games.
    let is_stray = matches!(trim_start(scanner.rest), [b')' | b';', ..])
        || first_node(trim_start(scanner.rest)).is_some_and(|node| node.starts_with(b"W["));
    (!is_stray).then_some(bytes.len() - scanner.rest.len())
}
