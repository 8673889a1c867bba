//! The missions that come inside the program.

macro_rules! embed {
    ($($stem:literal),+ $(,)?) => { &[$(($stem, include_str!(concat!("../../missions/", $stem, ".mission")))),+] };
}

/// Each stem and its source.
pub(crate) const SHIPPED: &[(&str, &str)] =
    embed!["bunker-buster", "dry-season", "into-the-unknown", "night-transfer", "shell-game", "tutorial"];
