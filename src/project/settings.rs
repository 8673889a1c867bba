//! `holotable.toml`: a folder's own content packs, the boxes that its author owns, and each warning's level.

use super::Project;
use super::levels::{Level, Levels, Selector};
use crate::diagnostics::FileFindings;
use crate::finding::{Finding, Kind};
use crate::model::Catalog;
use crate::{syntax, words};
use std::collections::BTreeMap;
use toml::Spanned;

pub(crate) const FILE_NAME: &str = "holotable.toml";

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entries {
    packs: Vec<Spanned<String>>,
    boxes: Option<Vec<Spanned<String>>>,
    warnings: BTreeMap<Spanned<String>, Level>,
}

/// A parsed settings file. It names the packs, which the caller then fetches for [`Self::into_project`].
pub(crate) struct Settings {
    source: FileFindings,
    entries: Entries,
}

/// What was found where the settings say that a pack is.
pub(crate) enum PackFolder {
    Missing,
    Files(Vec<FileFindings>),
}

impl Settings {
    /// A file that cannot be parsed sets nothing, and becomes a fault of the project.
    pub(crate) fn parse(mut source: FileFindings) -> Self {
        let entries = match syntax::from_toml(&source.file.text) {
            Ok(entries) => entries,
            Err(mut finding) => {
                if finding.subject.is_empty() {
                    finding = finding.about(FILE_NAME);
                }
                source.findings.push(finding);
                Entries::default()
            }
        };
        Self { source, entries }
    }

    /// The packs that the settings name, each as a path from the folder that holds the settings.
    pub(crate) fn pack_names(&self) -> impl Iterator<Item = &str> {
        self.entries.packs.iter().map(|name| name.get_ref().as_str())
    }

    /// `folders` are in the order of [`Self::pack_names`].
    pub(crate) fn into_project(self, folders: Vec<PackFolder>) -> Project {
        let Self { mut source, entries } = self;

        let mut pack_files = Vec::new();
        for (name, folder) in entries.packs.iter().zip(folders) {
            match folder {
                PackFolder::Missing => source.findings.push(no_pack(name, "there is no folder")),
                PackFolder::Files(files) if files.is_empty() => {
                    source.findings.push(no_pack(name, "there are no .toml files in"));
                }
                PackFolder::Files(files) => pack_files.extend(files),
            }
        }
        let (readable, mut faults): (Vec<_>, Vec<_>) =
            pack_files.into_iter().partition(|pack| pack.findings.is_empty());
        let mut project = Project::with_packs(readable.into_iter().map(|pack| pack.file).collect());

        project.levels = levels(&entries.warnings, &mut source.findings);
        if let Some(names) = &entries.boxes {
            for index in project.set_boxes(names.iter().map(|name| name.get_ref().as_str())) {
                source
                    .findings
                    .push(unknown_box(&names[index], &project.library.catalog));
            }
        }

        // The faults of the settings come first, then the files that could not be read, then those in the packs.
        if !source.findings.is_empty() {
            source.findings.sort_by_key(|finding| finding.span);
            faults.insert(0, source);
        }
        faults.append(&mut project.faults);
        Project { faults, ..project }
    }
}

fn no_pack(pack: &Spanned<String>, problem: &str) -> Finding {
    let name = pack.get_ref();
    let help = format!("a pack is a folder of .toml files, named from the folder that holds {FILE_NAME}");
    Kind::UnknownName
        .at(pack.span().into(), format!("{problem} \"{name}\""))
        .about(name)
        .help(help)
}

fn unknown_box(name: &Spanned<String>, catalog: &Catalog) -> Finding {
    let word = name.get_ref();
    let keys = || catalog.sets.iter().map(|set| set.key.as_str());
    let meant = words::nearest(word, keys()).or_else(|| keys().find(|key| key.contains(&words::fold(word))));
    let help = match meant {
        Some(meant) => format!("did you mean \"{meant}\"?"),
        None => format!("the boxes are {}", words::list(keys(), "and")),
    };
    Kind::UnknownName
        .at(name.span().into(), format!("there is no box \"{word}\""))
        .about(word)
        .help(help)
}

fn levels(table: &BTreeMap<Spanned<String>, Level>, findings: &mut Vec<Finding>) -> Levels {
    let mut levels = Levels::default();
    for (key, &level) in table {
        let name = key.get_ref();
        if name.eq_ignore_ascii_case("all") {
            levels.set(Selector::Warnings, level);
            continue;
        }
        match Selector::parse(name) {
            Ok(selector) => levels.set(selector, level),
            Err(unknown) => {
                let finding = Kind::UnknownName.at(key.span().into(), format!("there is no warning `{name}`"));
                findings.push(finding.about(name).help(unknown.to_string()));
            }
        }
    }
    levels
}

/// A settings file's text with these as its `boxes`. Returns `None` if the text cannot be read.
pub(crate) fn with_boxes(text: &str, keys: Vec<String>) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Boxes {
        boxes: Option<Spanned<Vec<String>>>,
    }

    let list = toml::Value::from(keys).to_string();
    let mut text = text.to_owned();
    match toml::from_str::<Boxes>(&text).ok()?.boxes {
        Some(old) => text.replace_range(old.span(), &list),
        // A key must come before the first table.
        None => text.insert_str(0, &format!("boxes = {list}\n")),
    }
    Some(text)
}

/// As [`with_boxes`], with one more folder among its `packs`.
pub(crate) fn with_pack(text: &str, folder: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Packs {
        packs: Option<Spanned<Vec<Spanned<String>>>>,
    }

    let folder = toml::Value::from(folder);
    let mut text = text.to_owned();
    match toml::from_str::<Packs>(&text).ok()?.packs {
        Some(list) => match list.get_ref().last() {
            Some(last) => text.insert_str(last.span().end, &format!(", {folder}")),
            None => text.insert_str(list.span().start + 1, &folder.to_string()),
        },
        None => text.insert_str(0, &format!("packs = [{folder}]\n")),
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::text;

    #[test]
    fn a_project_is_made_from_texts_alone() {
        let source = "packs = [\"mine\", \"lost\"]\nboxes = [\"my-box\"]\n";
        let settings = Settings::parse(text::readable(FILE_NAME.to_owned(), source));
        assert_eq!(settings.pack_names().collect::<Vec<_>>(), ["mine", "lost"]);

        let pack = text::readable("mine/box.toml".to_owned(), "[boxes.my-box]\nname = \"My Box\"\n");
        let project = settings.into_project(vec![PackFolder::Files(vec![pack]), PackFolder::Missing]);

        assert!(project.boxes.unwrap().contains(&"my-box".to_owned()));
        let findings = project.faults.iter().flat_map(|file| &file.findings);
        assert_eq!(
            findings.map(|finding| finding.subject.as_str()).collect::<Vec<_>>(),
            ["lost"]
        );
    }
}
