//! `sheet`, and an author's text in every format that shows it.

use crate::common::{Holotable, SMALL_MISSION, project_files};

/// What a reader sees: the page after its styles, without the maps or any tags, a line to each paragraph.
pub fn text_of(page: &str) -> String {
    let mut body = page.split_once("</style>").map_or(page, |parts| parts.1).to_owned();
    while let Some((start, end)) = body.find("<figure>").zip(body.find("</figure>")) {
        body.replace_range(start..end + "</figure>".len(), "");
    }
    for end in ["<br>", "</h1>", "</div>"] {
        body = body.replace(end, "\n");
    }
    for end in ["</text>", "</td>", "</th>"] {
        body = body.replace(end, " ");
    }
    let body = body.replace("<h2>", "## ");

    let text: String = body
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |parts| parts.1))
        .collect();
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(|line| format!("{line}\n"))
        .collect()
}

fn sheet_of(source: &str, flags: &str) -> String {
    let holotable = Holotable::new().file("a.mission", source);
    holotable.run(&format!("sheet a.mission -o out.html {flags}")).exits(0);
    holotable.read("out.html")
}

#[test]
fn a_shipped_sheet_has_every_box_and_rule() {
    let holotable = Holotable::new();
    holotable.run("sheet bunker-buster").exits(0).says("bunker-buster.html");
    holotable
        .run("sheet bunker-buster --rebels")
        .exits(0)
        .says("bunker-buster-rebels.html");

    let page = holotable.read("bunker-buster.html");
    assert!(page.contains("<b class=\"elite\">Elite Stormtrooper</b>"));
    assert!(page.contains("02B, 07B, 10B, 13B, 14B (2), 18B, 20B, 27B, 31B, 32B (2), 39B (2)"));
    insta::assert_snapshot!("imperial", text_of(&page));
    insta::assert_snapshot!("rebels", text_of(&holotable.read("bunker-buster-rebels.html")));
}

#[test]
fn every_shipped_sheet_stands_alone() {
    for path in project_files("missions", "mission") {
        let source = std::fs::read_to_string(path).unwrap();
        for page in [sheet_of(&source, ""), sheet_of(&source, "--rebels")] {
            assert!(page.contains("Unofficial fan content") && page.contains("<figure><svg"));

            for outside in ["<script", "<link", "<!--", "src=", "url(", "http:", "https:"] {
                assert!(!page.contains(outside), "{outside}");
            }
            assert_eq!(page.matches("href=").count(), page.matches("href=\"#i-").count());
        }
    }
}

/// Every word that the Rebels must not read begins with `zz`.
const SECRETIVE: &str = r#"mission "Secretive"
map {
  grid """
    .....
    .....
    .....
    """
  grid at F1 as zzvault concealed """
    ..
    .~
    """
  entrance at A1
  terminal console at B1
  token zzcache at C1 concealed
  token zzprize at G1
  token zzdecoy at D1
  token zzspare aside 2
  wall zzscreen south of B2
  point green at E3
  point zzpoint at D3
  area zzroom = F1..F2
}
setup {
  initial "Stormtrooper" at A3, B3, C3
  initial "Zzwarden" at F2
  reserved "Darth Vader" as zzboss
  open groups 3
  special {
    conceal (zzdecoy, zzscreen)
    grant "Zzwarden" +7 health
    chance chooses { option "zzleft" { set zzflag } }
  }
}
card "Zzwarden" { health 5 }
secret counter zzcount = 0
secret flag zzflag
counter progress = 0
rule when each round ends {
  increase progress by 1
  increase zzcount by 1
  say "The dial shows {zzcount}."
  if zzflag { say "zzonly" }
  imperial chooses { option "zzsend" { deploy zzboss to zzpoint } }
  trigger "Zzevent"
  from now on { secret rule { text "zznested"
    heroes cannot rest } }
}
rule when any hero enters zzroom if zzcount > 1 { actor becomes focused }
secret rule when round 2 ends { say "zzrule" }
secret interaction "Zzpoke" by hero with console { trigger "Zzlost" }
interaction "Search" by hero with console if not "Zzevent" fired {
  reveal (zzvault, zzcache, zzdecoy)
  place 1 zzspare at A2
}
event "Zzevent" { say "zzstory" }
ending "Zzwon" when zzboss is defeated or any hero is adjacent to zzprize or "Zzwarden" is defeated {
  rebels win
  say "zzepilogue"
}
secret ending "Zzlost" when progress > 7 { imperial wins }
ending "Zzlate" when round 6 ends { imperial wins }
rewards { unlock mission "Zzsequel" }
"#;

#[test]
fn the_rebels_copy_holds_no_secret() {
    let imperial_copy = sheet_of(SECRETIVE, "").to_lowercase();
    let rebel_copy = sheet_of(SECRETIVE, "--rebels").to_lowercase();
    let hidden = [
        "zzvault",
        "zzcache",
        "zzroom",
        "zzcount",
        "zzpoke",
        "zznested",
        "+7",
        "vader",
        "reserved",
        "open groups",
        "zz",
        "deployment point",
        "event",
        "difficult",
        "concealed",
        ">g</text>",
    ];

    for secret in hidden {
        assert!(
            imperial_copy.contains(secret),
            "`{secret}` is missing from the Imperial player's copy"
        );
        assert!(
            !rebel_copy.contains(secret),
            "`{secret}` is in\n{}",
            text_of(&rebel_copy)
        );
    }
    insta::assert_snapshot!(text_of(&sheet_of(SECRETIVE, "--rebels")));
}

#[test]
fn what_is_hidden_leaves_no_mark_on_the_rebels_copy() {
    let moved = SECRETIVE
        .replace("at C1 concealed", "at E2 concealed")
        .replace("south of B2", "south of D2")
        .replace("zzpoint at D3", "zzpoint at A2")
        .replace("    .~\n", "    ...\n    ...\n");
    assert_ne!(sheet_of(&moved, ""), sheet_of(SECRETIVE, ""));
    assert_eq!(sheet_of(&moved, "--rebels"), sheet_of(SECRETIVE, "--rebels"));
}

#[test]
fn a_missions_own_card_is_printed() {
    let card = r#"card "Sentry Gun" like elite "Probe Droid" {
      health 9
      speed 0
      attack ranged red, red
      surge "2: +1 damage, stun"
      rule when self activates { self recovers 1 damage }
    }
    setup { initial "Sentry Gun" at D2 }
    rewards {
      text "Everyone gets a medal."
      each hero gains 1 xp
    }"#;
    insta::assert_snapshot!(text_of(&sheet_of(&format!("{SMALL_MISSION}{card}\n"), "")));
}

#[test]
fn a_bundle_gives_the_same_sheet() {
    let holotable = Holotable::new().file("in/a.mission", SMALL_MISSION);
    holotable.run("build in/a.mission -o b.holo").exits(0);
    holotable.run("sheet b.holo").exits(0);
    holotable.run("sheet in/a.mission").exits(0);
    holotable.run("sheet in/a.mission").exits(0);
    assert_eq!(holotable.read("b.html"), holotable.read("in/a.html"));
}

#[test]
fn a_mission_is_never_overwritten() {
    let holotable = Holotable::new()
        .file("a.mission", SMALL_MISSION)
        .file("odd.html", SMALL_MISSION);
    let cases = [
        ("a.mission -o a.mission", "would take the place of its original"),
        ("odd.html", "would take the place of its original"),
        ("a.mission -o b.MISSION", "is a name for a mission"),
        ("a.mission -o b.holo", "is a name for a mission"),
        ("a.mission -o odd.html", "is not a sheet"),
    ];

    for (line, reason) in cases {
        holotable.run(&format!("sheet {line}")).exits(2).says(reason);
    }

    assert_eq!(
        [holotable.read("a.mission"), holotable.read("odd.html")],
        [SMALL_MISSION; 2]
    );
}

#[test]
fn a_mission_with_errors_gets_no_sheet() {
    let holotable = Holotable::new().file("a.mission", SMALL_MISSION.replace("A1", "Z9"));
    holotable.run("sheet a.mission").exits(1).says("cannot be used yet");
    assert!(!holotable.path("a.html").exists());
    holotable
        .run("sheet tutorial -o no/such/folder.html")
        .exits(2)
        .says("cannot write");
}

/// As it is written between quotes.
const AWKWARD: &str = "<script>x</script> \\\"q\\\" 'a' --> ]]> &lt; back\\\\n `b` %% \u{1b}[95m \u{9b}2J \u{202e}end";

fn awkward_mission() -> Holotable {
    let source = r#"mission "T @"
author "A @"
map {
  grid """
    ....
    ....
    """
  entrance at A1
  terminal at B1
}
card "C @" { health 3 }
setup { initial "C @" at D2 }
briefing "B @"
interaction "I @" by hero with terminal {
  text "W @"
  say "S @"
}
event "E @" when round 1 starts {
  say "S @"
  manual "M @"
  imperial chooses { option "O @" { increase threat by 1 } }
}
ending "F @" when round 2 ends if "E @" fired {
  rebels win
  unlock mission "U @"
}
playtest "P @" { expect "E @" fired 2 times }
"#;
    Holotable::new().file("a.mission", source.replace('@', AWKWARD))
}

#[track_caller]
fn assert_no_control_codes(text: &str) {
    let is_control_code = |c: char| c.is_control() && c != '\n' || c == '\u{202e}';
    assert_eq!(text.lines().find(|line| line.contains(is_control_code)), None);
}

#[test]
fn an_authors_text_stays_text_in_html_and_svg() {
    let holotable = awkward_mission();
    holotable.run("sheet a.mission").exits(0);
    holotable.run("sheet a.mission --rebels").exits(0);
    holotable
        .run("simulate a.mission --games 2 --report report.html")
        .exits(0);

    let svg = holotable.run("map a.mission --format svg").exits(0).stdout.clone();
    let escaped = "&lt;script&gt;x&lt;/script&gt; &quot;q&quot; 'a' --&gt; ]]&gt; &amp;lt; back\\n";
    let pages = ["a.html", "a-rebels.html", "report.html"].map(|name| holotable.read(name));
    for page in pages.into_iter().chain([svg]) {
        assert!(page.contains(escaped));
        for raw in ["<script", "-->", "]]>", "\"q\""] {
            assert!(!page.contains(raw), "{raw}");
        }
        assert_no_control_codes(&page);
    }

    // Each text of the mission begins with a letter of its own.
    let page = holotable.read("a.html");
    for letter in "TACBIWSEMOFU".chars() {
        assert!(page.contains(&format!("{letter} {escaped}")), "{letter}");
    }
}

#[test]
fn an_authors_text_stays_text_in_graphs() {
    let holotable = awkward_mission();
    let dot = holotable.run("graph a.mission --format dot").exits(0).stdout.clone();
    assert!(dot.contains(r#"\"q\" 'a' --> ]]> &amp;lt; back\\n"#), "{dot}");

    for line in dot.lines().filter(|line| line.contains("script")) {
        let bare = line.replace("\\\\", "").replace("\\\"", "");
        assert!(
            bare.split('"')
                .step_by(2)
                .all(|outside| !outside.contains(['<', '`', '\''])),
            "{line}"
        );
    }

    let mermaid = holotable
        .run("graph a.mission --format mermaid")
        .exits(0)
        .stdout
        .clone();
    assert!(mermaid.contains("#60;script#62;"), "{mermaid}");

    for line in mermaid.lines().filter(|line| line.contains("script")) {
        let is_unescaped = line.replace("<br>", "").contains(['<', '>', '`', '%', '\\', '&']);
        assert!(line.matches('"').count() == 2 && !is_unescaped, "{line}");
    }
    assert_no_control_codes(&(dot + &mermaid));
}

#[test]
fn an_authors_text_cannot_control_the_terminal() {
    let holotable = awkward_mission();
    let lines = [
        "check a.mission",
        "check a.mission --format json",
        "sheet a.mission",
        "build a.mission",
        "map a.mission",
        "graph a.mission",
        "test a.mission",
        "simulate a.mission --games 2",
        "simulate a.mission --games 2 --format json",
        "play a.mission --plain --rebels bot",
        "play a.mission --plain --rebels bot --imperial human",
    ];

    for run in lines.map(|line| holotable.run(line)) {
        run.says("script");
        assert_no_control_codes(&run.to_string());
    }

    // With colour on, nothing strips escape codes on their way out.
    let holotable = holotable.env("CLICOLOR_FORCE", "1");
    for line in lines {
        holotable.run(line).never_says("\u{1b}[95m").never_says("\u{9b}");
    }
}

#[test]
fn a_hidden_thing_that_the_briefing_names_goes_by_its_name() {
    let mission = |briefing: &str| {
        let source = SMALL_MISSION.replace("entrance at A1", "entrance at A1\n token plans at D2 concealed");
        format!("{source}briefing \"{briefing}\"\nevent \"Tip\" when round 1 ends {{ reveal plans }}\n")
            + "ending \"Found\" when any hero is adjacent to plans { rebels win }\n"
    };
    assert!(sheet_of(&mission("Find the Plans."), "--rebels").contains("adjacent to the plans"));
    assert!(!sheet_of(&mission("Find them."), "--rebels").contains("plans"));
}
