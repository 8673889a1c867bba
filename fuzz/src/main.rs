//! One libFuzzer target for every reader. `HOLOTABLE_FUZZ` names the one to run.

#![no_main]

mod mutate;

use holotable::internals::{fuzz, fuzz_studio};
use std::process::ExitCode;
use std::sync::LazyLock;

type Reader = fn(&[u8]);

const TUTORIAL: &str = include_str!("../../missions/tutorial.mission");

const READERS: &[(&str, Reader)] = &[
    ("mission", |data| {
        if fuzz::mission(&String::from_utf8_lossy(data), None) {
            let others = ["map {}", "graph {}", "sheet {}", "test {}", "export {} --force"];
            commands("a.mission", data, &[others[data.len() % others.len()]]);
        }
    }),
    ("content", |data| {
        fuzz::mission(TUTORIAL, Some(&String::from_utf8_lossy(data)));
    }),
    ("settings", |data| commands("holotable.toml", data, &["tiles core-02B"])),
    ("bundle", |data| {
        commands(
            "a.holo",
            data,
            &["check {}", "play {} --plain --seed 1 --rebels random --imperial random"],
        )
    }),
    ("campaign-bundle", |data| {
        let _ = std::fs::remove_file("new.hololog");
        let new = "campaign new {} new.hololog --seed 1 --rebels random --imperial random";
        commands("a.holo", data, &["sheet {} --force", "sheet {} --rebels --force", new]);
    }),
    ("picture", |data| {
        let mission = format!("{TUTORIAL}\npicture \"a.png\"\n");
        std::fs::write("a.mission", mission).expect("the scratch folder can be written to");
        commands("a.png", data, &["build a.mission --force"]);
    }),
    ("save", |data| {
        commands(
            "a.holosave",
            data,
            &["play {} --plain --no-save --rebels random --imperial random"],
        )
    }),
    ("campaign", |data| {
        let _ = std::fs::remove_file("new.hololog");
        let new = "campaign new {} new.hololog --seed 1 --rebels random --imperial random";
        commands(
            "a.campaign",
            data,
            &[
                "check {}",
                "fmt {}",
                "sheet {} --force",
                new,
                "campaign next new.hololog --keep-going --plain",
            ],
        );
    }),
    ("log", |data| {
        let next = "campaign next {} --plain --rebels random --imperial random";
        commands(
            "a.hololog",
            data,
            &[
                "campaign status {} --secrets",
                next,
                "campaign undo {}",
                "campaign undo {}",
            ],
        );
    }),
    ("army", |data| {
        let game = "simulate reprogrammed --armies {},rebel-vanguard --games 1 --threads 1 --rebels random";
        commands("a.army", data, &["check {}", game]);
    }),
    ("ic2", |data| {
        commands("a.json", data, &["check {}"]);
        commands("a.json", data, &["import {} --force"]);
    }),
    ("ic2-translation", |data| {
        let mut parts = data.splitn(2, |&byte| byte == 0);
        let (translation, mission) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        commands("a.json", mission, &[]);
        commands("a_DE.json", translation, &["check {}"]);
        commands("a_EN.json", translation, &["check {} --format json"]);
    }),
    ("ic2-package", |data| {
        if let Some(zip) = fuzz::zipped(data) {
            commands("a.zip", &zip, &["check {}"]);
        }
    }),
    ("zip", |data| _ = fuzz_studio::zip(data)),
    ("link", |data| _ = fuzz_studio::link(&String::from_utf8_lossy(data))),
    ("panes", |data| _ = fuzz_studio::panes(&String::from_utf8_lossy(data))),
    ("prompt", |data| fuzz::prompt(TUTORIAL, data)),
];

/// Writes a file, and runs each command with its name for `{}`, until one fails.
fn commands(name: &str, data: &[u8], lines: &[&str]) {
    std::fs::write(name, data).expect("the scratch folder can be written to");
    for line in lines {
        let line = format!("holotable {}", line.replace("{}", name));
        if holotable::run(line.split(' ').map(Into::into)) != ExitCode::SUCCESS {
            return;
        }
    }
}

/// Choosing the reader also moves into a scratch folder, since the commands write files.
static READER: LazyLock<Reader> = LazyLock::new(|| {
    let name = std::env::var("HOLOTABLE_FUZZ").unwrap_or_default();
    let &(_, reader) = READERS
        .iter()
        .find(|(known, _)| *known == name)
        .expect("HOLOTABLE_FUZZ names a reader");

    let scratch = std::env::temp_dir().join(format!("holotable-fuzz-{name}"));
    std::fs::create_dir_all(&scratch)
        .and_then(|()| std::env::set_current_dir(&scratch))
        .expect("a scratch folder");
    reader
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| READER(data));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    match mutate::by_words(&data[..size], seed).filter(|changed| changed.len() <= most) {
        Some(changed) => {
            data[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
});
