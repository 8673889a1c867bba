//! The manual agrees with the program: its examples run, its options exist and its links lead somewhere.

use crate::common::{Holotable, SMALL_MISSION, project_file, project_files};
use std::collections::BTreeSet;
use std::path::Path;

fn text_of(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The fenced blocks of a page in `docs/`.
fn blocks(page: &str) -> Vec<String> {
    let text = text_of(&project_file("docs").join(page));
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| Some(block.split_once('\n')?.1.to_owned()))
        .collect()
}

#[track_caller]
fn block(page: &str, start: &str) -> String {
    let found = blocks(page).into_iter().find(|block| block.starts_with(start));
    found.unwrap_or_else(|| panic!("no example in {page} begins with `{start}`"))
}

#[test]
fn the_whole_mission_is_clean_and_its_playtest_passes() {
    let holotable = Holotable::new().file("a.mission", block("language.md", "mission \"Dead Air\""));
    holotable.run("check a.mission --deny warnings").exits(0);
    holotable.run("test a.mission").exits(0).says("1 passed");
}

#[test]
fn each_recipe_is_clean_and_its_playtest_passes() {
    let recipes = blocks("recipes.md");
    assert_eq!(recipes.len(), 5);
    for recipe in recipes {
        let holotable = Holotable::new().file("a.mission", recipe);
        holotable.run("check a.mission --deny warnings").exits(0);
        holotable.run("test a.mission").exits(0).says("1 passed");
    }
}

#[test]
fn the_fragments_of_the_language_compile() {
    let fragment = |start| block("language.md", start);
    let mission = format!(
        r#"mission "Fragments"
map {{
  grid """
    ........
    ........
    """
  door hatch east of B1, B2
  entrance at A1
  terminal generator at C1
  neutral token safe at D1, D2
  neutral token banner at E1
  area lab = F1..H2
  area tower = A1..B2
}}
setup {{
  initial "Warden" at H1 as commander
  reserved "Stormtrooper" as guards
}}
flag dark
interaction "Try" by hero with generator {{
{}}}
event "The Plates" {{ trigger "Away" }}
event "Decoy" {{ if dark {{ increase threat by 1 }} }}
ending "Away" {{ rebels win }}
ending "Late" when round 9 ends {{ imperial wins }}
{}{}{}{}{}"#,
        fragment("roll red"),
        fragment("card \"Warden\""),
        fragment("secret flag"),
        fragment("rule { grant"),
        fragment("card \"Relic Blade\""),
        fragment("rule while any hero attacks"),
    );

    let tiles = format!(
        "mission \"Tiles\"\nmap {{\n{}entrance at F6\n}}\n",
        fragment("tile core")
    );
    let holotable = Holotable::new().file("a.mission", mission).file(
        "b.mission",
        tiles + "ending \"Held\" when round 3 ends { rebels win }\n",
    );
    holotable.run("check a.mission b.mission").exits(0);
}

#[test]
fn the_first_pack_and_the_card_playtest_work() {
    let example = |start| block("cards.md", start);
    let pack = format!(
        "{}abilities.\"Examples\" = '''\n{}'''\n{}",
        example("[deployments"),
        example("ability once"),
        example("[tiles")
    );

    let groups = "setup {\n initial \"Probe Droid\" at D1 as brute\n reserved \"Dune Raider\" as raiders\n}\n\
        event \"Raid\" when round 2 starts { deploy raiders to A2 }\n";
    let playtest = example("playtest").replacen("{\n", "{\nplace \"Gaarkhan\" at E1\n", 1);
    let holotable = Holotable::new()
        .file("holotable.toml", example("packs"))
        .file("my-pack/cards.toml", pack)
        .file(
            "a.mission",
            SMALL_MISSION.replace("....", "......") + groups + &playtest,
        );

    holotable.run("test a.mission").exits(0).says("1 passed");
    holotable.run("cards dune raider").exits(0).says("Low Blow");
    holotable.run("tiles mine-01A").exits(0).says("mine-01A");
}

#[test]
fn the_whole_item_and_the_whole_reward_work() {
    let pack = block("cards.md", "[items") + &block("cards.md", "[rewards");
    let playtest = r#"
        card "Dummy" { health 20 }
        setup { initial "Dummy" at D1 as dummy }
        playtest "Both" {
          place "Gaarkhan" at E1
          "Gaarkhan" gains "Arc Carbine"
          "Gaarkhan" gains "Second Wind"
          "Gaarkhan" suffers 4 damage
          "Gaarkhan" uses "Second Wind"
          next choice "Overload"
          next roll blue 4, green 3
          "Gaarkhan" attacks dummy with "Arc Carbine"
          expect damage of dummy == 6 and damage of "Gaarkhan" == 1
        }
    "#;
    let holotable = Holotable::new()
        .file("holotable.toml", block("cards.md", "packs"))
        .file("my-pack/cards.toml", pack)
        .file("a.mission", SMALL_MISSION.replace("....", "......") + playtest);
    holotable.run("test a.mission").exits(0).says("1 passed");
}

#[test]
fn the_settings_are_read() {
    let holotable = Holotable::new()
        .file("holotable.toml", block("commands.md", "packs"))
        .file("homebrew/cards.toml", block("cards.md", "[tiles"))
        .file("a.mission", format!("{SMALL_MISSION}flag spare\n"));
    holotable.run("check a.mission").exits(1).says("this warning is denied");
}

#[test]
fn the_example_commands_run() {
    let holotable = Holotable::new().file("my.mission", SMALL_MISSION);
    let examples = [
        ("commands.md", "holotable odds"),
        ("simulation.md", "holotable simulate"),
        ("simulation.md", "holotable play"),
    ];

    for (page, start) in examples {
        for line in block(page, start).lines() {
            let quick = line.replace("holotable simulate", "holotable simulate --games 2");
            holotable.run(&quick.replace("holotable ", "")).exits(0);
        }
    }
}

fn options_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words
        .filter(|word| word.starts_with("--") && word.ends_with(|c: char| c != '-'))
        .collect()
}

/// The help of a command, and of all those under it.
fn all_help(holotable: &Holotable, command: &str) -> String {
    let help = holotable.run(&format!("{command} --help")).exits(0).stdout.clone();
    let after_heading = help.lines().skip_while(|line| *line != "Commands:").skip(1);

    let mut all = help.clone();
    for line in after_heading.take_while(|line| !line.is_empty()) {
        let name = line.split_whitespace().next().unwrap();
        if name != "help" {
            all += &all_help(holotable, &format!("{command} {name}"));
        }
    }
    all
}

#[test]
fn the_pages_of_commands_name_every_option_and_no_other() {
    let pages = ["docs/commands.md", "docs/campaigns.md"]
        .map(|page| text_of(&project_file(page)))
        .concat();
    let help = all_help(&Holotable::new(), "");
    let real = options_in(&help);
    let described = options_in(&pages);
    assert_eq!(
        real.symmetric_difference(&described).collect::<Vec<_>>(),
        [&"--version"]
    );
}

/// What follows the `#` in a link to this heading, by GitHub's rule.
fn anchor(heading: &str) -> String {
    let kept = heading
        .trim_start_matches('#')
        .trim()
        .chars()
        .filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, part) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() {
        page.to_owned()
    } else {
        page.with_file_name(file)
    };

    let is_its_heading = |line: &str| line.starts_with('#') && anchor(line) == part;
    target.exists() && (part.is_empty() || text_of(&target).lines().any(is_its_heading))
}

#[test]
fn every_link_leads_somewhere() {
    let mut pages = project_files("docs", "md");
    pages.extend(["README.md", "CHANGELOG.md", "content/README.md"].map(project_file));

    let mut broken = Vec::new();
    for page in pages {
        let text = text_of(&page);
        for link in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            if !link.starts_with("http") && !leads_somewhere(&page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
