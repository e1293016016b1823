//! `wuzi openings`: level openings for matches.

use std::io::{self, Write};

use clap::value_parser;

use crate::analysis::openings::LevelOpenings;
use crate::app::arena::opening_seed;
use crate::game::{Point, Rule, Size};

/// Print level openings, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuzi openings --count 50 --rule renju > renju.txt")]
pub struct Args {
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 50)]
    count: u64,
    /// freestyle, standard, renju, caro or caro-exact, or the rule's code
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = 15)]
    size: usize,
    /// Gives the openings of the match with this seed [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The positions to search in judging an opening: fewer are quicker, and more are surer
    #[arg(long, value_name = "N", default_value_t = LevelOpenings::JUDGE_NODES)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    judge_nodes: u64,
    /// The notation
    #[arg(long, value_enum, default_value_t = Notation::Pos)]
    format: Notation,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    /// h8i9
    Pos,
    /// 0,0, 1,1 from the centre, as Piskvork and Gomocup have it
    Offset,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let size = Size::square(args.size)?;
    let seed = args.seed.unwrap_or_else(random_seed);
    let openings = LevelOpenings::new(size, args.rule).with_judge_nodes(args.judge_nodes);
    for round in 0..args.count {
        let opening = openings.draw(opening_seed(seed, round))?;
        let line = match args.format {
            Notation::Pos => opening.moves().iter().map(Point::to_string).collect(),
            Notation::Offset => offsets(opening.moves(), size),
        };
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}

fn offsets(opening: &[Point], size: Size) -> String {
    let Point { x, y } = size.centre();
    let from = |centre: u8, coordinate: u8| i16::from(coordinate) - i16::from(centre);
    let offset = |point: &Point| format!("{},{}", from(x, point.x), from(y, point.y));
    opening.iter().map(offset).collect::<Vec<_>>().join(", ")
}

/// A random seed of 32 bits: short enough to type, and exact in a JSON reader that has only floats.
pub(super) fn random_seed() -> u64 {
    crate::random::fresh_seed() >> 32
}
