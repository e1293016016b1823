//! A plain grid of stones, and the rows they form.

use super::{DIRECTIONS, Direction, Point, Rule, Side, Size};

/// What stands on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A player's stone.
    Stone(Side),
    /// The outside of the board, or a dead stone of the continuous game.
    Wall,
}

impl From<Side> for Cell {
    fn from(side: Side) -> Self {
        Self::Stone(side)
    }
}

/// The unbroken row that a stone on some point would be part of.
pub(crate) struct Row {
    pub length: usize,
    /// The points just beyond its two ends; `None` off the board.
    pub ends: [Option<Point>; 2],
    first: Point,
    direction: Direction,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    size: Size,
    cells: Vec<Cell>,
}

impl Board {
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![Cell::Empty; size.area()] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn at(&self, point: Point) -> Cell {
        if self.size.contains(point) { self.cells[self.index(point)] } else { Cell::Wall }
    }

    pub fn set(&mut self, point: Point, cell: Cell) {
        let index = self.index(point);
        self.cells[index] = cell;
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * self.size.width() + usize::from(point.x)
    }

    /// The row of `side` through `point`, counting `point` whatever stands there.
    pub fn row(&self, point: Point, direction: Direction, side: Side) -> Row {
        let reach = |sign: i32| {
            (1..)
                .map_while(|steps| self.size.step(point, direction, sign * steps))
                .take_while(|&next| self.at(next) == Cell::Stone(side))
                .count() as i32
        };
        let (back, ahead) = (reach(-1), reach(1));
        Row {
            length: (back + 1 + ahead) as usize,
            ends: [-back - 1, ahead + 1].map(|steps| self.size.step(point, direction, steps)),
            first: self.size.step(point, direction, -back).unwrap_or(point),
            direction,
        }
    }

    /// The row with which a stone of `side` on `point` wins, if there is one.
    pub fn winning_row(&self, point: Point, side: Side, rule: Rule) -> Option<Row> {
        let is_enemy =
            |end: &Option<Point>| end.is_some_and(|end| self.at(end) == Cell::Stone(!side));
        DIRECTIONS
            .into_iter()
            .filter(|&direction| self.has_stone_two_away(point, direction, side))
            .map(|direction| self.row(point, direction, side))
            .find(|row| rule.row_wins(side, row.length, row.ends.iter().all(is_enemy)))
    }

    /// A quick filter that is true for every row of five through `point`, and false for most others.
    fn has_stone_two_away(&self, point: Point, direction: Direction, side: Side) -> bool {
        let mut two_away =
            [-2, 2].into_iter().flat_map(|steps| self.size.step(point, direction, steps));
        two_away.any(|other| self.at(other) == Cell::Stone(side))
    }

    pub fn makes_overline(&self, point: Point, side: Side) -> bool {
        DIRECTIONS.into_iter().any(|direction| self.row(point, direction, side).length > 5)
    }

    pub fn points_of(&self, row: &Row) -> Vec<Point> {
        (0..row.length as i32)
            .filter_map(|steps| self.size.step(row.first, row.direction, steps))
            .collect()
    }
}
