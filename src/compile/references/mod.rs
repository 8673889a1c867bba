//! Where a file declares and uses its names, titles, cards and tiles, as the compiler resolved them.
//!
//! The compiler tells a [`Recorder`] of each declaration and each look-up. It never sees a line that does not parse,
//! nor the rest of a statement after an error, so [`unresolved`] adds what stands there by its spelling.

mod unresolved;

use crate::finding::Span;
use crate::model::worded;
use crate::syntax::{self, Node, Rule, Tree};
use crate::words;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

worded! {
    /// What a declaration makes.
    Declared {
        Counter = "counter", Flag = "flag", Door = "door", Wall = "wall", Terminal = "terminal", Crate = "crate",
        Token = "token", Point = "point", Area = "area", Tile = "tile", Group = "group", Local = "thing",
        Event = "event", Ending = "ending", Interaction = "interaction", Action = "action", Card = "card",
    }
}

/// A kind of thing that can be named. Spellings are compared only within one namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Namespace {
    Name,
    /// The title of an event or an ending.
    Title,
    /// The label of an interaction or an action.
    Label,
    Card,
    TileFace,
}

impl Declared {
    pub(crate) fn namespace(self) -> Namespace {
        match self {
            Self::Event | Self::Ending => Namespace::Title,
            Self::Interaction | Self::Action => Namespace::Label,
            Self::Card => Namespace::Card,
            _ => Namespace::Name,
        }
    }
}

/// One place where something is declared or used.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub namespace: Namespace,
    /// Where the name stands, without quotes or braces.
    pub span: Span,
    pub spelling: String,
    /// What is declared here, or `None` for a use.
    pub declares: Option<Declared>,
    /// Where a name that `for each`, `picks` or `performs attack` binds can be used.
    pub scope: Option<Span>,
    /// The index of the first declaration of the same thing. Stock cards, tiles and unknown names have none.
    pub declaration: Option<usize>,
}

impl Reference {
    pub(crate) fn is_visible_at(&self, span: Span) -> bool {
        self.scope.is_none_or(|scope| scope.contains(span))
    }
}

/// All the references of a file, in the order of its text.
pub(crate) struct References(Vec<Reference>);

impl References {
    pub(crate) fn all(&self) -> &[Reference] {
        &self.0
    }

    /// The reference under a cursor. A title's opening quote counts as part of it.
    pub(crate) fn at(&self, offset: usize) -> Option<&Reference> {
        self.0.iter().find(|reference| {
            let is_quoted = !matches!(reference.namespace, Namespace::Name | Namespace::TileFace);
            reference.span.touches(offset) || is_quoted && reference.span.start as usize == offset + 1
        })
    }

    pub(crate) fn declaration_of(&self, reference: &Reference) -> Option<&Reference> {
        self.0.get(reference.declaration?)
    }

    /// Every reference to the same thing, this one included.
    pub(crate) fn same_as<'r>(&'r self, this: &'r Reference) -> impl Iterator<Item = &'r Reference> {
        let is_spelled_alike =
            |other: &Reference| other.namespace == this.namespace && words::same(&other.spelling, &this.spelling);
        self.0.iter().filter(move |other| {
            other.declaration == this.declaration && (this.declaration.is_some() || is_spelled_alike(other))
        })
    }

    /// The first declaration of each thing.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = &Reference> {
        let indexed = self.0.iter().enumerate();
        indexed
            .filter(|(index, reference)| reference.declaration == Some(*index))
            .map(|(_, reference)| reference)
    }
}

/// What is known of one span before the whole file has been read.
#[derive(Clone, Copy)]
struct Record {
    namespace: Namespace,
    declares: Option<Declared>,
    /// The first declaration, if the compiler found one.
    resolved_to: Option<Span>,
}

/// Collects references as the compiler resolves them. The default does nothing, so that only an editor pays for it.
#[derive(Default)]
pub(super) struct Recorder(Option<RefCell<Vec<(Span, Record)>>>);

impl Recorder {
    pub(super) fn enabled() -> Self {
        Self(Some(RefCell::default()))
    }

    pub(super) fn is_enabled(&self) -> bool {
        self.0.is_some()
    }

    /// Records a declaration. `first` is the earliest declaration of the same thing, which may be this one.
    pub(super) fn declaration(&self, span: Span, declared: Declared, first: Option<Span>) {
        self.push(
            span,
            Record {
                namespace: declared.namespace(),
                declares: Some(declared),
                resolved_to: first,
            },
        );
    }

    pub(super) fn usage(&self, span: Span, namespace: Namespace, declaration: Option<Span>) {
        self.push(
            span,
            Record {
                namespace,
                declares: None,
                resolved_to: declaration,
            },
        );
    }

    fn push(&self, span: Span, record: Record) {
        if let Some(records) = &self.0 {
            records.borrow_mut().push((span, record));
        }
    }

    pub(super) fn finish(self, source: &str, tree: &Tree) -> References {
        // A declaration may be looked up afterwards, as a group's is, so the first record of a span counts.
        let mut records = BTreeMap::new();
        for (span, record) in self.0.unwrap_or_default().into_inner() {
            let resolved_to = record.resolved_to.map(|span| bare(source, span));
            records
                .entry(bare(source, span))
                .or_insert(Record { resolved_to, ..record });
        }
        unresolved::add(source, tree, &mut records);

        let spans: Vec<Span> = records.keys().copied().collect();
        let reference = |(span, record): (Span, Record)| Reference {
            namespace: record.namespace,
            span,
            spelling: syntax::unescaped(&source[span.range()]),
            declares: record.declares,
            scope: (record.declares == Some(Declared::Local)).then(|| scope_of_local(source, tree, span)),
            declaration: record.resolved_to.and_then(|first| spans.binary_search(&first).ok()),
        };
        let mut references: Vec<Reference> = records.into_iter().map(reference).collect();

        link_by_spelling(&mut references);
        References(references)
    }
}

/// A span without the quotes of a title or the braces of a placeholder.
fn bare(source: &str, span: Span) -> Span {
    let text = &source[span.range()];
    let (start, length) = if let Some(inner) = text.strip_prefix('{') {
        let word = inner.trim_start();
        (text.len() - word.len(), word.trim_end_matches('}').trim_end().len())
    } else if text.starts_with('"') {
        let quote = syntax::quote_length(text);
        (quote, text.len().saturating_sub(2 * quote))
    } else {
        return span;
    };

    let start = span.start as usize + start;
    Span::new(start, start + length)
}

/// Where a name bound by `as` can be used: from the name to the end of its statement, or after `performs attack as` to
/// the end of the block around it.
fn scope_of_local(source: &str, tree: &Tree, name: Span) -> Span {
    fn holder<'n, 's>(nodes: &'n [Node<'s>], name: Span) -> Option<&'n Node<'s>> {
        let index = nodes.partition_point(|node| node.span.end < name.end);
        nodes.get(index).filter(|node| node.span.contains(name))
    }

    let mut owner = name;
    let mut nodes = tree.items.as_slice();
    while let Some(node) = holder(nodes, name) {
        match node.rule {
            Rule::alias => return name.to(owner),
            Rule::each_as | Rule::perform | Rule::sentence => {}
            _ => owner = node.span,
        }
        nodes = &node.children;
    }

    // The name's line could not be read, so its block is taken to last as long as its item.
    let start = name.start as usize;
    let mut line_starts = source[start..].match_indices('\n').map(|(at, _)| start + at + 1);
    let end = line_starts.find(|&at| syntax::starts_item(&source[at..]));
    Span::new(start, end.unwrap_or(source.len()))
}

/// Links each reference that the compiler did not resolve to a declaration that is spelled like it, if there is one.
fn link_by_spelling(references: &mut [Reference]) {
    let mut declarations: HashMap<(Namespace, String), Vec<usize>> = HashMap::new();
    for (index, reference) in references.iter().enumerate() {
        if reference.declares.is_some() {
            let key = (reference.namespace, words::fold(&reference.spelling));
            declarations.entry(key).or_default().push(index);
        }
    }

    for index in 0..references.len() {
        let this = &references[index];
        if this.declaration.is_some() {
            continue;
        }

        let find = |namespace: Namespace| {
            let forms = words::forms(&words::fold(&this.spelling));
            let spelled_alike = forms
                .into_iter()
                .filter_map(|form| declarations.get(&(namespace, form)));
            let mut visible = spelled_alike
                .flatten()
                .copied()
                .filter(|&at| references[at].is_visible_at(this.span));
            match namespace {
                // `box` and `boxes` are one name, but "Alarm" and "Alarms" may be two events.
                Namespace::Name => visible.min_by_key(|&at| (references[at].scope.is_none(), at)),
                _ => visible.next(),
            }
        };
        let found = match this.namespace {
            Namespace::Title => find(Namespace::Title).or_else(|| find(Namespace::Label)),
            namespace => find(namespace),
        };
        references[index].declaration = found.map(|at| references[at].declaration.unwrap_or(at));
    }
}
