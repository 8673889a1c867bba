//! The items of a file, each with what it declares.

use super::Document;
use crate::compile::{Declared, Reference};
use crate::finding::Span;
use crate::model::Worded;
use crate::syntax::{self, Node, Rule};
use crate::words;

const LONGEST_HEADING: usize = 80;

pub(crate) struct OutlineItem {
    pub name: String,
    pub detail: Option<String>,
    pub kind: OutlineKind,
    pub span: Span,
    /// The part of `span` that is selected when the item is picked.
    pub head: Span,
    /// The declarations inside an item of the file. It is `None` for a bare declaration.
    pub children: Option<Vec<OutlineItem>>,
}

#[derive(Clone, Copy)]
pub(crate) enum OutlineKind {
    Declaration(Declared),
    Title,
    Playtest,
    /// The map, the set-up, the rewards or the briefing.
    Section,
    /// A rule with no title.
    Rule,
}

pub(crate) fn outline(document: &Document) -> Vec<OutlineItem> {
    let tree = syntax::parse(&document.source);
    let items = tree.items.iter().filter(|item| {
        !matches!(
            item.rule,
            Rule::kind | Rule::author | Rule::version | Rule::picture | Rule::threat_level
        )
    });
    let mut declarations = document.references().all().iter().filter_map(declaration).peekable();

    let mut outline = Vec::new();
    for item in items {
        // A declaration before this item stands in an item that could not be read.
        while let Some(loose) = declarations.next_if(|next| next.span.start < item.span.start) {
            outline.push(loose);
        }

        let name = item.find(Rule::string).or(item.find(Rule::word));
        let own = declarations.next_if(|next| name.is_some_and(|name| name.span.contains(next.span)));
        let children = std::iter::from_fn(|| declarations.next_if(|next| item.span.contains(next.span))).collect();
        if let Some(heading) = own.or_else(|| unnamed(item)) {
            outline.push(OutlineItem {
                span: item.span,
                children: Some(children),
                ..heading
            });
        }
    }
    outline.extend(declarations);
    outline
}

fn declaration(reference: &Reference) -> Option<OutlineItem> {
    let declared = reference.declares.filter(|&declared| declared != Declared::Local)?;
    Some(OutlineItem {
        name: reference.spelling.clone(),
        detail: Some(declared.word().to_owned()),
        kind: OutlineKind::Declaration(declared),
        span: reference.span,
        head: reference.span,
        children: None,
    })
}

/// An item that declares no name of its own.
fn unnamed(item: &Node) -> Option<OutlineItem> {
    let keyword = item.children.first()?;
    let kind = match item.rule {
        Rule::title => OutlineKind::Title,
        Rule::playtest => OutlineKind::Playtest,
        Rule::map | Rule::setup | Rule::rewards | Rule::briefing => OutlineKind::Section,
        _ => OutlineKind::Rule,
    };

    let (name, detail) = match kind {
        OutlineKind::Title | OutlineKind::Playtest => {
            (syntax::plain(item.find(Rule::string)?), Some(keyword.text.to_owned()))
        }
        OutlineKind::Section => (keyword.text.to_owned(), None),
        _ => {
            let header = item.children.iter().take_while(|child| child.rule != Rule::block);
            let heading = words::joined(header.flat_map(|child| child.text.split_whitespace()), " ");
            (heading.chars().take(LONGEST_HEADING).collect(), None)
        }
    };
    Some(OutlineItem {
        name,
        detail,
        kind,
        span: item.span,
        head: keyword.span,
        children: None,
    })
}
