//! What a person must do next under an opening rule, in plain words.

use super::session::Session;
use crate::game::{Point, Side};
use crate::opening::{Area, Opening, Step};

/// The instruction for the step that is due, if any.
pub fn instruction(session: &Session) -> Option<String> {
    let (opening, side) = (session.opening()?, session.side_to_act());
    let choice = format!("stay to remain {side}, or swap to take {}", !side);
    let names =
        |points: &[Point]| session.origin().names(points.iter().copied(), session.game().size());
    Some(match opening.step()? {
        Step::Place { stone, area } => {
            let colour = Side::after(usize::from(stone) - 1);
            format!("Place stone {stone}, a {colour} one, {area}{}.", corners(session, area))
        }
        Step::Choose => format!("Choose a colour: type {choice}."),
        Step::ChooseOrAddTwo => {
            format!("Type {choice}; or add, to place two more stones and let your opponent choose.")
        }
        Step::ChooseOrOfferTen => {
            format!("Type {choice}; or ten, to offer ten fifth moves with no further swap.")
        }
        Step::Count { most } => {
            format!(
                "Type how many fifth moves black must offer, from 1 to {most}. White keeps one."
            )
        }
        Step::Offer { count } => {
            let number = opening.offers().len() + 1;
            format!("Offer fifth move {number} of {count}. No two may be alike by symmetry.")
        }
        Step::Keep => format!("Keep one of black's fifth moves: {}.", names(opening.offers())),
    })
}

/// The words that the step takes, for the menu.
pub fn choices(opening: &Opening) -> &'static [&'static str] {
    match opening.step() {
        Some(Step::Choose) => &["stay", "swap"],
        Some(Step::ChooseOrAddTwo) => &["stay", "swap", "add"],
        Some(Step::ChooseOrOfferTen) => &["stay", "swap", "ten"],
        _ => &[],
    }
}

/// The points that the next stone is confined to; none if it may go anywhere.
pub fn allowed_area(opening: &Opening) -> Vec<Point> {
    match opening.step() {
        Some(Step::Place { area, .. }) if area != Area::Anywhere => opening.allowed_points(),
        _ => Vec::new(),
    }
}

fn corners(session: &Session, area: Area) -> String {
    let Point { x, y } = session.game().size().centre();
    let corner = |step: i8| {
        session.name(Point::new(x.wrapping_add_signed(step), y.wrapping_add_signed(step)))
    };
    match area {
        Area::Within(1) => format!(" ({})", corner(0)),
        Area::Within(side) | Area::Outside(side) => {
            format!(" ({} to {})", corner(-(side as i8) / 2), corner(side as i8 / 2))
        }
        Area::Anywhere => String::new(),
    }
}
