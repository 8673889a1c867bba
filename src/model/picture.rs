//! The name of an author's picture. Only sheets and bundles read the file itself.

use crate::finding::{Finding, Kind, Span};

#[derive(Clone, Debug)]
pub(crate) struct PictureName {
    /// A path from the folder of the file that names it, with `/` between its parts.
    pub path: String,
    pub span: Span,
    /// The index in [`super::Catalog::files`] of the file that names it, if that is part of a pack.
    pub pack_file: Option<usize>,
}

impl PictureName {
    pub(crate) const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];

    pub(crate) fn new(written: &str, span: Span, pack_file: Option<usize>) -> Self {
        Self {
            path: written.trim().replace('\\', "/"),
            span,
            pack_file,
        }
    }

    /// Takes a string of a mission or a campaign as it is written, so that a Windows path needs no escapes.
    pub(crate) fn quoted(string: &str, span: Span) -> Self {
        Self::new(&string.trim_matches('"').replace(r"\\", "/"), span, None)
    }

    /// What is wrong with the name itself. A stranger's mission must not be able to print the reader's own files.
    pub(crate) fn fault(&self) -> Option<Finding> {
        let path = &self.path;
        if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part.trim() == "..") {
            let help = "copy it beside this file, or into a folder there, and give its name from there";
            return Some(self.refusal("is outside this file's folder", help));
        }

        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_known = Self::EXTENSIONS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(extension));
        (!is_known).then(|| self.not_a_picture())
    }

    pub(crate) fn not_there(&self) -> Finding {
        self.refusal("is not there", "its name starts from this file's folder")
    }

    pub(crate) fn not_a_picture(&self) -> Finding {
        self.refusal("is not a PNG, JPEG, GIF or WebP file", "save it as a PNG or a JPEG")
    }

    /// `why` goes on from the picture's name.
    pub(crate) fn refusal(&self, why: &str, help: &str) -> Finding {
        let message = format!("the picture \"{}\" {why}", self.path);
        Kind::BadPicture.at(self.span, message).about(&self.path).help(help)
    }
}
