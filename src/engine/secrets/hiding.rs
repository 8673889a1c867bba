//! What a mission may hide before the Rebels first act, worked out by reading its effects.

use super::start_view::is_at_the_start;
use crate::board::{SpaceId, TileId};
use crate::model::{
    Binding, Effect, EffectKind, FigureClass, FigureEffect, Filter, Mission, Noun, ObjectId, Relation, RuleId,
    SetEffect, SetupGroup, Sort, Things, Verb,
};
use fixedbitset::FixedBitSet;
use std::collections::HashSet;

/// Something that the mission lays out before any effect is run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Piece {
    Tile(TileId),
    Object(ObjectId),
    /// An initial figure, by its group's index in the set-up and its own index in the group.
    Figure {
        setup_group: usize,
        figure: usize,
    },
}

/// What the special set-up, the rules at the start and the events that those trigger may do to hide things.
pub(super) struct Hiding<'m> {
    mission: &'m Mission,
    pub concealed: HashSet<Piece>,
    /// The pieces that each `place` may move, and where it puts them.
    pub placings: Vec<(Vec<Piece>, &'m Things)>,
    /// The pieces that may no longer be where the mission laid them.
    moved: HashSet<Piece>,
    /// What each name given with `as` may stand for, by its depth. An attack's target may be any figure.
    locals: Vec<Option<Vec<Piece>>>,
    to_read: Vec<RuleId>,
}

impl<'m> Hiding<'m> {
    pub(super) fn of(mission: &'m Mission) -> Self {
        let is_early = |&id: &RuleId| mission.rule(id).triggers.iter().any(is_at_the_start);
        let is_played = |&id: &RuleId| {
            !mission
                .playtests
                .iter()
                .any(|test| test.span.contains(mission.rule(id).span))
        };

        let mut hiding = Self {
            mission,
            concealed: HashSet::new(),
            placings: Vec::new(),
            moved: HashSet::new(),
            locals: Vec::new(),
            to_read: mission.rule_ids().filter(is_early).filter(is_played).collect(),
        };

        hiding.to_read.reverse();
        hiding.read(&mission.setup.special);

        let mut was_read = FixedBitSet::with_capacity(mission.rules.len());
        while let Some(id) = hiding.to_read.pop() {
            if !was_read.put(id.index()) {
                hiding.read(&mission.rule(id).body);
            }
        }
        hiding
    }

    fn read(&mut self, block: &'m [Effect]) {
        let depth = self.locals.len();
        for effect in block {
            match &effect.kind {
                EffectKind::Alter(things, SetEffect::Verb(Verb::Conceal) | SetEffect::Swap(_)) => {
                    let pieces = self.members(things);
                    self.concealed.extend(pieces);
                }
                EffectKind::Place { things, place, .. } => {
                    let pieces = self.members(things);
                    self.moved.extend(&pieces);
                    self.placings.push((pieces, place));
                }
                EffectKind::Direct(things, FigureEffect::Shift(..)) => {
                    let pieces = self.members(things);
                    self.moved.extend(pieces);
                }
                EffectKind::Direct(_, FigureEffect::PerformAttack(order)) => {
                    self.locals.extend(order.victim.map(|_| None));
                    self.read(&order.extras);
                }
                EffectKind::Pick(_, things, _, body) | EffectKind::ForEach(_, things, _, body) => {
                    self.locals.push(Some(self.members(things)));
                    self.read(body);
                    self.locals.pop();
                }
                EffectKind::Trigger(id) => self.to_read.push(*id),
                _ => {
                    for inner in effect.blocks() {
                        self.read(inner);
                    }
                }
            }
        }
        self.locals.truncate(depth);
    }

    /// Every piece that a set may hold. Only a game settles which of them the set does hold.
    fn members(&self, things: &Things) -> Vec<Piece> {
        let local = match things.noun {
            Noun::Bound(Binding::Local(id)) => self.locals.get(id.index()).and_then(Option::as_ref),
            _ => None,
        };

        let mut pieces = match (&things.noun, local) {
            (_, Some(named)) => named.clone(),
            (Noun::Union(parts), _) => parts.iter().flat_map(|part| self.members(part)).collect(),
            (Noun::Tile(id), _) => vec![Piece::Tile(*id)],
            (Noun::Objects(ids), _) => ids.iter().copied().map(Piece::Object).collect(),
            (Noun::Cards(cards), _) => self.figures(|setup_group| cards.contains(&setup_group.card)),
            (Noun::Group(name), _) => self.figures(|setup_group| setup_group.name == Some(*name)),
            (Noun::Figures(FigureClass::Hero), _) => Vec::new(),
            (Noun::Figures(_) | Noun::Every(_) | Noun::Spaces(_) | Noun::Bound(_), _) => self.all_of_its_sorts(things),
        };

        for filter in &things.filters {
            if let Filter::Relation(Relation::In, place) = filter {
                pieces.retain(|&piece| self.may_be_in(piece, place));
            }
        }
        pieces
    }

    fn figures(&self, fits: impl Fn(&SetupGroup) -> bool) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (index, setup_group) in self
            .mission
            .setup
            .groups
            .iter()
            .enumerate()
            .filter(|(_, setup_group)| fits(setup_group))
        {
            let count = setup_group.positions.as_ref().map_or(0, Vec::len);
            pieces.extend((0..count).map(|figure| Piece::Figure {
                setup_group: index,
                figure,
            }));
        }
        pieces
    }

    fn all_of_its_sorts(&self, things: &Things) -> Vec<Piece> {
        let map = &self.mission.map;
        let sorts = things.sorts;
        let mut pieces = self.figures(|_| sorts.has(Sort::Figure));
        pieces.extend(map.tile_ids().filter(|_| sorts.has(Sort::Tile)).map(Piece::Tile));

        pieces.extend(
            map.object_ids()
                .filter(|&id| sorts.has(map.object(id).sort))
                .map(Piece::Object),
        );
        pieces
    }

    fn may_be_in(&self, piece: Piece, place: &Things) -> bool {
        let map = &self.mission.map;
        let groups = &self.mission.setup.groups;
        let area = match &place.noun {
            _ if self.moved.contains(&piece) => return true,
            Noun::Spaces(spaces) => spaces,
            Noun::Tile(id) => &map.tile(*id).spaces,
            _ => return true,
        };

        let is_inside = |space: &SpaceId| area.contains(space.index());
        match piece {
            Piece::Tile(id) => !map.tile(id).spaces.is_disjoint(area),
            Piece::Object(id) => map.object(id).spaces.iter().any(is_inside),
            Piece::Figure { setup_group, figure } => {
                let at = groups[setup_group]
                    .positions
                    .as_ref()
                    .and_then(|positions| positions.get(figure));
                let size = self
                    .mission
                    .card(groups[setup_group].card)
                    .figure
                    .as_ref()
                    .map(|profile| profile.size);
                at.zip(size)
                    .is_none_or(|(&at, size)| map.board.grid.footprint(at, size).iter().any(is_inside))
            }
        }
    }
}
