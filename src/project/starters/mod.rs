//! The texts that a new mission, campaign or pack starts from.

use crate::syntax::escaped;

pub(crate) const MISSION: &str = include_str!("starter.mission");
pub(crate) const PACK: &str = include_str!("starter-pack.toml");
const CAMPAIGN: &str = include_str!("starter.campaign");

/// A mission of one of the usual kinds, for the studio.
pub(crate) struct Starter {
    pub key: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub text: &'static str,
}

pub(crate) const KINDS: &[Starter] = &[
    Starter {
        key: "blank",
        title: "Empty table",
        summary: "Nothing but a title. You lay every tile.",
        text: include_str!("blank.mission"),
    },
    Starter {
        key: "sabotage",
        title: "Sabotage",
        summary: "Slice three terminals before time runs out.",
        text: include_str!("sabotage.mission"),
    },
    Starter {
        key: "hunt",
        title: "Hunt",
        summary: "Fight through to a villain, and bring them down.",
        text: include_str!("hunt.mission"),
    },
    Starter {
        key: "heist",
        title: "Heist",
        summary: "Take something from a locked room, and carry it out.",
        text: include_str!("heist.mission"),
    },
    Starter {
        key: "rescue",
        title: "Rescue",
        summary: "Free a prisoner, and get them to the shuttle.",
        text: include_str!("rescue.mission"),
    },
    Starter {
        key: "siege",
        title: "Siege",
        summary: "Keep a beacon standing until help arrives.",
        text: include_str!("siege.mission"),
    },
];

/// What the second mission of a new campaign has besides the starter.
const HEAD_START: &str = "
// The campaign sets this. When the mission is played alone, it is not set.
campaign flag head-start

rule when mission starts if head-start { heroes become focused }
";

/// A starter under another title.
pub(crate) fn titled(starter: &str, title: &str) -> String {
    starter.replacen("\"Starter\"", &format!("\"{}\"", escaped(title)), 1)
}

/// A campaign's text, and the name and the text of each of its missions. Their names begin with `stem`.
pub(crate) fn campaign(stem: &str, title: &str) -> (String, [(String, String); 2]) {
    let campaign = CAMPAIGN.replace("\"starter-", &format!("\"{}-", escaped(stem)));
    let missions = [
        (format!("{stem}-opening.mission"), titled(MISSION, "Opening")),
        (format!("{stem}-finale.mission"), titled(MISSION, "Finale") + HEAD_START),
    ];
    (titled(&campaign, title), missions)
}

/// The title that a file's stem stands for: `night-raid` gives "Night Raid".
pub(crate) fn title_of(stem: &str) -> String {
    let words = stem.split(|c: char| matches!(c, '-' | '_') || c.is_whitespace() || c.is_control());
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect::<String>())
    };
    words.filter_map(capitalised).collect::<Vec<_>>().join(" ")
}
