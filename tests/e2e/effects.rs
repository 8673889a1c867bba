//! Every effect against every kind of thing: it works, or it is refused with a reason.

use crate::common::{Holotable, SMALL_MISSION, items};
use std::collections::BTreeMap;

const MISSION: &str = r#"mission "Everything"
map {
  grid as yard """
    ........
    ........
    ........
    ........
    """
  grid at I1 as annex """
    ..
    ..
    """
  grid at A5 as attic concealed ".."
  door hatch east of H1, H2
  wall fence south of B3
  entrance at A1
  terminal relay at C3
  crate box at D3
  neutral token banner at E3
  imperial token mole at F3 concealed
  neutral token load at G4
  point green at G3
}
setup {
  initial "Imperial Officer" at E1 as officer
  initial "Han Solo" at D1 as friend
  initial "Beast" at E2 as beast
  initial "Imperial Officer" at G1 as lurker
  initial "Mark" at F2 as mark
  special {
    conceal lurker
    make mark attackable with health 50
  }
}
card "Beast" {
  side neutral
  health 5
  attack ranged red
}
card "Mark" {
  side neutral
  health 50
}
flag seen
ending "Held" when round 2 ends { rebels win }
"#;

/// Each kind of thing, and one of that kind.
const KINDS: [(&str, &str); 15] = [
    ("hero", "\"Jyn Odan\""),
    ("ally", "friend"),
    ("imperial", "officer"),
    ("neutral", "beast"),
    ("door", "hatch"),
    ("terminal", "relay"),
    ("crate", "box"),
    ("token", "banner"),
    ("point", "green"),
    ("wall", "fence"),
    ("entrance", "entrance"),
    ("tile", "annex"),
    ("space", "B4"),
    ("concealed-token", "concealed mole"),
    ("concealed-figure", "concealed lurker"),
];

/// The steps that prepare for an effect, the effect, and a condition that it turns true. `$` is the thing as the effect
/// names it, and `@` is its name alone.
const EFFECTS: [(&str, &str, &str); 47] = [
    ("", "open $", "@ is open"),
    ("open $", "close $", "@ is closed"),
    ("", "lock $", "@ is locked"),
    ("lock $", "unlock $", "not @ is locked"),
    ("deactivate $", "activate $", "@ is active"),
    ("", "deactivate $", "@ is inactive"),
    ("reveal $", "conceal @", "@ is concealed"),
    ("conceal $", "reveal $", "not any concealed @"),
    ("", "discard $", "@ is discarded"),
    ("", "destroy $", "@ is destroyed"),
    ("", "defeat $", "@ is defeated"),
    ("", "remove $", "no @ and no concealed @"),
    ("", "exhaust $", "any exhausted $"),
    ("exhaust $", "ready $", "any ready $"),
    ("", "incapacitate $", "@ is incapacitated"),
    (
        "reveal $\n@ suffers 1 damage\nconceal (mole, lurker)",
        "heal $",
        "damage of $ == 0",
    ),
    (
        "make $ attackable with health 9",
        "$ suffers 1 damage",
        "damage of $ == 1",
    ),
    ("", "$ suffers 1 strain", "damage of $ + strain of $ == 1"),
    (
        "make $ attackable with health 9\n$ suffers 1 damage",
        "$ recovers 1 damage",
        "damage of $ == 0",
    ),
    ("", "$ becomes stunned", "@ is stunned"),
    ("$ becomes stunned", "$ loses stunned", "not @ is stunned"),
    ("", "$ escapes", "@ is escaped"),
    (
        "",
        "$ joins neutral\n$ joins rebels\n$ becomes focused",
        "any focused rebels",
    ),
    ("", "$ takes load", "load is carried"),
    ("$ takes load", "$ drops load", "not load is carried"),
    ("", "friend takes $", "@ is carried"),
    ("", "rebels claim $", "@ is claimed"),
    ("", "place $ at C4", "@ is in C4"),
    ("next pick C4", "imperial moves $ 9 spaces", "any $ in C4"),
    ("next pick C4", "$ moves 9 spaces", "any $ in C4"),
    ("", "make $ attackable with health 40", "health of $ == 40"),
    (
        "make $ attackable with health 40",
        "grant $ +1 health",
        "health of $ == 41",
    ),
    ("", "grant $ +20 speed", "speed of $ > 20"),
    ("", "$ tests strength { pass { set seen } fail { set seen } }", "seen"),
    (
        "grant $ +9 accuracy, +9 damage, clear-shot",
        "$ performs attack on mark",
        "damage of mark > 0",
    ),
    ("", "$ gains 1 block token", "block-tokens of $ == 1"),
    ("", "$ gains 1 device token", "device-tokens of $ == 1"),
    (
        "$ gains 1 device token",
        "$ discards 1 device token",
        "device-tokens of $ == 0",
    ),
    (
        "next pick $",
        "rebels distribute 1 device token among $",
        "device-tokens of $ == 1",
    ),
    ("", "deploy \"J4X-7\" with $", "any \"J4X-7\""),
    ("", "$ gains \"Scout\"", "$ has \"Scout\""),
    ("", "rebels push $ 9 spaces to C4", "any $ in C4"),
    (
        "$ suffers 1 strain",
        "$ performs rest",
        "damage of $ + strain of $ == 0",
    ),
    ("", "place rubble at $", "any rubble"),
    ("", "place energy-shield at $", "any energy-shield"),
    ("destroy $", "rebuild $", "not @ is destroyed"),
    ("", "swap $ for attic", "attic is revealed"),
];

/// One playtest, and the lines of it that hold the effect.
fn playtest(row: usize, kind: usize) -> (String, std::ops::Range<usize>) {
    let (before, effect, condition) = EFFECTS[row];
    let (kind, thing) = KINDS[kind];
    let steps = format!("{before}\nexpect not ({condition})\n{effect}\nexpect {condition}");
    let steps = steps
        .replace('$', thing)
        .replace('@', thing.trim_start_matches("concealed "));

    let first = before.split('\n').count() + 2;
    let title = effect.replace('\n', ", ").replace('"', "'");
    let text = format!("playtest \"{title}: {kind}\" {{\n{steps}\n}}\n");
    (text, first..first + effect.lines().count())
}

#[test]
fn every_effect_works_on_every_kind_of_thing_or_is_refused() {
    let cells: Vec<(usize, usize)> = (0..EFFECTS.len())
        .flat_map(|row| (0..KINDS.len()).map(move |kind| (row, kind)))
        .collect();

    let mut source = MISSION.to_owned();
    let mut cell_of_line = BTreeMap::new();
    for &(row, kind) in &cells {
        let (text, effect) = playtest(row, kind);
        let start = source.lines().count() + 1;
        cell_of_line.extend(effect.map(|line| ((start + line) as u64, (row, kind))));
        source += &text;
    }

    let holotable = Holotable::new().file("all.mission", source);
    let report = holotable.run("check all.mission --format json").json();
    let mut refused = BTreeMap::new();
    for finding in items(&report["findings"]).iter().filter(|it| it["severity"] == "error") {
        if let Some(&cell) = cell_of_line.get(&finding["line"].as_u64().unwrap()) {
            assert_eq!(finding["name"], "type-mismatch", "{finding}");
            refused.entry(cell).or_insert(finding["message"].as_str().unwrap());
        }
    }

    let accepted: Vec<&(usize, usize)> = cells.iter().filter(|cell| !refused.contains_key(cell)).collect();
    let playtests: String = accepted.iter().map(|&&(row, kind)| playtest(row, kind).0).collect();
    holotable.write("accepted.mission", format!("{MISSION}{playtests}"));
    let run = holotable.run("test accepted.mission");
    assert_eq!(run.exits(0).last_line(), format!("{} passed, 0 failed", accepted.len()));

    let mut table = String::new();
    for (row, (_, effect, _)) in EFFECTS.iter().enumerate() {
        let mut by_outcome: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
        for (kind, (name, _)) in KINDS.iter().enumerate() {
            by_outcome
                .entry(refused.get(&(row, kind)).copied())
                .or_default()
                .push(name);
        }
        table += &format!("{}\n", effect.replace('\n', ", "));
        for (refusal, kinds) in by_outcome {
            table += &format!("  {}: {}\n", refusal.unwrap_or("works"), kinds.join(" "));
        }
    }
    insta::assert_snapshot!(table);
}

#[test]
fn an_effect_that_could_never_matter_where_it_stands_is_refused() {
    let rules = [
        "rule when any hero attacks { apply +1 damage }",
        "rule while any hero tests { attack misses }",
        "rule when any hero interacts with relay { redirect attack to officer }",
        "rule when round 2 starts { lock hatch to neutral }",
        "rule when round 2 starts { officer suffers -1 damage }",
        "rule when round 2 starts { increase threat by damage-suffered }",
        "rule when round 2 starts { decrease round by 1 }",
        "rule when round 2 starts { add \"Han Solo\" to imperial hand }",
        "rule when any hero rests { actor with the most damage escapes }",
        "rule when any hero rests { open doors with cost 2 or less }",
        "rule { grant officer +1 endurance }",
        "rule { grant relay +1 damage }",
        "rule { officer goes first }",
        "card \"A\" like \"Nexu\" { without \"Pounse\" }",
        "card \"B\" like \"Nexu\" { without surge \"3: stun\" }",
        "card \"C\" like \"Nexu\" { surge \"1: +threat damage\" }",
        "card \"D\" like \"Nexu\" { slots 2 }",
        "card \"E\" like \"E-11\" { health 2 }",
        "card \"F\" { kind weapon }",
    ];

    let holotable = Holotable::new().file("a.mission", format!("{MISSION}{}\n", rules.join("\n")));
    let report = holotable.run("check a.mission --format json").json();
    let mut table = String::new();
    for (line, rule) in (MISSION.lines().count() + 1..).zip(rules) {
        let mut errors = items(&report["findings"]).iter().filter(|it| it["severity"] == "error");
        let error = errors
            .find(|it| it["line"] == line)
            .unwrap_or_else(|| panic!("accepted: {rule}"));
        let [message, help] = ["message", "help"].map(|key| error[key].as_str().unwrap());
        table += &format!("{rule}\n  {message}\n  {help}\n");
    }
    insta::assert_snapshot!(table);
}

#[test]
fn damage_to_an_object_that_never_has_health_is_reported() {
    let rules = "rule when round 2 starts { relay suffers 1 damage }\n";
    let holotable = Holotable::new().file("a.mission", format!("{MISSION}{rules}"));
    holotable
        .run("check a.mission --deny warnings")
        .exits(1)
        .says("nothing gives this Health");

    let remedy = "rule when round 1 starts { make terminals attackable with health 3 }\n";
    holotable.write("a.mission", format!("{MISSION}{rules}{remedy}"));
    holotable.run("check a.mission").never_says("nothing gives this Health");
}

#[test]
fn closing_a_door_that_is_sure_to_be_destroyed_is_reported() {
    let cases = [
        ("rule when round 2 starts {\ndestroy hatch\nclose hatch\n}", true),
        ("rule when hatch is destroyed { close hatch }", true),
        (
            "rule when hatch is destroyed { next time each round ends { close hatch } }",
            true,
        ),
        (
            "rule when each round ends if seen and hatch is destroyed { close hatch }",
            true,
        ),
        (
            "rule when each round ends { if hatch is destroyed { close hatch } }",
            true,
        ),
        (
            "rule when each round ends { if hatch is destroyed { set seen } else { close hatch } }",
            false,
        ),
        (
            "rule when each round ends if hatch is not destroyed { close hatch }",
            false,
        ),
        ("rule when hatch is destroyed or round 2 starts { close hatch }", false),
        (
            "rule when round 2 starts {\nif seen { destroy hatch }\nclose hatch\n}",
            false,
        ),
        (
            "rule when hatch is destroyed {\nrebuild hatch\nopen hatch\nclose hatch\n}",
            false,
        ),
    ];

    for (rule, is_vain) in cases {
        let run = Holotable::new()
            .file("a.mission", format!("{MISSION}{rule}\n"))
            .run("check a.mission");
        run.never_says("syntax");
        assert_eq!(run.to_string().contains("and so stays open"), is_vain, "{rule}\n{run}");
    }
}

#[test]
fn a_companion_needs_no_deployment_point_and_a_measured_set_may_share_spaces() {
    let rules = r#"rule { grant (heroes with the most damage) shares-space }
rule when mission starts { deploy "J4X-7" with heroes }
playtest "starts" { expect any "J4X-7" }
"#;
    let holotable = Holotable::new().file("a.mission", format!("{SMALL_MISSION}{rules}"));
    holotable.run("check a.mission --deny warnings").exits(0);
    holotable.run("test a.mission").exits(0);
}
