//! What the Rebels cannot see when a mission begins (R7).

use crate::board::{Arrangement, SpaceId, TileId};
use crate::model::{
    Alteration, CardId, EffectKind, GroupName, Levy, Mission, Noun, ObjectId, Sort, Things, Verb, Visibility,
    walk_effects,
};
use fixedbitset::FixedBitSet;

pub(super) struct Secrets {
    tiles: FixedBitSet,
    objects: FixedBitSet,
    /// By place in the set-up.
    levies: FixedBitSet,
    seen_spaces: FixedBitSet,
    seen_groups: Vec<(CardId, Option<GroupName>)>,
}

impl Secrets {
    pub(super) fn new(mission: &Mission) -> Self {
        let (map, groups) = (&mission.map, &mission.setup.groups);
        let mut secrets = Self {
            tiles: FixedBitSet::with_capacity(map.tiles.len()),
            objects: FixedBitSet::with_capacity(map.objects.len()),
            levies: FixedBitSet::with_capacity(groups.len()),
            seen_spaces: FixedBitSet::with_capacity(map.board.grid.len()),
            seen_groups: Vec::new(),
        };
        walk_effects(&mission.setup.special, &mut |effect| {
            if let EffectKind::Alter(things, Alteration::Verb(Verb::Conceal)) = &effect.kind {
                secrets.conceal(mission, things);
            }
        });
        for (index, tile) in map.tiles.iter().enumerate() {
            match tile.visibility == Visibility::Shown && !secrets.tiles.contains(index) {
                true => secrets.seen_spaces.union_with(&tile.spaces),
                false => secrets.tiles.insert(index),
            }
        }
        for (index, object) in map.objects.iter().enumerate() {
            let is_unseen = !object.spaces.is_empty() && object.spaces.iter().all(|&space| secrets.hides_space(space));
            if is_unseen || object.concealed || object.sort == Sort::Point {
                secrets.objects.insert(index);
            }
        }
        for (index, levy) in groups.iter().enumerate() {
            let is_seen =
                levy.positions.as_ref().is_some_and(|all| all.iter().all(|at| !secrets.hides_space(at.anchor)));
            match is_seen && !secrets.levies.contains(index) {
                true => secrets.seen_groups.push((levy.card, levy.name)),
                false => secrets.levies.insert(index),
            }
        }
        secrets
    }

    /// Hides all that the set could hold, since which of them it does hold is settled only in a game.
    fn conceal(&mut self, mission: &Mission, things: &Things) {
        let levies = |fits: &dyn Fn(&Levy) -> bool| -> Vec<usize> {
            mission.setup.groups.iter().enumerate().filter(|(_, levy)| fits(levy)).map(|(index, _)| index).collect()
        };
        match &things.noun {
            Noun::Union(parts) => parts.iter().for_each(|part| self.conceal(mission, part)),
            Noun::Tile(tile) => self.tiles.insert(tile.index()),
            Noun::Objects(ids) => self.objects.extend(ids.iter().map(|id| id.index())),
            Noun::Cards(cards) => self.levies.extend(levies(&|levy| cards.contains(&levy.card))),
            Noun::Group(name) => self.levies.extend(levies(&|levy| levy.name == Some(*name))),
            Noun::Figures(_) | Noun::Every(_) | Noun::Spaces(_) | Noun::Bound(_) => {
                let (map, sorts) = (&mission.map, things.sorts);
                self.levies.extend(levies(&|_| sorts.has(Sort::Figure)));
                self.tiles.extend((0..map.tiles.len()).filter(|_| sorts.has(Sort::Tile)));
                self.objects.extend((0..map.objects.len()).filter(|&index| sorts.has(map.objects[index].sort)));
            }
        }
    }

    pub(super) fn hides_tile(&self, id: TileId) -> bool {
        self.tiles.contains(id.index())
    }

    pub(super) fn hides_object(&self, id: ObjectId) -> bool {
        self.objects.contains(id.index())
    }

    pub(super) fn hides_space(&self, space: SpaceId) -> bool {
        !self.seen_spaces.contains(space.index())
    }

    pub(super) fn hides_levy(&self, index: usize) -> bool {
        self.levies.contains(index)
    }

    pub(super) fn shows_card(&self, card: CardId) -> bool {
        self.seen_groups.iter().any(|group| group.0 == card)
    }

    pub(super) fn shows_group(&self, name: GroupName) -> bool {
        self.seen_groups.iter().any(|group| group.1 == Some(name))
    }

    /// The map as the Rebels find it, with its doors open.
    pub(super) fn arrangement(&self, mission: &Mission) -> Arrangement {
        let mut arrangement = mission.map.doors_open();
        arrangement.absent_tiles.union_with(&self.tiles);
        let walls = self.objects.ones().filter_map(|index| mission.map.objects[index].partition);
        arrangement.absent_partitions.extend(walls.map(|wall| wall.index()));
        arrangement
    }
}
