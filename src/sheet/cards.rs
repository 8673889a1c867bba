//! The cards that a mission makes for itself, since no box holds them.

use super::Sheet;
use super::elements::{field, inline, list, section};
use crate::model::{Bonus, Card, CardId, Keyword, OwnCard, Profile, RuleId, Stat, TraitId, Worded};
use crate::wording::{Item, Phrase, Wording, dice, phrase};
use crate::words;
use maud::{Markup, html};

impl Sheet<'_> {
    pub(super) fn cards(&self) -> Markup {
        // A mission's own cards are numbered on from the catalog's.
        let ids = (self.mission.catalog.cards.len()..).map(CardId::new);
        let body = html! {
            @for (id, own) in ids.zip(&self.mission.own_cards) {
                @if self.view.is_none_or(|view| view.shows_card(id)) { (self.card(own)) }
            }
        };
        let are_figures = self.mission.own_cards.iter().all(|own| own.card.figure.is_some());
        section(
            "long",
            if are_figures {
                "Mission Figures"
            } else {
                "Mission Cards"
            },
            &body,
        )
    }

    fn card(&self, own: &OwnCard) -> Markup {
        let card = &own.card;
        let wording = self.wording.for_card(&own.compiled_card.rules);
        let Some(profile) = &card.figure else {
            return html! {
                div.card.short {
                    h3 { (card.name) }
                    p { (inline(&upgrade_facts(card, &wording))) }
                    (list(&abilities(own, &wording)))
                }
            };
        };
        let stat = |stat: Stat, printed: i16| match own.computed.iter().any(|(other, _)| *other == stat) {
            true if printed == 0 => phrase!("X"),
            true => phrase!("{} + X", printed),
            false => phrase!("{}", printed),
        };

        let defense = if profile.defense.is_empty() {
            phrase!("No dice")
        } else {
            dice(&profile.defense)
        };
        let attack = match &card.attack {
            Some(attack) => phrase!("{}, {}", attack.range.word(), dice(&attack.dice)).capitalised(),
            None => phrase!("None"),
        };

        html! {
            div.card.short {
                h3 { (card.name) }
                p { (inline(&facts(card, profile, &wording))) }
                div.figures {
                    (field("Health", &stat(Stat::Health, profile.health)))
                    (field("Speed", &stat(Stat::Speed, profile.speed)))
                    (field("Defense", &defense))
                    (field("Attack", &attack))
                }
                (list(&abilities(own, &wording)))
            }
        }
    }
}

/// The line under a card's name, as in `Imperial, 2 figures, cost 6, Droid`.
fn facts(card: &Card, profile: &Profile, wording: &Wording) -> Phrase {
    let mut facts = vec![
        phrase!("{}", profile.affiliation.word()).capitalised(),
        phrase!("{}", words::count(profile.figures, "figure")),
    ];
    if profile.size.is_large() {
        facts.push(phrase!("{}×{} base", profile.size.width, profile.size.height));
    }
    facts.extend(profile.elite.then(|| phrase!("elite")));
    facts.extend(profile.unique.then(|| phrase!("unique")));
    facts.push(phrase!("cost {}", profile.cost));
    facts.extend(profile.reinforce.map(|cost| phrase!("reinforcement cost {}", cost)));
    for index in card.traits.positions() {
        facts.push(wording.trait_name(TraitId::new(index)));
    }
    Phrase::joined(facts, ", ")
}

/// The line under an upgrade's name, as in `Weapon, ranged, 2 blue dice, Pistol`.
fn upgrade_facts(card: &Card, wording: &Wording) -> Phrase {
    let trait_name = |index| wording.trait_name(TraitId::new(index));
    let mut facts = Vec::from_iter(card.gear().map(|gear| phrase!("{}", gear.word()).capitalised()));
    if let Some(attack) = &card.attack {
        facts.push(match attack.pool {
            Some(attribute) => phrase!("{}, with the {} pool", attack.range.word(), attribute.word()),
            None => phrase!("{}, {}", attack.range.word(), dice(&attack.dice)),
        });
    }
    if let Some(upgrade) = &card.upgrade {
        facts.extend(upgrade.fits.map(|range| phrase!("for a {} weapon", range.word())));
        if upgrade.slots > 0 {
            facts.push(phrase!("{}", words::count(upgrade.slots, "modification slot")));
        }
        if !upgrade.never_attaches_to.is_empty() {
            let shunned = Phrase::list(upgrade.never_attaches_to.positions().map(trait_name), "or");
            facts.push(phrase!("for no {} group", shunned));
        }
        if !upgrade.attaches_to.is_empty() {
            let hosts = Phrase::list(upgrade.attaches_to.positions().map(trait_name), "or");
            facts.push(phrase!("for any {} group", hosts));
        }
    }
    facts.extend(card.traits.positions().map(trait_name));
    Phrase::joined(facts, ", ")
}

fn abilities(own: &OwnCard, wording: &Wording) -> Vec<Item> {
    let mut items = Vec::new();
    for borrowed in &own.borrowed {
        let what = match &borrowed.only {
            Some(ability) => phrase!("the ability “{}”", ability),
            None => phrase!("the bonuses and abilities"),
        };
        let except =
            (!borrowed.without.is_empty()).then(|| format!(", except {}", words::list(&borrowed.without, "and")));
        let lender = wording.card_name(&[borrowed.from]);
        items.push(Item::clause(phrase!(
            "it has {} of the {} card{}",
            what,
            lender,
            except
        )));
    }

    for keyword in Keyword::all().filter(|&keyword| own.card.keywords.has(keyword)) {
        items.push(Item::clause(wording.bonus(&Bonus::Keyword(keyword))));
    }
    for bonus in &own.compiled_card.bonuses {
        items.push(Item::clause(wording.bonus(bonus)));
    }

    for (index, rule) in own.compiled_card.rules.iter().enumerate() {
        let id = RuleId::new(index);
        if !rule.nested && wording.is_told(id) {
            items.extend(wording.listed_rule(id));
        }
    }
    items
}
