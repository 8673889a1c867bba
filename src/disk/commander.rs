//! The files of Imperial Commander 2 that `check` takes: missions, translations and campaign packages.

use super::files;
use crate::diagnostics::FileFindings;
use crate::failure::{Failure, Fallible};
use crate::ic2::{self, Original, PackageFile};
use crate::model::Catalog;
use crate::project::{encoding, text};
use crate::{archive, limits};
use std::path::{Path, PathBuf};

pub(super) const PACKAGE_EXTENSION: &str = "zip";

fn json_at(path: &Path) -> Option<String> {
    if !files::has_extension(path, "json") || !path.is_file() {
        return None;
    }
    files::read_text(path, limits::JSON_BYTES).ok()?.ok()
}

pub(super) fn is_mission(path: &Path) -> bool {
    json_at(path).is_some_and(|text| ic2::resembles(&text))
}

pub(super) fn is_mission_or_translation(path: &Path) -> bool {
    json_at(path).is_some_and(|text| ic2::resembles(&text) || ic2::resembles_translation(&text))
}

/// Tells a package, even a damaged one, from other zips. The names in a zip are not packed, so nothing is unpacked.
pub(super) fn is_package(path: &Path) -> bool {
    let name = ic2::MANIFEST.as_bytes();
    let bytes = files::read_at_most(path, limits::ZIP_BYTES).unwrap_or_default();
    bytes.windows(name.len()).any(|window| window == name)
}

/// The file `NAME_EN.json` beside a mission. The app lays it over the mission, though nobody asked for a translation.
pub(super) fn english_beside(mission: &Path) -> Option<PathBuf> {
    if !files::has_extension(mission, "json") {
        return None;
    }
    let english = mission.with_file_name(format!("{}_EN.json", mission.file_stem()?.to_str()?));
    let is_translation = json_at(&english).is_some_and(|text| ic2::resembles_translation(&text));
    is_translation.then_some(english)
}

/// Checks a translation, against its mission if that lies beside it.
pub(super) fn check_translation(path: &Path, report: &mut FileFindings) {
    let named = files::as_named(path);
    let file_name = named.file_name().unwrap_or_default().to_string_lossy();
    let mission = ic2::split_language(&file_name)
        .and_then(|(mission, _)| files::in_any_case(&path.with_file_name(format!("{mission}.json"))))
        .and_then(|mission| json_at(&mission));

    let original = mission.as_deref().and_then(Original::read);
    report.findings = ic2::translation_findings(&report.file.text, &file_name, original.as_ref());
}

/// The findings of each file in a package. A file is named as if the zip were a folder.
pub(super) fn check_package(path: &Path, catalog: &Catalog) -> Fallible<Vec<FileFindings>> {
    let name = path.display().to_string();
    let bytes = files::read_at_most(path, limits::ZIP_BYTES).map_err(|error| Failure::file("read", path, &error))?;
    let checked = archive::read(&bytes).and_then(|entries| {
        let texts = entries.into_iter().filter(|entry| ic2::is_package_text(&entry.name));
        let mut inside: Vec<PackageFile> = texts.map(decoded).collect();
        ic2::check_package(&mut inside, catalog)?;
        Ok(inside)
    });

    let report = |file: PackageFile| FileFindings {
        findings: file.findings,
        ..text::readable(format!("{name}/{}", file.path), file.text.unwrap_or_default())
    };
    Ok(match checked {
        Ok(inside) => inside.into_iter().map(report).collect(),
        Err(why) => {
            let subject = path.file_name().unwrap_or_default().to_string_lossy();
            vec![text::unreadable(name.clone(), why.about(subject))]
        }
    })
}

fn decoded(entry: archive::Entry) -> PackageFile {
    let (text, findings) = match encoding::decode(&entry.bytes) {
        Ok(text) => (Some(text), Vec::new()),
        Err(why) => (None, vec![why.about(&entry.name)]),
    };
    PackageFile {
        path: entry.name,
        text,
        findings,
    }
}
