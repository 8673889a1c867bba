//! The figures that a mission makes for itself.

use super::GROUP;
use super::bonuses::DicePool;
use crate::board::Size;
use crate::compile::rules::is_rule;
use crate::compile::{Compiler, Declared, Result, bounded, too_many, worded};
use crate::finding::{Kind, Span};
use crate::ids::Bits;
use crate::limits;
use crate::model::{Affiliation, Attack, Bonus, Card, CardId, CompiledCard, Deck, OwnCard, Profile, Side, Symbol};
use crate::syntax::{self, Node, Rule};

/// The limit on a mission's own cards, since each use of a card's name looks through them all.
const MOST_OWN_CARDS: usize = 1000;

impl Compiler<'_> {
    /// Compiles a `card` item except for its rules, which may name things that are not known yet.
    pub(in crate::compile) fn own_card(&mut self, item: &Node) -> Result<()> {
        let title = item.child(Rule::string)?;
        let name = syntax::plain(title);
        self.label_own_card(item);
        let earlier = self.own_card_span(&name);
        self.recorder
            .declaration(title.span, Declared::Card, earlier.or(Some(title.span)));
        if self.own_cards.len() == MOST_OWN_CARDS {
            return Err(too_many(title.span, MOST_OWN_CARDS, "cards of its own").into());
        }
        if earlier.is_some() {
            return Err(Kind::DuplicateName
                .at(title.span, format!("the card \"{name}\" is made twice"))
                .help("rename one of them")
                .into());
        }

        self.warn_of_shadow(&name, title.span);

        let like = item
            .find(Rule::card_name)
            .and_then(|model| self.attempt(|this| this.one_card(model, GROUP)));
        let mut own = self.copy_of(like);
        own.card = Card {
            name,
            subtitle: None,
            set: None,
            copies: u8::MAX,
            deck: Deck::Deployment,
            campaign_only: false,
            ..own.card
        };
        for line in item.lines().filter(|line| !is_rule(line)) {
            self.attempt(|this| this.card_line(line, &mut own));
        }
        self.own_cards.push(own);
        self.own_card_spans.push(title.span);

        if !item.has(Rule::card_name) && !item.lines().any(|line| line.has(Rule::k_health)) {
            return Err(Kind::Syntax
                .at(title.span, "this card has no health")
                .help("add a line such as `health 5`")
                .into());
        }
        Ok(())
    }

    fn warn_of_shadow(&mut self, name: &str, span: Span) {
        let is_skirmish = self.is_skirmish == Some(true);
        let mut cards = self.catalog.cards.iter();
        let Some(hidden) = cards.find(|card| card.suits(is_skirmish) && card.answers_to(name)) else {
            return;
        };

        let message = format!("this hides the {} card \"{}\"", hidden.deck, hidden.name);
        let help = "wherever this mission writes the name, it means this card; choose another name to use both";
        self.report(Kind::ShadowedCard.at(span, message).about(name).help(help));
    }

    /// What a new card starts from: a copy of the card that it is `like`, or else a blank.
    fn copy_of(&self, like: Option<CardId>) -> OwnCard {
        let card = like.map_or_else(blank_card, |model| self.card(model).clone());
        match like.and_then(|model| model.index().checked_sub(self.catalog.cards.len())) {
            Some(own) => OwnCard {
                card,
                like: self.own_cards[own].like,
                compiled_card: self.own_cards[own].compiled_card.clone(),
            },
            None => OwnCard {
                card,
                like,
                compiled_card: CompiledCard::default(),
            },
        }
    }

    /// Where the mission makes a card of this name, if it does.
    pub(in crate::compile) fn own_card_span(&self, name: &str) -> Option<Span> {
        let index = self.own_cards.iter().position(|own| own.card.answers_to(name))?;
        Some(self.own_card_spans[index])
    }

    fn card_line(&mut self, line: &Node, own: &mut OwnCard) -> Result<()> {
        let value = line.last()?;
        let profile = own.card.figure.get_or_insert_default();
        match line.first()?.rule {
            Rule::k_side => {
                let side: Side = worded(value, "a side")?;
                profile.affiliation = [Affiliation::Rebel, Affiliation::Imperial, Affiliation::Neutral][side as usize];
            }
            Rule::k_health => profile.health = bounded(value, 1..=limits::STAT, "health")?,
            Rule::k_speed => profile.speed = bounded(value, 0..=limits::STAT, "speed")?,
            Rule::k_cost => profile.cost = bounded(value, 0..=limits::STAT, "a cost")?,
            Rule::k_figures => profile.figures = bounded(value, 1..=255, "the number of figures")?,
            Rule::k_defense => {
                let defense = self.defense(value)?;
                profile.defense = defense.dice;
                if defense.blocks != 0 {
                    own.compiled_card
                        .bonuses
                        .push(Bonus::Symbol(Symbol::Block, defense.blocks));
                }
            }
            Rule::k_attack => {
                let range = worded(line.nth(1)?, "a kind of attack")?;
                own.card.attack = Some(Attack {
                    range,
                    dice: self.dice(value, DicePool::Attack)?,
                });
            }
            Rule::k_surge => own.compiled_card.bonuses.push(self.quoted_surge(value)?),
            Rule::k_size => profile.size = base_size(value)?,
            Rule::k_traits => self.add_traits(line, &mut own.card)?,
            _ => {
                for bonus in self.bonuses(value)? {
                    match bonus {
                        Bonus::Keyword(keyword) => own.card.keywords.insert(keyword),
                        other => own.compiled_card.bonuses.push(other),
                    }
                }
            }
        }
        Ok(())
    }

    fn add_traits(&self, line: &Node, card: &mut Card) -> Result<()> {
        for word in line.all(Rule::word) {
            let Some(known) = self.catalog.trait_named(word.text) else {
                let unknown = Kind::UnknownName.at(word.span, format!("no card has the trait `{}`", word.text));
                return Err(unknown.help("use a trait such as `trooper` or `droid`").into());
            };
            card.traits.insert(known);
        }
        Ok(())
    }

    /// Compiles the rules of a `card` item, in a book of their own.
    pub(in crate::compile) fn own_card_rules(&mut self, item: &Node) -> Result<()> {
        let name = syntax::plain(item.child(Rule::string)?);
        let lines: Vec<&Node> = item.lines().filter(|line| is_rule(line)).collect();

        let mission_rules = std::mem::take(&mut self.book);
        let own = self.own_cards.iter().position(|own| own.card.name == name);
        self.current_card = own.map(|own| CardId::new(self.catalog.cards.len() + own));
        self.ability(&name, &lines);
        self.current_card = None;
        let rules = self.finish_rules();
        self.book = mission_rules;

        if let Some(own) = own {
            self.own_cards[own].compiled_card.rules = rules;
        }
        Ok(())
    }
}

fn base_size(word: &Node) -> Result<Size> {
    let odd = || {
        Kind::Limit
            .at(word.span, "no base is that size")
            .help("write one from `1x1` to `4x4`")
            .into()
    };
    Size::parse(word.text).ok_or_else(odd)
}

fn blank_card() -> Card {
    Card {
        name: String::new(),
        subtitle: None,
        set: None,
        deck: Deck::Deployment,
        copies: 0,
        traits: Bits::EMPTY,
        keywords: Bits::EMPTY,
        attack: None,
        figure: Some(Profile::default()),
        upgrade: None,
        skirmish: None,
        campaign_only: false,
        innate: Vec::new(),
        surges: Vec::new(),
        abilities: Vec::new(),
    }
}
