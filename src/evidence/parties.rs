//! The parties to try. Each is one that `requires` and `bans` allow.

use super::cards;
use crate::compile::Library;
use crate::engine::{Lineup, Member};
use crate::model::{Card, CardId, Deck, Mission, Playtest, Side};
use crate::upgrades;
use std::ops::RangeInclusive;

const SMALLEST: usize = 2;

/// Makes the lineups that the search tries for one mission.
pub(super) struct Parties<'m> {
    mission: &'m Mission,
    library: &'m Library,
    /// The mission's text. The cards that it names are only tried first, so a name in a comment does no harm.
    source: &'m str,
    boxes: Option<&'m [String]>,
    usual_heroes: Vec<CardId>,
    /// The part of a lineup that does not depend on the heroes, which is slow to work out.
    without_heroes: Lineup,
}

impl<'m> Parties<'m> {
    pub(super) fn new(
        mission: &'m Mission,
        library: &'m Library,
        source: &'m str,
        boxes: Option<&'m [String]>,
    ) -> Self {
        Self {
            mission,
            library,
            source,
            boxes,
            usual_heroes: Lineup::legal_party(mission),
            without_heroes: Lineup::new(mission, &[], boxes),
        }
    }

    pub(super) fn sizes(&self) -> RangeInclusive<usize> {
        self.required().len().max(SMALLEST)..=self.usual_heroes.len()
    }

    pub(super) fn is_legal(&self, heroes: &[CardId]) -> bool {
        self.required().iter().all(|hero| heroes.contains(hero))
            && !heroes.iter().any(|hero| self.mission.setup.banned.contains(hero))
    }

    /// The default heroes, with their starting cards.
    pub(super) fn usual(&self, size: usize) -> Lineup {
        self.led_by(&[], size)
    }

    /// The usual party, then those with the heroes, allies, villains and upgrades that the mission speaks of.
    pub(super) fn likely(&self, size: usize) -> Vec<Lineup> {
        let source = self.source.to_lowercase();
        let named = |mut cards: Vec<CardId>| {
            cards.retain(|&id| source.contains(&self.mission.card(id).name.to_lowercase()));
            cards
        };
        let mut lineups = vec![self.usual(size)];

        let mut heroes = named(self.heroes());
        for _ in 0..heroes.len() {
            lineups.push(self.led_by(&heroes, size));
            heroes.rotate_left(1);
        }

        let tests = self.mission.playtests.iter();
        lineups.extend(tests.map(|test| self.as_in(test, size)));
        for ally in named(self.earned(Side::Rebel)) {
            lineups.push(Lineup {
                ally: Some(ally),
                ..self.led_by(&heroes, size)
            });
        }

        let mut with_villains = self.usual(size);
        let mut villains = named(self.earned(Side::Imperial));
        villains.retain(|id| !with_villains.recruits.contains(id) && self.is_unique(*id));
        if !villains.is_empty() {
            with_villains.recruits = villains;
        }

        let mut equipped = self.usual(size);
        upgrades::equip(
            self.mission,
            self.library,
            &mut equipped,
            self.boxes,
            upgrades::USUAL_SEED,
        );
        lineups.extend([with_villains, equipped]);
        without_repeats(lineups)
    }

    /// Lineups among which every hero has a place, and so has every ally if the mission speaks of allies.
    pub(super) fn others(&self, size: usize) -> Vec<Lineup> {
        let mut lineups = Vec::new();

        let mut words = self.source.split(|sign: char| !sign.is_alphabetic());
        if words.any(|word| word.eq_ignore_ascii_case("ally") || word.eq_ignore_ascii_case("allies")) {
            for ally in self.earned(Side::Rebel) {
                lineups.push(Lineup {
                    ally: Some(ally),
                    ..self.usual(size)
                });
            }
        }

        let required = self.required();
        let mut heroes = self.heroes();
        heroes.retain(|hero| !required.contains(hero));
        let free_places = size.saturating_sub(required.len()).max(1);
        let parties = heroes.chunks(free_places).map(|some| self.led_by(some, size));
        without_repeats(parties.chain(lineups).collect())
    }

    /// The required heroes, then as many of `leaders` as there is room for, then the usual ones.
    fn led_by(&self, leaders: &[CardId], size: usize) -> Lineup {
        let mut heroes = self.required();
        for &hero in leaders.iter().chain(&self.usual_heroes) {
            if !heroes.contains(&hero) && !self.mission.setup.banned.contains(&hero) {
                heroes.push(hero);
            }
        }
        heroes.truncate(size);

        let member = |hero| Member {
            hero,
            cards: Vec::new(),
        };
        Lineup {
            heroes: heroes.into_iter().map(member).collect(),
            ..self.without_heroes.clone()
        }
    }

    /// What a playtest brings, with heroes added or left out to make up the size.
    fn as_in(&self, test: &Playtest, size: usize) -> Lineup {
        let is_allowed = |card: &CardId| !self.mission.setup.banned.contains(card);
        let mut lineup = self.led_by(&test.heroes, size);
        lineup.ally = test.ally.filter(is_allowed);

        for &(card, hero) in test.upgrades.iter().filter(|(card, _)| is_allowed(card)) {
            if hero.is_none() {
                lineup.side_cards.push(card);
            } else if let Some(member) = lineup.heroes.iter_mut().find(|member| Some(member.hero) == hero) {
                member.cards.push(card);
            }
        }
        lineup
    }

    fn required(&self) -> Vec<CardId> {
        without_repeats(self.mission.setup.required.iter().map(|&(hero, _)| hero).collect())
    }

    fn heroes(&self) -> Vec<CardId> {
        self.allowed(|card| card.deck == Deck::Hero && !card.is_wounded_side())
    }

    /// The groups that a side could have earned. The mission's own are left out, since it means them to come its way.
    fn earned(&self, side: Side) -> Vec<CardId> {
        let brought = cards::brought_by(self.mission);
        self.allowed(|card| {
            card.deck == Deck::Deployment
                && card.figure.as_ref().is_some_and(|profile| profile.side() == side)
                && !brought.iter().any(|&id| self.mission.card(id).name == card.name)
        })
    }

    fn is_unique(&self, card: CardId) -> bool {
        self.mission.card(card).figure.as_ref().is_some_and(|it| it.unique)
    }

    fn allowed(&self, wanted: impl Fn(&Card) -> bool) -> Vec<CardId> {
        let mission = self.mission;
        let is_allowed = |id: &CardId| wanted(mission.card(*id)) && !mission.setup.banned.contains(id);
        mission.catalog.ids().filter(is_allowed).collect()
    }
}

fn without_repeats<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
