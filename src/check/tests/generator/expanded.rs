//! Tokens, companions, markers, moving tiles, measures and turn order. They are listed apart from the common forms so
//! that the seeds in `ONCE_WRONG` keep their missions.

use super::Forms;

/// What these missions have on the map, besides all that the tangled ones do.
pub(super) const MORE_MAP: &str = r#"  grid at A4 as lift "..."
  grid at G4 as landing concealed "..."
  passage vent between <mouth> and <far-mouth><hidden>
  one-way slide east of C1, C2, C3
  rubble at D2
"#;

/// These take the place of the common forms, which most of them include.
pub(super) const FORMS: Forms = &[
    ("veil", &["obscured", "concealed", ""]),
    ("post", &["E2", "H2, H3", "I1"]),
    ("start", &["D1", "B2"]),
    ("cell", &["D3", "I2"]),
    ("mouth", &["A1", "C3", "F2"]),
    ("far-mouth", &["D1", "I2"]),
    ("kind", &["power", "block", "device"]),
    ("marker", &["rubble", "energy-shield"]),
    (
        "place",
        &["<common place>", "<common place>", "<common place>", "lift", "landing"],
    ),
    (
        "figures",
        &[
            "heroes",
            "<common figures>",
            "<common figures>",
            "<common figures>",
            "<common figures>",
            "<measured>",
        ],
    ),
    (
        "measured",
        &[
            "(heroes with the most damage)",
            "(imperials with cost <n> or less)",
            "(figures nearest to relay)",
            "(figures holding <kind> tokens)",
            "(incapacitated figures)",
            "\"J4X-7\"",
        ],
    ),
    (
        "value",
        &[
            "<common value>",
            "<common value>",
            "<common value>",
            "<kind>-tokens of heroes",
            "count(<marker>)",
        ],
    ),
    ("trigger", &["<common trigger>", "<common trigger>", "<new-trigger>"]),
    (
        "new-trigger",
        &[
            "any <doer> exits <place>",
            "any <doer> voluntarily exits <place>",
            "any <doer> crosses vent",
            "any <doer> crosses <door>",
            "any <doer> performs move",
            "any <doer> ends move in <place>",
            "any <doer> enters <marker>",
            "any <doer> ends interaction",
            "any <doer> gains <kind> token",
            "any <doer> discards <kind> token",
            "any <doer> spends power token",
            "any <figures> is incapacitated",
        ],
    ),
    (
        "modifier",
        &[
            "<common modifier>",
            "<common modifier>",
            "grant <figures> +<counter> speed",
            "grant <figures> -(<counter> * 3) health",
            "grant <figures> +1 action",
            "grant <figures> +1 activation",
            "grant <figures> shares-space",
            "<figures> cannot be pushed",
            "<figures> cannot stop in <place>",
            "<figures> can see <piece> through walls",
            "<place> costs 2 extra movement",
            "imperial goes first",
            "rebels may pass",
            "vip activates instead of \"Jyn Odan\"",
        ],
    ),
    ("effect", &["<common effect>", "<new-effect>"]),
    (
        "new-effect",
        &[
            "<figures> gains <n> <kind> tokens",
            "<figures> discards 1 <kind> token",
            "rebels distribute 2 <kind> tokens among <figures>",
            "deploy \"J4X-7\" with <figures>",
            "deploy \"J4X-7\" to <place> with <figures>",
            "<group> activates next",
            "<group> activates now",
            "vip activates with \"Jyn Odan\"",
            "<side> attacks with <group>",
            "imperial pushes <figures> <n> spaces to <place>",
            "place <marker> at <place>",
            "discard <marker> in <place>",
            "swap lift for landing",
            "swap landing for lift",
            "reveal vent",
            "conceal vent",
            "rebuild <door>",
            "rebuild fence",
            "incapacitate <figures>",
            "heal <figures>",
            "<figures> gains <n> actions",
            "<figures> loses 1 action",
            "<figures> loses <n> movement",
            "heroes turn items face down",
            "grant <figures> +<counter> speed",
            "increase round by 1",
            "add \"Probe Droid\" to imperial hand",
        ],
    ),
];
