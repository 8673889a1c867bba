//! A pending decision and its options, in words.

use super::names::{self, located};
use crate::engine::{Choice, Game, HeldId, Pace, Question, Scope, Source, Thing, TokenTask, View, Zone};
use crate::model::{Cost, Role, Stat};
use crate::words::{self, capitalised, count};

pub(crate) fn question(game: &View, question: Question) -> String {
    let name = |thing: Thing| names::thing(game, thing);
    match question {
        Question::OpenGroup => "Pick an open group for your hand.".to_owned(),
        Question::Wave { number, budget } => {
            format!(
                "Pick a card for wave {}, which has {budget} threat left to fill.",
                number + 1
            )
        }
        Question::ExtraActivation => "Who holds the extra activation token this round?".to_owned(),
        Question::Activate => "Who activates?".to_owned(),
        Question::Turn(id) => {
            let (actions, movement) = game.activation().map_or((0, 0), |turn| (turn.actions, turn.movement));
            format!(
                "{} has {} and {}.",
                capitalised(&located(game, id.into())),
                count(actions, "action"),
                count(movement, "movement point")
            )
        }
        Question::Choose { options: [only], .. } => format!("{}? Answer `yes` or `no`.", only.label),
        Question::Choose { .. } => "Choose one.".to_owned(),
        Question::Pick { .. } => "Pick one.".to_owned(),
        Question::Ability => format!("{}Use an ability?", roll_so_far(game)),
        Question::Place(thing) => format!("Where does {} go?", name(thing)),
        Question::WhichToPlace => "Which one is placed?".to_owned(),
        Question::Travel {
            thing,
            budget,
            pace: Pace::Points,
        } => {
            format!(
                "{} may spend {}.",
                capitalised(&located(game, thing)),
                count(budget, "movement point")
            )
        }
        Question::Travel { thing, budget, .. } => format!("Move {} up to {}.", name(thing), count(budget, "space")),
        Question::Target(id) => format!("Whom does {} attack?", name(id.into())),
        Question::Reroll => "Which die is rerolled?".to_owned(),
        Question::RemoveDie => "Which die is removed?".to_owned(),
        Question::TurnDie => "Which die is turned?".to_owned(),
        Question::ReplaceDie => "Which die is replaced?".to_owned(),
        Question::DieColour => "Which colour of die?".to_owned(),
        Question::Convert(from, to) => format!("How much {from} becomes {to}?"),
        Question::Surges => format!("{}{} to spend.", roll_so_far(game), count(game.surges_left(), "surge")),
        Question::Cleave(amount) => format!("Who suffers {amount} damage from Cleave?"),
        Question::Attribute(id) => format!("Which attribute does {} test?", name(id.into())),
        Question::LoseCondition(id) => format!("Which condition does {} lose?", name(id.into())),
        Question::Token(TokenTask::Gain) => "Which token is gained?".to_owned(),
        Question::Token(TokenTask::Distribute) => "Who gains the next token?".to_owned(),
        Question::Token(TokenTask::Discard) => "Which token is discarded?".to_owned(),
        Question::Token(TokenTask::Spend) => "Spend a power token?".to_owned(),
        Question::Interact(id) => format!("What does {} interact with?", name(id.into())),
        Question::ReadyCard => "Which card is readied?".to_owned(),
        Question::ExhaustCard => "Which card is exhausted?".to_owned(),
        Question::Deploy => format!("Deploy or reinforce, with {} threat.", game.threat()),
        Question::WhichWave => "Which wave deploys?".to_owned(),
        Question::WhichToReinforce => "Which group is reinforced?".to_owned(),
        Question::Point(group) => format!("To which point does {} come?", names::group(game, group)),
        Question::Attach(group) => format!("Attach a card to {}?", names::group(game, group)),
        Question::KeepSupply(id) => format!("Which Supply card does {} keep?", name(id.into())),
        Question::BurySupply(card) => {
            format!(
                "The top Supply card is {}. Put it at the bottom?",
                game.mission().card(card).name
            )
        }
        Question::Initiative => {
            "Who has initiative? That player picks a zone, deploys first and activates first.".to_owned()
        }
        Question::Zone => "Which deployment zone is yours?".to_owned(),
        Question::Host(card) => format!("To which group is {} attached?", game.mission().card(card).name),
        Question::Discard => "Which Command card do you discard?".to_owned(),
        Question::Borrow => "Which of the discarded Command cards do you take?".to_owned(),
        Question::Strain(id, amount) => format!(
            "{} suffers {amount} strain. Each card discarded from your Command deck cancels 1, and the rest is damage.",
            capitalised(&name(id.into()))
        ),
        Question::RewardHero => "Which hero gains the reward?".to_owned(),
    }
}

/// Where the roll in progress stands, as a sentence with a space after it. It is empty if no dice lie on the table.
fn roll_so_far(game: &Game) -> String {
    let Some(roll) = game.current_roll() else {
        return String::new();
    };
    if !roll.rolled || game.attack_has_landed() {
        return String::new();
    }

    let total = names::symbols(game.total(roll));
    match roll.attack.as_ref().and_then(|attack| attack.accuracy_needed()) {
        Some(distance) => format!("The total is {total}, at distance {distance}. "),
        None => format!("The total is {total}. "),
    }
}

/// The label, with the `terms` and then the costs in brackets.
fn priced(label: &str, mut terms: Vec<String>, costs: &[Cost], game: &Game, scope: &Scope) -> String {
    terms.extend(costs.iter().map(|cost| match cost {
        Cost::Pay(value, currency) => format!("{} {currency}", game.amount(value, scope)),
        Cost::Tokens(value, kind) => count(
            game.amount(value, scope),
            &format!("{} token", game.mission().catalog.token_name(*kind)),
        ),
        Cost::ExhaustWeapon(_) => "exhaust a weapon".to_owned(),
        Cost::Exhaust => "exhaust".to_owned(),
        Cost::Deplete => "deplete".to_owned(),
        Cost::Discard => "discard".to_owned(),
    }));
    if terms.is_empty() {
        label.to_owned()
    } else {
        format!("{label} ({})", terms.join(", "))
    }
}

/// Describes an ability, as in `Charge (1 action, 2 strain), by Gaarkhan`.
fn ability(game: &View, source: Source) -> String {
    let rule = game.rule_index().rule(source.rule);
    let mut terms = Vec::new();
    if let Role::Action { actions, .. } = rule.role
        && actions > 0
    {
        terms.push(count(actions, "action"));
    }
    if game.command_played_by(source).is_some() {
        terms.push("Command card".to_owned());
    }

    let label = names::label(game, source).unwrap_or(names::UNKNOWN_ACTION);
    let label = priced(label, terms, &rule.costs, game, &game.scope_of(source));
    match (&rule.role, source.bearer) {
        (Role::Ability, Some(bearer)) => format!("{label}, by {}", names::figure(game, bearer)),
        _ => label,
    }
}

/// One of the answers to the question.
pub(crate) fn option(game: &View, question: Question, choice: Choice) -> String {
    let card = |id| crate::wording::card_title(game.mission(), id);
    let threat = || match game.price_of(choice) {
        Some(price) if matches!(question, Question::Deploy) => format!(" ({price} threat)"),
        _ => String::new(),
    };

    match (choice, question) {
        (Choice::Done, Question::Turn(_)) => "end the activation".to_owned(),
        (
            Choice::Done,
            Question::Ability
            | Question::Choose { .. }
            | Question::Attach(_)
            | Question::BurySupply(_)
            | Question::Token(TokenTask::Spend),
        ) => "no".to_owned(),
        (Choice::Done, Question::Activate) if !game.lineup().scripted => "pass".to_owned(),
        (Choice::Done, _) => "done".to_owned(),
        (Choice::Activate(id), _) => located(game, id.into()),
        (Choice::Move, Question::Turn(id)) => format!("take a move action (+{} movement)", game.stat(id, Stat::Speed)),
        (Choice::Move, _) => "take a move action".to_owned(),
        (Choice::Strain, _) => "strain to move (+1 movement)".to_owned(),
        (Choice::Rest, _) => "rest".to_owned(),
        (Choice::Attack { target, weapon }, _) => attack(game, question, target, weapon),
        (Choice::Interact { thing, rule }, _) => interaction(game, thing, rule),
        (Choice::Use(source), _) => format!("use {}", ability(game, source)),
        (Choice::Go(at), Question::Place(thing) | Question::Travel { thing, .. }) => {
            names::position(game, at, names::size(game, thing))
        }
        (Choice::Go(at), Question::Turn(id)) => names::position(game, at, game.figure(id).size),
        (Choice::Go(at), _) => game.layout().grid.coord(at.anchor).to_string(),
        (Choice::Option(index), Question::Choose { options, scope }) => {
            let option = &options[usize::from(index)];
            priced(&option.label, Vec::new(), &option.costs, game, &scope)
        }
        (Choice::Number(wave), Question::WhichWave) => {
            let groups = game.groups().iter().filter(|group| group.zone == Zone::Wave(wave));
            let cards = groups.map(|group| card(group.card));
            format!("wave {}: {}", wave + 1, words::list(cards, "and"))
        }
        (Choice::Option(number), _) => number.to_string(),
        (Choice::Number(cards), Question::Strain(..)) => format!("discard {}", count(cards, "card")),
        (Choice::Side(side), _) => names::army(game.lineup(), side),
        (Choice::Zone(zone), _) => game.mission().map.zones[usize::from(zone)].name.clone(),
        (Choice::Group(group), _) => names::group(game, group),
        (Choice::Number(number), _) => format!("convert {number}"),
        (Choice::Thing(thing), _) => with_health(game, thing),
        (Choice::Die(index), _) => die(game, index.into()).unwrap_or_default(),
        (Choice::Colour(colour), _) => colour.to_string(),
        (Choice::Surge(index), _) => surge(game, index.into()).unwrap_or_default(),
        (Choice::CatchBreath, _) => "recover 1 strain (1 surge)".to_owned(),
        (Choice::Attribute(attribute), Question::Attribute(id)) => {
            format!(
                "{attribute} ({})",
                words::joined(game.attribute_dice(id, attribute), ", ")
            )
        }
        (Choice::Attribute(attribute), _) => attribute.to_string(),
        (Choice::Condition(id), _) => game.mission().catalog.condition_name(id).to_owned(),
        (Choice::Token(holder, kind), _) => format!(
            "{} token: {}",
            game.mission().catalog.token_name(kind),
            located(game, holder)
        ),
        (Choice::Card(_), Question::BurySupply(_)) => "yes".to_owned(),
        (Choice::Card(id), Question::OpenGroup | Question::Wave { .. }) => {
            format!("{} (cost {})", card(id), game.rule_index().profile(id).cost)
        }
        (Choice::Card(id), _) => card(id),
        (Choice::Deploy(group), _) => format!("deploy {}{}", names::group(game, group), threat()),
        (Choice::Reinforce(group), _) => format!("reinforce {}{}", names::group(game, group), threat()),
        (Choice::Attach(held), _) => card(game.held()[held.index()].card),
    }
}

/// An option of the pending decision, in words that stand without the question.
pub(crate) fn standalone_option(game: &View, choice: Choice) -> String {
    let label = game
        .decision()
        .map(|decision| option(game, decision.question, choice))
        .unwrap_or_default();
    match choice {
        Choice::Go(_) => format!("move {label}"),
        Choice::Activate(_) => format!("activate {label}"),
        _ => label,
    }
}

/// Describes an attack. The weapon is named only if the attacker has several.
fn attack(game: &Game, question: Question, target: Thing, weapon: Option<HeldId>) -> String {
    let mut text = format!("attack {}", with_health(game, target));
    if let (Question::Turn(attacker) | Question::Target(attacker), Some(held)) = (question, weapon)
        && game.weapons(attacker).len() > 1
    {
        let card = game.held()[held.index()].card;
        text += &format!(" with the {}", game.mission().card(card).title());
    }
    text
}

fn interaction(game: &View, thing: Thing, rule: Option<Source>) -> String {
    let text = format!("interact with {}", names::thing(game, thing));
    let Some(source) = rule else { return text };
    if names::label(game, source).is_some() {
        return format!("{text}: {}", ability(game, source));
    }

    // A secret interaction shows only what it costs.
    let costs = &game.rule_index().rule(source.rule).costs;
    priced(&text, Vec::new(), costs, game, &game.scope_of(source))
}

/// A die of the roll in progress: its face, or its colour if it is yet to be rolled.
fn die(game: &Game, index: usize) -> Option<String> {
    let roll = game.current_roll()?;
    let face = roll.dice.get(index)?.face;
    Some(if roll.rolled {
        names::face(game, face)
    } else {
        face.colour.to_string()
    })
}

fn surge(game: &Game, index: usize) -> Option<String> {
    let (surge, _) = game.attack()?.surges.get(index)?;
    Some(format!("{} ({})", surge.text, count(surge.cost, "surge")))
}

fn with_health(game: &Game, thing: Thing) -> String {
    let name = located(game, thing);
    match game.health_left(thing) {
        Some(left) => format!("{name} ({left} health)"),
        None => name,
    }
}
