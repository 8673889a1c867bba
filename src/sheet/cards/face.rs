//! All that is printed on one card, before it is laid out.

use super::{between_missions, facts};
use crate::compile;
use crate::model::{
    Attribute, Bonus, Card, CardId, Colour, CompiledCard, Deck, Keyword, OwnCard, Play, Range, Role, RuleId, Side,
    Stat, Value, Worded,
};
use crate::project::pictures::Wanted;
use crate::project::{LoadedMission, Project};
use crate::sheet::Sheet;
use crate::sheet::document::Document;
use crate::wording::{Item, Phrase, Voice, Wording, box_of, dice, is_a_character, phrase};
use crate::words;

/// Who reads a card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sheet) enum Audience {
    SheetReader,
    /// A card that is cut out lies where everyone can read it, and so has no secret rule.
    Table,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) enum CardSize {
    #[default]
    Standard,
    Mini,
    HeroSheet,
}

pub(super) enum StatValue {
    Number(Phrase),
    /// Dice, with the range if they attack.
    Dice(Option<Range>, Vec<Colour>),
}

#[derive(Default)]
pub(in crate::sheet) struct Face {
    pub(super) size: CardSize,
    /// The class that colours the card's head.
    pub(super) tint: &'static str,
    pub(super) deck: &'static str,
    pub(super) title: String,
    pub(super) subtitle: Option<String>,
    pub(super) is_figure: bool,
    /// Such as `cost 6` or `2 XP`.
    pub(super) cost: Option<String>,
    pub(super) facts: Vec<Phrase>,
    pub(super) stats: Vec<(&'static str, StatValue)>,
    pub(super) abilities: Vec<Item>,
    pub(super) flavour: Option<Phrase>,
    /// The class that shows its picture.
    pub(super) picture: Option<String>,
    /// The pack or the mission that it belongs to.
    pub(super) origin: String,
    pub(super) copies: u8,
}

impl StatValue {
    pub(super) fn worded(&self) -> Phrase {
        match self {
            Self::Number(number) => number.clone(),
            Self::Dice(None, colours) if colours.is_empty() => phrase!("No dice"),
            Self::Dice(None, colours) => dice(colours),
            Self::Dice(Some(range), colours) => phrase!("{}, {}", range.word(), dice(colours)).capitalised(),
        }
    }
}

impl Sheet<'_> {
    pub(super) fn own_face(&self, id: CardId, own: &OwnCard, audience: Audience) -> Face {
        let card = &own.card;
        let wording = self.wording.for_card(card, &own.compiled_card.rules);
        let file = &self.loaded.report.file;

        let mut abilities = borrowings(own, &wording);
        abilities.extend(self::abilities(card, &own.compiled_card, &wording, audience));
        Face {
            stats: stats(card, &own.computed),
            abilities,
            picture: self
                .document
                .picture(card.picture.as_ref().map(|name| Wanted { file, name })),
            origin: self.mission.title.clone(),
            copies: 1,
            ..Face::plain(card, is_a_character(self.mission, id), &wording)
        }
    }
}

impl Face {
    pub(super) fn of_pack_cards(
        document: &Document,
        project: &Project,
        ids: &[CardId],
        audience: Audience,
    ) -> Vec<Self> {
        if ids.is_empty() {
            return Vec::new();
        }

        // A pack's card reads the same in every mission, so it is worded in one that has nothing.
        let library = &project.library;
        let blank = compile::compile("mission \"Cards\"", &library.catalog).mission;
        let wording = Wording::new(&blank, None);

        let mut ids = ids.to_vec();
        ids.sort_by_key(|&id| blank.card(id).is_wounded_side());
        let face = |&id: &CardId| {
            let (card, compiled) = (blank.card(id), library.compiled_cards.get(id));
            let wording = wording.for_card(card, &compiled.rules);
            Self {
                abilities: abilities(card, compiled, &wording, audience),
                picture: document.picture(card.picture.as_ref().and_then(|name| project.locate(name))),
                origin: box_of(&library.catalog, card).unwrap_or_default().to_owned(),
                ..Self::plain(card, is_a_character(&blank, id), &wording)
            }
        };
        ids.iter().map(face).collect()
    }

    /// Every card of a project's own packs. The Rebels get those that they choose from and buy.
    pub(in crate::sheet) fn of_packs(document: &Document, project: &Project) -> Vec<Self> {
        let catalog = &project.library.catalog;
        let is_public = |card: &Card| matches!(card.deck, Deck::Hero | Deck::Class | Deck::Item | Deck::Condition);
        let is_printed = |card: &Card| !card.is_stock && (document.shows_secrets() || is_public(card));
        let ids: Vec<CardId> = catalog.ids().filter(|&id| is_printed(catalog.card(id))).collect();
        Self::of_pack_cards(document, project, &ids, Audience::Table)
    }

    /// The parts that do not depend on where a card is defined.
    fn plain(card: &Card, is_character: bool, wording: &Wording) -> Self {
        let (deck, size) = deck_name_and_size(card.deck);
        let side = card.figure.as_ref().map(|it| it.side());
        let tint = match side.or(card.upgrade.as_ref().map(|it| it.side)) {
            _ if card.is_elite() || card.is_wounded_side() => "tint-red",
            Some(Side::Rebel) => "tint-orange",
            Some(Side::Imperial) => "tint-blue",
            Some(Side::Neutral) | None => "tint-gray",
        };
        Self {
            size,
            tint,
            deck,
            title: card.name.clone(),
            subtitle: card.subtitle.clone(),
            is_figure: card.figure.is_some(),
            cost: facts::cost(card),
            facts: facts::facts(card, is_character, wording),
            stats: stats(card, &[]),
            flavour: card.flavour.as_deref().map(Phrase::authored),
            copies: card.copies,
            ..Self::default()
        }
    }
}

fn deck_name_and_size(deck: Deck) -> (&'static str, CardSize) {
    match deck {
        Deck::Hero => ("Hero", CardSize::HeroSheet),
        Deck::Deployment | Deck::Skirmish => ("Deployment", CardSize::Standard),
        Deck::SkirmishUpgrade => ("Skirmish Upgrade", CardSize::Standard),
        Deck::Agenda => ("Agenda", CardSize::Standard),
        Deck::Companion => ("Companion", CardSize::Standard),
        Deck::Class => ("Class", CardSize::Mini),
        Deck::ImperialClass => ("Imperial Class", CardSize::Mini),
        Deck::Item => ("Item", CardSize::Mini),
        Deck::Supply => ("Supply", CardSize::Mini),
        Deck::Reward => ("Reward", CardSize::Mini),
        Deck::Condition => ("Condition", CardSize::Mini),
        Deck::Command => ("Command", CardSize::Mini),
        Deck::Form => ("Form", CardSize::Mini),
    }
}

/// `computed` holds the stats to which a value is added. The card's abilities say what that `X` is.
fn stats(card: &Card, computed: &[(Stat, Value)]) -> Vec<(&'static str, StatValue)> {
    let number = |stat: Stat, printed: i16| {
        StatValue::Number(match computed.iter().any(|(other, _)| *other == stat) {
            true if printed == 0 => phrase!("X"),
            true => phrase!("{} + X", printed),
            false => phrase!("{}", printed),
        })
    };

    let mut stats = Vec::new();
    if let Some(profile) = &card.figure {
        stats.push(("Health", number(Stat::Health, profile.health)));
        if let Some(hero) = &profile.hero {
            stats.push(("Endurance", number(Stat::Endurance, hero.endurance)));
        }
        stats.push(("Speed", number(Stat::Speed, profile.speed)));
        stats.push(("Defense", StatValue::Dice(None, profile.defense.clone())));
        for (attribute, pool) in Attribute::all().zip(profile.hero.iter().flat_map(|it| &it.attributes)) {
            stats.push((attribute_name(attribute), StatValue::Dice(None, pool.clone())));
        }
    }

    match &card.attack {
        Some(attack) if attack.pool.is_some() => {}
        Some(attack) => stats.push(("Attack", StatValue::Dice(Some(attack.range), attack.dice.clone()))),
        None if card.figure.is_some() && card.deck != Deck::Hero => {
            stats.push(("Attack", StatValue::Number(phrase!("None"))));
        }
        None => {}
    }
    stats
}

fn attribute_name(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Strength => "Strength",
        Attribute::Insight => "Insight",
        Attribute::Tech => "Tech",
    }
}

/// The abilities of a card of the mission's, or of a pack's.
pub(crate) fn abilities_of(loaded: &LoadedMission, id: CardId, wording: &Wording) -> Vec<Item> {
    let mission = &loaded.mission;
    if let Some(own) = id
        .index()
        .checked_sub(mission.catalog.cards.len())
        .map(|own| &mission.own_cards[own])
    {
        let wording = wording.for_card(&own.card, &own.compiled_card.rules);
        return [
            borrowings(own, &wording),
            abilities(&own.card, &own.compiled_card, &wording, Audience::SheetReader),
        ]
        .concat();
    }

    let (card, compiled) = (mission.card(id), loaded.project.library.compiled_cards.get(id));
    abilities(
        card,
        compiled,
        &wording.for_card(card, &compiled.rules),
        Audience::SheetReader,
    )
}

fn borrowings(own: &OwnCard, wording: &Wording) -> Vec<Item> {
    let mut items = Vec::new();
    for borrowed in &own.borrowed {
        let what = match &borrowed.only {
            Some(ability) => phrase!("the ability “{}”", ability),
            None => phrase!("the bonuses and abilities"),
        };
        let except =
            (!borrowed.without.is_empty()).then(|| format!(", except {}", words::list(&borrowed.without, "and")));
        let lender = wording.card_name(&[borrowed.from]);
        items.push(Item::clause(phrase!("has {} of the {} card{}", what, lender, except)));
    }
    items
}

fn abilities(card: &Card, compiled: &CompiledCard, wording: &Wording, audience: Audience) -> Vec<Item> {
    let keywords = Keyword::all().filter(|&keyword| card.keywords.has(keyword));
    let mut lasting: Vec<Phrase> = keywords.map(|it| wording.bonus(&Bonus::Keyword(it))).collect();
    let mut items = Vec::new();
    for bonus in &compiled.bonuses {
        match bonus {
            Bonus::Surge(_) => items.push(Item::clause(wording.bonus(bonus))),
            _ => lasting.push(wording.bonus(bonus)),
        }
    }
    if !lasting.is_empty() {
        items.insert(0, Item::clause(Phrase::joined(lasting, ", ")));
    }

    items.extend(worded_rules(card, compiled, wording, audience));
    for ability in &card.abilities {
        if let Play::Unplayed(note) = &ability.play {
            items.push(Item::new(Voice::Verbatim, Phrase::authored(note)).named(&ability.name));
        }
    }
    items.extend(between_missions::clauses(card).into_iter().map(Item::clause));
    items
}

/// The first rule of each ability goes under its name. An action prints its own.
fn worded_rules(card: &Card, compiled: &CompiledCard, wording: &Wording, audience: Audience) -> Vec<Item> {
    let mut items = Vec::new();
    let mut last_title = card.name.as_str();
    for (index, rule) in compiled.rules.iter().enumerate() {
        let id = RuleId::new(index);
        if rule.nested || !wording.is_told(id) || rule.secret && audience == Audience::Table {
            continue;
        }
        let Some(item) = wording.listed_rule(id) else { continue };

        let is_labelled = matches!(rule.role, Role::Action { .. } | Role::Interaction { .. }) && rule.wording.is_none();
        let needs_name = !is_labelled && !rule.title.is_empty() && rule.title != last_title;
        items.push(if needs_name { item.named(&rule.title) } else { item });
        last_title = &rule.title;
    }
    items
}
