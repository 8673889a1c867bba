//! The groups that a mission names, each with a card of the app's. An id there is one physical card.

use super::pieces::{Piece, numbered};
use crate::ic2::CardIds;
use crate::model::{
    CardId, Deck, Deployment, EffectKind, GroupName, Mission, Recruits, Side, Visibility, walk_effects,
};
use crate::wording::{card_title, definite, spoken};

pub(super) struct Group {
    pub card: CardId,
    pub name: Option<GroupName>,
    /// What texts call it.
    pub title: String,
    pub side: Side,
    pub figures: usize,
    /// The app's id of the card. Without one, it is a custom group.
    pub stock_id: Option<String>,
    /// Its place among the groups of the set-up, unless only a `deploy` names it.
    pub set_up: Option<usize>,
    /// Whether the app puts it on the map by itself, before the starting event.
    pub is_listed_as_initial: bool,
}

#[derive(Default)]
pub(super) struct Roster {
    pub groups: Vec<Group>,
    /// The names that are also given to waves, whose groups the app picks.
    loose_names: Vec<GroupName>,
    /// The cards that the app's Empire may buy.
    for_sale: Vec<CardId>,
}

impl Roster {
    pub(super) fn of(mission: &Mission, ids: &CardIds) -> Self {
        let mut roster = Self::default();
        for (index, group) in mission.setup.groups.iter().enumerate() {
            roster.add(mission, ids, group.card, group.name, Some(index));
        }

        let mut deployments = Vec::new();
        for block in mission.blocks() {
            walk_effects(block, &mut |effect| {
                if let EffectKind::Deploy(deployment) = &effect.kind {
                    deployments.push(deployment);
                }
            });
        }
        for deployment in deployments {
            roster.provide_for(mission, ids, deployment);
        }

        let title = |group: &Group| match group.name {
            Some(name) => definite(mission, &spoken(&mission.group_names[name.index()])),
            None => card_title(mission, group.card),
        };
        let titles = numbered(roster.groups.iter().map(title).collect());
        for (group, title) in roster.groups.iter_mut().zip(titles) {
            group.title = title;
        }
        roster
    }

    fn free_id(&self, mission: &Mission, ids: &CardIds, card: CardId) -> Option<String> {
        let is_free = |id: &&str| self.groups.iter().all(|group| group.stock_id.as_deref() != Some(id));
        let is_a_group = mission.card(card).deck == Deck::Deployment;
        ids.of(card).filter(|_| is_a_group).find(is_free).map(str::to_owned)
    }

    fn add(&mut self, mission: &Mission, ids: &CardIds, card: CardId, name: Option<GroupName>, set_up: Option<usize>) {
        let profile = mission.card(card).figure.clone().unwrap_or_default();
        let stock_id = self.free_id(mission, ids, card);
        if stock_id.is_some() && profile.side() == Side::Imperial && !profile.unique {
            self.for_sale.push(card);
        }

        let map = &mission.map;
        let is_in_view = |at: &crate::board::Position| {
            map.tiles_over(at.anchor)
                .any(|id| map.tile(id).visibility == Visibility::Shown)
        };
        let is_plain = set_up.map(|index| &mission.setup.groups[index]).is_some_and(|group| {
            group.condition.is_none() && group.positions.as_ref().is_some_and(|all| all.iter().any(is_in_view))
        });
        self.groups.push(Group {
            card,
            name,
            title: String::new(),
            side: profile.side(),
            figures: profile.figures.into(),
            is_listed_as_initial: is_plain && stock_id.is_some() && profile.side() == Side::Imperial,
            stock_id,
            set_up,
        });
    }

    /// Sets a card aside for a `deploy` that names a card, unless one is waiting already or the box has no more.
    fn provide_for(&mut self, mission: &Mission, ids: &CardIds, deployment: &Deployment) {
        let card = match &deployment.recruits {
            Recruits::Group(_) => return,
            Recruits::Wave => return self.loose_names.extend(deployment.name),
            Recruits::Cards(cards) => cards.first().copied(),
        };
        let Some(card) = card else { return };

        let is_waiting = |group: &Group| {
            let is_initial = group
                .set_up
                .is_some_and(|index| mission.setup.groups[index].positions.is_some());
            group.card == card && group.name == deployment.name && !is_initial
        };
        let has_none = self.groups.iter().all(|group| group.card != card);
        let may_add = has_none || deployment.name.is_some() || self.free_id(mission, ids, card).is_some();
        if may_add && !self.groups.iter().any(is_waiting) {
            self.add(mission, ids, card, deployment.name, None);
        }
    }

    fn those(&self, is_meant: impl Fn(&Group) -> bool) -> Option<Vec<Piece>> {
        let indices = (0..self.groups.len()).filter(|&index| is_meant(&self.groups[index]));
        Some(indices.map(Piece::Group).collect::<Vec<_>>()).filter(|all| !all.is_empty())
    }

    pub(super) fn named(&self, name: GroupName) -> Option<Vec<Piece>> {
        self.those(|group| group.name == Some(name) && !self.loose_names.contains(&name))
    }

    /// The groups with these cards, if the app cannot bring on others like them.
    pub(super) fn only_ones_of(&self, cards: &[CardId]) -> Option<Vec<Piece>> {
        let is_ours = |card: &CardId| !self.for_sale.contains(card) && self.groups.iter().any(|it| it.card == *card);
        self.those(|group| cards.contains(&group.card))
            .filter(|_| cards.iter().all(is_ours))
    }

    /// The groups that a deployment can bring, in the order in which they are tried.
    pub(super) fn recruits(&self, deployment: &Deployment) -> Vec<usize> {
        let is_meant = |&index: &usize| {
            let group = &self.groups[index];
            match &deployment.recruits {
                Recruits::Group(name) => group.name == Some(*name),
                Recruits::Cards(cards) => {
                    cards.contains(&group.card) && deployment.name.is_none_or(|it| group.name == Some(it))
                }
                Recruits::Wave => false,
            }
        };
        let mut all: Vec<usize> = (0..self.groups.len()).filter(is_meant).collect();
        all.sort_by_key(|&index| {
            (
                self.groups[index].name != deployment.name,
                self.groups[index].is_listed_as_initial,
            )
        });
        all
    }
}
