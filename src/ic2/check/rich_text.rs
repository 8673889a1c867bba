//! Rich-text tags, such as `<color="red">`, that the app's text renderer cannot use.

/// The tags that last until they are closed.
const PAIRED: [&str; 6] = ["b", "i", "u", "s", "color", "size"];
/// The renderer's other tags, which are not judged.
const OTHERS: &str = "a align allcaps alpha br cspace font font-weight gradient indent line-height line-indent link \
                      lowercase margin margin-left margin-right mark material mspace nbsp nobr noparse page pos rotate \
                      shy smallcaps space sprite strikethrough style sub sup uppercase voffset width zwsp";
pub(super) const COLOURS: [&str; 10] = [
    "black",
    "blue",
    "green",
    "grey",
    "lightblue",
    "orange",
    "purple",
    "red",
    "white",
    "yellow",
];
/// The renderer gives up on a longer tag.
const LONGEST_TAG: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TagFault {
    UnknownTag,
    UnknownColour,
    /// A bracket is missing, or a space or a backslash has crept in.
    Mistyped,
    NeverClosed,
    NeverOpened,
}

/// Something that begins with `<` and a name.
struct Tag<'t> {
    written: &'t str,
    name: String,
    is_closing: bool,
    /// What follows the name, up to the `>`.
    rest: &'t str,
    is_terminated: bool,
}

/// The faulty tags of a text, each as it is written.
pub(super) fn faults(text: &str) -> Vec<(&str, TagFault)> {
    let tags: Vec<Tag> = text.match_indices('<').filter_map(|(at, _)| tag(&text[at..])).collect();

    // One broken tag upsets its partner and the pairs after it, so the first is the one to mend.
    match tags.iter().find_map(|tag| Some((tag.written, tag.fault()?))) {
        Some(fault) => vec![fault],
        None => unpaired(text, &tags),
    }
}

fn tag(text: &str) -> Option<Tag<'_>> {
    let near = &text[1..text.floor_char_boundary(LONGEST_TAG)];
    let end = near.find(['<', '>', '\n']).unwrap_or(near.len());
    let is_terminated = near[end..].starts_with('>');

    let body = near[..end].trim_start();
    let named = body.trim_start_matches(['/', '\\', ' ']);
    let (name, rest) = match named.find(|c: char| !c.is_alphanumeric() && c != '-') {
        // `<#ff0000>` is short for a colour.
        Some(0) if named.starts_with('#') => ("color", named),
        Some(length) => named.split_at(length),
        None => (named, ""),
    };

    let length = if is_terminated { end + 2 } else { end + 1 - rest.len() };
    name.starts_with(char::is_alphabetic).then(|| Tag {
        written: &text[..length],
        name: name.to_lowercase(),
        is_closing: body.starts_with(['/', '\\']),
        rest,
        is_terminated,
    })
}

impl Tag<'_> {
    /// Whether this is a tag at all, and not prose such as `a < b and c > d` or `<the hero's name>`.
    fn is_meant(&self) -> bool {
        let is_paired = PAIRED.contains(&self.name.as_str());
        let has_value = self.rest.trim_start().starts_with('=');
        if !self.is_terminated {
            return is_paired && (has_value || self.is_closing);
        }
        has_value || self.name == "color" || self.rest.trim().is_empty() && (is_paired || self.is_closing)
    }

    fn fault(&self) -> Option<TagFault> {
        if !self.is_meant() || OTHERS.split_whitespace().any(|name| name == self.name) {
            return None;
        }
        if !PAIRED.contains(&self.name.as_str()) {
            return Some(TagFault::UnknownTag);
        }

        let after_bracket = self.written.trim_start_matches('<');
        let has_stray = after_bracket.trim_start_matches('/').starts_with([' ', '\\']) || self.rest.starts_with(" =");
        if !self.is_terminated || has_stray || self.is_closing && !self.rest.trim().is_empty() {
            return Some(TagFault::Mistyped);
        }

        let is_wrong = self.name == "color" && !self.is_closing && !is_colour(self.rest);
        is_wrong.then_some(TagFault::UnknownColour)
    }
}

/// Whether what follows the name of a colour tag is a colour.
fn is_colour(rest: &str) -> bool {
    let Some(value) = rest.strip_prefix('=').or(rest.starts_with('#').then_some(rest)) else {
        return false;
    };

    let quoted = value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
    let value = quoted.unwrap_or(value);
    match value.strip_prefix('#') {
        Some(digits) => matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit()),
        None => COLOURS.iter().any(|colour| colour.eq_ignore_ascii_case(value)),
    }
}

fn unpaired<'t>(text: &str, tags: &[Tag<'t>]) -> Vec<(&'t str, TagFault)> {
    let mut faults = Vec::new();
    for name in PAIRED {
        let named: Vec<&Tag> = tags.iter().filter(|tag| tag.name == name && tag.is_meant()).collect();

        // A lone tag at the very start is a way to set the whole text in that style.
        if let [only] = named.as_slice()
            && !only.is_closing
            && text.trim_start().starts_with(only.written)
        {
            continue;
        }

        let mut open = Vec::new();
        for tag in named {
            if !tag.is_closing {
                open.push(tag.written);
            } else if open.pop().is_none() {
                faults.push((tag.written, TagFault::NeverOpened));
            }
        }
        faults.extend(open.first().map(|&written| (written, TagFault::NeverClosed)));
    }
    faults
}
