//! What holds when the mission begins, and what the game's own rules let figures do.

use super::{Builder, Member, Scope};
use crate::board::{Size, TileId};
use crate::check::analysis::prescan::HAND;
use crate::check::analysis::time::Delay;
use crate::check::analysis::{Closeness, Fact, FigureGroupId, Mover, Need, Origin, Thing, Visit, is_unconditional};
use crate::model::{
    Deed, Effect, EffectKind, Extent, FigureClass, Noun, ObjectId, Role, SetEffect, SetupGroup, Side, Sort, State,
    Timing, Trigger, Verb, Visibility, spaces_in,
};
use std::collections::HashSet;

/// What keeps figures from opening doors in the usual way.
struct Doors {
    locked: HashSet<(Thing, Side)>,
    /// The doors for which an interaction of the mission always takes the place of the built-in one.
    replaced: HashSet<(Thing, Mover)>,
}

impl Builder<'_> {
    pub(super) fn opening(&mut self, scope: &Scope) {
        // Only what is certain to be done before anyone acts takes anything away from the map as it is laid.
        self.note_what_set_up_conceals();
        self.read_bans(scope);
        let doors = Doors {
            locked: self.starting_locks(),
            replaced: self.replaced_door_interactions(),
        };

        let movers = self.movers();
        for id in self.mission.map.tile_ids() {
            self.tile(id, &movers);
        }
        for id in self.mission.map.object_ids() {
            self.object(id, &movers, &doors);
        }
        for group in self.prescan.group_ids() {
            self.enter(group, scope);
            self.add_harm(group);
            self.add_return(group);
            self.use_abilities(group);
        }
        self.use_brought_cards();
        self.push_out_of_full_rooms();

        if self.prescan.has_hand {
            self.graph.give(Fact::GroupsToBuy, self.graph.always);
        }
        let points = self.active_points();
        self.buy_figures(&points, self.graph.always);
    }

    fn note_what_set_up_conceals(&mut self) {
        for effect in &self.mission.setup.special {
            if let EffectKind::Alter(things, SetEffect::Verb(Verb::Conceal)) = &effect.kind {
                let mut shown = self.certain(things);
                shown.retain(|&thing| !self.starts_hidden(thing));
                self.concealed_at_set_up.extend(shown);
            }
        }
    }

    fn starting_locks(&self) -> HashSet<(Thing, Side)> {
        let mut locked = HashSet::new();
        let mut note_lock = |effect: &Effect, in_set_up: bool| {
            let EffectKind::Alter(things, SetEffect::Lock(sides)) = &effect.kind else {
                return;
            };
            let reaches_hidden = in_set_up || matches!(things.noun, Noun::Objects(_));
            for door in self.certain(things) {
                if reaches_hidden || !self.starts_hidden(door) {
                    let sides = Side::PLAYERS.into_iter().filter(|&side| sides.has(side));
                    locked.extend(sides.map(|side| (door, side)));
                }
            }
        };

        for effect in &self.mission.setup.special {
            note_lock(effect, true);
        }

        let is_start = |trigger: &Trigger| trigger.moment().is_some_and(|it| it.timing == Timing::MissionStarts);
        for rule in &self.mission.rules {
            if is_unconditional(rule) && rule.triggers.iter().any(is_start) {
                for effect in &rule.body {
                    note_lock(effect, false);
                }
            }
        }
        locked
    }

    fn replaced_door_interactions(&self) -> HashSet<(Thing, Mover)> {
        let mut replaced = HashSet::new();
        if self.prescan.can_change_sides {
            return replaced;
        }

        for rule in &self.mission.rules {
            let Role::Interaction { by, with, .. } = &rule.role else {
                continue;
            };
            let Noun::Figures(class) = &by.noun else { continue };
            let is_always_offered = is_unconditional(rule) && rule.quota().is_none() && by.filters.is_empty();
            if !is_always_offered || !with.sorts.has(Sort::Door) {
                continue;
            }

            let is_of_class = |mover: &Mover| match class {
                FigureClass::Any => true,
                FigureClass::Hero => *mover == Mover::Heroes,
                FigureClass::Ally => matches!(mover, Mover::Ally | Mover::Figures(Side::Rebel)),
                FigureClass::Of(side) => mover.side() == *side,
            };
            for mover in self.movers().into_iter().filter(is_of_class) {
                replaced.extend(self.certain(with).into_iter().map(|door| (door, mover)));
            }
        }
        replaced
    }

    pub(super) fn starts_hidden(&self, thing: Thing) -> bool {
        let map = &self.mission.map;
        let hidden = |&space| self.starts_hidden(Thing::Space(space));
        match thing {
            _ if !self.concealed_at_set_up.is_empty() && self.concealed_at_set_up.contains(&thing) => true,
            Thing::Tile(id) => map.tile(id).visibility != Visibility::Shown,
            Thing::Space(id) => self.open_map.tiles[id.index()]
                .iter()
                .all(|&tile| self.starts_hidden(Thing::Tile(tile))),
            Thing::Object(id) => map.object(id).concealed || map.object(id).spaces.iter().all(hidden),
            Thing::Group(id) => match self.prescan.group(id).origin {
                Origin::Heroes | Origin::Ally => false,
                Origin::Hand | Origin::Box | Origin::Army => true,
                Origin::SetupGroup(index) => {
                    let setup_group = &self.mission.setup.groups[index];
                    setup_group.condition.is_some()
                        || setup_group
                            .positions
                            .as_ref()
                            .is_none_or(|all| all.iter().any(|at| hidden(&at.anchor)))
                }
            },
        }
    }

    fn tile(&mut self, id: TileId, movers: &[Mover]) {
        let tile = Thing::Tile(id);
        if !self.starts_hidden(tile) {
            self.graph.give(Fact::InPlay(tile), self.graph.always);
        } else if self.mission.map.tile(id).visibility == Visibility::Obscured {
            for &mover in movers {
                if self.may_fight_for(mover, Side::Rebel) {
                    let beside = self.near(mover, tile, Closeness::Beside);
                    self.graph.give(Fact::InPlay(tile), beside);
                }
            }
        }
        self.graph
            .follows(Fact::InPlay(tile), [Fact::Becomes(tile, State::Revealed)]);
    }

    fn object(&mut self, id: ObjectId, movers: &[Mover], doors: &Doors) {
        let object = self.mission.map.object(id);
        let thing = Thing::Object(id);
        let becomes = |state| Fact::Becomes(thing, state);

        let appears = self.object_appears(id);
        self.graph.give(Fact::InPlay(thing), appears);
        self.graph.follows(Fact::InPlay(thing), [Fact::Relocated(id)]);
        self.graph.follows(
            Fact::Gone(id),
            [State::Discarded, State::Destroyed, State::Claimed].map(becomes),
        );

        if object.partition.is_some() {
            self.graph.follows(
                Fact::Passable(id),
                [becomes(State::Open), Fact::Gone(id), becomes(State::Concealed)],
            );
            if object.starts_on || object.concealed {
                self.graph.give(Fact::Passable(id), self.graph.always);
            }
        }

        match object.sort {
            Sort::Door => self.door(id, movers, doors),
            Sort::Terminal | Sort::Crate | Sort::Token if !object.spaces.is_empty() => {
                let ways: Vec<Need> = movers
                    .iter()
                    .map(|&mover| self.near(mover, thing, Closeness::Beside))
                    .collect();
                let need = self.graph.any(ways);
                self.observations.visits.push(Visit { object: id, need });
            }
            _ => {}
        }

        if object.sort == Sort::Crate {
            let opened = self.interact(Mover::Heroes, thing, self.graph.always);
            self.graph.give(becomes(State::Claimed), opened);
            // A Supply card may be a grenade.
            self.graph.give(Fact::Splash(Side::Rebel), opened);
        }
    }

    /// The need that one of the object's spaces is on the table, and that the object itself is not concealed.
    fn object_appears(&mut self, id: ObjectId) -> Need {
        let object = self.mission.map.object(id);
        let spaces: Vec<Need> = object.spaces.iter().map(|&space| self.shown(space)).collect();
        let shown = self.graph.any(spaces);

        let thing = Thing::Object(id);
        if !object.concealed && !self.concealed_at_set_up.contains(&thing) {
            return shown;
        }
        let revealed = self.graph.fact(Fact::Becomes(thing, State::Revealed));
        self.graph.all([revealed, shown])
    }

    fn door(&mut self, id: ObjectId, movers: &[Mover], doors: &Doors) {
        let door = Thing::Object(id);
        self.graph.follows(
            Fact::Becomes(door, State::Open),
            [State::Discarded, State::Destroyed].map(|it| Fact::Becomes(door, it)),
        );
        for side in Side::PLAYERS {
            self.graph.give(
                Fact::Unlocked(id, side),
                self.graph.constant(!doors.locked.contains(&(door, side))),
            );
            for &mover in movers {
                if self.may_fight_for(mover, side) && !doors.replaced.contains(&(door, mover)) {
                    let unlocked = self.graph.fact(Fact::Unlocked(id, side));
                    let opens = self.interact(mover, door, unlocked);
                    self.graph.give(Fact::Becomes(door, State::Open), opens);
                }
            }
        }
    }

    /// The need that a figure spends an action on a thing beside it, once `allowed` is met.
    pub(super) fn interact(&mut self, mover: Mover, thing: Thing, allowed: Need) -> Need {
        let needs = [
            allowed,
            self.mover_may(mover, &[Deed::Activate, Deed::Interact]),
            self.presence(thing, Extent::InPlay),
            self.near(mover, thing, Closeness::Beside),
        ];
        let ready = self.graph.all(needs);
        let delay = if mover == Mover::Heroes {
            Delay::Action
        } else {
            Delay::Activation
        };
        self.graph.delayed(ready, delay)
    }

    /// Puts a group where the set-up has it start.
    fn enter(&mut self, id: FigureGroupId, scope: &Scope) {
        match self.prescan.group(id).origin {
            Origin::Heroes | Origin::Ally => self.enter_party(id, scope),
            Origin::SetupGroup(index) => self.enter_setup_group(id, &self.mission.setup.groups[index], scope),
            Origin::Army => self.enter_army(id),
            Origin::Hand | Origin::Box => {}
        }
    }

    fn enter_party(&mut self, id: FigureGroupId, scope: &Scope) {
        let always = self.graph.always;
        let entrance = |id| Member {
            thing: Thing::Object(id),
            inside: always,
            outside: always,
        };
        let places = match &self.mission.setup.hero_start {
            Some(place) => self.members(place, scope, Extent::Known),
            None => self.mission.map.objects_of(Sort::Entrance).map(entrance).collect(),
        };

        self.land(id, &places, always);
        self.graph.give(Fact::InPlay(Thing::Group(id)), always);
    }

    fn enter_setup_group(&mut self, id: FigureGroupId, setup_group: &SetupGroup, scope: &Scope) {
        let wanted = self.guard(setup_group.condition.as_ref(), scope);
        let profile = self.mission.card(setup_group.card).figure.as_ref();
        let size = profile.map_or(Size::SMALL, |profile| profile.size);
        for position in setup_group.positions.iter().flatten() {
            let shown = self.shown(position.anchor);
            let stands = self.graph.all([wanted, shown]);
            self.graph.give(Fact::InPlay(Thing::Group(id)), stands);
            for &space in self.mission.map.board.grid.footprint(*position, size) {
                self.stand(id, space, stands);
            }
        }

        if setup_group.name.is_some() {
            self.note_final_defeat(id, setup_group.span);
        }
    }

    fn enter_army(&mut self, id: FigureGroupId) {
        let always = self.graph.always;
        for zone in &self.mission.map.zones {
            for space in spaces_in(&zone.spaces) {
                self.stand(id, space, always);
            }
        }
        self.graph.give(Fact::InPlay(Thing::Group(id)), always);

        // An army's cards can order any figure about, for either side.
        for group in self.prescan.group_ids() {
            self.graph.give(Fact::ChangesSide(group), always);
        }
    }

    /// A group that its enemies can get at can be damaged, and then defeated.
    fn add_harm(&mut self, id: FigureGroupId) {
        let own_side = self.prescan.group(id).side;
        let thing = Thing::Group(id);

        let in_play = self.graph.fact(Fact::InPlay(thing));
        for side in Side::PLAYERS {
            if own_side.opponent() == Some(side) || self.prescan.can_change_sides {
                let exposed = self.graph.fact(Fact::Exposed(id, side));
                let may_strike = self.may_strike(side, thing);
                let attacked = self.graph.all([in_play, may_strike, exposed]);
                self.graph.give(Fact::Damaged(thing), attacked);
            }
        }

        self.falls_to_damage(thing, State::Defeated, self.graph.always);
        self.defeats_outright(id);
        if own_side == Side::Imperial {
            self.graph.follows(Fact::Splash(Side::Rebel), [Fact::Damaged(thing)]);
        }
    }

    /// An Imperial group that lacks figures can be bought again, and then lands wherever the hand's groups do.
    fn add_return(&mut self, id: FigureGroupId) {
        let group = self.prescan.group(id);
        if group.side != Side::Imperial || id == HAND {
            return;
        }

        let thing = Thing::Group(id);
        let figures = group.profile(self.mission).map_or(1, |profile| profile.figures);
        let positions = self
            .setup_group(id)
            .and_then(|setup_group| setup_group.positions.as_ref());
        let starts_whole = positions.is_some_and(|positions| positions.len() >= figures.into());
        self.graph.follows(
            Fact::Returns(id),
            [Fact::Becomes(thing, State::Defeated), Fact::Removed(id)],
        );
        if !starts_whole {
            self.graph.follows(Fact::Returns(id), [Fact::InPlay(thing)]);
        }

        self.graph.follows(Fact::GroupsToBuy, [Fact::Returns(id)]);
        for side in Side::PLAYERS {
            let exposed = self.graph.all_facts([Fact::Returns(id), Fact::Exposed(HAND, side)]);
            self.graph.give(Fact::Exposed(id, side), exposed);
        }
    }

    pub(super) fn active_points(&mut self) -> Vec<Member> {
        let points: Vec<ObjectId> = self.mission.map.objects_of(Sort::Point).collect();
        let member = |id: ObjectId| {
            let thing = Thing::Object(id);
            let needs = [
                self.state(thing, State::Active, true),
                self.presence(thing, Extent::InPlay),
            ];
            Member {
                thing,
                inside: self.graph.all(needs),
                outside: self.graph.always,
            }
        };
        points.into_iter().map(member).collect()
    }

    /// The Imperial player spends threat on groups from the hand, and on reinforcements.
    pub(super) fn buy_figures(&mut self, places: &[Member], when: Need) {
        if self.mission.has_threat() {
            let recruits = self.graph.fact(Fact::GroupsToBuy);
            let buys = self.graph.all([when, recruits]);
            let landed = self.land(HAND, places, buys);
            self.graph.give(Fact::InPlay(Thing::Group(HAND)), landed);
        }
    }
}
