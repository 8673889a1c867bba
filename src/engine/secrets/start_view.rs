//! What the Rebels see of a mission when they first get to act (R7), whatever was chosen or rolled until then.
//!
//! It is worked out from the mission alone, so it leaves out all that *may* be hidden by then.

use super::hiding::{Hiding, Piece};
use crate::board::{Arrangement, Barrier, Coord, Edge, Position, SpaceId, TileId};
use crate::model::{
    CardId, Detail, EffectKind, GroupName, Mission, Noun, Object, ObjectId, Role, Rule, RuleId, SetupGroup, Sort,
    Things, Timing, Trigger, Visibility, walk_effects,
};
use fixedbitset::FixedBitSet;
use std::collections::HashSet;

pub(crate) struct StartView<'m> {
    mission: &'m Mission,
    // Each set holds what is in view.
    rules: FixedBitSet,
    tiles: FixedBitSet,
    spaces: FixedBitSet,
    objects: FixedBitSet,
    groups: Vec<GroupInView<'m>>,
}

/// An initial group, with those of its figures that are in view.
pub(crate) struct GroupInView<'m> {
    pub setup_group: &'m SetupGroup,
    pub positions: Vec<Position>,
}

impl<'m> StartView<'m> {
    pub(crate) fn new(mission: &'m Mission) -> Self {
        let map = &mission.map;
        let hiding = Hiding::of(mission);
        let mut view = Self {
            mission,
            rules: open_rules(mission),
            tiles: FixedBitSet::with_capacity(map.tiles.len()),
            spaces: FixedBitSet::with_capacity(map.board.grid.len()),
            objects: FixedBitSet::with_capacity(map.objects.len()),
            groups: Vec::new(),
        };

        for id in map.tile_ids() {
            if map.tile(id).visibility == Visibility::Shown && !hiding.concealed.contains(&Piece::Tile(id)) {
                view.tiles.insert(id.index());
                view.spaces.union_with(&map.tile(id).spaces);
            }
        }

        let mut hidden = hiding.concealed;
        for (pieces, place) in hiding.placings {
            if view.may_be_out_of_sight(place) {
                hidden.extend(pieces);
            }
        }
        view.add_objects(&hidden);
        view.add_groups(&hidden);
        view
    }

    fn may_be_out_of_sight(&self, place: &Things) -> bool {
        let map = &self.mission.map;
        match &place.noun {
            Noun::Union(parts) => parts.iter().any(|part| self.may_be_out_of_sight(part)),
            Noun::Tile(id) => !self.shows_tile(*id),
            Noun::Spaces(spaces) => spaces.is_disjoint(&self.spaces),
            Noun::Objects(ids) => ids
                .iter()
                .flat_map(|&id| &map.object(id).spaces)
                .any(|&at| !self.shows_space(at)),
            Noun::Figures(_) | Noun::Cards(_) | Noun::Group(_) | Noun::Every(_) | Noun::Bound(_) => false,
        }
    }

    fn add_objects(&mut self, hidden: &HashSet<Piece>) {
        let mission = self.mission;
        let map = &self.mission.map;
        let mut interactive: HashSet<ObjectId> = HashSet::new();
        for index in self.rules.ones() {
            if let Role::Interaction {
                with: Things {
                    noun: Noun::Objects(ids),
                    ..
                },
                ..
            } = &mission.rules[index].role
            {
                interactive.extend(ids);
            }
        }

        for id in map.object_ids() {
            let object = map.object(id);
            let is_hidden = object.concealed || object.sort == Sort::Point || hidden.contains(&Piece::Object(id));
            // A token that is set aside has no space.
            let is_on_view = object.spaces.iter().any(|&space| self.shows_space(space));
            // To mark a stretch of the outer wall is to say that something lies behind it.
            let is_secret_passage = self.is_outer_wall(object) && !interactive.contains(&id);
            if is_on_view && !is_hidden && !is_secret_passage {
                self.objects.insert(id.index());
            }
        }
    }

    fn is_outer_wall(&self, object: &Object) -> bool {
        let is_inner = |edge: &Edge| edge.flanks().into_iter().all(|at| self.shows_coord(at));
        object.sort == Sort::Barrier && !self.edges(object).iter().any(is_inner)
    }

    fn add_groups(&mut self, hidden: &HashSet<Piece>) {
        for (index, setup_group) in self.mission.setup.groups.iter().enumerate() {
            let mut positions = Vec::new();
            for (figure, &at) in setup_group.positions.iter().flatten().enumerate() {
                if self.shows_space(at.anchor)
                    && !hidden.contains(&Piece::Figure {
                        setup_group: index,
                        figure,
                    })
                {
                    positions.push(at);
                }
            }

            if !positions.is_empty() {
                self.groups.push(GroupInView { setup_group, positions });
            }
        }
    }

    fn edges(&self, object: &Object) -> &'m [Edge] {
        object.partition.map_or(&[], |partition| {
            &self.mission.map.board.partitions[partition.index()].edges
        })
    }

    fn shows_coord(&self, at: Coord) -> bool {
        self.mission
            .map
            .board
            .grid
            .at(at)
            .is_some_and(|space| self.shows_space(space))
    }

    pub(crate) fn shows_rule(&self, id: RuleId) -> bool {
        self.rules.contains(id.index())
    }

    pub(crate) fn shows_tile(&self, id: TileId) -> bool {
        self.tiles.contains(id.index())
    }

    pub(crate) fn shows_space(&self, space: SpaceId) -> bool {
        self.spaces.contains(space.index())
    }

    pub(crate) fn shows_object(&self, id: ObjectId) -> bool {
        self.objects.contains(id.index())
    }

    pub(crate) fn shows_card(&self, card: CardId) -> bool {
        self.groups.iter().any(|group| group.setup_group.card == card)
    }

    pub(crate) fn shows_group(&self, name: GroupName) -> bool {
        self.groups.iter().any(|group| group.setup_group.name == Some(name))
    }

    pub(crate) fn spaces(&self) -> &FixedBitSet {
        &self.spaces
    }

    pub(crate) fn groups(&self) -> &[GroupInView<'m>] {
        &self.groups
    }

    /// The map in view, with its doors open.
    pub(crate) fn arrangement(&self) -> Arrangement {
        let map = &self.mission.map;
        let mut arrangement = map.doors_open();
        arrangement.absent_tiles.extend(self.tiles.zeroes());
        let walls = self.objects.zeroes().filter_map(|index| map.objects[index].partition);
        for wall in walls.map(|wall| wall.index()) {
            // One that is hidden in a printed wall looks like that wall.
            arrangement
                .absent_partitions
                .set(wall, !map.board.partitions[wall].replaces_print);
        }
        arrangement
    }

    /// The openings through which the Rebels can walk up to an obscured tile. Any other opening looks like a wall to
    /// them.
    pub(crate) fn ways_on(&self) -> Vec<Edge> {
        let map = &self.mission.map;
        let grid = &self.mission.map.board.grid;
        let mut obscured = FixedBitSet::with_capacity(grid.len());
        for tile in map.tiles.iter().filter(|tile| tile.visibility == Visibility::Obscured) {
            obscured.union_with(&tile.spaces);
        }
        let is_wall = |id: &ObjectId| map.partition_of(*id).is_some_and(|it| it.barrier != Barrier::None);
        let walls = map.objects_of(Sort::Barrier).filter(is_wall).map(|id| map.object(id));
        let walled: HashSet<Edge> = walls.flat_map(|wall| self.edges(wall)).copied().collect();

        let is_obscured = |at: Coord| grid.at(at).is_some_and(|space| obscured.contains(space.index()));
        let openings = self.tiles.ones().flat_map(|index| &map.tiles[index].openings).copied();
        openings
            .filter(|edge| !walled.contains(edge) && edge.flanks().into_iter().any(is_obscured))
            .collect()
    }
}

/// Whether a rule fires before the Rebels can do anything, and at no other time.
pub(crate) fn is_part_of_set_up(rule: &Rule) -> bool {
    !rule.triggers.is_empty() && rule.triggers.iter().all(is_at_the_start)
}

pub(super) fn is_at_the_start(trigger: &Trigger) -> bool {
    trigger.moment().is_some_and(|moment| match moment.timing {
        Timing::RoundStarts => matches!(moment.detail, Detail::Round(1)),
        timing => timing == Timing::MissionStarts,
    })
}

/// The rules that are neither secret nor events, and that no such rule puts in force.
fn open_rules(mission: &Mission) -> FixedBitSet {
    let is_closed = |rule: &Rule| rule.secret || matches!(rule.role, Role::Event);
    let mut closed: Vec<RuleId> = mission.rule_ids().filter(|&id| is_closed(mission.rule(id))).collect();
    let mut open = FixedBitSet::with_capacity(mission.rules.len());
    open.insert_range(..);

    while let Some(id) = closed.pop() {
        if !open.contains(id.index()) {
            continue;
        }
        open.remove(id.index());
        walk_effects(&mission.rule(id).body, &mut |effect| {
            if let EffectKind::Enact(nested) = &effect.kind {
                closed.extend(nested);
            }
        });
    }
    open
}
