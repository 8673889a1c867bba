//! Restores what is on the table: groups, figures, cards, objects and tiles.

use super::fields::{amount, each, entry, optional, required, within};
use super::{Checked, Reader};
use crate::board::Marker;
use crate::engine::snapshot::error::SnapshotError;
use crate::engine::snapshot::names::position_named;
use crate::engine::snapshot::{SavedArrival, SavedCard, SavedGroup, SavedHolder, SavedObject, SavedWhereabouts};
use crate::engine::{Arrival, Figure, FigureId, Game, Group, GroupId, Held, Holder, ObjectState, Thing, Whereabouts};
use crate::model::{CardId, ConditionId, GroupName};
use std::collections::HashMap;

const MOST_TOKENS: u8 = 99;

impl<'t> Reader<'_, 't> {
    pub(super) fn read_pieces(&self, game: &mut Game<'t>) -> Checked<()> {
        let snapshot = self.snapshot;
        let group_names: HashMap<&str, usize> = self
            .rule_index
            .mission
            .group_names
            .iter()
            .enumerate()
            .map(|(index, name)| (name.as_str(), index))
            .collect();
        let mut group_of = HashMap::new();

        for (index, name) in snapshot.group_order.iter().enumerate() {
            let id = GroupId::new(index);
            let saved = entry(&snapshot.groups, name)?;
            let group = self.group(name, saved)?;
            if group
                .figures
                .iter()
                .any(|&member| group_of.insert(member, id).is_some())
            {
                return Err(SnapshotError::MemberListedTwice(name.clone()));
            }

            for called in &saved.called {
                let known = group_names
                    .get(called.as_str())
                    .ok_or_else(|| SnapshotError::UnknownGroupName(called.clone()))?;
                game.pieces.name_group(id, GroupName::new(*known));
            }
            game.pieces.add_group(group);
        }

        for (index, name) in snapshot.figure_order.iter().enumerate() {
            let group = group_of
                .get(&FigureId::new(index))
                .ok_or_else(|| SnapshotError::InNoGroup(name.clone()))?;
            game.pieces.add_figure(self.figure(name, *group)?);
        }
        if !game
            .heroes()
            .all(|id| game.figures().get(id.index()).is_some_and(|figure| figure.is_hero))
        {
            return Err(SnapshotError::HeroesNotFirst);
        }

        self.read_tokens(game)
    }

    fn read_tokens(&self, game: &mut Game<'t>) -> Checked<()> {
        let catalog = &self.rule_index.mission.catalog;
        for (holder, held) in &self.snapshot.held_tokens {
            for (name, &count) in held {
                let kind = catalog.token_ids().find(|&id| catalog.token_name(id) == name);
                let kind = kind.ok_or_else(|| SnapshotError::Unknown {
                    noun: "kind of token",
                    name: name.clone(),
                })?;
                game.tokens.add(self.thing(holder)?, kind, count.into());
            }
        }
        Ok(())
    }

    fn group(&self, name: &str, saved: &SavedGroup) -> Checked<Group> {
        Ok(Group {
            card: self.card_of_figures(&saved.card)?,
            side: required(saved.side, "side", name)?,
            zone: required(saved.zone, "zone", name)?,
            arrival: match &saved.arrival {
                SavedArrival::Party => Arrival::Party,
                SavedArrival::Initial(line) => Arrival::Initial(self.names.setup_groups.find(line)?),
                SavedArrival::Reserved => Arrival::Reserved,
                SavedArrival::Drawn => Arrival::Drawn,
            },
            figures: each(&saved.figures, |name| self.figures.find(name))?,
            tokens: within(saved.activation_tokens, 0..=MOST_TOKENS, "activation_tokens")?,
            activations_taken: saved.activations_taken,
            leader: optional(&saved.leader, |name| self.groups.find(name))?,
            origin: optional(&saved.split_from, |name| self.groups.find(name))?,
        })
    }

    fn figure(&self, name: &str, group: GroupId) -> Checked<Figure> {
        let saved = entry(&self.snapshot.figures, name)?;
        let card = self.card_of_figures(&saved.card)?;
        let profile = self.rule_index.profile(card);
        let grid = &self.rule_index.mission.map.board.grid;

        let figure = Figure {
            side: required(saved.side, "side", name)?,
            status: required(saved.status, "status", name)?,
            position: optional(&saved.at, |name| position_named(grid, name))?,
            damage: amount(saved.damage, "damage")?,
            strain: amount(saved.strain, "strain")?,
            conditions: each(&saved.conditions, |name| self.condition(name))?,
            wounded: saved.wounded,
            incapacitated: saved.incapacitated,
            activated: saved.activated,
            actions_due: saved.actions_due,
            movement_debt: saved.movement_debt,
            ..Figure::in_reserve(card, profile, group)
        };

        if figure.is_fielded() {
            let at = required(figure.position, "at", name)?;
            let is_whole = grid.footprint(at, figure.size).len() == figure.size.area();
            if !is_whole || !figure.size.orientations().contains(&at.turned) {
                return Err(SnapshotError::DoesNotFit(name.to_owned()));
            }
        }
        Ok(figure)
    }

    fn card_of_figures(&self, name: &str) -> Checked<CardId> {
        let card = self.names.cards.find(name)?;
        if self.rule_index.mission.card(card).figure.is_some() {
            Ok(card)
        } else {
            Err(SnapshotError::CardWithoutFigures(name.to_owned()))
        }
    }

    fn condition(&self, name: &str) -> Checked<ConditionId> {
        let card = self.names.cards.find(name)?;
        let conditions = &self.rule_index.mission.catalog.conditions;
        let index = conditions.iter().position(|condition| condition.card == card);
        index
            .map(ConditionId::new)
            .ok_or_else(|| SnapshotError::NotACondition(name.to_owned()))
    }

    pub(super) fn read_cards(&self, game: &mut Game<'t>) -> Checked<()> {
        let snapshot = self.snapshot;
        game.pieces.restore_held(each(&snapshot.card_order, |name| {
            self.card(entry(&snapshot.cards, name)?)
        })?);

        let mut supplies: Vec<_> = each(&snapshot.supplies, |name| self.names.cards.find(name))?;
        supplies.reverse();
        game.chance.set_supplies(supplies);
        if let Some(journal) = &mut game.journal {
            journal.appeared = each(&snapshot.groups_seen, |name| self.groups.find(name))?;
        }
        Ok(())
    }

    fn card(&self, saved: &SavedCard) -> Checked<Held> {
        Ok(Held {
            card: self.names.cards.find(&saved.card)?,
            holder: match saved.holder {
                SavedHolder::Nobody => Holder::Nobody,
                SavedHolder::Figure(ref name) => Holder::Figure(self.figures.find(name)?),
                SavedHolder::Group(ref name) => Holder::Group(self.groups.find(name)?),
                SavedHolder::Side(side) => Holder::Side(side),
                SavedHolder::AnyOf(side) => Holder::AnyOf(side),
            },
            owner: saved.owner,
            weapon: optional(&saved.on_weapon, |name| self.held.find(name))?,
            exhausted: saved.exhausted,
            depleted: saved.depleted,
            face_down: saved.face_down,
            tokens: amount(saved.tokens, "tokens")?,
        })
    }

    pub(super) fn read_map(&self, game: &mut Game<'t>) -> Checked<()> {
        let map = &self.rule_index.mission.map;
        for id in map.object_ids() {
            let object = self.object(entry(&self.snapshot.objects, &self.names.places.name(id.into()))?)?;
            if let Some(partition) = map.object(id).partition {
                let is_absent = !object.stands(&map.board.partitions[partition.index()]);
                game.arrangement_mut()
                    .absent_partitions
                    .set(partition.index(), is_absent);
            }
            game.pieces[id] = object;
        }

        game.arrangement_mut().absent_tiles.clear();
        for name in &self.snapshot.hidden_tiles {
            let Thing::Tile(tile) = self.names.places.find(name)? else {
                return Err(SnapshotError::NotATile(name.clone()));
            };
            game.arrangement_mut().absent_tiles.insert(tile.index());
        }

        game.arrangement_mut().features.clear();
        for (marker, spaces) in Marker::ALL
            .into_iter()
            .zip([&self.snapshot.rubble, &self.snapshot.energy_shields])
        {
            for name in spaces {
                let space = position_named(&map.board.grid, name)?.anchor;
                game.arrangement_mut().set_marker(space, marker, true);
            }
        }
        game.caches.set_layout(map.board.layout(&game.arrangement));
        Ok(())
    }

    fn object(&self, saved: &SavedObject) -> Checked<ObjectState> {
        let grid = &self.rule_index.mission.map.board.grid;
        Ok(ObjectState {
            whereabouts: match saved.whereabouts {
                SavedWhereabouts::Placed => Whereabouts::Placed,
                SavedWhereabouts::Aside => Whereabouts::Aside,
                SavedWhereabouts::CarriedBy(ref name) => Whereabouts::Carried(self.figures.find(name)?),
                SavedWhereabouts::ClaimedBy(side) => Whereabouts::Claimed(side),
                SavedWhereabouts::Discarded => Whereabouts::Discarded,
                SavedWhereabouts::Destroyed => Whereabouts::Destroyed,
            },
            space: optional(&saved.at, |name| position_named(grid, name))?.map(|at| at.anchor),
            concealed: saved.concealed,
            on: saved.on,
            locked: saved.locked_to.iter().copied().collect(),
            side: saved.side,
            damage: amount(saved.damage, "damage")?,
        })
    }
}
