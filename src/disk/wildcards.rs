//! Expands `*`, `?` and `**` in a path, since the shells of Windows leave that to the program.

use super::files;
use crate::failure::{Failure, Fallible};
use crate::words;
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// The paths that fit, by name and in any letter case. A path that exists, or has no wildcard, stands for itself.
pub(super) fn expand(pattern: &Path) -> Fallible<Vec<PathBuf>> {
    if !pattern.components().any(|part| is_wild(&part)) || pattern.symlink_metadata().is_ok() {
        return Ok(vec![pattern.to_owned()]);
    }

    let mut found = vec![PathBuf::new()];
    for part in pattern.components() {
        let name = part.as_os_str().to_string_lossy();
        let step = |folder: &PathBuf| match name.as_ref() {
            "**" => folders_under(folder),
            name if is_wild(&part) => entries_like(folder, name),
            _ => vec![folder.join(part)],
        };
        found = found.iter().flat_map(step).collect();
        found.sort();
        found.dedup();
    }

    found.retain(|path| files::as_saved(path).exists());
    if found.is_empty() {
        let message = format!("no file or folder fits {}", pattern.display());
        let help = "`*` stands for any letters in one name, `?` for one letter, and `**` for any folders";
        return Err(Failure::usage(message, help));
    }
    Ok(found)
}

fn is_wild(part: &Component) -> bool {
    // Only a plain name is looked at, since Windows' own prefix `\\?\` holds no wildcard.
    matches!(part, Component::Normal(name) if name.to_string_lossy().contains(['*', '?']))
}

/// The folder itself, and those at any depth under it.
fn folders_under(folder: &Path) -> Vec<PathBuf> {
    let root = Path::new(".").join(folder);
    let walk = WalkDir::new(&root).into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || !files::is_left_out(entry.file_name()));
    entries
        .flatten()
        .filter(|entry| entry.file_type().is_dir())
        .filter_map(|entry| Some(folder.join(entry.path().strip_prefix(&root).ok()?)))
        .collect()
}

fn entries_like(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let Ok(entries) = Path::new(".").join(folder).read_dir() else {
        return Vec::new();
    };

    let mut found = Vec::new();
    for name in entries.flatten().map(|entry| entry.file_name()) {
        let is_hidden = files::is_left_out(&name) && !pattern.starts_with('.');
        let spellings = [PathBuf::from(&name), files::as_named(Path::new(&name))];
        if !is_hidden && spellings.iter().any(|name| fits(pattern, &name.to_string_lossy())) {
            found.push(folder.join(name));
        }
    }
    found
}

fn fits(pattern: &str, name: &str) -> bool {
    let name: Vec<char> = words::fold(name).chars().collect();

    // For each length, whether the pattern so far fits that much of the name.
    let mut fitting = vec![false; name.len() + 1];
    fitting[0] = true;
    for sign in words::fold(pattern).chars() {
        let before = fitting.clone();
        fitting[0] &= sign == '*';
        for (index, &letter) in name.iter().enumerate() {
            fitting[index + 1] = match sign {
                '*' => before[index + 1] || fitting[index],
                _ => before[index] && (sign == '?' || sign == letter),
            };
        }
    }
    fitting[name.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_is_any_letters_and_a_question_mark_is_one() {
        for (pattern, name) in [
            ("*", "a"),
            ("*.mission", "A.MISSION"),
            ("a*b*c", "abc"),
            ("t?r*", "Tür 2"),
        ] {
            assert!(fits(pattern, name), "{pattern} and {name}");
        }
        for (pattern, name) in [("*.mission", "a.missions"), ("a?", "a"), ("a*b", "ba"), ("?", "ab")] {
            assert!(!fits(pattern, name), "{pattern} and {name}");
        }
    }
}
