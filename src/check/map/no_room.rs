//! Large figures that do not fit where they are sent, and Massive ones that are sent indoors (R39): `no-room`.

use super::keywords::Grants;
use super::open_map::{OpenMap, fixed_spaces, spaces_of_sort};
use crate::board::{Gait, Layout, Mover, Position, Size, SpaceId};
use crate::check::each_effect;
use crate::check::setup::cards_of;
use crate::finding::{Finding, Kind, Span};
use crate::model::{
    Ban, CardId, Deed, Deployment, Detail, EffectKind, FigureEffect, Filter, Keyword, Mission, Modifier, ModifierKind,
    Noun, Recruits, Relation, Role, Rule, SetEffect, SetupGroup, Sort, Things, Timing, Trigger, TriggerKind,
};

const STAYS_OUTDOORS: &str = "a Massive figure cannot enter an interior tile";

struct Checker<'a> {
    mission: &'a Mission,
    layout: &'a Layout,
    grants: &'a Grants<'a>,
}

pub(super) fn check(mission: &Mission, open_map: &OpenMap, grants: &Grants) -> Vec<Finding> {
    let checker = Checker {
        mission,
        layout: &open_map.layout,
        grants,
    };

    let mut findings = Vec::new();
    for setup_group in &mission.setup.groups {
        findings.extend(checker.stuck_indoors(setup_group));
    }
    each_effect(mission, |effect| {
        let (cards, place) = match &effect.kind {
            EffectKind::Deploy(Deployment { recruits, place, .. }) => (cards_of(mission, recruits), place.as_ref()),
            EffectKind::Place { things, place, .. } => (checker.cards_in(things), Some(place)),
            _ => return,
        };
        findings.extend(checker.cannot_arrive(&cards, place, effect.span));
    });
    for trigger in mission.rules.iter().flat_map(|rule| &rule.triggers) {
        findings.extend(checker.awaited_indoors(trigger));
    }
    findings
}

impl Checker<'_> {
    fn cannot_arrive(&self, cards: &[CardId], place: Option<&Things>, span: Span) -> Option<Finding> {
        let is_bulky = |&id: &CardId| {
            self.stays_outdoors(id)
                || self
                    .mission
                    .card(id)
                    .figure
                    .as_ref()
                    .is_some_and(|it| it.size.is_large())
        };
        if !cards.iter().any(is_bulky) {
            return None;
        }

        let spaces = match place {
            Some(place) => self.spaces_for_good(place)?,
            None => spaces_of_sort(&self.mission.map, Sort::Point),
        };
        let first = self.layout.grid.coord(*spaces.first()?);

        for id in cards.iter().copied().filter(is_bulky) {
            let card = self.mission.card(id);
            let Some(profile) = &card.figure else { continue };
            let (size, gait) = (profile.size, self.grants.gait(id));
            let fits = |space| self.fits_over(id, size, gait, space);
            if spaces.iter().copied().any(fits) {
                continue;
            }

            let finding = Kind::NoRoom
                .at(span, format!("there is no room for the {} at {first}", card.name))
                .about(&card.name);
            let mut finding = if self.stays_outdoors(id) && spaces.iter().any(|&space| self.is_indoors(space)) {
                finding
                    .label(STAYS_OUTDOORS)
                    .help("bring it in on an exterior tile, or use a figure that is not Massive")
            } else {
                finding
                    .label(format!("its base is {} by {} spaces", size.width, size.height))
                    .help("deploy it where the whole base fits, or widen the map there")
            };
            if !self.layout.grid.spaces().any(fits) {
                let note = "it fits nowhere on the map, so it never arrives";
                finding.notes.push(note.to_owned());
            }
            return Some(finding);
        }
        None
    }

    fn fits_over(&self, card: CardId, size: Size, gait: Gait, space: SpaceId) -> bool {
        let grid = &self.layout.grid;
        grid.positions_over(space, size).any(|position| {
            let is_barred = || grid.footprint(position, size).iter().any(|&it| self.is_indoors(it));
            self.layout.fits(position, size, gait) && !(self.stays_outdoors(card) && is_barred())
        })
    }

    /// Reports a Massive figure that starts where every step would take it into an interior space.
    fn stuck_indoors(&self, setup_group: &SetupGroup) -> Option<Finding> {
        let card = self.mission.card(setup_group.card);
        let profile = card.figure.as_ref()?;
        if !self.stays_outdoors(setup_group.card) || profile.speed == 0 || self.is_meant_to_stand(setup_group.card) {
            return None;
        }

        let mut positions = setup_group.positions.iter().flatten();
        let position = positions.find(|&&position| self.is_held_by_interiors(position, profile.size))?;
        let at = self.layout.grid.coord(position.anchor);
        let finding = Kind::NoRoom
            .at(setup_group.span, format!("the {} at {at} can never move", card.name))
            .about(&card.name)
            .label(STAYS_OUTDOORS)
            .help("start it on an exterior tile; if it is meant to stand still, say so in a rule with `cannot move`");
        Some(finding)
    }

    fn is_held_by_interiors(&self, from: Position, size: Size) -> bool {
        let grid = &self.layout.grid;
        let own = grid.footprint(from, size);
        let mover = Mover {
            size,
            gait: Gait::Flying,
            may_turn: true,
        };

        let (mut has_step, mut has_step_outdoors) = (false, false);
        mover.each_step(self.layout, from, |to| {
            let mut entered = grid.footprint(to, size).iter().filter(|space| !own.contains(space));
            has_step = true;
            has_step_outdoors |= !entered.any(|&space| self.is_indoors(space));
        });
        !has_step_outdoors && (has_step || own.iter().any(|&space| self.is_indoors(space)))
    }

    fn is_meant_to_stand(&self, card: CardId) -> bool {
        let holds_it = |modifier: &Modifier| {
            matches!(
                modifier.kind,
                ModifierKind::Cannot(Ban::Deed(Deed::Move | Deed::Activate))
            ) && self.cards_in(&modifier.subject).contains(&card)
        };
        self.mission.rules.iter().any(|rule| match &rule.role {
            Role::Standing { modifiers, .. } => rule.guard.is_none() && !rule.nested && modifiers.iter().any(holds_it),
            _ => false,
        })
    }

    /// Reports a trigger that waits for a Massive figure to get to a place that is all indoors.
    fn awaited_indoors(&self, trigger: &Trigger) -> Option<Finding> {
        let (figures, place) = match &trigger.kind {
            TriggerKind::Moment(moment) => match &moment.detail {
                Detail::Place(place) if moment.timing == Timing::Enters => (moment.actor.as_ref()?, place),
                _ => return None,
            },
            TriggerKind::Each(claim) | TriggerKind::Last(claim) => match &claim.test {
                Some(Filter::Relation(Relation::In, place)) if !claim.negated => (&claim.things, &**place),
                _ => return None,
            },
            TriggerKind::Turns(_) => return None,
        };

        let cards = self.cards_in(figures);
        let name = &self.mission.card(*cards.first()?).name;
        if !cards.iter().all(|&card| self.stays_outdoors(card)) {
            return None;
        }

        let spaces = self.spaces_for_good(place)?;
        let is_barred = !spaces.is_empty() && spaces.iter().all(|&space| self.is_indoors(space));
        is_barred.then(|| {
            Kind::NoRoom
                .at(trigger.span, format!("the {name} can never enter this place"))
                .about(name)
                .label(STAYS_OUTDOORS)
                .help("choose a place on an exterior tile, or use a figure that is not Massive")
        })
    }

    /// The spaces of a place, unless a rule may move it.
    fn spaces_for_good(&self, place: &Things) -> Option<Vec<SpaceId>> {
        let may_hold_it = |things: &Things| match (&things.noun, &place.noun) {
            (Noun::Objects(moved), Noun::Objects(own)) => moved.iter().any(|id| own.contains(id)),
            _ => things.sorts.overlaps(place.sorts),
        };

        let mut may_move = false;
        each_effect(self.mission, |effect| {
            if let EffectKind::Place { things, .. }
            | EffectKind::Direct(things, FigureEffect::Shift(..))
            | EffectKind::Alter(things, SetEffect::Retrievable { .. })
            | EffectKind::Alter(_, SetEffect::Take(things)) = &effect.kind
            {
                may_move |= may_hold_it(things);
            }
        });
        fixed_spaces(&self.mission.map, place).filter(|_| !may_move)
    }

    /// The cards of a set that names a group or a card.
    fn cards_in(&self, things: &Things) -> Vec<CardId> {
        match &things.noun {
            Noun::Group(name) => cards_of(self.mission, &Recruits::Group(*name)),
            Noun::Cards(cards) => cards.clone(),
            _ => Vec::new(),
        }
    }

    /// Whether the card is Massive, and no rule has it ignore tiles.
    fn stays_outdoors(&self, card: CardId) -> bool {
        let lets_it_in = |modifier: &Modifier| {
            let named = self.cards_in(&modifier.subject);
            matches!(&modifier.kind, ModifierKind::Ignores(things) if things.sorts.has(Sort::Tile) || things.sorts.has(Sort::Space))
                && (named.is_empty() || named.contains(&card))
        };
        let is_let_in =
            |rule: &Rule| matches!(&rule.role, Role::Standing { modifiers, .. } if modifiers.iter().any(lets_it_in));
        self.mission.card(card).keywords.has(Keyword::Massive) && !self.mission.rules.iter().any(is_let_in)
    }

    fn is_indoors(&self, space: SpaceId) -> bool {
        let map = &self.mission.map;
        map.tiles_over(space).all(|tile| map.tile(tile).interior)
    }
}
