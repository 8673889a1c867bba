//! The files of a project, and their paths.

use crate::limits;
use crate::model::PictureName;
use crate::project::file_names::has_extension;
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct ProjectFile {
    /// From the project's folder, with `/` between its parts.
    pub path: String,
    pub kind: FileKind,
    /// The text, or a picture in Base64.
    pub content: String,
}

/// Stored projects hold these words, so none may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub(super) enum FileKind {
    Mission,
    Campaign,
    /// The settings, or a file of a pack.
    Toml,
    Army,
    Picture,
}

impl FileKind {
    pub(super) fn of(path: &str) -> Option<Self> {
        let texts = [
            ("mission", Self::Mission),
            ("campaign", Self::Campaign),
            ("toml", Self::Toml),
            ("army", Self::Army),
        ];
        let pictures = PictureName::EXTENSIONS.map(|extension| (extension, Self::Picture));
        let mut kinds = texts.into_iter().chain(pictures);
        let found = kinds.find(|(extension, _)| has_extension(Path::new(path), extension));
        found.map(|(_, kind)| kind)
    }

    pub(super) fn most_bytes(self) -> usize {
        match self {
            Self::Picture => limits::PICTURE_BYTES,
            _ => limits::SOURCE_BYTES,
        }
    }
}

/// A file's folder, which is empty or ends in `/`.
pub(super) fn folder_of(path: &str) -> &str {
    path.rfind('/').map_or("", |slash| &path[..=slash])
}

/// A file's name without its folder or its extension.
pub(super) fn stem_of(path: &str) -> &str {
    let name = &path[folder_of(path).len()..];
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The path that a name leads to from a folder. Returns `None` if that is outside the project.
pub(super) fn joined(folder: &str, name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ if part.contains(':') || part.contains(char::is_control) => return None,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// A title as the stem of a file that every system can store.
pub(super) fn stem_for(title: &str) -> String {
    const LONGEST: usize = 60;

    let lower: String = title.to_lowercase().chars().take(LONGEST).collect();
    let words = lower
        .split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !word.is_empty());
    match crate::words::joined(words, "-") {
        stem if stem.is_empty() => "untitled".to_owned(),
        stem => stem,
    }
}
