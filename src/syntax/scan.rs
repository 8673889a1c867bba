//! A first look at the text, for what a grammar cannot recover from: open quotes, odd braces and deep nesting.

use crate::finding::{Finding, Kind, Span};
use crate::limits;

/// The words that an item begins with.
pub(super) const ITEM_WORDS: [&str; 21] = [
    "mission",
    "kind",
    "author",
    "version",
    "picture",
    "threat",
    "map",
    "setup",
    "briefing",
    "counter",
    "flag",
    "card",
    "rule",
    "event",
    "interaction",
    "action",
    "ending",
    "rewards",
    "playtest",
    "secret",
    "campaign",
];

#[derive(Default)]
pub(crate) struct Scan {
    pub comments: Vec<Span>,
    /// The offset of each unindented line that begins like an item.
    pub item_starts: Vec<usize>,
    /// The first open quote, odd brace or too deep nesting.
    pub fault: Option<Finding>,
    /// The finding for a text with too many words or rules to be worth parsing.
    pub excess: Option<Finding>,
}

/// Scans a text whose spans count from `offset`. Only the first fault is kept, as the rest may follow from it.
pub(crate) fn scan(text: &str, offset: usize) -> Scan {
    let mut scanner = Scanner {
        text,
        offset,
        ..Scanner::default()
    };

    let mut at = 0;
    while at < text.len() {
        let next = scanner.read(at);
        if let Some(excess) = scanner.excess(at, next) {
            return Scan {
                excess: Some(excess),
                ..scanner.scan
            };
        }
        scanner.check_nesting(at, next);
        at = next;
    }

    scanner.check_all_closed();
    scanner.scan
}

#[derive(Default)]
struct Scanner<'t> {
    text: &'t str,
    offset: usize,
    scan: Scan,
    /// Where each open block begins.
    braces: Vec<usize>,
    /// How many round brackets are open.
    brackets: usize,
    /// The first `{` that a less indented `}` closed, which is the best guess at where a `}` is missing.
    likely_unclosed: Option<usize>,
    words: usize,
    rules: usize,
}

impl Scanner<'_> {
    fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.offset + start, self.offset + end)
    }

    fn line_end(&self, from: usize) -> usize {
        self.text[from..]
            .find('\n')
            .map_or(self.text.len(), |length| from + length)
    }

    fn fault(&mut self, finding: Finding) {
        self.scan.fault.get_or_insert(finding);
    }

    /// Reads the word, text, comment or sign at `at`, and returns where it ends.
    fn read(&mut self, at: usize) -> usize {
        let rest = &self.text.as_bytes()[at..];
        if rest.starts_with(b"//") {
            return self.comment(at);
        }

        let byte = rest[0];
        if !byte.is_ascii_whitespace() {
            self.words += 1;
        }
        match byte {
            b'"' => return self.quoted(at),
            _ if is_in_word(byte) => return self.word(at),
            b'{' => {
                self.brackets = 0;
                self.braces.push(at);
            }
            b'}' => self.close_brace(at),
            b'(' => self.brackets += 1,
            b')' => self.brackets = self.brackets.saturating_sub(1),
            b'\n' if starts_item(&self.text[at + 1..]) => self.scan.item_starts.push(at + 1),
            _ => {}
        }
        at + 1
    }

    fn comment(&mut self, at: usize) -> usize {
        let end = self.line_end(at);
        // In a file whose encoding was guessed wrongly, a no-break space may be half of a letter.
        let length = self.text[at..end].trim_ascii_end().len();
        self.scan.comments.push(self.span(at, at + length));
        end
    }

    fn quoted(&mut self, at: usize) -> usize {
        let quote = if self.text[at..].starts_with("\"\"\"") {
            "\"\"\""
        } else {
            "\""
        };
        if let Some(end) = text_end(self.text.as_bytes(), at + quote.len(), quote) {
            return end;
        }

        self.fault(open_quote(self.span(at, at + quote.len()), quote));
        if quote.len() == 1 {
            self.line_end(at)
        } else {
            self.text.len()
        }
    }

    fn word(&mut self, at: usize) -> usize {
        let end = at
            + self.text.as_bytes()[at..]
                .iter()
                .take_while(|&&byte| is_in_word(byte))
                .count();
        let word = &self.text[at..end];
        let is_rule = word.eq_ignore_ascii_case("rule") || word.eq_ignore_ascii_case("event");
        if is_rule && self.braces.is_empty() && indent(self.text, at).is_some() {
            self.rules += 1;
        }
        end
    }

    fn close_brace(&mut self, at: usize) {
        let Some(open) = self.braces.pop() else {
            let stray = Kind::Syntax.at(self.span(at, at + 1), "this `}` closes nothing");
            self.fault(stray.help("remove it, or add the `{` that is missing above"));
            return;
        };

        if self.likely_unclosed.is_none() && indent(self.text, at).is_some_and(|own| own < margin(self.text, open)) {
            self.likely_unclosed = Some(open);
        } else {
            self.brackets = 0;
        }
    }

    fn excess(&self, start: usize, end: usize) -> Option<Finding> {
        let (limit, what) = if self.words > limits::WORDS {
            (limits::WORDS, "words and signs")
        } else if self.rules > limits::RULES {
            (limits::RULES, "rules and events")
        } else {
            return None;
        };
        let message = format!("a mission has at most {limit} {what}");
        Some(Kind::Limit.at(self.span(start, end), message).help("use fewer"))
    }

    fn check_nesting(&mut self, start: usize, end: usize) {
        if self.scan.fault.is_none() && self.braces.len() + self.brackets > limits::NESTING {
            let message = format!("blocks and brackets are nested more than {} deep", limits::NESTING);
            let deep = Kind::Limit.at(self.span(start, end), message);
            self.fault(deep.help("move the inner part into an event"));
        }
    }

    fn check_all_closed(&mut self) {
        if let Some(&last) = self.braces.last() {
            let open = self.likely_unclosed.unwrap_or(last);
            let unclosed = Kind::Syntax.at(self.span(open, open + 1), "this `{` is never closed");
            let help = "add a `}` after the last line that belongs to it, or delete this line if it is left over";
            self.fault(unclosed.help(help));
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

fn open_quote(span: Span, quote: &str) -> Finding {
    let finding = Kind::Syntax.at(span, "this text is never closed");
    if quote.len() == 1 {
        finding.help("end it with `\"` on the same line; text of several lines goes between `\"\"\"` and `\"\"\"`")
    } else {
        finding.help("end it with `\"\"\"`")
    }
}

/// The offset just after the closing `quote` of a text that goes on at `at`. Returns `None` if it is never closed.
fn text_end(bytes: &[u8], mut at: usize, quote: &str) -> Option<usize> {
    let one_line = quote.len() == 1;
    loop {
        match bytes.get(at)? {
            b'\n' if one_line => return None,
            b'\\' if !(one_line && bytes.get(at + 1) == Some(&b'\n')) => at += 2,
            _ if bytes[at..].starts_with(quote.as_bytes()) => return Some(at + quote.len()),
            _ => at += 1,
        }
    }
}

/// The indent of `at`, if only blanks stand before it on its line.
fn indent(text: &str, at: usize) -> Option<usize> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.ends_with('\n').then_some(at - before.len())
}

/// The indent of the line that holds `at`.
fn margin(text: &str, at: usize) -> usize {
    let line = &text[text[..at].rfind('\n').map_or(0, |newline| newline + 1)..at];
    line.len() - line.trim_start().len()
}

/// Whether a line begins with a word that an item can begin with.
pub(crate) fn starts_item(line: &str) -> bool {
    let word = line
        .split(|c: char| !c.is_ascii_alphabetic())
        .next()
        .unwrap_or_default();
    word.eq_ignore_ascii_case("free") || ITEM_WORDS.iter().any(|item| item.eq_ignore_ascii_case(word))
}
