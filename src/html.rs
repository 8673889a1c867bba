//! Turns `maud` markup into the text of an HTML page or an SVG file.
//!
//! `maud` keeps an author's text from becoming tags. What it lets through, control characters, is dealt with here.

use crate::escape::one_line;
use maud::{Markup, html};

/// How each page begins. Its policy lets nothing run or load, should any markup get through.
const PAGE_HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
"#;

/// A line in a page's head, by which the command that wrote it knows that it may replace it. These never change.
pub(crate) const SHEET_MARK: &str = r#"<meta name="generator" content="Holotable sheet">"#;
pub(crate) const REPORT_MARK: &str = r#"<meta name="generator" content="Holotable report">"#;

/// The tags after which a line ends, so that two versions of a file can be compared. None of them stands in running
/// text.
const LINE_ENDS: [&str; 12] = [
    "</h2>",
    "</h3>",
    "</p>",
    "<ul>",
    "</li>",
    "</tr>",
    "</header>",
    "</figure>",
    "</symbol>",
    "</g>",
    "</rect>",
    "</path>",
];

/// A whole page. `mark` is [`SHEET_MARK`] or [`REPORT_MARK`]. `style` must hold none of an author's text.
pub(crate) fn page(mark: &'static str, title: &str, style: &str, body: &Markup) -> String {
    let title = file_text(&html! { title { (title) } });
    let body = file_text(body);
    format!("{PAGE_HEAD}{mark}\n{title}<style>\n{style}</style>\n{body}</html>\n")
}

/// The markup in lines, without the characters that XML forbids or that a terminal would obey.
pub(crate) fn file_text(markup: &Markup) -> String {
    let safe = one_line(&markup.0).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");

    let mut text = String::with_capacity(safe.len());
    for part in safe.split_inclusive('>') {
        text += part;
        if LINE_ENDS.iter().any(|tag| part.ends_with(tag)) {
            text.push('\n');
        }
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_authors_text_makes_no_tags_lines_or_control_characters() {
        let markup = html! { p { "a</p>\n\u{1b}\u{ffff}" } p { "b" } };
        assert_eq!(file_text(&markup), "<p>a&lt;/p&gt; \u{fffd}\u{fffd}</p>\n<p>b</p>\n");
    }
}
