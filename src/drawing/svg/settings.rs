//! The tint of a tile, which says where it is set: a forest, a desert, an Imperial base.

use crate::model::Tile;

/// The colour of a floor that has no setting.
pub(super) const PAPER: &str = "#f6f4ee";
/// What the stock packs give as the setting of a tile that leads from one setting to another.
const NO_SETTING: &str = "none";

/// All are pale, so that lines and numbers stand out from them in grey as well.
const TINTS: [(&str, &str); 11] = [
    ("forest", "#d6e9c6"),
    ("desert", "#fbe9b9"),
    ("imperial", "#d9dfe9"),
    ("interior", "#e6d9cf"),
    ("snow", "#f1f7fc"),
    ("ice", "#cdeeee"),
    ("halls", "#e8def3"),
    ("jabba", "#f6d9c2"),
    ("plains", "#ebefbd"),
    ("streets", "#dfe1d8"),
    ("city", "#dfe1d8"),
];
/// For the settings of fans' packs.
const SPARE_TINTS: [&str; 5] = ["#f7dcea", "#d2efdd", "#dcdcfa", "#ffe0d6", "#e4e0bf"];

/// A tile's setting, or for a home-made area the first ground that it is given.
pub(super) fn setting(tile: &Tile) -> Option<&str> {
    first_setting(&tile.types)
}

pub(super) fn first_setting(types: &[String]) -> Option<&str> {
    types.iter().map(String::as_str).find(|&word| word != NO_SETTING)
}

/// It follows from the name alone, so that it is the same on every copy of every sheet.
pub(super) fn tint(setting: Option<&str>) -> &'static str {
    let Some(setting) = setting else {
        return PAPER;
    };
    match TINTS.into_iter().find(|&(name, _)| name == setting) {
        Some((_, tint)) => tint,
        None => SPARE_TINTS[setting.bytes().map(usize::from).sum::<usize>() % SPARE_TINTS.len()],
    }
}
