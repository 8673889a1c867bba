//! Named sets of spaces.

use crate::compile::names::Meaning;
use crate::compile::{Compiler, Declared, Error, Result};
use crate::finding::Kind;
use crate::model::{Filter, Map, Noun, Relation, Sort, Things};
use crate::syntax::{Node, Rule};
use fixedbitset::FixedBitSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use std::collections::BTreeMap;

impl Compiler<'_> {
    /// Declares and compiles each `area` and `zone` line. One area may name another, above or below it.
    pub(in crate::compile) fn define_areas(&mut self, lines: &[&Node]) {
        let mut definitions = BTreeMap::new();
        for &line in lines.iter().filter(|line| matches!(line.rule, Rule::area | Rule::zone)) {
            let declare = |this: &mut Self| this.declare(line.child(Rule::word)?, Declared::Area, Meaning::Faulty);
            if self.attempt(declare).is_some() {
                definitions.insert(self.names.entries.len() - 1, line);
            }
        }

        // An area comes after those that it names.
        let uses = self.uses_among(&definitions);
        for component in kosaraju_scc(&uses) {
            let entry = component[0];
            let is_circular = component.len() > 1 || uses.contains_edge(entry, entry);
            self.subject = self.names.entries[entry].name.clone();
            self.attempt(|this| this.define_area(entry, definitions[&entry], is_circular));
        }
    }

    pub(in crate::compile) fn area_names(&self) -> Vec<String> {
        let entries = self.names.entries.iter();
        let areas = entries.filter(|entry| matches!(entry.meaning, Meaning::Area(_)));
        areas.map(|entry| entry.name.clone()).collect()
    }

    /// A graph with an edge from each area to each area that it names. The nodes are indexes of `Names::entries`.
    fn uses_among(&self, definitions: &BTreeMap<usize, &Node>) -> DiGraphMap<usize, ()> {
        let mut uses = DiGraphMap::new();
        for &entry in definitions.keys() {
            uses.add_node(entry);
        }
        for (&entry, line) in definitions {
            line.walk(&mut |node| {
                if node.rule == Rule::name
                    && let Some(used) = self.names.position(node.text)
                    && definitions.contains_key(&used)
                {
                    uses.add_edge(entry, used, ());
                }
            });
        }
        uses
    }

    fn define_area(&mut self, entry: usize, line: &Node, is_circular: bool) -> Result<()> {
        if is_circular {
            let message = format!("the area `{}` is made of itself", self.subject);
            return Err(Kind::TypeMismatch
                .at(line.span, message)
                .help("list its spaces and tiles")
                .into());
        }

        let place = line.last()?;
        let things = self.place(place)?;
        let map = self.map.as_ref().ok_or(Error::AlreadyReported)?;
        let Some(spaces) = fixed_spaces(map, &things) else {
            let moving = Kind::TypeMismatch.at(place.span, "an area is fixed, and this can change during the mission");
            return Err(moving
                .help("build it from spaces and tiles, or write this set where it is used")
                .into());
        };

        if line.rule == Rule::zone {
            self.names.entries[entry].used = true;
            self.attempt(|this| this.add_zone(line, &spaces));
        }
        self.names.entries[entry].meaning = Meaning::Area(spaces);
        Ok(())
    }
}

/// The spaces that a set covers at set-up, if that does not depend on play.
fn fixed_spaces(map: &Map, things: &Things) -> Option<FixedBitSet> {
    let set_of = |spaces: &mut dyn Iterator<Item = usize>| {
        let mut set = FixedBitSet::with_capacity(map.board.grid.len());
        set.extend(spaces);
        set
    };
    let under = |id| set_of(&mut map.object(id).spaces.iter().map(|space| space.index()));

    // The spaces of each member of the set, since a filter keeps or drops a member whole.
    let mut members: Vec<FixedBitSet> = match &things.noun {
        Noun::Spaces(spaces) if things.filters.is_empty() => return Some(spaces.clone()),
        Noun::Spaces(spaces) => spaces.ones().map(|space| set_of(&mut [space].into_iter())).collect(),
        Noun::Every(sorts) if sorts.has(Sort::Space) => (0..map.board.grid.len())
            .map(|space| set_of(&mut [space].into_iter()))
            .collect(),
        Noun::Every(sorts) if sorts.has(Sort::Tile) => map.tiles.iter().map(|tile| tile.spaces.clone()).collect(),
        Noun::Every(sorts) => map
            .object_ids()
            .filter(|&id| sorts.has(map.object(id).sort))
            .map(under)
            .collect(),
        Noun::Tile(tile) => vec![map.tile(*tile).spaces.clone()],
        Noun::Objects(ids) => ids.iter().copied().map(under).collect(),
        Noun::Union(parts) => parts
            .iter()
            .map(|part| fixed_spaces(map, part))
            .collect::<Option<_>>()?,
        Noun::Figures(_) | Noun::Cards(_) | Noun::Group(_) | Noun::Bound(_) => return None,
    };

    for filter in &things.filters {
        match filter {
            Filter::State(state) if state.is_of_the_ground() => {
                let matching = map.tiles.iter().filter(|tile| tile.is(*state));
                let floor = set_of(&mut matching.flat_map(|tile| tile.spaces.ones()));
                members.retain(|member| !member.is_disjoint(&floor));
            }
            Filter::Relation(Relation::In, other) => {
                let other = fixed_spaces(map, other)?;
                members.retain(|member| !member.is_disjoint(&other));
            }
            Filter::Relation(Relation::Except, other) => {
                let other = fixed_spaces(map, other)?;
                for member in &mut members {
                    member.difference_with(&other);
                }
            }
            _ => return None,
        }
    }

    Some(set_of(&mut members.iter().flat_map(FixedBitSet::ones)))
}
