//! Booklets, cards to cut out, pictures, PDFs, and the bundle of a campaign.

use crate::common::{Holotable, SMALL_MISSION, files_in, fixture, project_file};
use crate::sheet::text_of;

/// A folder with the campaign The Salt Road, its pack and its pictures.
fn salt_road() -> Holotable {
    let root = project_file("tests/fixtures/salt-road");
    let holotable = Holotable::new();
    for folder in ["", "pack", "art"] {
        for path in files_in(root.join(folder)).iter().filter(|path| path.is_file()) {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
            holotable.write(name, std::fs::read(path).unwrap());
        }
    }
    holotable
}

fn printed(holotable: &Holotable, arguments: &str) -> String {
    holotable.run(&format!("sheet {arguments} -o out.html")).exits(0);
    holotable.read("out.html")
}

fn picture() -> Vec<u8> {
    std::fs::read(project_file("tests/fixtures/salt-road/pack/krell.png")).unwrap()
}

#[test]
fn a_campaign_is_one_booklet_with_every_part() {
    let holotable = salt_road();
    // A shipped mission would bring each change of its text into the snapshot.
    let campaign = holotable.read("salt-road.campaign");
    holotable.write(
        "salt-road.campaign",
        campaign.replace("\"Dry Season\"", "\"Dry Season\" at the table"),
    );

    let page = printed(&holotable, "salt-road.campaign");
    insta::assert_snapshot!(text_of(&page).replace(env!("CARGO_PKG_VERSION"), "VERSION"));
    assert_eq!(page, printed(&holotable, "."));
    assert_eq!(page.matches("url(data:image/png;base64,").count(), 3);
    assert_eq!(page.matches("url(").count(), 3);
}

#[test]
fn the_rebels_booklet_has_no_villain_reward_or_sequel() {
    let page = printed(&salt_road(), "the-gate.mission --rebels");
    assert!(page.contains("Toll Guard"));
    for secret in ["Krell", "Arc Carbine", "+2 Health", "on foot"] {
        assert!(!page.contains(secret), "{secret}");
    }
    assert_eq!(page.matches("url(").count(), 1);

    let booklet = printed(&salt_road(), "salt-road.campaign --rebels");
    assert!(booklet.contains("Ysa Tarn") && booklet.contains("Campaign Log"));
    for secret in [
        "rudge",
        "Road Tax",
        "Right of Way",
        "What Comes Next",
        "Very Last Milestone",
    ] {
        assert!(!booklet.contains(secret), "{secret}");
    }
}

#[test]
fn a_sheet_shows_the_pack_cards_that_it_uses_and_no_others() {
    let page = printed(&salt_road(), "farside.mission");
    for used in ["Toll Master", "Toll Guard", "Right of Way", "Cards to Cut Out"] {
        assert!(page.contains(used), "{used}");
    }
    assert!(!page.contains("Arc Carbine") && !page.contains("Ysa"));
}

#[test]
fn a_mission_with_no_cards_of_its_own_gets_its_card_on_request() {
    let holotable = Holotable::new();
    assert!(!printed(&holotable, "dry-season").contains("Cards to Cut Out"));
    assert!(printed(&holotable, "dry-season --cards").contains("Side Mission"));
}

#[test]
fn several_missions_make_a_booklet_with_no_log() {
    let text = text_of(&printed(&Holotable::new(), "dry-season shell-game --title Two"));
    assert!(text.starts_with("Two\n2 missions"), "{text}");
    assert!(text.contains("Part 2 Shell Game") && !text.contains("Campaign Log"));
}

#[test]
fn every_shipped_campaign_prints() {
    for name in [
        "cold-lantern",
        "core",
        "bespin",
        "empire",
        "hoth",
        "jabba",
        "lothal",
        "twin-shadows",
    ] {
        assert!(printed(&Holotable::new(), name).contains("Campaign Log"), "{name}");
    }
}

#[test]
fn a_campaigns_bundle_prints_and_plays_with_nothing_beside_it() {
    let author = salt_road();
    author.run("build salt-road.campaign").exits(0);
    let player = Holotable::new().file("road.holo", author.read("salt-road.holo"));

    assert_eq!(printed(&player, "road.holo"), printed(&author, "salt-road.campaign"));
    player.run("check road.holo").exits(0);
    player
        .run("campaign new road.holo --seed 1 --rebels random --imperial random")
        .exits(0);
    player.run("campaign next --keep-going --plain").exits(0);
    player.run("campaign status").exits(0).says("The Gate");
    player.run("simulate road.holo").exits(2).says("campaign");
}

#[test]
fn the_stored_bundles_with_pictures_open_whole() {
    for (name, pictures) in [("version-2.holo", 2), ("campaign-1.holo", 3)] {
        let page = printed(&Holotable::new().file(name, fixture(name)), name);
        assert_eq!(page.matches("url(data:").count(), pictures, "{name}");
        assert!(page.contains("Toll Master") && page.contains("Mother Issa"));
    }
}

#[test]
fn a_later_or_damaged_campaign_bundle_is_refused() {
    let whole = fixture("campaign-1.holo");
    let later = Holotable::new().file("a.holo", whole.replace("\"version\": 1", "\"version\": 9"));
    later.run("campaign new a.holo").exits(1).says("a newer Holotable");
    let cut = Holotable::new().file("a.holo", &whole[..200]);
    cut.run("sheet a.holo").exits(1).says("not a whole Holotable bundle");
}

#[test]
fn a_picture_that_cannot_be_embedded_is_named() {
    let cases = [
        ("lost.png", "lost.png"),
        ("../a.png", "outside this file's folder"),
        ("C:/a.png", "outside this file's folder"),
        ("script.svg", "is not a PNG"),
        ("script.png", "is not a PNG"),
    ];
    for (path, cause) in cases {
        let svg = "<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>";
        let holotable = Holotable::new()
            .file("a.png", picture())
            .file("in/script.svg", svg)
            .file("in/script.png", svg)
            .file("in/a.mission", format!("{SMALL_MISSION}\npicture \"{path}\"\n"));
        holotable.run("check in/a.mission").exits(0).says("bad-picture");
        holotable.run("sheet in/a.mission").exits(1).says(cause);
        assert!(!holotable.path("in/a.html").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_bring_in_a_picture_from_another_folder() {
    let holotable = Holotable::new()
        .file("private.png", picture())
        .file("in/a.mission", format!("{SMALL_MISSION}\npicture \"link.png\"\n"));
    std::os::unix::fs::symlink("../private.png", holotable.path("in/link.png")).unwrap();
    holotable
        .run("sheet in/a.mission")
        .exits(1)
        .says("is a link that leads out");
}

#[test]
fn an_authors_text_has_emphasis_and_no_other_markup() {
    let holotable = salt_road();
    let text = "credits \"*a* **b** 2 * 3 <script>x</script> </style>\"";
    let campaign = holotable
        .read("salt-road.campaign")
        .replace("credits \"Drawn", &format!("{text} // "));
    holotable.write("salt-road.campaign", campaign.replace("The Salt Road", "<b>Salt"));

    let page = printed(&holotable, "salt-road.campaign");
    assert!(page.contains("<em>a</em> <strong>b</strong> 2 * 3 &lt;script&gt;"));
    assert!(!page.contains("<script") && !page.contains("<b>Salt"));
    assert_eq!(page.matches("</style>").count(), 1);
}

#[test]
fn with_no_browser_a_pdf_is_refused_with_the_way_to_print_by_hand() {
    let holotable = Holotable::new().env("HOLOTABLE_BROWSER", "no-such-browser");
    holotable
        .run("sheet tutorial -o a.pdf")
        .exits(2)
        .says("no-such-browser")
        .says(".html");
    assert!(holotable.file_names().is_empty());
}

#[cfg(unix)]
#[test]
fn a_pdf_is_what_the_browser_prints_and_replaces_only_its_like() {
    use std::os::unix::fs::PermissionsExt;

    let browser = "#!/bin/sh\nfor word; do case $word in --print-to-pdf=*) out=${word#*=} ;; esac; done\n\
        { echo %PDF-1.4; grep -o 'size: letter' \"${word#file://}\"; printf 'startxref\\n0\\n'; } > \"$out\"\n";
    let holotable = Holotable::new()
        .file("browser", browser)
        .file("theirs.pdf", "%PDF-1.4\nstartxref\n0\n");
    let program = holotable.path("browser");
    std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o755)).unwrap();
    let holotable = holotable.env("HOLOTABLE_BROWSER", program.to_str().unwrap());

    holotable.run("sheet tutorial -o a.pdf").exits(0);
    assert!(!holotable.read("a.pdf").contains("letter"));
    holotable.run("sheet tutorial -o a.pdf --paper letter").exits(0);
    assert!(holotable.read("a.pdf").starts_with("%PDF-1.4\nsize: letter\n"));
    holotable.run("sheet tutorial -o theirs.pdf").exits(2).says("--force");
}
