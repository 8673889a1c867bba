//! A mission's text, with its tree and as much of its model as compiles.

use super::refusal;
use crate::board::Coord;
use crate::compile::{self, Compiled};
use crate::failure::Fallible;
use crate::finding::Finding;
use crate::model::{Catalog, Mission, Tile};
use crate::syntax::{self, Node, Rule, TokenKind, Tree};
use crate::words;
use std::sync::Arc;

pub(crate) struct Sketch<'s> {
    pub(super) source: &'s str,
    pub(super) tree: Tree<'s>,
    pub(super) compiled: Compiled,
}

impl<'s> Sketch<'s> {
    pub(crate) fn new(source: &'s str, catalog: &Arc<Catalog>) -> Self {
        Self {
            source,
            tree: syntax::parse(source),
            compiled: compile::compile(source, catalog),
        }
    }

    pub(crate) fn mission(&self) -> &Mission {
        &self.compiled.mission
    }

    pub(super) fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.compiled.findings.iter().filter(|finding| finding.is_error())
    }

    pub(crate) fn compiles_within(&self, span: crate::finding::Span) -> bool {
        !self.errors().any(|error| span.contains(error.span))
    }

    /// The `map` or the `setup`.
    pub(super) fn section(&self, rule: Rule) -> Option<&Node<'s>> {
        self.tree.items.iter().find(|item| item.rule == rule)
    }

    pub(super) fn lines(&self, section: Rule) -> impl Iterator<Item = &Node<'s>> {
        self.section(section).into_iter().flat_map(Node::lines)
    }

    /// The `tile` and `grid` lines.
    pub(super) fn tile_lines(&self) -> impl Iterator<Item = &Node<'s>> {
        let lines = self.lines(Rule::map);
        lines.filter(|line| matches!(line.rule, Rule::tile | Rule::grid))
    }

    /// The tile that a line lays, unless the line has an error.
    pub(super) fn tile_of(&self, line: &Node) -> Option<&Tile> {
        let tiles = &self.mission().map.tiles;
        let index = tiles.partition_point(|tile| tile.span.start < line.span.start);
        tiles.get(index).filter(|tile| line.span.contains(tile.span))
    }

    pub(super) fn spaces_of(&self, tile: &Tile) -> Vec<Coord> {
        let grid = &self.mission().map.board.grid;
        let spaces = crate::model::spaces_in(&tile.spaces);
        spaces.map(|space| grid.coord(space)).collect()
    }

    /// Whether a stray quote or brace has kept the parser from the map.
    pub(crate) fn hides_its_map(&self) -> bool {
        self.section(Rule::map).is_none() && !self.tree.errors.is_empty()
    }

    pub(super) fn check_map_is_readable(&self) -> Fallible {
        if self.hides_its_map() {
            self.check_is_readable()
        } else {
            Ok(())
        }
    }

    /// An edit that reaches over the whole text would miss what stands in a line that cannot be read.
    pub(super) fn check_is_readable(&self) -> Fallible {
        let Some(error) = self.tree.errors.first() else {
            return Ok(());
        };
        let before = self.source.get(..error.span.start as usize).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        Err(refusal(format!("mend line {line} first: {}", error.message)))
    }

    /// `stem`, or else `stem-2` and so on: the first that the text does not have yet.
    pub(super) fn fresh_name(&self, stem: &str) -> String {
        let tokens = syntax::tokens(self.source);
        let spelled = tokens.iter().filter(|token| token.kind == TokenKind::Word);
        let used: std::collections::HashSet<String> = spelled.map(|token| words::fold(token.text)).collect();

        let mut name = stem.to_owned();
        let mut number = 1;
        while words::forms(&name).iter().any(|form| used.contains(form)) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }
}
