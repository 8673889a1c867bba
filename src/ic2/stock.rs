//! The ids of what the app comes with. They are those of GlowPuff/ImperialCommander2 (MIT).

use std::ops::RangeInclusive;

/// The ids that are a prefix and a number, which is padded to so many digits.
type Series = (&'static str, usize, RangeInclusive<u32>);

/// All the ids of one kind of thing.
pub(super) struct Stock {
    series: &'static [Series],
    /// The ids in words, for the help of a finding.
    pub listing: &'static str,
}

pub(super) const ENEMIES: Stock = Stock {
    series: &[("DG", 3, 1..=69), ("DG", 3, 71..=90)],
    listing: "enemies are DG001 to DG069, and villains DG071 to DG090",
};

pub(super) const ALLIES: Stock = Stock {
    series: &[("A", 3, 1..=28)],
    listing: "allies are A001 to A028",
};

pub(super) const ITEMS: Stock = Stock {
    series: &[("item", 3, 101..=127), ("item", 3, 201..=228), ("item", 3, 301..=329)],
    listing: "items are item101 to item127, item201 to item228, and item301 to item329",
};

pub(super) const REWARDS: Stock = Stock {
    series: &[
        ("camp", 2, 1..=9),
        ("general", 2, 1..=17),
        ("number", 2, 1..=5),
        ("personal", 2, 1..=21),
    ],
    listing: "rewards are camp01 to camp09, general01 to general17, number01 to number05, and personal01 to personal21",
};

const MISSIONS: Stock = Stock {
    series: &[
        ("core", 1, 1..=32),
        ("twin", 1, 1..=6),
        ("hoth", 1, 1..=16),
        ("bespin", 1, 1..=6),
        ("jabba", 1, 1..=16),
        ("empire", 1, 1..=16),
        ("lothal", 1, 1..=6),
        ("other", 1, 1..=40),
    ],
    listing: "the app's own missions have ids such as \"core4\" and \"other12\"",
};

impl Stock {
    pub(super) fn has(&self, id: &str) -> bool {
        self.series.iter().any(|(prefix, width, numbers)| {
            let number = id.strip_prefix(prefix).and_then(|digits| digits.parse().ok());
            number.is_some_and(|number| numbers.contains(&number) && id == format!("{prefix}{number:0width$}"))
        })
    }
}

/// Returns advice if the id is not that of one of the app's own missions, in any letter case.
pub(super) fn unknown_mission(id: &str) -> Option<&'static str> {
    (!MISSIONS.has(&id.to_lowercase())).then_some(MISSIONS.listing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_has_one_spelling() {
        assert!(ENEMIES.has("DG001") && ENEMIES.has("DG090") && REWARDS.has("camp09"));
        for id in ["DG1", "dg001", "DG+01", "DG0001", "DG070", "DG091", "DG", ""] {
            assert!(!ENEMIES.has(id), "{id}");
        }
        assert!(unknown_mission("Core4").is_none() && unknown_mission("core04").is_some());
    }

    #[test]
    fn every_group_that_an_import_knows_is_in_stock() {
        let ids = crate::ic2::card_ids::table().into_keys();
        let groups: Vec<String> = ids.filter(|id| id.starts_with(['A', 'D'])).collect();
        assert_eq!(groups.len(), 28 + 89);
        assert!(groups.iter().all(|id| ENEMIES.has(id) || ALLIES.has(id)));
    }
}
