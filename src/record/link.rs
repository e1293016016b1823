//! Links that carry a game: Gomocalc's and PlayOK's. Nothing is fetched.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::decode::{self, Decoder, Line};
use super::draft::Collection;
use super::error::{Place, ReadError};
use super::notation::List;
use super::playok;
use crate::game::{Origin, Rule};
use crate::text::quote;

const HOSTS: [&str; 3] = ["gomocalc.", "playok.", "kurnik."];

pub fn is_link(line: &str) -> bool {
    let address = line.split(['#', '?']).next().unwrap_or_default().to_lowercase();
    let is_address = !address.contains([' ', '(', '[', ',']) && address.len() < line.len();
    ["http://", "https://"].iter().any(|scheme| address.starts_with(scheme))
        || is_address && HOSTS.iter().any(|host| address.contains(host))
}

/// One link a line.
pub fn read(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    decode::lines(text).try_for_each(|link| games.isolate(link.0, |games| read_link(link, games)))
}

fn read_link((line, link): Line, games: &mut Collection) -> Result<(), ReadError> {
    let link = percent_decode_str(link).decode_utf8_lossy();
    let after =
        |mark: &str| link.to_ascii_lowercase().find(mark).map(|start| &link[start + mark.len()..]);
    match (after("g=gm"), after("#/")) {
        (Some(game), _) => read_playok((line, game), games),
        (_, Some(moves)) => read_moves((line, moves), None, games),
        _ => {
            let cause = format!("{} is not a link to moves on Gomocalc or PlayOK", quote(&link));
            Err(Place::Line(line).syntax(cause))
        }
    }
}

fn read_playok((line, game): Line, games: &mut Collection) -> Result<(), ReadError> {
    // What follows `#` is only the move to show.
    let game = game.split(['#', '&']).next().unwrap_or_default();
    match game.split_at_checked(1) {
        Some(("+" | " ", moves)) => read_moves((line, moves), Some(Rule::Standard), games),
        Some((".", encoded)) => {
            let encoded = encoded.trim_end_matches('=').replace('-', "+").replace('_', "/");
            let bytes = BASE64_STANDARD_NO_PAD.decode(encoded).map_err(|error| {
                Place::Line(line).syntax(format!("the link is damaged or cut short: {error}"))
            })?;
            let decoding = Decoder::new(&[&bytes], games.options.encoding).choose(&bytes, None);
            let outer = std::mem::replace(&mut games.decoding, decoding);
            let text = decode::decode(&bytes, decoding.encoding);
            // The decoded record has no lines in the input, so its errors name the link's line.
            let outcome = playok::read_lines(decode::lines(&text).map(|it| (line, it.1)), games);
            games.decoding = outer;
            outcome
        }
        _ => Err(Place::Line(line).syntax(
            "the link only names a game on PlayOK: open it with .txt at its end, and give that text",
        )),
    }
}

fn read_moves(moves: Line, rule: Option<Rule>, games: &mut Collection) -> Result<(), ReadError> {
    let mut list = List::new(games.draft(moves.0, Origin::Bottom));
    list.draft.tree.rule = rule;
    list.read(moves, Origin::Bottom)?;
    list.finish()
}
