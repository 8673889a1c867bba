//! The texts of a mission or of a translation, in the one shape by which the app matches them.

use super::Text;
use crate::finding::Span;
use crate::ic2::Guid;

/// An object that holds texts, such as an event, one of its actions, or one of that action's buttons.
#[derive(Debug)]
pub(crate) struct Part {
    pub noun: &'static str,
    pub key: PartKey,
    pub name: String,
    /// The place of the key, or else of the opening brace.
    pub span: Span,
    /// Each text, with the key that it has in a translation.
    pub texts: Vec<(&'static str, Text)>,
    pub parts: Vec<Part>,
}

/// What a part of a translation shares with its original.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PartKey {
    /// There is only one such part.
    Only,
    Guid(Guid),
    /// An action's GUID and type.
    Action(Guid, i32),
    /// The name of an initial group.
    Name(String),
}

impl Part {
    /// Whether the part, or one inside it, has anything to translate.
    pub(crate) fn has_text(&self) -> bool {
        self.texts.iter().any(|(_, text)| !text.is_blank()) || self.parts.iter().any(Self::has_text)
    }
}

/// All the texts of one file.
#[derive(Debug)]
pub(crate) struct Script {
    /// Such as `German (DE)`.
    pub language: Text,
    pub root: Part,
}
