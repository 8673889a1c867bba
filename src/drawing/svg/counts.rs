//! How many doors and tokens to take from the box.

use super::KnownMap;
use crate::board::Marker;
use crate::model::{Object, Side, Sort};
use crate::words;

const COUNTED: [(Sort, Option<Side>, &str); 6] = [
    (Sort::Door, None, "door"),
    (Sort::Terminal, None, "terminal"),
    (Sort::Crate, None, "crate"),
    (Sort::Token, Some(Side::Rebel), "Rebel mission token"),
    (Sort::Token, Some(Side::Imperial), "Imperial mission token"),
    (Sort::Token, Some(Side::Neutral), "neutral mission token"),
];

impl KnownMap<'_> {
    /// Counts what the reader knows of, as in `3 doors, 2 crates, 4 Rebel mission tokens (1 set aside)`.
    /// Returns `None` if there is nothing to count.
    pub(crate) fn counts(self) -> Option<String> {
        let map = &self.mission.map;
        let is_known_aside = |object: &&Object| self.view.is_none() && object.spaces.is_empty();

        let mut counts = Vec::new();
        for (sort, side, noun) in COUNTED {
            let is_one = |object: &&Object| object.sort == sort && object.side == side;
            let on_map = self.objects().filter(is_one).count();
            let aside = map.objects.iter().filter(is_one).filter(is_known_aside).count();
            if aside > 0 {
                counts.push(format!("{} ({aside} set aside)", words::count(on_map + aside, noun)));
            } else if on_map > 0 {
                counts.push(words::count(on_map, noun));
            }
        }

        for kind in Marker::ALL {
            let laid = map.board.markers.iter();
            let count = laid
                .filter(|&&(space, it)| it == kind && self.shows_space(space))
                .count();
            if count > 0 {
                counts.push(words::count(count, kind.noun()));
            }
        }
        (!counts.is_empty()).then(|| counts.join(", "))
    }
}
