//! Which figures may come to be Mobile, Massive or slicers, by their cards or by the mission's rules.

use crate::board::Gait;
use crate::check::analysis::{Power, powers_of_card};
use crate::check::each_effect;
use crate::model::{
    Bonus, CardId, EffectKind, FigureClass, Keyword, Mission, ModifierKind, Noun, Prize, Recipient, Reward, Role,
    SetEffect, Side, Step, Things,
};

/// The keywords that the mission gives out.
pub(crate) struct Grants<'m> {
    mission: &'m Mission,
    grants: Vec<Grant<'m>>,
    pub gives_slicer: bool,
}

struct Grant<'m> {
    /// Who gets the keyword. `None` if it may be anyone.
    to: Option<&'m Things>,
    is_massive: bool,
}

impl<'m> Grants<'m> {
    pub(crate) fn new(mission: &'m Mission) -> Self {
        let mut grants = Self {
            mission,
            grants: Vec::new(),
            gives_slicer: false,
        };
        each_effect(mission, |effect| grants.add_effect(&effect.kind));
        for (step, _) in mission.playtests.iter().flat_map(|test| &test.steps) {
            if let Step::Effect(effect) = step
                && matches!(effect.kind, EffectKind::Reward(_))
            {
                grants.add_effect(&effect.kind);
            }
        }

        let own_rules = mission.own_cards.iter().flat_map(|own| &own.compiled_card.rules);
        for rule in mission.rules.iter().chain(own_rules) {
            let Role::Standing { modifiers, .. } = &rule.role else {
                continue;
            };
            for modifier in modifiers {
                if let ModifierKind::Grant(bonuses) = &modifier.kind {
                    grants.add_bonuses(&modifier.subject, bonuses);
                }
            }
        }
        grants
    }

    fn add_effect(&mut self, effect: &'m EffectKind) {
        match effect {
            EffectKind::Alter(things, SetEffect::Grant(bonuses)) => self.add_bonuses(things, bonuses),
            EffectKind::Reward(Reward::Gain(recipient, Prize::Card(card))) => {
                let powers = powers_of_card(self.mission, *card);
                if powers.has(Power::Flies) && self.mission.card(*card).upgrade.is_some() {
                    let to = match recipient {
                        Recipient::Figures(things) => Some(things),
                        _ => None,
                    };
                    let is_massive = powers.has(Power::Massive);
                    self.grants.push(Grant { to, is_massive });
                }
            }
            _ => {}
        }
    }

    fn add_bonuses(&mut self, things: &'m Things, bonuses: &[Bonus]) {
        for bonus in bonuses {
            self.gives_slicer |= matches!(bonus, Bonus::Keyword(Keyword::Slicer));
            if let Bonus::Keyword(keyword @ (Keyword::Mobile | Keyword::Massive)) = bonus {
                self.grants.push(Grant {
                    to: Some(things),
                    is_massive: *keyword == Keyword::Massive,
                });
            }
        }
    }

    pub(crate) fn gives_flight(&self) -> bool {
        !self.grants.is_empty()
    }

    pub(crate) fn gives_massive(&self) -> bool {
        self.grants.iter().any(|grant| grant.is_massive)
    }

    pub(crate) fn gives_heroes_flight(&self) -> bool {
        let may_hold_heroes = |things: &Things| match &things.noun {
            Noun::Figures(class) => matches!(
                class,
                FigureClass::Any | FigureClass::Hero | FigureClass::Of(Side::Rebel)
            ),
            Noun::Group(_) => false,
            _ => true,
        };
        self.grants.iter().any(|grant| grant.to.is_none_or(may_hold_heroes))
    }

    /// The best way in which a Deployment card's figures may come to cross terrain.
    pub(crate) fn gait(&self, card: CardId) -> Gait {
        let is_granted = |grant: &Grant| grant.to.is_none_or(|things| self.may_include(things, card));
        if powers_of_card(self.mission, card).has(Power::Flies) || self.grants.iter().any(is_granted) {
            Gait::Flying
        } else {
            Gait::Walking
        }
    }

    fn may_include(&self, things: &Things, card: CardId) -> bool {
        let groups = &self.mission.setup.groups;
        match &things.noun {
            Noun::Figures(class) => *class != FigureClass::Hero,
            Noun::Cards(cards) => cards.contains(&card),
            Noun::Group(name) => {
                let mut named = groups.iter().filter(|group| group.name == Some(*name)).peekable();
                named.peek().is_none() || named.any(|group| group.card == card)
            }
            Noun::Union(parts) => parts.iter().any(|part| self.may_include(part, card)),
            _ => true,
        }
    }
}
