//! Coordinates of spaces, corners and edges.

use std::fmt;

/// A column and a row, from 0. It also names the top left corner of that space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(crate) struct Coord {
    // The row comes first so that coordinates sort in reading order.
    pub y: i32,
    pub x: i32,
}

impl Coord {
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Reads a spreadsheet address such as `C7`. A row too large to hold saturates.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        if !(1..=2).contains(&letters.len()) || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return None;
        }
        let column = letters.bytes().fold(0, |column, b| {
            column * 26 + i32::from(b.to_ascii_uppercase() - b'A') + 1
        });
        Some(Self::new(column - 1, digits.parse().unwrap_or(i32::MAX) - 1))
    }

    pub(crate) const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    pub(crate) fn towards(self, side: Compass) -> Self {
        let (dx, dy) = side.offset();
        self.offset(dx, dy)
    }

    pub(crate) fn column_name(x: i32) -> String {
        let letter = |n: i32| char::from(b'A' + n.rem_euclid(26) as u8);
        if x < 26 {
            letter(x).to_string()
        } else {
            [letter(x / 26 - 1), letter(x)].iter().collect()
        }
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::column_name(self.x), self.y + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Compass {
    North,
    East,
    South,
    West,
}

impl Compass {
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(crate) const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub(crate) const fn word(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

/// One side of a space. It runs down or right from `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Edge {
    pub start: Coord,
    pub vertical: bool,
}

impl Edge {
    pub(crate) fn of(space: Coord, side: Compass) -> Self {
        let start = match side {
            Compass::North | Compass::West => space,
            Compass::East | Compass::South => space.towards(side),
        };
        Self {
            start,
            vertical: matches!(side, Compass::East | Compass::West),
        }
    }

    /// The two spaces that the edge separates.
    pub(crate) fn flanks(self) -> [Coord; 2] {
        let side = if self.vertical { Compass::West } else { Compass::North };
        [self.start.towards(side), self.start]
    }

    /// The unit edges from one corner to another, or `None` if the line between the corners slants.
    pub(crate) fn along(a: Coord, b: Coord) -> Option<Vec<Self>> {
        let from = a.min(b);
        let to = a.max(b);

        if from.x == to.x {
            let down = |y| Self {
                start: Coord::new(from.x, y),
                vertical: true,
            };
            Some((from.y..to.y).map(down).collect())
        } else if from.y == to.y {
            let across = |x| Self {
                start: Coord::new(x, from.y),
                vertical: false,
            };
            Some((from.x..to.x).map(across).collect())
        } else {
            None
        }
    }
}

/// A few rectangles that cover just these spaces, each as its top left and bottom right.
pub(crate) fn rectangles(spaces: impl IntoIterator<Item = Coord>) -> Vec<(Coord, Coord)> {
    // The pairs are row and column, so that the first is at the top left.
    let mut remaining: std::collections::BTreeSet<(i32, i32)> = spaces.into_iter().map(|at| (at.y, at.x)).collect();

    let mut all = Vec::new();
    while let Some(&(top, left)) = remaining.first() {
        let mut right = left;
        while remaining.contains(&(top, right + 1)) {
            right += 1;
        }
        let mut bottom = top;
        while (left..=right).all(|column| remaining.contains(&(bottom + 1, column))) {
            bottom += 1;
        }
        remaining.retain(|&(row, column)| row > bottom || !(left..=right).contains(&column));
        all.push((Coord::new(left, top), Coord::new(right, bottom)));
    }
    all
}
