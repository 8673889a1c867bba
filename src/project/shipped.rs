//! The missions and campaigns that come inside the program.

/// Each file's stem and its source.
pub(crate) type Embedded = &'static [(&'static str, &'static str)];

macro_rules! embed {
    ($extension:literal: $($folder:literal / $stem:literal),+ $(,)?) => {
        &[$(($stem, include_str!(concat!("../../missions/", $folder, "/", $stem, ".", $extension)))),+]
    };
}

/// The missions that can be played by themselves.
pub(crate) const SHIPPED: Embedded = embed!["mission":
    "." / "bunker-buster",
    "." / "counter-slice",
    "." / "deception-game",
    "." / "dry-season",
    "." / "infiltration-games",
    "." / "into-the-unknown",
    "." / "night-transfer",
    "." / "reprogrammed",
    "." / "shell-game",
    "." / "tutorial",
];

pub(crate) const CAMPAIGNS: Embedded = embed!["campaign":
    "campaigns" / "bespin",
    "cold-lantern" / "cold-lantern",
    "campaigns" / "core",
    "campaigns" / "empire",
    "campaigns" / "hoth",
    "campaigns" / "jabba",
    "campaigns" / "lothal",
    "campaigns" / "twin-shadows",
];

/// The missions that only a shipped campaign has.
pub(crate) const CAMPAIGN_MISSIONS: Embedded = embed!["mission":
    "cold-lantern" / "dead-reckoning",
    "cold-lantern" / "lights-out",
    "cold-lantern" / "the-keeper",
    "cold-lantern" / "the-last-ferry",
    "cold-lantern" / "wreckers",
];

/// The stem and the source of the file with this name, in any letter case.
pub(crate) fn named(files: &[(&'static str, &'static str)], name: &str) -> Option<(&'static str, &'static str)> {
    files.iter().copied().find(|(stem, _)| stem.eq_ignore_ascii_case(name))
}
