//! Runs `grammar/campaign.pest`, and puts what it expected into words.

use crate::finding::{Finding, Kind, Span};
use crate::{syntax, words};
use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::Pair;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/campaign.pest"]
struct Grammar;

/// A file with more errors than this is not a campaign at all.
const MOST_ERRORS: usize = 20;

pub(crate) type Node<'s> = syntax::Node<'s, Rule>;

impl<'s> Node<'s> {
    fn new(pair: Pair<'s, Rule>, offset: usize) -> Self {
        let (rule, text, place) = (pair.as_rule(), pair.as_str(), pair.as_span());
        let children: Vec<Self> = pair.into_inner().map(|child| Self::new(child, offset)).collect();
        // A rule's own span takes in the blanks and comments before an optional part that is not there.
        let end = children
            .last()
            .map_or(offset + place.end(), |last| last.span.end as usize);
        Self {
            rule,
            span: Span::new(offset + place.start(), end),
            text,
            children,
        }
    }

    /// Finds the first child whose rule is in `table`, and returns the value beside that rule.
    pub(crate) fn meaning<T: Copy>(&self, table: &[(Rule, T)]) -> Option<T> {
        let find = |child: &Self| table.iter().find(|entry| entry.0 == child.rule).map(|entry| entry.1);
        self.children.iter().find_map(find)
    }

    /// The node's quoted text, as a string node of the mission language.
    pub(crate) fn string(&self) -> syntax::Node<'s> {
        let Self { span, text, .. } = *self.find(Rule::string).unwrap_or(self);
        syntax::Node {
            rule: syntax::Rule::string,
            span,
            text,
            children: Vec::new(),
        }
    }

    /// Converts the node to one of the mission language, keeping only the rules that the formatter tells apart.
    fn as_mission(&self) -> syntax::Node<'s> {
        let rule = match self.rule {
            Rule::open_brace => syntax::Rule::open_brace,
            Rule::close_brace => syntax::Rule::close_brace,
            Rule::comma => syntax::Rule::comma,
            Rule::string => syntax::Rule::string,
            Rule::k_else => syntax::Rule::k_else,
            _ => syntax::Rule::k_mission,
        };
        syntax::Node {
            rule,
            span: self.span,
            text: self.text,
            children: self.children.iter().map(Self::as_mission).collect(),
        }
    }

    pub(crate) fn quoted(&self) -> (String, Span) {
        (syntax::plain(&self.string()), self.string().span)
    }
}

/// The items that can be read, and an error for each that cannot.
pub(crate) fn parse(source: &str) -> (Vec<Node<'_>>, Vec<Finding>) {
    let scan = syntax::scan(source, 0);
    let (mut items, mut errors) = (Vec::new(), Vec::from_iter(scan.excess.or(scan.fault)));
    let mut at = if errors.is_empty() { 0 } else { source.len() };
    while at < source.len() && errors.len() < MOST_ERRORS {
        match Grammar::parse(Rule::next_item, &source[at..]).map(|mut pairs| pairs.next()) {
            Ok(Some(pair)) if pair.as_rule() != Rule::EOI => {
                let item = Node::new(pair, at);
                at = item.span.end as usize;
                items.push(item);
            }
            Ok(_) => break,
            Err(error) => {
                let finding = explain(&error, source, at);
                at = next_unindented_word(source, finding.span.start as usize);
                errors.push(finding);
            }
        }
    }
    (items, errors)
}

/// Formats a campaign's text, or returns its syntax errors.
pub(crate) fn format(source: &str) -> Result<String, Vec<Finding>> {
    syntax::format_with(source, |source| {
        let (items, errors) = parse(source);
        let (items, comments) = (
            items.iter().map(Node::as_mission).collect(),
            syntax::scan(source, 0).comments,
        );
        syntax::Tree {
            items,
            comments,
            errors,
            broken: Vec::new(),
        }
    })
}

/// One of a file's items, as an editor lists it.
pub(crate) struct Item {
    /// The words that it opens with, such as `story mission`.
    pub keywords: String,
    pub title: Option<String>,
    pub is_mission: bool,
    pub span: Span,
    /// Where the item's title is, or else its first word.
    pub head: Span,
}

/// The items of a file that can be read.
pub(crate) fn items(source: &str) -> Vec<Item> {
    let item = |node: &Node| {
        let is_keyword = |child: &&Node| !matches!(child.rule, Rule::string | Rule::open_brace | Rule::equals);
        let keywords = node.children.iter().take_while(is_keyword).map(|word| word.text);
        let title = matches!(node.rule, Rule::title | Rule::mission).then(|| node.quoted());
        let first_word = node.children.first().map_or(node.span, |word| word.span);
        Item {
            keywords: words::joined(keywords, " "),
            is_mission: node.rule == Rule::mission,
            span: node.span,
            head: title.as_ref().map_or(first_word, |(_, span)| *span),
            title: title.map(|(title, _)| title),
        }
    };
    parse(source).0.iter().map(item).collect()
}

/// The keywords that can come next in an item that is still being written.
pub(crate) fn next_words(item: &str) -> Vec<String> {
    // No rule reads `§`, so the parser must fail, and say where.
    let goes_on_with = |word: &String| {
        let text = format!("{item}{word} §");
        Grammar::parse(Rule::next_item, &text).err().is_some_and(|error| {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            at >= item.len() + word.len()
        })
    };
    let keyword = |rule: &Rule| Some(format!("{rule:?}").strip_prefix("k_")?.to_owned());
    Rule::all_rules()
        .iter()
        .filter_map(keyword)
        .filter(goes_on_with)
        .collect()
}

fn next_unindented_word(source: &str, from: usize) -> usize {
    let starts = source[from..].match_indices('\n').map(|(at, _)| from + at + 1);
    starts
        .into_iter()
        .find(|&at| source[at..].starts_with(char::is_alphabetic))
        .unwrap_or(source.len())
}

fn explain(error: &Error<Rule>, source: &str, offset: usize) -> Finding {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let (start, rest) = (offset + at, &source[offset + at..]);
    let in_word = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let length = match rest.chars().next() {
        Some(first) if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
        Some('\n') | None => 0,
        Some(first) => first.len_utf8(),
    };

    let (found, span) = (&rest[..length], Span::new(start, start + length));
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let mut keywords: Vec<String> = expected.iter().flat_map(|&rule| first_words(rule)).collect();
    keywords.sort();
    keywords.dedup();

    let meant = words::nearest(found, keywords.iter().map(String::as_str));
    let help = match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if words::same(found, "mission") => "say which kind it is, as in `story mission \"Title\"`".to_owned(),
        None => {
            let others = expected.iter().filter_map(|&rule| described(rule)).map(str::to_owned);
            format!(
                "write {}",
                words::list(keywords.iter().map(|word| format!("`{word}`")).chain(others), "or")
            )
        }
    };

    let message = if found.is_empty() {
        "this line stops too soon".to_owned()
    } else {
        format!("`{found}` cannot stand here")
    };
    Kind::Syntax.at(span, message).help(help).suggest(span, meant)
}

fn first_words(rule: Rule) -> Vec<String> {
    let name = format!("{rule:?}");
    let words = match rule {
        Rule::gain => "each heroes imperial",
        Rule::stage => "introduction side story finale optional",
        Rule::mission => "introduction side story finale agenda forced threat red green gray",
        Rule::test | Rule::condition | Rule::all_of => "rebels imperial nobody ending played not",
        Rule::deed => "say set clear increase decrease draw",
        Rule::setting => "time side agenda story delayed no",
        Rule::memory => "flag counter secret",
        Rule::earlier => "of",
        Rule::lead => "unlock force may",
        Rule::next_item => "campaign",
        _ => name.strip_prefix("k_").unwrap_or_default(),
    };
    words.split_whitespace().map(str::to_owned).collect()
}

fn described(rule: Rule) -> Option<&'static str> {
    match rule {
        Rule::string => Some("a text in double quotes"),
        Rule::number | Rule::integer => Some("a number"),
        Rule::name => Some("a name"),
        Rule::equals => Some("`=`"),
        Rule::comparison => Some("a sign such as `>=`"),
        Rule::comma => Some("`,`"),
        Rule::open_brace => Some("`{`"),
        Rule::close_brace => Some("`}`"),
        Rule::line_end => Some("nothing more on this line"),
        _ => None,
    }
}
