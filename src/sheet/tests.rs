//! Two missions that differ only in their secrets read the same to the Rebels.

use super::{Edition, Reader};
use crate::engine::random_below;
use crate::project::pictures::Album;
use crate::project::{LoadedMission, Project, text};
use crate::wording::{public_rules, worded_trigger};
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use std::sync::Arc;

/// Texts to add to `FRAME`, each with the name of the `<slot>` that it goes in. `@` is a number that the seed picks.
type MissionPart = &'static [(&'static str, &'static str)];

const FRAME: &str = r#"mission "Twins"
briefing "Take the relay."
map {
  tile core-25B at E5 as hall
  grid at E9 """
    ....
    ....
    """
  <tiles>
  <objects>
  entrance at E8
  terminal relay at F6<relays>
  token flare at G7
  door gate north of F6..G6
  area porch = H6..K7
  area nook = H8..K8
  area trap = F7..G7
}
card "Warden" { health 6 }
setup {
  <groups>
  initial "Stormtrooper" at E9, F9, G9 as guards
  initial "Warden" at H10
  special {
    <special>
    lock (gate<locked>)
  }
}
counter progress = 0
<secret>
<open>
rule when each round ends {
  <effects>
  increase progress by 1
}
ending "Won" when relay is discarded { rebels win }
ending "Lost" when round 6 ends { imperial wins }
"#;

const OPEN: &[MissionPart] = &[
    &[("open", "interaction \"Slice\" by hero with relay { discard target }")],
    &[(
        "open",
        "interaction \"Fire\" by hero with flare if progress > @ { trigger \"Won\" }",
    )],
    &[("open", "rule when any hero enters porch { actor suffers @ strain }")],
    &[("open", "rule when any hero enters nook { actor becomes focused }")],
    &[("open", "rule when \"Warden\" is defeated { increase progress by @ }")],
    &[("open", "rule { grant guards +@ accuracy }")],
    &[("open", "rule { grant terminals +@ health }")],
    &[("open", "ending \"Routed\" when guards are defeated { rebels win }")],
    &[("objects", "crate at E10")],
    &[("objects", "wall screen south of F9")],
    &[("groups", "initial \"Probe Droid\" at F10")],
    &[("groups", "bans \"Han Solo\"")],
];

const SECRET: &[MissionPart] = &[
    &[
        ("tiles", "tile core-29B at I6 as vault concealed"),
        ("relays", ", K6"),
        ("objects", "crate at L7"),
    ],
    &[
        ("tiles", "tile core-29B at A6 as cellar concealed"),
        ("objects", "wall panel west of E6..E7"),
    ],
    &[
        ("tiles", "tile core-36B at F4 rotate 180 as attic"),
        ("special", "conceal attic"),
    ],
    &[
        ("tiles", "grid at I8 concealed \"\"\"\n~.\n..\n\"\"\""),
        ("groups", "initial \"Warden\" at J9"),
    ],
    &[
        ("tiles", "grid at E11 obscured \"\"\"\n....\n\"\"\""),
        ("groups", "initial \"Stormtrooper\" at E11, F11, G11"),
    ],
    &[
        ("tiles", "grid at N1@ as far \"\"\"\n..\n\"\"\""),
        ("secret", "event \"Fog\" when mission starts { conceal far }"),
    ],
    &[
        ("objects", "door hatch south of E9"),
        ("special", "conceal hatch"),
        ("locked", ", hatch"),
    ],
    &[("objects", "token cache at E6 concealed"), ("effects", "reveal cache")],
    &[
        ("objects", "token key at H6"),
        ("secret", "rule when mission starts { conceal key }"),
    ],
    &[
        ("objects", "token mine at H7"),
        ("secret", "secret rule when round 1 starts { conceal tokens in H7 }"),
    ],
    &[
        ("objects", "token decoy at F5, G5"),
        ("special", "for each decoy as one { conceal one }"),
    ],
    &[
        ("objects", "token bug at G6"),
        ("special", "trigger \"Plant\""),
        (
            "secret",
            "event \"Plant\" { trigger \"Bury\" }\nevent \"Bury\" { conceal bug }",
        ),
    ],
    &[
        ("objects", "token bomb aside @"),
        (
            "secret",
            "rule when mission starts {\nimperial place 1 bomb at E6..F7\nconceal bomb\n}",
        ),
    ],
    &[
        ("tiles", "grid at A20 as cell concealed \"\"\"\n..\n\"\"\""),
        ("groups", "initial \"Imperial Officer\" at H9 as jailer"),
        ("special", "place jailer at cell"),
    ],
    &[
        ("objects", "point red at E7"),
        ("groups", "reserved \"Nexu\" as beast"),
        ("effects", "deploy beast to red"),
    ],
    &[
        ("groups", "initial \"Royal Guard\" at F8, G8 as lurkers"),
        ("special", "conceal lurkers"),
    ],
    &[(
        "groups",
        "reserved \"Darth Vader\"\nbans \"Darth Vader\"\nopen groups @",
    )],
    &[(
        "secret",
        "event \"Backup\" when round @ ends { deploy \"Warden\" to hall as guards }",
    )],
    &[("secret", "event \"Pack\" when round @ ends { deploy \"Nexu\" to hall }")],
    &[(
        "secret",
        "secret interaction \"Kick\" by hero with flare { trigger \"Won\" }",
    )],
    &[("secret", "secret action \"Pray\" by hero { trigger \"Lost\" }")],
    &[("secret", "secret ending \"Fled\" when progress > @ { imperial wins }")],
    &[(
        "secret",
        "event \"Late\" when round @ starts { from now on { rule { heroes cannot rest } } }",
    )],
    &[(
        "secret",
        "secret rule when round 2 starts { next time any hero rests { trigger \"Lost\" } }",
    )],
    &[
        ("secret", "secret counter heat = @"),
        ("effects", "for each hero in trap as one { increase heat by 1 }"),
    ],
    &[
        ("secret", "secret counter luck = 0"),
        ("effects", "roll red { increase luck by rolled-damage }"),
    ],
    &[
        ("secret", "secret flag left"),
        (
            "effects",
            "imperial chooses { option \"Left\" { if progress > 1 {\nset left\nincrease threat by 1\n} } }",
        ),
    ],
    &[
        ("secret", "secret flag armed"),
        ("effects", "if armed { heroes suffer @ damage }"),
    ],
    &[("secret", "rule { grant \"Nexu\" +@ speed }")],
    &[("secret", "rewards { each hero gains @ xp }")],
];

fn mission(parts: &[(MissionPart, usize)]) -> (String, LoadedMission) {
    let mut source = FRAME.to_owned();
    for (part, number) in parts {
        for (slot, text) in *part {
            let gap = if text.starts_with(',') { "" } else { "\n" };
            let text = text.replace('@', &number.to_string());
            source = source.replace(&format!("<{slot}>"), &format!("{text}{gap}<{slot}>"));
        }
    }
    for slot in [
        "tiles", "objects", "relays", "groups", "special", "locked", "secret", "open", "effects",
    ] {
        source = source.replace(&format!("<{slot}>"), "");
    }

    let source = source.replace("lock (gate)", "lock gate");
    let file = text::readable("twins.mission".to_owned(), source.clone()).file;
    let loaded = LoadedMission::new(file, Arc::new(Project::with_packs(Vec::new())));
    assert!(loaded.compiles, "{:?} in\n{source}", loaded.report.findings);
    (source, loaded)
}

fn sheet(loaded: &LoadedMission, reader: Reader) -> String {
    let edition = Edition {
        reader,
        paper: None,
        album: &Album::default(),
    };
    super::sheet(loaded, edition, &[], false)
}

/// The Rebels' sheet, and what `play` tells them of the rules and the endings.
fn told_to_rebels(loaded: &LoadedMission) -> String {
    let mission = &loaded.mission;
    let endings = mission.rule_ids().filter(|&id| mission.rule(id).is_ending());
    let goals: Vec<String> = endings.filter_map(|id| worded_trigger(mission, id, false)).collect();
    format!(
        "{}{}{}",
        sheet(loaded, Reader::Rebels),
        public_rules(mission),
        goals.join("\n")
    )
}

/// The first line that the secrets change for the Rebels.
fn leak(open: &[(MissionPart, usize)], secret: &[(MissionPart, usize)]) -> Option<String> {
    let (_, plain) = mission(open);
    let (_, secretive) = mission(&[secret, open].concat());
    assert_ne!(sheet(&plain, Reader::Imperial), sheet(&secretive, Reader::Imperial));

    let without = told_to_rebels(&plain) + "\nend";
    let with = told_to_rebels(&secretive) + "\nend";
    let (without, with) = without
        .lines()
        .zip(with.lines())
        .find(|(without, with)| without != with)?;
    Some(format!("{secret:?} turns\n{without:.400}\ninto\n{with:.400}\n"))
}

#[test]
fn no_one_secret_changes_what_the_rebels_read() {
    let open: Vec<_> = OPEN.iter().map(|&part| (part, 1)).collect();
    let leaks: Vec<String> = SECRET.iter().filter_map(|&part| leak(&open, &[(part, 2)])).collect();
    assert!(leaks.is_empty(), "{} leaks:\n{}", leaks.len(), leaks.join("\n"));
}

#[test]
fn no_mix_of_secrets_changes_what_the_rebels_read() {
    for seed in 0..200 {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let mut some_of = |parts: &[MissionPart]| {
            let mut chosen: Vec<_> = parts
                .iter()
                .map(|&part| (part, 1 + random_below(&mut rng, 4)))
                .collect();
            for _ in 0..random_below(&mut rng, parts.len()) {
                chosen.swap_remove(random_below(&mut rng, chosen.len()));
            }
            chosen
        };
        let (open, secret) = (some_of(OPEN), some_of(SECRET));
        assert_eq!(leak(&open, &secret), None, "seed {seed}");
    }
}

#[test]
fn each_open_part_is_told_to_the_rebels() {
    let bare = told_to_rebels(&mission(&[]).1);
    for &part in OPEN {
        let (source, mission) = mission(&[(part, 1)]);
        assert_ne!(told_to_rebels(&mission), bare, "{source}");
    }
}

#[test]
fn the_way_to_an_obscured_tile_is_open_unless_a_wall_shuts_it() {
    let told = |parts: &[(MissionPart, usize)]| told_to_rebels(&mission(parts).1);
    let beyond: MissionPart = &[("tiles", "tile core-29B at I6 obscured")];
    let behind: MissionPart = &[
        ("tiles", "tile core-29B at A6 obscured"),
        ("objects", "wall west of E6..E7"),
    ];
    // The east side of H6.
    let wall = "M320 200v40";
    assert_eq!(
        told(&[(beyond, 1)]).matches(wall).count() + 1,
        told(&[]).matches(wall).count()
    );
    assert_eq!(told(&[(behind, 1)]), told(&[]));
}

#[test]
fn a_rule_does_not_name_a_secret_action() {
    let rules: MissionPart = &[
        ("secret", "secret action \"Pray\" by hero { actor recovers 1 strain }"),
        ("open", "rule when any hero uses \"Pray\" { increase progress by 1 }"),
    ];
    let told = told_to_rebels(&mission(&[(rules, 1)]).1);
    assert!(
        told.contains("a secret condition is met") && !told.contains("Pray"),
        "{told}"
    );
}
