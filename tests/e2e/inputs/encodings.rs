//! Missions in the encodings that Notepad calls ANSI.

use crate::common::{Holotable, SMALL_MISSION};
use encoding_rs::{Encoding, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

const STARTER: &str = include_str!("../../../src/project/starters/starter.mission");
const STARTER_BRIEFING: &str =
    "The archive in the vault holds a list of our informers. Find a way in, clear the room, and wipe it.";

struct Language {
    encoding: &'static Encoding,
    /// Each is enough, with nothing else outside ASCII in the file.
    titles: &'static [&'static str],
    /// Too short to be told from another encoding without the briefing.
    short_title: &'static str,
    briefing: &'static str,
}

const LANGUAGES: [Language; 7] = [
    Language {
        encoding: WINDOWS_1250,
        titles: &["Ucieczka z więzienia", "Świątynia", "Útěk z vězení"],
        short_title: "Więzień",
        briefing: "Archiwum w skarbcu zawiera listę naszych informatorów. Znajdźcie wejście i usuńcie ją.",
    },
    Language {
        encoding: WINDOWS_1251,
        titles: &["Хранилище", "Ночной налёт"],
        short_title: "База",
        briefing: "В архиве хранится список наших осведомителей. Найдите вход и сотрите его.",
    },
    Language {
        encoding: WINDOWS_1252,
        titles: &["Die große Flucht", "Dernière chance", "El cañón"],
        short_title: "Piège",
        briefing: "Les archives contiennent la liste de nos indicateurs. Trouvez l’entrée, et effacez-la à l’aube.",
    },
    Language {
        encoding: WINDOWS_1252,
        titles: &["Jabba’s Palace", "The “Vault”", "Hoth – Part 1", "Run—Now"],
        short_title: "Piège",
        briefing: "It’s in the café — the “list” of our informers. Don’t wait…",
    },
    Language {
        encoding: SHIFT_JIS,
        titles: &["保管庫", "ホスの戦い"],
        short_title: "基地",
        briefing: "保管庫には情報提供者の名簿がある。中に入り、消去せよ。",
    },
    Language {
        encoding: SHIFT_JIS,
        // The second byte of `ソ` and of `表` is that of a backslash.
        titles: &["ソロの表彰式"],
        short_title: "ソロ",
        briefing: "ハン・ソロを救出せよ。",
    },
    Language {
        encoding: GBK,
        titles: &["最后的希望", "营救行动"],
        short_title: "逃脱",
        briefing: "金库里的档案有我们线人的名单。找到入口，把它销毁。",
    },
];

/// As Notepad saves it.
fn mission(encoding: &'static Encoding, title: &str, briefing: &str) -> Vec<u8> {
    let source = STARTER
        .replace("Starter", title)
        .replace(STARTER_BRIEFING, briefing)
        .replace('\n', "\r\n");
    let (bytes, _, lacks_a_character) = encoding.encode(&source);
    assert!(!lacks_a_character && source.contains(briefing));
    bytes.into_owned()
}

fn untidy(tidy: &[u8]) -> Vec<u8> {
    [b"   ", tidy].concat()
}

#[test]
fn a_mission_prints_its_own_title() {
    for language in LANGUAGES {
        for title in language.titles {
            for briefing in [STARTER_BRIEFING, language.briefing] {
                let holotable = Holotable::new().file("a.mission", mission(language.encoding, title, briefing));
                holotable.run("map a.mission").exits(0).says(&format!("{title}\n"));
            }
        }
    }
}

#[test]
fn a_briefing_settles_a_short_title() {
    for language in LANGUAGES {
        let title = language.short_title;
        let holotable = Holotable::new().file("a.mission", mission(language.encoding, title, language.briefing));

        holotable.run("sheet a.mission").exits(0).says(&format!("\"{title}\""));
        assert!(holotable.read("a.html").contains(language.briefing), "{title}");
    }
}

#[test]
fn fmt_keeps_every_byte_of_the_text_even_if_the_guess_is_wrong() {
    for language in LANGUAGES {
        let easy_to_guess = (language.titles[0], language.briefing);
        let hard_to_guess = (language.short_title, STARTER_BRIEFING);
        for (title, briefing) in [easy_to_guess, hard_to_guess] {
            let tidy = mission(language.encoding, title, briefing);
            let holotable = Holotable::new().file("a.mission", untidy(&tidy));
            holotable.run("fmt a.mission").exits(0).says("1 formatted");
            assert_eq!(std::fs::read(holotable.path("a.mission")).unwrap(), tidy, "{title}");
        }
    }
}

#[test]
fn fmt_leaves_a_file_whose_encoding_cannot_write_one_of_its_characters() {
    // GB18030 is read as GBK, which lacks its four-byte characters.
    let bytes = untidy(&mission(encoding_rs::GB18030, "最后的希望", "找到入口，把它销毁。𠮷"));
    let holotable = Holotable::new().file("a.mission", &bytes);
    holotable
        .run("fmt a.mission")
        .exits(2)
        .says("cannot write a.mission as GBK and keep every character");
    assert_eq!(std::fs::read(holotable.path("a.mission")).unwrap(), bytes);
}

#[test]
fn a_guess_is_named_and_is_no_finding() {
    let holotable = Holotable::new()
        .file("a.mission", mission(WINDOWS_1251, "Хранилище", STARTER_BRIEFING))
        .file("holotable.toml", b"\n# Caf\xe9\n");

    for line in ["check a.mission --deny warnings", "build a.mission", "sheet a.mission"] {
        let run = holotable.run(line);
        run.exits(0)
            .says("line 3 of a.mission is not UTF-8, so the whole file is read as windows-1251");
        run.says("line 2 of holotable.toml is not UTF-8");
    }
    assert_eq!(holotable.run("check a.mission --format json").findings(), [""; 0]);
}

#[test]
fn unicode_needs_no_guess() {
    let source = SMALL_MISSION.replace("Small", "Хранилище");
    let utf16: Vec<u8> = format!("\u{feff}{source}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let holotable = Holotable::new().file("a.mission", source).file("b.mission", utf16);
    assert_eq!(holotable.run("check .").exits(0).stderr, "");
}

#[test]
fn a_stray_byte_in_utf8_is_pointed_at_and_fmt_makes_it_no_worse() {
    let mixed = [
        SMALL_MISSION.replace("Small", "Tür – für").as_bytes(),
        b"// caf\xe9\n",
        "// voilà\n".as_bytes(),
    ]
    .concat();

    let holotable = Holotable::new().file("a.mission", untidy(&mixed));
    for line in ["check a.mission", "fmt a.mission"] {
        holotable.run(line).exits(0).says("line 10 of a.mission is not UTF-8");
    }
    assert_eq!(std::fs::read(holotable.path("a.mission")).unwrap(), mixed);
}

#[test]
fn utf16_without_a_mark_is_refused() {
    let source = SMALL_MISSION.replace("Small", "Хранилище");
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = source.encode_utf16().flat_map(to_bytes).collect();
        let run = Holotable::new().file("a.mission", bytes).run("check a.mission");
        run.exits(1)
            .says("UTF-16 without a byte order mark")
            .never_says("note:");
    }
}
