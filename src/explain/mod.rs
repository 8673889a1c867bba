//! What each finding means, with a failing and a fixed example. `findings.toml` holds the words.

use crate::finding::{Kind, Severity};
use std::collections::HashMap;

/// The contents of `findings.toml`, whose first lines describe the format.
#[derive(Default, serde::Deserialize)]
struct Source {
    parts: HashMap<String, String>,
    findings: HashMap<String, Entry>,
}

/// One finding's table in `findings.toml`.
#[derive(Default, serde::Deserialize)]
struct Entry {
    summary: String,
    detail: String,
    example: String,
    #[serde(default)]
    ic2: bool,
    #[serde(default)]
    campaign: bool,
}

impl Entry {
    /// One side of the example: the lines that begin with `kept`, and those that both sides share.
    fn example(&self, kept: char, dropped: char, parts: &HashMap<String, String>) -> String {
        let mut text = if self.ic2 {
            String::new()
        } else if self.campaign {
            "campaign \"Example\"\n".to_owned()
        } else {
            "mission \"Example\"\n".to_owned()
        };

        for line in self.example.lines().filter(|line| !line.starts_with(dropped)) {
            match parts.get(line) {
                Some(part) => text += part,
                None => text += line.trim_start_matches(kept),
            }
            text.push('\n');
        }
        text
    }
}

/// What `holotable explain` says of one kind of finding.
pub(crate) struct Explanation {
    pub kind: Kind,
    pub summary: String,
    pub detail: String,
    /// Only a mission of Imperial Commander 2 can have this finding, so the examples are JSON.
    pub is_ic2: bool,
    /// The two examples, each a whole mission or a whole campaign.
    pub failing: String,
    pub fixed: String,
}

/// Every explanation, in the order of [`Kind::ALL`]. The tests hold that none is missing.
pub(crate) fn explanations() -> Vec<Explanation> {
    let Source { parts, mut findings } = toml::from_str(include_str!("findings.toml")).unwrap_or_default();

    let explain = |&kind: &Kind| {
        let entry = findings.remove(kind.name()).unwrap_or_default();
        Explanation {
            kind,
            is_ic2: entry.ic2,
            failing: entry.example('-', '+', &parts),
            fixed: entry.example('+', '-', &parts),
            summary: entry.summary,
            detail: entry.detail,
        }
    };
    Kind::ALL.iter().map(explain).collect()
}

/// Breaks lines only at spaces, so that a name such as `soft-lock` stays whole.
pub(crate) fn wrapped(text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .break_words(false);
    textwrap::fill(text, options)
}

/// The text of `docs/findings.md`.
pub(crate) fn markdown(all: &[Explanation]) -> String {
    let mut page = "\
<!-- Made by `holotable explain --markdown` from src/explain/findings.toml. Edit that file. -->
# Findings

Everything that `holotable check` can report. `holotable explain NAME` shows the same in a terminal.

An error is a proof: no legal game contradicts it. A warning is probably a mistake. `// allow: NAME` silences a
warning for the item below it, or for the whole file if it stands above `mission`.
[commands.md](commands.md#warning-levels) describes `--allow`, `--deny` and the levels in `holotable.toml`.

A finding whose example is JSON is only for the files of Imperial Commander 2.
[imperial-commander.md](imperial-commander.md) says what the others mean there.
One whose example begins with `campaign` is only for [campaigns](campaigns.md).
"
    .to_owned();

    for (severity, heading) in [(Severity::Error, "Error"), (Severity::Warning, "Warning")] {
        page += &format!("\n| {heading} | Meaning |\n|---|---|\n");
        for Explanation { kind, summary, .. } in all.iter().filter(|entry| entry.kind.severity() == severity) {
            page += &format!("| [`{kind}`](#{kind}) | {summary} |\n");
        }
    }

    for entry in all {
        let Explanation {
            kind, failing, fixed, ..
        } = entry;
        let text = wrapped(&format!("{} {}", entry.summary, entry.detail), 116);
        let severity = kind.severity().word();
        page += &format!("\n## {kind}\n\n{text}\n\nThis gives the {severity}:\n\n```\n{failing}```\n");
        page += &format!("\nFixed:\n\n```\n{fixed}```\n");
    }
    page
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compile::{Library, compile};

    /// The findings of a campaign's example, in which a comment may introduce the file of the first mission.
    fn found_in_campaign(source: &str) -> Vec<crate::finding::Finding> {
        let catalog = &Library::stock().catalog;
        let (source, file) = source
            .split_once("// In opening.mission:")
            .map_or((source, None), |(a, b)| (a, Some(b)));
        let (outline, findings) = crate::campaign::read(source, catalog);
        let file = file.map(|file| compile(file, catalog));
        assert!(file.iter().all(|file| file.findings.is_empty()));

        let missions = vec![file.as_ref().map(|file| &file.mission)];
        let campaign = crate::campaign::Campaign {
            outline: &outline,
            catalog,
            missions,
            boxes: None,
        };
        if findings.is_empty() {
            crate::campaign::findings(&campaign, source)
        } else {
            findings
        }
    }

    fn found_with_pack(mission: &str, pack: &str) -> Vec<Kind> {
        let file = |name: &str, text: &str| crate::model::SourceFile {
            name: name.to_owned(),
            text: text.to_owned().into(),
        };
        let project = crate::project::Project::with_packs(vec![file("cards.toml", pack)]);
        let loaded = crate::project::LoadedMission::new(file("example", mission), project.into());
        loaded.searched().0.findings.iter().map(|found| found.kind).collect()
    }

    /// The findings of a mission of Imperial Commander 2, and of the translation that a comment may introduce.
    fn found_in_json(source: &str) -> Vec<crate::finding::Finding> {
        let (mission, rest) = source.split_once("// In ").unwrap_or((source, ""));
        let mut findings = crate::ic2::findings(mission, &Library::stock().catalog);
        if let Some((name, translation)) = rest.split_once(':') {
            let original = crate::ic2::Original::read(mission);
            findings.extend(crate::ic2::translation_findings(translation, name, original.as_ref()));
        }
        findings
    }

    fn found_in(source: &str, is_ic2: bool) -> Vec<Kind> {
        if is_ic2 {
            return found_in_json(source).iter().map(|found| found.kind).collect();
        }
        if source.starts_with("campaign") {
            return found_in_campaign(source).iter().map(|found| found.kind).collect();
        }
        if let Some((mission, pack)) = source.split_once("// In a pack:") {
            return found_with_pack(mission, pack);
        }
        let findings = crate::Mission::from_source("example", source).check();
        findings.iter().filter_map(|found| Kind::named(found.name)).collect()
    }

    #[test]
    fn each_failing_example_gives_its_finding_alone_and_each_fixed_one_gives_none() {
        let mut faults = Vec::new();
        for entry in explanations() {
            let kind = entry.kind;
            let mut before = found_in(&entry.failing, entry.is_ic2);
            // The mistake that another warning is about may also keep the Rebels from winning.
            before.retain(|&found| found == kind || found != Kind::NoWinFound);
            let after = found_in(&entry.fixed, entry.is_ic2);
            if entry.summary.is_empty() || before != [kind] || !after.is_empty() {
                faults.push(format!(
                    "{kind}: the failing one gives {before:?} and the fixed one {after:?}"
                ));
            }
        }
        assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    }

    #[test]
    fn the_docs_page_is_current() {
        let current = include_str!("../../docs/findings.md") == markdown(&explanations());
        assert!(current, "run `cargo run -- explain --markdown > docs/findings.md`");
    }
}
