//! `file:` URIs to paths and back.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::path::{Path, PathBuf};
use url::Url;

/// The characters that the protocol's URIs may not hold. Some editors leave these bare, and `url` leaves a few.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// Escapes what should have been escaped. A valid URI stays as it is.
pub(super) fn mended(uri: &str) -> String {
    if uri.parse::<Uri>().is_ok() {
        uri.to_owned()
    } else {
        utf8_percent_encode(uri, FORBIDDEN).to_string()
    }
}

pub(super) fn folder_of(uri: &Uri) -> Option<PathBuf> {
    let url = Url::parse(uri.as_str()).ok().filter(|url| url.scheme() == "file")?;
    url.to_file_path().ok()?.parent().map(Path::to_owned)
}

/// Returns `None` for a relative path.
pub(super) fn of_path(path: &str) -> Option<Uri> {
    mended(Url::from_file_path(path).ok()?.as_str()).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(not(windows))]
    const FOLDERS: &[(&str, Option<&str>)] = &[
        ("file://shelf/games/a.mission", None),
        ("FILE://localhost/a%23b/c.mission", Some("/a#b")),
        ("file:/a.mission", Some("/")),
        ("untitled:Untitled-1", None),
        ("git:/games/a.mission", None),
    ];
    #[cfg(windows)]
    const FOLDERS: &[(&str, Option<&str>)] = &[
        ("file:///c%3A/My%20T%C3%BCr/a.mission", Some("c:/My Tür")),
        ("file:///C:/a.mission", Some("C:/")),
        ("file://C:/a.mission", Some("C:/")),
        ("file://shelf/games/old/a.mission", Some(r"\\shelf\games\old")),
        ("untitled:Untitled-1", None),
    ];

    #[cfg(not(windows))]
    const URIS: &[(&str, &str)] = &[
        ("/100%/tür#1.toml", "file:///100%25/t%C3%BCr%231.toml"),
        ("/old [1]/a.toml", "file:///old%20%5B1%5D/a.toml"),
    ];
    #[cfg(windows)]
    const URIS: &[(&str, &str)] = &[
        (r"\\?\C:\My Missions\a.toml", "file:///C:/My%20Missions/a.toml"),
        (r"\\?\UNC\shelf\games\a.toml", "file://shelf/games/a.toml"),
    ];

    #[test]
    fn uris_become_folders() {
        for (uri, folder) in FOLDERS {
            assert_eq!(folder_of(&uri.parse().unwrap()), folder.map(PathBuf::from), "{uri}");
        }
    }

    #[test]
    fn paths_become_uris() {
        for (path, uri) in URIS {
            assert_eq!(of_path(path).unwrap().as_str(), *uri);
        }
    }
}
