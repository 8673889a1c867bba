//! What a mission's card takes from other cards, by `like` and `shared`, and what `without` leaves behind.

use super::ANY;
use super::library::compile_as_written;
use crate::compile::{Compiler, Result};
use crate::finding::{Finding, Kind, Span};
use crate::model::{self, Bonus, Borrowed, CardId, CompiledCard, OwnCard, Role};
use crate::syntax::{self, Node, Rule};
use crate::words;

impl Compiler<'_> {
    /// All that is written on a card of a pack.
    pub(super) fn borrow_card(&self, from: CardId) -> Borrowed {
        Borrowed {
            from,
            only: None,
            without: Vec::new(),
            kept: compile_as_written(self.catalog, from).compiled,
        }
    }

    /// Compiles `shared "Cower"`, or `shared "Order" of elite "Imperial Officer"`.
    pub(super) fn share(&mut self, line: &Node, own: &mut OwnCard) -> Result<()> {
        let named = line
            .find(Rule::card_name)
            .map(|card| self.one_card(card, ANY))
            .transpose()?;
        for string in line.all(Rule::string) {
            let name = syntax::plain(string);
            let from = self.lender(&name, named, string.span)?;
            let abilities = self.card(from).abilities.iter();
            drop_ability(own, &name);
            own.card
                .abilities
                .extend(abilities.filter(|it| words::alike(&it.name, &name)).cloned());

            let mut borrowed = self.borrow_card(from);
            borrowed.kept.bonuses.clear();
            blank_rules(&mut borrowed.kept, |rule| !words::alike(&rule.ability, &name));
            borrowed.only = Some(name);
            own.borrowed.push(borrowed);
        }
        Ok(())
    }

    /// The card of a pack that an ability is taken from: the `named` one, or else the first that has the ability.
    fn lender(&self, ability: &str, named: Option<CardId>, span: Span) -> Result<CardId> {
        let is_skirmish = self.is_skirmish == Some(true);
        let fits = |&id: &CardId| named.map_or(self.card(id).suits(is_skirmish), |named| named == id);
        let has_it = |&id: &CardId| self.card(id).abilities.iter().any(|it| words::alike(&it.name, ability));
        if let Some(id) = self.catalog.ids().filter(fits).find(has_it) {
            return Ok(id);
        }

        let known = self.catalog.ids().filter(fits).flat_map(|id| &self.card(id).abilities);
        let owner = if named.is_some() {
            "that card has no"
        } else {
            "no card of the packs has the"
        };
        let message = format!("{owner} ability \"{ability}\"");
        Err(unknown_ability(message, ability, known.map(|it| it.name.as_str()), span).into())
    }

    /// Takes off a card the bonuses, surges, traits or attack that a `without` line names.
    pub(super) fn take_away(&mut self, line: &Node, own: &mut OwnCard) -> Result<()> {
        if line.rule != Rule::card_without {
            return Ok(());
        }

        let part = line.last()?;
        let was_there = match part.rule {
            Rule::k_attack => own.card.attack.take().is_some(),
            Rule::k_surge => drop_bonuses(own, "its surge abilities", |bonus| matches!(bonus, Bonus::Surge(_))),
            Rule::card_surge => {
                let surge = self.quoted_surge(part.last()?)?;
                drop_bonuses(own, part.text, |bonus| are_alike(bonus, &surge))
            }
            Rule::card_bonus => {
                let mut has_all = true;
                for node in part.last()?.all(Rule::bonus) {
                    let unwanted = self.bonus(node)?;
                    let mut is_printed = false;
                    if let Bonus::Keyword(keyword) = unwanted {
                        is_printed = own.card.keywords.has(keyword);
                        own.card.keywords.remove(keyword);
                    }
                    has_all &= drop_bonuses(own, node.text, |bonus| are_alike(bonus, &unwanted)) || is_printed;
                }
                has_all
            }
            Rule::card_traits => {
                let (before, unwanted) = (own.card.traits, self.traits(part)?);
                own.card.traits = before.without(unwanted);
                unwanted.without(before).is_empty()
            }
            _ => true,
        };
        if was_there {
            return Ok(());
        }

        let absent = Kind::UnknownName.at(part.span, format!("the card has no `{}` to take away", part.text));
        Err(absent
            .help("`holotable cards NAME` shows what the card that it is `like` has")
            .into())
    }

    /// Takes off a card the abilities that a `without` line names, or that an `ability` block replaces.
    pub(super) fn take_away_rules(&self, line: &Node, own: &mut OwnCard) -> Result<()> {
        if line.rule == Rule::card_ability {
            drop_ability(own, &syntax::plain(line.child(Rule::string)?));
        }
        if line.rule != Rule::card_without {
            return Ok(());
        }

        if line.last()?.rule == Rule::k_ability {
            let inherited = |name: &&String| own.borrowed.iter().all(|it| it.only.as_ref() != Some(name));
            let of_packs = own.card.abilities.iter().map(|ability| &ability.name).filter(inherited);
            let of_mission = own.compiled_card.rules.iter().map(|rule| &rule.ability);
            let names: Vec<String> = of_packs.chain(of_mission).cloned().collect();
            for name in names {
                drop_ability(own, &name);
            }
        }
        for string in line.all(Rule::string) {
            let name = syntax::plain(string);
            if !drop_ability(own, &name) {
                let printed = own.card.abilities.iter().map(|ability| ability.name.as_str());
                let known = printed.chain(own.compiled_card.rules.iter().map(|rule| rule.title.as_str()));
                let message = format!("the card has no ability \"{name}\" to take away");
                return Err(unknown_ability(message, &name, known, string.span).into());
            }
        }
        Ok(())
    }
}

fn unknown_ability<'n>(message: String, name: &str, known: impl Iterator<Item = &'n str>, span: Span) -> Finding {
    let meant = words::nearest(name, known).map(|meant| format!("\"{}\"", syntax::escaped(meant)));
    let help = match &meant {
        Some(meant) => format!("did you mean {meant}?"),
        None => "`holotable cards NAME` lists a card's abilities".to_owned(),
    };
    Kind::UnknownName.at(span, message).help(help).suggest(span, meant)
}

/// Takes an ability off a card, by its name or its label. Returns whether the card had it.
fn drop_ability(own: &mut OwnCard, name: &str) -> bool {
    let is_named = |rule: &model::Rule| words::alike(&rule.ability, name) || words::alike(&rule.title, name);
    let printed = own.card.abilities.len();
    own.card.abilities.retain(|ability| !words::alike(&ability.name, name));
    own.borrowed
        .retain(|it| it.only.as_ref().is_none_or(|only| !words::alike(only, name)));

    let mut found = blank_rules(&mut own.compiled_card, is_named) || own.card.abilities.len() < printed;
    for borrowed in &mut own.borrowed {
        if blank_rules(&mut borrowed.kept, is_named) {
            borrowed.without.push(name.to_owned());
            found = true;
        }
    }
    found
}

/// Takes the `unwanted` bonuses off a card. Returns whether it had any.
fn drop_bonuses(own: &mut OwnCard, as_written: &str, unwanted: impl Fn(&Bonus) -> bool) -> bool {
    let drop_from = |card: &mut CompiledCard| card.bonuses.extract_if(.., |bonus| unwanted(bonus)).count() > 0;
    let mut found = drop_from(&mut own.compiled_card);
    for borrowed in &mut own.borrowed {
        if drop_from(&mut borrowed.kept) {
            borrowed.without.push(as_written.to_owned());
            found = true;
        }
    }
    found
}

/// Empties the `unwanted` rules and those inside them, and puts them out of force. Returns whether there were any.
fn blank_rules(card: &mut CompiledCard, unwanted: impl Fn(&model::Rule) -> bool) -> bool {
    let mut found = false;
    let mut outer: Option<(Span, String)> = None;
    for rule in &mut card.rules {
        let is_inside = |(span, ability): &(Span, String)| span.contains(rule.span) && *ability == rule.ability;
        if !rule.nested && unwanted(rule) {
            outer = Some((rule.span, rule.ability.clone()));
        } else if !outer.as_ref().is_some_and(is_inside) {
            continue;
        }

        let role = Role::Standing {
            each: None,
            modifiers: Vec::new(),
        };
        *rule = model::Rule::new(role, String::new(), None, rule.span, rule.head);
        rule.nested = true;
        found = true;
    }
    found
}

/// Whether two plain bonuses give the same, however they are spelled.
fn are_alike(one: &Bonus, other: &Bonus) -> bool {
    match (one, other) {
        (Bonus::Symbol(a, m), Bonus::Symbol(b, n)) => (a, m) == (b, n),
        (Bonus::Stat(a, m), Bonus::Stat(b, n)) => (a, m) == (b, n),
        (Bonus::Dice(a, m), Bonus::Dice(b, n)) => (a, m) == (b, n),
        (Bonus::Cleave(m), Bonus::Cleave(n)) => m == n,
        (Bonus::Inflict(a), Bonus::Inflict(b)) => a == b,
        (Bonus::Keyword(a), Bonus::Keyword(b)) => a == b,
        (Bonus::Surge(a), Bonus::Surge(b)) => {
            (a.cost, a.tally, a.cleave, a.conditions) == (b.cost, b.tally, b.cleave, b.conditions)
        }
        _ => false,
    }
}
