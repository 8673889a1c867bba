//! `useless-card`: a card that is given to a holder for whom it can do nothing.

use crate::compile::labels::holders::Holders;
use crate::finding::{Finding, Kind, Span};
use crate::model::{
    AttackFact, Binding, Card, CardId, Cond, CondKind, Deck, Detail, Effect, EffectKind, FigureClass, Gear, Label,
    Mission, Moment, Noun, Prize, Recipient, Reward, Role, Rule, Side, Step, Things, Timing, Trigger, walk_effects,
};
use crate::words;

/// Why a card is useless to its holder, and what to do about it.
struct Reason {
    message: String,
    help: String,
}

pub(in crate::compile) fn findings(mission: &Mission, holders: &Holders) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut check_block = |block: &[Effect], is_over: bool| {
        walk_effects(block, &mut |effect| {
            if let EffectKind::Reward(Reward::Gain(recipient, Prize::Card(card))) = &effect.kind {
                findings.extend(useless_gift(holders, recipient, *card, effect.span, is_over));
            }
        });
    };

    check_block(&mission.setup.special, false);
    check_block(&mission.rewards, true);
    let on_cards = mission.own_cards.iter().flat_map(|own| &own.compiled_card.rules);
    for rule in mission.rules.iter().chain(on_cards) {
        check_block(&rule.body, rule.is_ending());
    }
    for (step, _) in mission.playtests.iter().flat_map(|test| &test.steps) {
        if let Step::Effect(effect) = step {
            check_block(std::slice::from_ref(effect), false);
        }
    }
    findings
}

/// The finding for giving this card to `recipient`, if it is useless there. Once the mission `is_over`, a card is only
/// noted for the campaign, which finds it a holder.
fn useless_gift(holders: &Holders, recipient: &Recipient, id: CardId, span: Span, is_over: bool) -> Option<Finding> {
    let card = holders.card(id);
    card.upgrade.as_ref()?;

    let Reason { message, help } = match recipient {
        Recipient::Heroes | Recipient::Imperial | Recipient::EachPlayer if !is_over => given_to_side(holders, id)?,
        Recipient::Figures(things) => given_to_figures(holders, things, id)?,
        _ => return None,
    };
    Some(Kind::UselessCard.at(span, message).about(&card.name).help(help))
}

/// Why the card does nothing when a side holds it, if that is so.
fn given_to_side(holders: &Holders, id: CardId) -> Option<Reason> {
    let (card, compiled) = (holders.card(id), holders.compiled(id));
    let upgrade = card.upgrade.as_ref()?;
    let is_for_missions = card.attack.is_some() || !compiled.bonuses.is_empty() || !compiled.rules.is_empty();

    // An attachment waits for a group, and an ability that is not played may be meant for the side.
    let has_other_use = upgrade.gear == Gear::Attachment || !upgrade.perks.is_empty() || has_unplayed(card);
    let mut rules = compiled.rules.iter().filter(|rule| !rule.nested);
    if has_other_use || !is_for_missions || !rules.all(needs_a_figure) {
        return None;
    }

    let message = format!(
        "\"{}\" works only for a figure, so in a side's hands it does nothing in this mission",
        card.name
    );
    let holder = if upgrade.side == Side::Rebel {
        "`one hero` or `actor`"
    } else {
        "a figure"
    };
    let help = format!("give it to {holder}; a prize for later missions goes in an ending or in `rewards`");
    Some(Reason { message, help })
}

/// Why the card does nothing for any figure of the set, if that is so.
fn given_to_figures(holders: &Holders, things: &Things, id: CardId) -> Option<Reason> {
    let (card, compiled) = (holders.card(id), holders.compiled(id));
    let figures = holders.figures(things, None);
    let has_no_hero = match &figures {
        Some(figures) => figures.iter().all(|&figure| holders.card(figure).deck != Deck::Hero),
        None => matches!(
            things.noun,
            Noun::Figures(FigureClass::Of(Side::Imperial | Side::Neutral))
        ),
    };

    if has_no_hero && matches!(card.gear(), Some(Gear::Weapon | Gear::Modification)) {
        let message = format!("only a hero can attack with \"{}\"", card.name);
        let help = "other figures attack with their own card; `grant` them a bonus, or make a `card`";
        return Some(Reason {
            message,
            help: help.to_owned(),
        });
    }

    let figures = figures?;
    if card.attack.is_some() || !compiled.bonuses.is_empty() || !card.keywords.is_empty() || has_unplayed(card) {
        return None;
    }

    let rules = compiled.rules.iter().filter(|rule| !rule.nested);
    let lacked: Option<Vec<Label>> = rules.map(|rule| lacked_by(holders, &figures, id, rule)).collect();
    let ability = holders.catalog.labels.name(*lacked?.first()?)?;
    let names = words::list(figures.iter().take(3).map(|&figure| holders.card(figure).title()), "or");
    let message = format!(
        "\"{}\" does nothing without \"{ability}\", which {names} cannot have",
        card.name
    );
    let help = "give it to a figure with that ability".to_owned();
    Some(Reason { message, help })
}

fn has_unplayed(card: &Card) -> bool {
    card.unplayed().next().is_some()
}

/// Whether the rule does nothing unless there is a figure for `self` to mean.
fn needs_a_figure(rule: &Rule) -> bool {
    let is_about_bearer = |moment: &Moment| {
        let mut sets = moment.actor.iter().chain(&moment.target);
        sets.any(|things| things.is(Binding::Bearer))
    };
    match &rule.role {
        Role::Action { by, .. } | Role::Interaction { by, .. } => by.is(Binding::Bearer),
        Role::Standing { modifiers, .. } => modifiers.iter().all(|line| line.subject.is(Binding::Bearer)),
        _ => rule.triggers.iter().all(|it| it.moment().is_some_and(is_about_bearer)),
    }
}

/// An ability that a rule of the card `given` builds on, and that none of the figures can have.
fn lacked_by(holders: &Holders, figures: &[CardId], given: CardId, rule: &Rule) -> Option<Label> {
    let mut abilities = holders.card(given).abilities.iter();
    let replaces = abilities.any(|ability| ability.replaces && ability.name == rule.title);
    let is_on = |card: CardId, figure: CardId| {
        if replaces {
            card == figure || holders.card(figure).deck != Deck::Hero
        } else {
            holders.can_hold(figure, card)
        }
    };
    let is_lacked = |&label: &Label| {
        let mut cards = holders.cards_with(label);
        !cards.any(|card| figures.iter().any(|&figure| is_on(card, figure)))
    };

    let mut needed = Vec::from_iter(rule.label.filter(|_| replaces));
    if let [only] = rule.triggers.as_slice() {
        needed.extend(own_use(only));
        if is_own_attack(only)
            && let Some(guard) = &rule.guard
        {
            add_needs(guard, &mut needed);
        }
    }
    needed.into_iter().find(is_lacked)
}

/// The name in `when self uses "Name"`.
fn own_use(trigger: &Trigger) -> Option<Label> {
    let moment = trigger.moment()?;
    match moment.detail {
        Detail::Label(label) if moment.actor.as_ref()?.is(Binding::Bearer) => Some(label),
        _ => None,
    }
}

/// Whether the trigger waits for an attack that the card's figure makes or faces.
fn is_own_attack(trigger: &Trigger) -> bool {
    trigger.moment().is_some_and(|moment| {
        let mut sets = moment.actor.iter().chain(&moment.target);
        let is_attack = moment.timing == Timing::Attacks || matches!(moment.detail, Detail::Attack);
        is_attack && sets.any(|things| things.is(Binding::Bearer))
    })
}

/// Adds each ability that must have been used in the attack for the condition to hold.
fn add_needs(condition: &Cond, needed: &mut Vec<Label>) {
    match &condition.kind {
        CondKind::Attack(AttackFact::Used(label)) => needed.push(*label),
        CondKind::And(parts) => {
            for part in parts {
                add_needs(part, needed);
            }
        }
        _ => {}
    }
}
