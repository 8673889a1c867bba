//! The core touches no file, thread, clock, environment or terminal, and leaks nothing.
//!
//! Building it for WebAssembly does not show that: most of `std` compiles there, and fails only when it is called.

use crate::common::{is_test_file, project_file, project_files};
use std::path::{Path, PathBuf};

const STD_MODULES: [&str; 5] = ["fs", "thread", "time", "env", "process"];
const CRATES: [&str; 3] = ["rayon", "clap", "ratatui"];
/// A `Path` reaches the disk without naming `std::fs`.
const CALLS: [&str; 8] = [
    "Box::leak",
    ".leak()",
    ".exists()",
    ".is_file()",
    ".is_dir()",
    ".metadata()",
    ".canonicalize()",
    ".read_dir()",
];

/// The modules that lib.rs declares with no feature above them.
fn core_modules(lib: &str) -> Vec<&str> {
    let lines: Vec<&str> = lib.lines().collect();
    let ungated = lines.windows(2).filter(|pair| !pair[0].starts_with("#[cfg(feature"));
    ungated
        .filter_map(|pair| {
            pair[1]
                .trim_start_matches("pub ")
                .strip_prefix("mod ")?
                .strip_suffix(';')
        })
        .collect()
}

/// A module's files, but for those that hold only tests.
fn files_of(src: &Path, module: &str) -> Vec<PathBuf> {
    let mut files = project_files("src", "rs");
    files.retain(|file| {
        let name = file.strip_prefix(src).unwrap();
        name.with_extension("").starts_with(module) && !is_test_file(name)
    });
    files
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// What a file names that the core may not, outside its comments and its tests.
fn forbidden_names(text: &str) -> Vec<&'static str> {
    let before_tests = text.split("mod tests {").next().unwrap();
    let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join("\n");

    let mut from_std = Vec::new();
    for rest in code.split("std::").skip(1) {
        if rest.starts_with('{') {
            from_std.extend(words(rest.split(';').next().unwrap()));
        } else {
            from_std.extend(words(rest).take(1));
        }
    }

    let modules = STD_MODULES.into_iter().filter(|module| from_std.contains(module));
    let crates = CRATES.into_iter().filter(|&name| words(&code).any(|word| word == name));
    let calls = CALLS.into_iter().filter(|call| code.contains(call));
    modules.chain(crates).chain(calls).collect()
}

#[test]
fn the_core_names_nothing_of_its_surroundings() {
    let src = project_file("src");
    let lib = std::fs::read_to_string(src.join("lib.rs")).unwrap();
    let modules = core_modules(&lib);

    // A module must not pass by being moved behind the feature.
    for wanted in "compile check engine bots simulate play campaign sheet ic2 ide project".split(' ') {
        assert!(modules.contains(&wanted), "`{wanted}` is not in the core");
    }

    let mut faults = Vec::new();
    for module in modules {
        let files = files_of(&src, module);
        assert!(!files.is_empty(), "no file of `{module}` was found");
        for file in files {
            for name in forbidden_names(&std::fs::read_to_string(&file).unwrap()) {
                faults.push(format!("{} names {name}", file.display()));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn forbidden_names_are_found_however_they_are_written() {
    assert_eq!(forbidden_names("let now = std::time::Instant::now();"), ["time"]);
    assert_eq!(forbidden_names("use std::{\n    fmt,\n    fs::File,\n};"), ["fs"]);
    assert_eq!(
        forbidden_names("#[derive(clap::Args)] Box::leak(x)"),
        ["clap", "Box::leak"]
    );
    assert_eq!(
        forbidden_names("// rayon\nlet time = 1;\nmod tests { use std::fs; }"),
        [""; 0]
    );
}
