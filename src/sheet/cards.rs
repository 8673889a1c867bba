//! The figures that a mission makes for itself, since no box holds their cards.

use super::Sheet;
use super::elements::{field, inline, list, section};
use crate::model::{Bonus, Card, CardId, Keyword, OwnCard, Profile, RuleId, TraitId, Worded};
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
        section("long", "Mission Figures", &body)
    }

    fn card(&self, own: &OwnCard) -> Markup {
        let card = &own.card;
        let Some(profile) = &card.figure else {
            return html! {};
        };
        let wording = self.wording.for_card(&own.compiled_card.rules);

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
                    (field("Health", &phrase!("{}", profile.health)))
                    (field("Speed", &phrase!("{}", profile.speed)))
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
    facts.push(phrase!("cost {}", profile.cost));
    for index in card.traits.positions() {
        facts.push(wording.trait_name(TraitId::new(index)));
    }
    Phrase::joined(facts, ", ")
}

fn abilities(own: &OwnCard, wording: &Wording) -> Vec<Item> {
    let mut items = Vec::new();
    if let Some(like) = own.like {
        let name = wording.card_name(&[like]);
        items.push(Item::clause(phrase!(
            "it has the bonuses and abilities of the {} card",
            name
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
