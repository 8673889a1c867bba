//! A translation, alone or held against its mission: `missing-translation`, `stale-translation`, and its codes.

use super::{MOST_REASONS, codes, glyphs, shorten, warn};
use crate::finding::{Finding, Kind, Span};
use crate::ic2::{Mission, Omission, Part, PartKey, Script, Text, read};
use crate::words;
use foldhash::{HashMap, HashSet};
use std::collections::BTreeSet;
use std::path::Path;

/// A translation of another mission is wrong throughout, and this many examples are enough.
const MOST_ALIKE: usize = 20;

/// A mission, read for holding translations against it.
pub(crate) struct Original {
    mission: Mission,
    script: Script,
    triggers: HashSet<String>,
}

impl Original {
    /// Returns `None` if the mission cannot be read, which its own check reports.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let mission = read(text).ok()?;
        Some(Self {
            script: read::original(text)?,
            triggers: glyphs::trigger_names(&mission),
            mission,
        })
    }

    /// The code of the mission's own language, such as `EN`.
    fn language(&self) -> &str {
        bracketed(&self.script.language).unwrap_or("EN")
    }
}

/// Splits the name of a file such as `Raid_DE.json` into the name of its mission and its language.
pub(crate) fn split_language(file_name: &str) -> Option<(&str, &str)> {
    let (mission, language) = Path::new(file_name).file_stem()?.to_str()?.rsplit_once('_')?;
    let is_code = language.len() == 2 && language.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_code.then_some((mission, language))
}

/// The code in a language's name, as in `German (DE)`.
fn bracketed(language: &str) -> Option<&str> {
    Some(language.split_once('(')?.1.split_once(')')?.0)
}

/// Checks a translation, and returns the findings in the order of its text.
pub(crate) fn translation_findings(text: &str, file_name: &str, original: Option<&Original>) -> Vec<Finding> {
    let (script, omissions) = match read::translation(text) {
        Ok(read) => read,
        Err(faults) => return faults,
    };

    let mut texts = Vec::new();
    gather(&script.root, &script.root.name, &mut texts);
    let mut findings = glyphs::check(&texts, text, original.map(|original| &original.mission));

    let mut others: Vec<Finding> = omissions.iter().map(omitted).collect();
    if let Some(original) = original {
        // The app chooses a translation by the name of its file.
        let language = split_language(file_name).map(|(_, language)| language);
        let language = language.or(bracketed(&script.language)).unwrap_or_default();
        let mut comparison = Comparison {
            original,
            is_same_language: language.eq_ignore_ascii_case(original.language()),
            outdated: Vec::new(),
            findings: Vec::new(),
        };
        comparison.part(&original.script.root, &script.root, &script.root.name);
        others.extend(comparison.finish(&script.root.name));
    }

    findings.extend(shorten(others, MOST_ALIKE));
    findings.sort_by_key(|finding| (finding.span, finding.kind));
    findings
}

/// Lists each text with the name of the event, entity or group that holds it.
fn gather<'s>(part: &'s Part, subject: &'s str, texts: &mut Vec<(&'s str, &'s Text)>) {
    texts.extend(part.texts.iter().map(|(_, text)| (subject, text)));
    for inner in &part.parts {
        gather(inner, subject_of(inner, part, subject), texts);
    }
}

fn subject_of<'s>(part: &'s Part, outer: &Part, outer_subject: &'s str) -> &'s str {
    if outer.key == PartKey::Only {
        &part.name
    } else {
        outer_subject
    }
}

fn omitted(omission: &Omission) -> Finding {
    let key = omission.key;
    let message = match &omission.holder {
        Some(event) => format!("the translation of \"{event}\" has no `{key}`"),
        None => format!("the translation has no `{key}`"),
    };

    let finding = Kind::MissingField.at(omission.span, message).about(key);
    let finding = finding.help(format!("add `{key}`, even if it is empty"));
    if key == "missionInfo" {
        finding.label("the app takes the mission's own away, and then cannot start")
    } else {
        finding.label("the app stops translating here").warning()
    }
}

struct Comparison<'o> {
    original: &'o Original,
    /// The file is in the mission's own language, so it should say just what the mission does.
    is_same_language: bool,
    /// The texts of such a file that differ from the mission's, each with its holder's name.
    outdated: Vec<(Span, String)>,
    findings: Vec<Finding>,
}

/// The parts by what they are matched on. Those that share a key are numbered, and so are matched in order.
fn keyed(parts: &[Part]) -> impl Iterator<Item = ((&'static str, &PartKey, usize), &Part)> {
    let mut counts = HashMap::<_, usize>::default();
    parts.iter().map(move |part| {
        let count = counts.entry((part.noun, &part.key)).or_default();
        *count += 1;
        ((part.noun, &part.key, *count), part)
    })
}

/// Such as `the button "Open" in "Vault"`.
fn title(part: &Part, subject: &str) -> String {
    if part.name == subject {
        format!("the {} \"{subject}\"", part.noun)
    } else {
        format!("the {} \"{}\" in \"{subject}\"", part.noun, part.name)
    }
}

impl Comparison<'_> {
    fn part(&mut self, original: &Part, translated: &Part, subject: &str) {
        for ((key, before), (_, after)) in original.texts.iter().zip(&translated.texts) {
            self.text(translated, key, before, after, subject);
        }

        self.twins(translated, subject);

        let mut unmatched: HashMap<_, _> = keyed(&original.parts).collect();
        for (key, part) in keyed(&translated.parts) {
            match unmatched.remove(&key) {
                Some(twin) => self.part(twin, part, subject_of(twin, translated, subject)),
                None if part.has_text() => self.stray(part, subject_of(part, translated, subject)),
                None => {}
            }
        }

        for (key, part) in keyed(&original.parts) {
            if !self.is_same_language && unmatched.contains_key(&key) && part.has_text() {
                let subject = subject_of(part, original, subject);
                let message = format!("{} has no translation", title(part, subject));
                let finding = warn(Kind::MissingTranslation, translated.span, subject, message)
                    .label("the players see it in the mission's own language")
                    .help("add it, with the GUID that it has in the mission");
                self.findings.push(finding);
            }
        }
    }

    /// The app takes the first part that has a key, so a later one with other texts is lost.
    fn twins(&mut self, outer: &Part, subject: &str) {
        let mut firsts = HashMap::default();
        for part in &outer.parts {
            let first = *firsts.entry((part.noun, &part.key)).or_insert(part);
            let mut pairs = first.texts.iter().zip(&part.texts);
            if pairs.any(|((_, one), (_, other))| one.text != other.text) {
                let subject = subject_of(part, outer, subject);
                let message = format!("{} cannot be told from another", title(part, subject));
                let finding = warn(Kind::DuplicateName, part.span, subject, message)
                    .because(first.span, "the app matches both by this, and mixes up their texts")
                    .help("give each its own, here and in the mission");
                self.findings.push(finding);
            }
        }
    }

    fn stray(&mut self, part: &Part, subject: &str) {
        let message = format!("{} is not in the mission", title(part, subject));
        let finding = warn(Kind::DanglingReference, part.span, subject, message)
            .label("this matches nothing, so the app does not use its texts")
            .help("copy this from the mission again, or delete the entry");
        self.findings.push(finding);
    }

    fn text(&mut self, part: &Part, key: &str, before: &Text, after: &Text, subject: &str) {
        if self.is_same_language {
            if !before.split_whitespace().eq(after.split_whitespace()) {
                self.outdated.push((after.span, subject.to_owned()));
            }
        } else if after.is_blank() && !before.is_blank() {
            let message = format!("`{key}` of {} has no translation", title(part, subject));
            let label = match key {
                "mainText" if !part.parts.is_empty() => "with no text there is no prompt, so its buttons are lost",
                "shortText" => "the app waits for ever on an objective with no short text",
                _ => "the players see nothing here",
            };
            let finding = warn(Kind::MissingTranslation, after.span, subject, message).label(label);
            self.findings
                .push(finding.help("translate it, or copy the mission's own text"));
        } else if !before.is_blank() {
            self.codes(before, after, subject);
        }
    }

    fn codes(&mut self, before: &Text, after: &Text, subject: &str) {
        // A code that is wrong in itself has been reported, and is why the two differ.
        let has_wrong = |text| codes::wrong(text, Some(&self.original.triggers)).next().is_some();
        if has_wrong(before) || has_wrong(after) {
            return;
        }

        let (wanted, found) = (code_set(before), code_set(after));
        let mut differences = Vec::new();
        for (verb, these, those) in [("lacks", &wanted, &found), ("adds", &found, &wanted)] {
            let codes = these.difference(those).take(2 * MOST_REASONS);
            let codes = words::list(codes.map(|code| format!("`{code}`")), "and");
            if !codes.is_empty() {
                differences.push(format!("{verb} {codes}"));
            }
        }

        if !differences.is_empty() {
            let message = format!("a translated text in \"{subject}\" {}", differences.join(", and "));
            let finding = warn(Kind::BadGlyph, after.span, subject, message)
                .label("its codes are not those of the mission's text")
                .help("keep each code as it is: the app fills it in");
            self.findings.push(finding);
        }
    }

    fn finish(mut self, subject: &str) -> Vec<Finding> {
        let Some(((span, first), others)) = self.outdated.split_first() else {
            return self.findings;
        };

        let count = words::count(self.outdated.len(), "text");
        let message = format!("this file is in the mission's own language, and differs from it in {count}");
        let mut finding = warn(Kind::StaleTranslation, *span, subject, message)
            .label(format!(
                "the players see this, and not what \"{first}\" says in the mission"
            ))
            .help("delete the file, or save the mission in the desktop editor, which writes it again");
        for (span, holder) in others.iter().take(MOST_REASONS) {
            finding = finding.because(*span, format!("and this, in \"{holder}\""));
        }
        self.findings.push(finding);
        self.findings
    }
}

/// The codes that carry meaning, each once: a language may need one more or less often. Bullets are only layout.
fn code_set(text: &str) -> BTreeSet<String> {
    let mut set = BTreeSet::new();
    for code in codes::of(text).filter(|&code| code != "{-}") {
        let ignores_case = code.starts_with('&') || code.eq_ignore_ascii_case("{rebel}");
        set.insert(if ignores_case {
            code.to_lowercase()
        } else {
            code.to_owned()
        });
    }
    set
}
