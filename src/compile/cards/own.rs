//! The cards that a mission makes for itself.

use super::Wanted;
use super::bonuses::DicePool;
use super::library::{fold_constant_grants, unfold_scaled_bonuses};
use crate::board::Size;
use crate::compile::expressions::things::lone_child;
use crate::compile::rules::book::RuleBook;
use crate::compile::rules::is_rule;
use crate::compile::{Compiler, Declared, Result, bounded, too_many, worded};
use crate::finding::{Finding, Kind, Span};
use crate::ids::Bits;
use crate::model::{
    Affiliation, Attack, Bonus, Card, CardId, CompiledCard, Deck, Gear, Keyword, Operator, OwnCard, Profile,
    ScaledBonus, Side, Stat, Symbol, TraitId, Upgrade, Value, Worded,
};
use crate::syntax::{self, Node, Rule};
use crate::{limits, words};

/// The limit on a mission's own cards, since each use of a card's name looks through them all.
const MOST_OWN_CARDS: usize = 1000;

const MODEL: Wanted = ("a Deployment card or an upgrade", &|card| {
    card.upgrade.is_some() || matches!(card.deck, Deck::Deployment | Deck::Skirmish | Deck::Companion)
});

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
            .and_then(|model| self.attempt(|this| this.one_card(model, MODEL)));
        let mut own = self.copy_of(like);
        if let Some(line) = item.lines().find(|line| line.rule == Rule::card_kind) {
            self.attempt(|_| make_upgrade(line, like.is_some(), &mut own.card));
        }
        own.card = Card {
            name,
            subtitle: None,
            set: None,
            copies: u8::MAX,
            is_stock: false,
            flavour: None,
            picture: None,
            deck: if own.card.upgrade.is_some() {
                Deck::Reward
            } else {
                Deck::Deployment
            },
            campaign_only: false,
            ..own.card
        };

        // What is taken away goes first, wherever it is written, so that a line can put something else in its place.
        for line in item.lines() {
            self.attempt(|this| this.take_away(line, &mut own));
        }
        for line in item.lines().filter(|line| !is_rule(line)) {
            self.attempt(|this| this.card_line(line, &mut own));
        }

        let lack = missing_line(item, &own.card);
        self.own_cards.push(own);
        self.own_card_spans.push(title.span);
        self.own_card_models
            .push(like.and_then(|model| model.index().checked_sub(self.catalog.cards.len())));

        match lack {
            Some((what, example)) => {
                let missing = Kind::Syntax.at(title.span, format!("this card has no {what}"));
                Err(missing.help(format!("add a line such as `{example}`")).into())
            }
            None => Ok(()),
        }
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
        if let Some(own) = like.and_then(|model| model.index().checked_sub(self.catalog.cards.len())) {
            return self.own_cards[own].clone();
        }
        OwnCard {
            card: like.map_or_else(blank_card, |model| self.card(model).clone()),
            compiled_card: CompiledCard::default(),
            borrowed: like.map(|model| self.borrow_card(model)).into_iter().collect(),
            computed: Vec::new(),
            replaces: Vec::new(),
        }
    }

    /// Where the mission makes a card of this name, if it does.
    pub(in crate::compile) fn own_card_span(&self, name: &str) -> Option<Span> {
        let index = self.own_cards.iter().position(|own| own.card.answers_to(name))?;
        Some(self.own_card_spans[index])
    }

    /// Compiles one line, but for the parts that are values.
    fn card_line(&mut self, line: &Node, own: &mut OwnCard) -> Result<()> {
        let value = line.last()?;
        match line.rule {
            Rule::card_kind | Rule::card_without | Rule::card_ability => {}
            Rule::card_flavour => own.card.flavour = Some(syntax::plain(value)),
            Rule::picture => own.card.picture = Some(self.picture(value)),
            Rule::card_shared => self.share(line, own)?,
            Rule::card_surge => own.compiled_card.bonuses.push(self.quoted_surge(value)?),
            Rule::card_traits => own.card.traits |= self.traits(line)?,
            Rule::card_number if line.has(Rule::k_copies) => {
                own.card.copies = bounded(value, 1..=255, "the number of copies")?;
            }
            Rule::card_bonus => {
                for bonus in value.all(Rule::bonus).filter(|bonus| !bonus.has(Rule::product)) {
                    match self.bonus(bonus)? {
                        Bonus::Keyword(keyword) => own.card.keywords.insert(keyword),
                        other => own.compiled_card.bonuses.push(other),
                    }
                }
            }
            Rule::card_attack if own.card.gear().is_none_or(|gear| gear == Gear::Weapon) => {
                own.card.attack = Some(Attack {
                    range: worded(line.nth(1)?, "a kind of attack")?,
                    dice: self.dice(value, DicePool::Attack)?,
                    pool: None,
                });
            }
            Rule::card_companion if own.card.upgrade.is_none() => own.card.keywords.insert(Keyword::Companion),
            _ if own.card.upgrade.is_some() => self.upgrade_line(line, own)?,
            _ => self.figure_line(line, own)?,
        }
        Ok(())
    }

    fn figure_line(&mut self, line: &Node, own: &mut OwnCard) -> Result<()> {
        let value = line.last()?;
        let profile = own.card.figure.get_or_insert_default();
        match line.first()?.rule {
            Rule::k_side => profile.affiliation = worded::<Affiliation>(value, "a side")?,
            Rule::k_health => profile.health = printed_number(value, 1, "health")?,
            Rule::k_speed => profile.speed = printed_number(value, 0, "speed")?,
            Rule::k_cost => profile.cost = bounded(value, 0..=limits::STAT, "a cost")?,
            Rule::k_reinforce => profile.reinforce = Some(bounded(value, 1..=limits::STAT, "a cost")?),
            Rule::k_figures => profile.figures = bounded(value, 1..=255, "the number of figures")?,
            Rule::k_size => profile.size = base_size(value)?,
            Rule::k_elite => profile.elite = true,
            Rule::k_regular => profile.elite = false,
            Rule::k_unique => {
                profile.unique = true;
                own.card.copies = 1;
            }
            Rule::k_defense => {
                let defense = self.defense(value)?;
                profile.defense = defense.dice;
                if defense.blocks != 0 {
                    own.compiled_card
                        .bonuses
                        .push(Bonus::Symbol(Symbol::Block, defense.blocks));
                }
            }
            _ => {
                return Err(foreign_line(
                    line,
                    "a figure",
                    "make this an upgrade with a line such as `kind weapon`",
                )?
                .into());
            }
        }
        Ok(())
    }

    fn upgrade_line(&mut self, line: &Node, own: &mut OwnCard) -> Result<()> {
        let value = line.last()?;
        let Some(upgrade) = &mut own.card.upgrade else {
            return Ok(());
        };
        match (line.first()?.rule, upgrade.gear) {
            (Rule::k_side, _) => upgrade.side = worded::<Side>(value, "a side that can hold a card")?.player(),
            (Rule::k_slots, Gear::Weapon) => upgrade.slots = bounded(value, 0..=9, "the number of slots")?,
            (Rule::k_fits, Gear::Modification) => upgrade.fits = Some(worded(value, "a kind of attack")?),
            (Rule::k_attaches, Gear::Attachment) => upgrade.attaches_to = self.traits(line)?,
            (Rule::k_replace, _) => {
                let name = syntax::plain(value);
                let is_on_sheet = |&card: &CardId| self.card(card).deck == Deck::Hero;
                let labels = &self.catalog.labels;
                let Some(label) = labels
                    .find(&name)
                    .filter(|&label| labels.cards(label).iter().any(is_on_sheet))
                else {
                    let unknown = Kind::UnknownName.at(value.span, format!("no hero has the ability \"{name}\""));
                    return Err(unknown.help("`holotable cards NAME` lists a hero's abilities").into());
                };
                own.replaces.push(label);
            }
            (_, gear) => {
                let help = "change its bearer with a line such as `bonus +2 health`";
                return Err(foreign_line(line, &format!("a card of kind `{gear}`"), help)?.into());
            }
        }
        Ok(())
    }

    pub(super) fn traits(&self, line: &Node) -> Result<Bits<TraitId>> {
        let known = |word: &Node| {
            self.catalog.trait_named(word.text).ok_or_else(|| {
                let unknown = Kind::UnknownName.at(word.span, format!("no card has the trait `{}`", word.text));
                unknown.help("use a trait such as `trooper` or `droid`").into()
            })
        };
        line.all(Rule::word).map(known).collect()
    }

    /// Compiles the values and the rules of a `card` item. The rules have a book of their own.
    pub(in crate::compile) fn own_card_rules(&mut self, item: &Node) -> Result<()> {
        let title = item.child(Rule::string)?;
        let Some(index) = self.own_card_spans.iter().position(|&span| span == title.span) else {
            return Ok(());
        };
        let mut own = self.own_cards[index].clone();
        if let Some(model) = self.own_card_models[index] {
            let model = &self.own_cards[model];
            let scaled = model
                .compiled_card
                .bonuses
                .iter()
                .filter(|bonus| bonus.scale().is_some());
            own.compiled_card.bonuses.extend(scaled.cloned());
            own.compiled_card.rules.clone_from(&model.compiled_card.rules);
            own.computed.clone_from(&model.computed);
        }
        for line in item.lines() {
            self.attempt(|this| this.take_away_rules(line, &mut own));
        }

        let inherited = RuleBook::continuing(std::mem::take(&mut own.compiled_card.rules));
        let mission_rules = std::mem::replace(&mut self.book, inherited);
        self.current_card = Some(CardId::new(self.catalog.cards.len() + index));
        for line in item.lines() {
            self.scoped(|this| {
                this.scope.in_card = true;
                this.attempt(|this| this.late_line(line, &mut own));
            });
        }
        self.current_card = None;
        own.compiled_card.rules = self.finish_rules();
        self.book = mission_rules;

        self.own_cards[index] = own;
        Ok(())
    }

    /// Compiles the parts of a line that may use the mission's names.
    fn late_line(&mut self, line: &Node, own: &mut OwnCard) -> Result<()> {
        let value = line.last()?;
        match line.rule {
            Rule::card_ability => {
                let name = syntax::plain(line.child(Rule::string)?);
                self.ability(&name, &value.lines().collect::<Vec<_>>());
            }
            Rule::card_bonus => {
                for bonus in value.all(Rule::bonus).filter(|bonus| bonus.has(Rule::product)) {
                    own.compiled_card.bonuses.push(self.bonus(bonus)?);
                }
            }
            Rule::card_number if value.rule == Rule::value => self.computed_stat(line, own)?,
            _ if is_rule(line) => self.ability(&own.card.name, &[line]),
            _ => {}
        }
        Ok(())
    }

    /// Compiles `health 3 + threat-level` as a printed 3, and a bonus that follows the threat level.
    fn computed_stat(&mut self, line: &Node, own: &mut OwnCard) -> Result<()> {
        let stat = if line.has(Rule::k_health) {
            Stat::Health
        } else {
            Stat::Speed
        };
        own.computed.retain(|(other, _)| *other != stat);
        let (node, Some(profile)) = (line.last()?, &mut own.card.figure) else {
            return Ok(());
        };
        if lone_number(node).is_some() {
            return Ok(());
        }

        let (printed, rest) = split_constant(self.value(node)?);
        let least = i32::from(stat == Stat::Health && rest.is_none());
        if !(least..=limits::STAT).contains(&printed) {
            let odd = Kind::Limit.at(node.span, format!("{stat} cannot be {printed}"));
            return Err(odd.help(format!("it lies between {least} and {}", limits::STAT)).into());
        }

        match stat {
            Stat::Health => profile.health = printed as i16,
            _ => profile.speed = printed as i16,
        }
        own.computed.extend(rest.map(|value| (stat, value)));
        Ok(())
    }

    /// Puts the mission's cards into the form in which they are played, once none is left to inherit from another.
    pub(in crate::compile) fn finish_own_cards(&mut self) {
        for (own, &span) in self.own_cards.iter_mut().zip(&self.own_card_spans) {
            for (stat, value) in own.computed.iter().cloned() {
                let unit = Bonus::Stat(stat, 1);
                own.compiled_card
                    .bonuses
                    .push(Bonus::Scaled(Box::new(ScaledBonus { unit, value })));
            }
            unfold_scaled_bonuses(&mut own.compiled_card, &own.card.name, span);
            for borrowed in &mut own.borrowed {
                fold_constant_grants(&mut borrowed.kept);
            }
        }
    }
}

/// The number that a value consists of, if it is no more than that.
fn lone_number<'n, 's>(value: &'n Node<'s>) -> Option<&'n Node<'s>> {
    lone_child(lone_child(value, Rule::product)?, Rule::integer)
}

/// The number on a `health` or `speed` line. If the line holds a sum, `least` stands in until that is compiled.
fn printed_number(value: &Node, least: i16, what: &str) -> Result<i16> {
    lone_number(value).map_or(Ok(least), |number| bounded(number, least.into()..=limits::STAT, what))
}

/// Splits a value into the plain number that it begins with, and whatever is added to that.
fn split_constant(value: Value) -> (i32, Option<Value>) {
    if let Some(number) = value.constant() {
        return (number, None);
    }
    if let Value::Chain(first, rest) = &value
        && let (Value::Number(number @ 0..), [(Operator::Add, second), others @ ..]) = (&**first, rest.as_slice())
    {
        let added = match others {
            [] => second.clone(),
            _ => Value::Chain(Box::new(second.clone()), others.to_vec()),
        };
        return (*number, Some(added));
    }
    (0, Some(value))
}

/// Makes a blank card the upgrade that its `kind` line names.
fn make_upgrade(line: &Node, has_model: bool, card: &mut Card) -> Result<()> {
    let word = line.last()?;
    let Some(gear) = Gear::named(word.text) else {
        let unknown = Kind::UnknownName.at(word.span, format!("`{}` is not a kind of card", word.text));
        let kinds = words::list(Gear::words().map(|kind| format!("`{kind}`")), "or");
        return Err(unknown.help(format!("write {kinds}; a figure has no `kind`")).into());
    };
    if has_model {
        let both = Kind::TypeMismatch.at(line.span, "a card has the kind of the card that it is `like`");
        return Err(both.help("leave out this line, or the `like`").into());
    }

    card.figure = None;
    card.upgrade = Some(Upgrade {
        gear,
        side: if gear == Gear::Attachment {
            Side::Imperial
        } else {
            Side::Rebel
        },
        owner: None,
        xp: None,
        tier: None,
        credits: None,
        sells_for: None,
        trade: None,
        slots: 0,
        fits: None,
        attaches_to: Bits::EMPTY,
        never_attaches_to: Bits::EMPTY,
        party_size: None,
        perks: Vec::new(),
        agenda: None,
    });
    Ok(())
}

/// What a card lacks that its kind needs, with an example of the line that gives it.
fn missing_line(item: &Node, card: &Card) -> Option<(&'static str, &'static str)> {
    let has = |keyword| item.has(Rule::card_name) || item.lines().any(|line| line.has(keyword));
    match card.gear() {
        None if !has(Rule::k_health) && !has(Rule::k_kind) => Some(("health", "health 5")),
        Some(Gear::Weapon) if card.attack.is_none() => Some(("attack", "attack ranged blue, green")),
        Some(Gear::Modification) if !has(Rule::k_fits) => Some(("weapon that it fits", "fits ranged")),
        _ => None,
    }
}

fn foreign_line(line: &Node, owner: &str, help: &str) -> Result<Finding> {
    let keyword = line.first()?;
    let foreign = Kind::TypeMismatch.at(keyword.span, format!("{owner} has no `{}`", keyword.text));
    Ok(foreign.help(help))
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
        is_stock: false,
        doubt: None,
        flavour: None,
        picture: None,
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
