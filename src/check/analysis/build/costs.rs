//! What it takes to pay a cost.

use super::{Builder, Scope};
use crate::check::analysis::games::{self, Games};
use crate::check::analysis::prescan::HEROES;
use crate::check::analysis::{About, Fact, Gate, Need, Thing};
use crate::finding::Span;
use crate::limits;
use crate::model::{Comparison, Cost, Currency, Deck, Mission, Profile, Side, Snippet};
use std::collections::HashMap;

/// Movement points that a hero may have beyond two moves: two for strain, and what a starting card or a supply gives.
const EXTRA_MOVEMENT: i32 = 10;

impl Builder<'_> {
    pub(super) fn can_pay(&mut self, costs: &[Cost], span: Span, scope: &Scope) -> Need {
        let mut needs = Vec::new();
        for cost in costs {
            let Cost::Pay(amount, currency) = cost else { continue };
            let Some((most, otherwise)) = self.most_that_can_be_paid(*currency, scope) else {
                continue;
            };

            let test = Gate::Test(self.term(amount, scope), Comparison::AtMost, self.terms.exactly(most));
            let is_within = self.graph.node(test, About::Cost(span, *currency), []);
            needs.push(self.graph.any([is_within, otherwise]));
        }
        self.graph.all(needs)
    }

    /// The most that the payer can have, and the need that it has more. Returns `None` if no limit is known.
    fn most_that_can_be_paid(&mut self, currency: Currency, scope: &Scope) -> Option<(i32, Need)> {
        let mission = self.mission;
        let (most, raised) = match currency {
            Currency::Threat if mission.has_threat() => return Some((limits::THREAT, self.graph.never)),
            Currency::Threat => return Some((0, self.graph.never)),
            Currency::Strain => (most_endurance(mission)?, Fact::EnduranceRaised),
            Currency::Movement if self.prescan.games != Games::All => {
                let speed = heroes(mission).map(|hero| hero.speed).max()?;
                (2 * i32::from(speed) + EXTRA_MOVEMENT, Fact::HeroesSpedUp)
            }
            _ => return None,
        };

        // Any other figure pays strain as damage, and its movement is not followed.
        let others = scope
            .actor
            .as_ref()?
            .iter()
            .filter(|it| it.thing != Thing::Group(HEROES));
        let mut ways: Vec<Need> = others.map(|payer| payer.inside).collect();
        ways.push(self.graph.fact(raised));
        Some((most, self.graph.any(ways)))
    }

    /// Figures other than heroes pay strain as damage.
    pub(super) fn pay(&mut self, costs: &[Cost], gate: Need) {
        if costs.iter().any(|cost| matches!(cost, Cost::Pay(_, Currency::Strain))) {
            for side in Side::PLAYERS {
                self.graph.give(Fact::Splash(side), gate);
            }
        }
    }
}

fn heroes(mission: &Mission) -> impl Iterator<Item = &Profile> {
    let profiles = mission.catalog.cards.iter().filter_map(|card| card.figure.as_ref());
    profiles.filter(|profile| profile.hero.is_some())
}

/// The Endurance of the hardiest hero who holds every card that adds to it. What is innate to a class card counts only
/// for the hero whose class it is.
fn most_endurance(mission: &Mission) -> Option<i32> {
    let mut for_anyone = 0;
    let mut by_class: HashMap<&str, i32> = HashMap::new();
    for card in games::held_by(mission, Side::Rebel).map(|id| mission.card(id)) {
        let copies = i32::from(card.copies.max(1));
        let innate = copies * endurance_added_by(card.innate.iter());
        let owner = card.upgrade.as_ref().and_then(|upgrade| upgrade.owner.as_deref());

        for_anyone += copies * endurance_added_by(card.rule_texts());
        match owner.filter(|_| card.deck == Deck::Class) {
            Some(owner) => *by_class.entry(owner).or_default() += innate,
            None => for_anyone += innate,
        }
    }

    let printed = heroes(mission).filter_map(|hero| Some(hero.hero.as_ref()?.endurance));
    Some(i32::from(printed.max()?) + by_class.into_values().max().unwrap_or(0) + for_anyone)
}

/// A card's text is searched for `+N endurance`, since `check` does not compile it.
fn endurance_added_by<'c>(snippets: impl Iterator<Item = &'c Snippet>) -> i32 {
    let mut added = 0;
    for snippet in snippets {
        let text = snippet.text.to_lowercase();
        for (at, _) in text.match_indices("endurance") {
            let bonus = text[..at]
                .rsplit_once('+')
                .map(|(_, number)| number.trim().parse::<u16>());
            if let Some(Ok(bonus)) = bonus {
                added = limits::STAT.min(added + i32::from(bonus));
            }
        }
    }
    added
}
