//! The ids by which the parts of a mission name each other.

use crate::finding::Span;
use uuid::Uuid;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Guid(u128);

impl Guid {
    /// Stands for no event, trigger, tile or section. As a deployment point, it means any active one.
    pub(crate) const NULL: Self = Self(0);
    /// The id of the first section. As a deployment point, it means no place at all.
    pub(crate) const ONES: Self = Self(0x1111_1111_1111_1111_1111_1111_1111_1111);

    /// Accepts the forms that .NET does: 32 digits, with or without the hyphens, bare or in braces or brackets.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let within = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        let digits = within('{', '}').or(within('(', ')')).unwrap_or(text);

        // `uuid` also reads longer forms, such as `urn:uuid:…`, which .NET refuses.
        if digits.len() > uuid::fmt::Hyphenated::LENGTH {
            return None;
        }
        Uuid::try_parse(digits).ok().map(|id| Self(id.as_u128()))
    }
}

/// A GUID, with the place where it is written. One that is left out is null, and has the span of its object's opening
/// brace.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ref {
    pub guid: Guid,
    pub span: Span,
}

impl Ref {
    /// Whether the reference names anything, even something that is not in the mission.
    pub(crate) fn is_set(self) -> bool {
        self.guid != Guid::NULL
    }
}

#[cfg(test)]
mod tests {
    use super::Guid;

    #[test]
    fn a_guid_is_a_value_however_it_is_written() {
        let plain = Guid::parse("0123abcd-0000-0000-0000-00000000000f");
        assert!(plain.is_some());
        assert_eq!(Guid::parse("{0123ABCD-0000-0000-0000-00000000000F}"), plain);
        assert_eq!(Guid::parse("0123abcd00000000000000000000000f"), plain);
        assert_eq!(Guid::parse("0123abcd-0000-0000-0000+00000000000f"), None);
        assert_eq!(Guid::parse("(0123abcd00000000000000000000000f)"), plain);
        assert_eq!(Guid::parse("urn:uuid:0123abcd-0000-0000-0000-00000000000f"), None);
        assert_eq!(Guid::parse("{{0123abcd-0000-0000-0000-00000000000f}}"), None);
        assert_eq!(Guid::parse(""), None);
    }
}
