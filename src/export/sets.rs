//! Which pieces are in a set.

use super::exporter::{Exporter, Scope};
use super::pieces::{Fact, Mobility, Piece, objects_in};
use super::program::{ALWAYS, Test};
use crate::board::SpaceId;
use crate::finding::Span;
use crate::model::{
    Binding, Claim, Extent, FigureClass, Filter, LocalId, Noun, Quantifier, Relation, Side, Sort, Things,
};

/// A piece, and when it belongs to the set.
pub(super) type Member = (Piece, Test);

impl Exporter<'_> {
    /// Every piece that may be in the set. Returns `None` if the set can hold what the app does not keep track of.
    pub(super) fn candidates(&self, things: &Things, scope: &Scope) -> Option<Vec<Piece>> {
        let map = &self.mission.map;
        let pieces: Vec<Piece> = match &things.noun {
            Noun::Figures(_)
            | Noun::Spaces(_)
            | Noun::Bound(Binding::Actor | Binding::Bearer | Binding::TargetSpace) => {
                return None;
            }
            Noun::Every(sorts) if sorts.has(Sort::Figure) || sorts.has(Sort::Space) => return None,
            Noun::Every(_) | Noun::Objects(_) => {
                let tiles = map.tile_ids().filter(|_| things.sorts.has(Sort::Tile)).map(Piece::Tile);
                objects_in(self.mission, things)
                    .into_iter()
                    .map(Piece::Object)
                    .chain(tiles)
                    .collect()
            }
            Noun::Tile(id) => vec![Piece::Tile(*id)],
            Noun::Group(name) => self.roster.named(*name)?,
            Noun::Cards(cards) => self.roster.only_ones_of(cards)?,
            Noun::Bound(Binding::Target) => vec![scope.target?],
            Noun::Bound(Binding::Local(id)) => vec![(*scope.locals.get(id.index())?)?],
            Noun::Union(parts) => {
                let each: Option<Vec<_>> = parts.iter().map(|part| self.candidates(part, scope)).collect();
                let mut all = each?.concat();
                all.sort();
                all.dedup();
                all
            }
        };

        let is_loose =
            |piece: &Piece| matches!(piece, Piece::Object(id) if self.pieces.mobility(*id) == Mobility::Loose);
        (!pieces.iter().any(is_loose)).then_some(pieces)
    }

    /// The set's members, among all that `extent` reaches. A group counts as one.
    pub(super) fn members(&mut self, things: &Things, extent: Extent, scope: &Scope) -> Option<Vec<Member>> {
        let candidates = self.candidates(things, scope)?;
        if self.is_spent_after(candidates.len()) {
            return None;
        }

        let mut members = Vec::new();
        for piece in candidates {
            let test = self.belongs(piece, things, extent, scope);
            if !test.is_fixed(false) {
                members.push((piece, test));
            }
        }
        Some(members)
    }

    /// The same, if no member stands for several figures.
    pub(super) fn individuals(&mut self, things: &Things, extent: Extent, scope: &Scope) -> Option<Vec<Member>> {
        let members = self.members(things, extent, scope)?;
        members
            .iter()
            .all(|&(piece, _)| self.is_individual(piece))
            .then_some(members)
    }

    pub(super) fn is_individual(&self, piece: Piece) -> bool {
        !matches!(piece, Piece::Group(index) if self.roster.groups[index].figures > 1)
    }

    fn belongs(&mut self, piece: Piece, things: &Things, extent: Extent, scope: &Scope) -> Test {
        let extent = extent.max(things.extent);
        let is_reached = match (&things.noun, extent, piece) {
            (Noun::Union(parts), ..) => {
                let has_it = |part: &&Things| self.candidates(part, scope).is_some_and(|it| it.contains(&piece));
                let parts: Vec<&Things> = parts.iter().filter(has_it).collect();
                Test::any(parts.into_iter().map(|part| self.belongs(piece, part, extent, scope)))
            }
            (_, Extent::Departed | Extent::Known, Piece::Group(_)) => self.holds(piece, Fact::Arrived),
            (_, Extent::Known | Extent::All, _) | (Noun::Bound(_), ..) => ALWAYS,
            (_, Extent::InPlay | Extent::Departed, _) => self.is_in_play(piece),
        };
        let filters = things
            .filters
            .iter()
            .map(|filter| self.passes(piece, filter, things.span, scope));
        Test::all(std::iter::once(is_reached).chain(filters))
    }

    pub(super) fn passes(&mut self, piece: Piece, filter: &Filter, span: Span, scope: &Scope) -> Test {
        if let Some(test) = self.passes_if_known(piece, filter, scope) {
            return test;
        }

        let wording = scope.wording.with_local(self.phrase(piece));
        let itself = Noun::Bound(Binding::Local(LocalId::new(scope.locals.len())));
        let claim = Claim {
            quantifier: Quantifier::All,
            things: Things::plain(itself, crate::ids::Bits::FULL, span),
            test: Some(filter.clone()),
            negated: false,
        };
        self.ask(wording.claim(&claim, false), span, scope)
    }

    fn passes_if_known(&mut self, piece: Piece, filter: &Filter, scope: &Scope) -> Option<Test> {
        match filter {
            Filter::State(state) => self.is_in_state(piece, *state),
            Filter::Marked(flag, is_set) => {
                let test = Test::is_set(self.variable(*flag, Some(piece))?);
                Some(if *is_set { test } else { test.negated() })
            }
            Filter::Side(side) => match piece {
                Piece::Object(id) => Some(Test::Fixed(self.mission.map.object(id).side == Some(*side))),
                Piece::Tile(_) | Piece::Group(_) => None,
            },
            Filter::Relation(Relation::In, place) => self.lies_in(&self.spaces(piece)?, place, scope),
            Filter::Relation(Relation::Among, others) => self.is_among(piece, others, scope),
            Filter::Relation(Relation::Except, others) => Some(self.is_among(piece, others, scope)?.negated()),
            _ => None,
        }
    }

    fn is_among(&mut self, piece: Piece, others: &Things, scope: &Scope) -> Option<Test> {
        let is_candidate = self.candidates(others, scope)?.contains(&piece);
        Some(Test::all([
            Test::Fixed(is_candidate),
            self.belongs(piece, others, Extent::InPlay, scope),
        ]))
    }

    fn lies_in(&mut self, spaces: &[SpaceId], place: &Things, scope: &Scope) -> Option<Test> {
        if let (Noun::Spaces(area), []) = (&place.noun, place.filters.as_slice()) {
            return Some(Test::Fixed(spaces.iter().any(|space| area.contains(space.index()))));
        }
        let mut tests = Vec::new();
        for (other, test) in self.members(place, Extent::InPlay, scope)? {
            if self.spaces(other)?.iter().any(|space| spaces.contains(space)) {
                tests.push(test);
            }
        }
        Some(Test::any(tests))
    }

    /// Whether a figure of this side can be in the set.
    pub(super) fn may_have_side(&self, things: &Things, side: Side) -> bool {
        let is_its = |card| {
            self.mission
                .card(card)
                .figure
                .as_ref()
                .is_some_and(|it| it.side() == side)
        };
        let is_ruled_out = |filter: &Filter| matches!(filter, Filter::Side(other) if *other != side);
        let may = match &things.noun {
            Noun::Figures(FigureClass::Hero | FigureClass::Ally) => side == Side::Rebel,
            Noun::Figures(FigureClass::Of(own)) => *own == side,
            Noun::Cards(cards) => cards.iter().copied().any(is_its),
            Noun::Group(name) => match self.roster.named(*name) {
                Some(_) => self
                    .roster
                    .groups
                    .iter()
                    .any(|it| it.name == Some(*name) && is_its(it.card)),
                None => side == Side::Imperial,
            },
            Noun::Union(parts) => parts.iter().any(|part| self.may_have_side(part, side)),
            _ => things.sorts.has(Sort::Figure),
        };
        may && !things.filters.iter().any(is_ruled_out)
    }
}
