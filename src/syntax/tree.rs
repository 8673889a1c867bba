//! The tree: one node for each rule of the grammar that matched, keywords included.

use super::Rule;
use crate::finding::{Finding, Span};

/// A parsed file: its top-level items, and what the parser set aside.
#[derive(Debug, Default)]
pub(crate) struct Tree<'s> {
    pub items: Vec<Node<'s>>,
    pub comments: Vec<Span>,
    /// The lines that could not be read.
    pub broken: Vec<&'s str>,
    pub errors: Vec<Finding>,
}

/// One match of a rule of the grammar. `R` is the enum of that grammar's rules: a mission's, or a campaign's.
#[derive(Debug)]
pub(crate) struct Node<'s, R = Rule> {
    pub rule: R,
    pub span: Span,
    pub text: &'s str,
    pub children: Vec<Self>,
}

impl<R: Copy + PartialEq> Node<'_, R> {
    pub(crate) fn find(&self, rule: R) -> Option<&Self> {
        self.all(rule).next()
    }

    pub(crate) fn has(&self, rule: R) -> bool {
        self.find(rule).is_some()
    }

    pub(crate) fn all(&self, rule: R) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.rule == rule)
    }
}

/// A node lacks a part that its reader counts on, so the grammar and that reader disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MissingChild {
    pub parent: Rule,
    pub span: Span,
}

impl Node<'_> {
    /// A child that the grammar guarantees. [`Node::find`] is for one that may be left out.
    pub(crate) fn child(&self, rule: Rule) -> Result<&Self, MissingChild> {
        self.find(rule).ok_or(self.missing_child())
    }

    pub(crate) fn first(&self) -> Result<&Self, MissingChild> {
        self.nth(0)
    }

    pub(crate) fn nth(&self, index: usize) -> Result<&Self, MissingChild> {
        self.children.get(index).ok_or(self.missing_child())
    }

    pub(crate) fn last(&self) -> Result<&Self, MissingChild> {
        self.children.last().ok_or(self.missing_child())
    }

    pub(crate) fn missing_child(&self) -> MissingChild {
        MissingChild {
            parent: self.rule,
            span: self.span,
        }
    }

    /// The name after `as`, if this line has one.
    pub(crate) fn alias(&self) -> Option<&Self> {
        self.find(Rule::alias)?.find(Rule::word)
    }

    /// What stands between the braces of a block.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &Self> {
        let inside = self
            .children
            .iter()
            .skip_while(|child| child.rule != Rule::open_brace)
            .skip(1);
        inside.filter(|child| child.rule != Rule::close_brace)
    }

    /// Calls `visit` with this node and everything under it, in the order of the text.
    pub(crate) fn walk<'n>(&'n self, visit: &mut impl FnMut(&'n Self)) {
        visit(self);
        for child in &self.children {
            child.walk(visit);
        }
    }
}
