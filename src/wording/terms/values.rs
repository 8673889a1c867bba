//! Numbers, sums, dice and an author's text.

use super::things::Article;
use crate::model::{
    Attribute, Colour, Cost, Currency, Defense, Gauge, Icon, Noun, Operator, Property, Slot, Text, TextPart, Things,
    Value, VariableId, Worded,
};
use crate::wording::{Phrase, Wording, phrase, spoken};
use crate::words;

fn gauge(gauge: Gauge) -> Phrase {
    match gauge {
        Gauge::Round => phrase!("the round number"),
        Gauge::Threat => phrase!("the current {}", Icon::Threat),
        Gauge::ThreatLevel => phrase!("the threat level"),
        Gauge::HeroCount => phrase!("the number of heroes"),
        Gauge::RolledDamage => phrase!("the {} rolled", Icon::Damage),
        Gauge::RolledSurges => phrase!("the {} rolled", Icon::Surge),
        Gauge::RolledBlocks => phrase!("the {} rolled", Icon::Block),
        Gauge::RolledSuccesses => phrase!("the number of successes"),
        Gauge::DamageDealt => phrase!("the {} that the attack deals", Icon::Damage),
        Gauge::DamageSuffered => phrase!("the {} just suffered", Icon::Damage),
        Gauge::Distance => phrase!("the distance to the target"),
        Gauge::Blanks => phrase!("the number of blank defense dice"),
        Gauge::SideMission => phrase!("the number of side missions being played"),
        Gauge::DefenseBlocks => phrase!("the {} on the defense dice", Icon::Block),
        Gauge::CommandPoints => phrase!("the cost of that Command card"),
        Gauge::CardTokens => phrase!("the number of tokens on this card"),
    }
}

/// Lists dice by colour, as in `2 green dice and 1 red die`.
pub(crate) fn dice(colours: &[Colour]) -> Phrase {
    let counts = Colour::all().map(|colour| (colours.iter().filter(|&&c| c == colour).count(), colour));
    let each = counts
        .filter(|&(n, _)| n > 0)
        .map(|(n, colour)| phrase!("{} {} {}", n, colour.word(), die(n == 1)));
    Phrase::list(each, "and")
}

pub(in crate::wording) fn die(is_one: bool) -> &'static str {
    if is_one { "die" } else { "dice" }
}

/// Lists attributes as icons, with `or` between them.
pub(crate) fn attributes(attributes: impl Iterator<Item = Attribute>) -> Phrase {
    let icon = |attribute| match attribute {
        Attribute::Strength => Icon::Strength,
        Attribute::Insight => Icon::Insight,
        Attribute::Tech => Icon::Tech,
    };
    Phrase::list(attributes.map(|attribute| phrase!("{}", icon(attribute))), "or")
}

pub(in crate::wording) fn defense(defense: &Defense) -> Phrase {
    let mut parts = Vec::new();
    if !defense.dice.is_empty() {
        parts.push(dice(&defense.dice));
    }
    if defense.blocks != 0 {
        parts.push(phrase!("{} {}", defense.blocks, Icon::Block));
    }
    if parts.is_empty() {
        phrase!("none")
    } else {
        Phrase::list(parts, "and")
    }
}

fn is_sum(rest: &[(Operator, Value)]) -> bool {
    rest.iter()
        .any(|(operator, _)| matches!(operator, Operator::Add | Operator::Subtract))
}

/// Reads a value as so many for each of a set, if it is a count or a multiple of one.
fn per_thing(value: &Value) -> Option<(i32, &Things)> {
    match value {
        Value::Count(things) => Some((1, things)),
        Value::Chain(first, rest) => match (&**first, rest.as_slice()) {
            (Value::Number(each), [(Operator::Multiply, Value::Count(things))])
            | (Value::Count(things), [(Operator::Multiply, Value::Number(each))]) => Some((*each, things)),
            _ => None,
        },
        _ => None,
    }
}

impl Wording<'_> {
    pub(in crate::wording) fn variable(&self, id: VariableId) -> String {
        self.note_secret(self.mission.variable(id).secret);
        self.mention_variable(id);
        spoken(&self.mission.variable(id).name)
    }

    pub(in crate::wording) fn counter(&self, slot: &Slot, article: Article) -> Phrase {
        let name = self.variable(slot.variable);
        match slot.owner.as_ref().map(|owner| self.subject(owner, article)) {
            None => phrase!("the {} counter", name),
            Some(owner) if owner.is_plural => phrase!("the sum of the {} counters of {}", name, owner.phrase),
            Some(owner) => phrase!("the {} counter of {}", name, owner.phrase),
        }
    }

    pub(crate) fn value(&self, value: &Value) -> Phrase {
        match value {
            Value::Number(number) => phrase!("{}", number),
            Value::Gauge(which) => gauge(*which),
            Value::Count(things) => {
                let of = (!matches!(things.noun, Noun::Union(_))).then_some("of ");
                phrase!("the number {}{}", of, self.subject(things, Article::Plural).phrase)
            }
            Value::Variable(slot) => self.counter(slot, Article::All),
            Value::Property(property, things) => self.property(*property, things),
            Value::Tokens(kinds, holders) => phrase!(
                "the number of {}s on {}",
                self.mission.catalog.token_noun(*kinds),
                self.subject(holders, Article::All).phrase
            ),
            Value::Ledger(ledger, whose) => self.ledger(*ledger, *whose),
            Value::OfAttack(symbol) => phrase!("the attack’s {}", super::bonuses::symbol(*symbol)),
            Value::AttackDice(colour) => phrase!("the number of {} dice in the attack", colour.word()),
            Value::Chain(first, rest) => self.chain(first, rest),
        }
    }

    /// Words a property of a set, as in `the total Health of all heroes`.
    fn property(&self, property: Property, things: &Things) -> Phrase {
        let owner = self.subject(things, Article::All);
        let (what, link) = match property {
            Property::Damage => (phrase!("{}", Icon::Damage), "on"),
            Property::Strain => (phrase!("{}", Icon::Strain), "on"),
            Property::Health => (phrase!("Health"), "of"),
            Property::Speed => (phrase!("Speed"), "of"),
            Property::Endurance => (phrase!("Endurance"), "of"),
            Property::Cost => (phrase!("cost"), "of"),
            Property::FigureCost => (phrase!("figure cost"), "of"),
            Property::Groups => (phrase!("number of groups"), "among"),
            Property::ActivationTokens => (phrase!("number of activation tokens"), "held by"),
            Property::TurnsTaken => (phrase!("number of turns"), "taken in this group’s activation by"),
            Property::TokensSpent => (phrase!("number of power tokens"), "spent in this attack by"),
            Property::ActivationsTaken => (phrase!("number of activations"), "finished this round by"),
            Property::InsightDice => (phrase!("number of {} dice other than red", Icon::Insight), "of"),
            Property::Reinforcement => (phrase!("reinforcement cost"), "of"),
            Property::BlackDice => (phrase!("number of black defense dice"), "of"),
            Property::WhiteDice => (phrase!("number of white defense dice"), "of"),
            Property::MeleeWeapons => (phrase!("number of melee weapons"), "of"),
            Property::AttacksMade => (phrase!("number of attacks"), "made this activation by"),
            Property::SpacesMoved => (phrase!("number of spaces"), "moved this activation by"),
            Property::MovesMade => (phrase!("number of moves"), "performed this activation by"),
            Property::RestsTaken => (phrase!("number of rests"), "taken this activation by"),
            Property::GroupSize => (phrase!("full group size"), "of"),
        };
        phrase!(
            "the {}{} {} {}",
            owner.is_plural.then_some("total "),
            what,
            link,
            owner.phrase
        )
    }

    /// A sum or a product, read from left to right.
    fn chain(&self, first: &Value, rest: &[(Operator, Value)]) -> Phrase {
        let operand = |value: &Value| match value {
            Value::Chain(_, inner) if is_sum(inner) || !is_sum(rest) => phrase!("({})", self.value(value)),
            _ => self.value(value),
        };

        match (first, rest) {
            (Value::Number(2), [(Operator::Multiply, other)]) | (other, [(Operator::Multiply, Value::Number(2))]) => {
                return phrase!("twice {}", operand(other));
            }
            (other, [(Operator::Multiply, Value::Number(n))]) => return phrase!("{} times {}", n, operand(other)),
            (other, [(Operator::Divide, Value::Number(2))]) => {
                return phrase!("half {} (rounded down)", operand(other));
            }
            _ => {}
        }

        // A comma keeps `twice the threat level, plus 1` from reading as twice the sum.
        let mut whole = operand(first);
        let mut pause = matches!(first, Value::Chain(..));
        for (operator, value) in rest {
            let (word, note) = match operator {
                Operator::Add => ("plus", ""),
                Operator::Subtract => ("minus", ""),
                Operator::Multiply => ("times", ""),
                Operator::Divide => ("divided by", " (rounded down)"),
            };
            whole.push(phrase!("{} {} {}{}", pause.then_some(","), word, operand(value), note));
            pause = matches!(value, Value::Chain(..));
        }
        whole
    }

    /// An amount of something that has no plural: `2 damage`, `damage equal to the threat level`.
    pub(in crate::wording) fn amount(&self, value: &Value, unit: Phrase) -> Phrase {
        match value {
            Value::Number(number) => phrase!("{} {}", number, unit),
            Value::Gauge(Gauge::RolledDamage) if unit == phrase!("{}", Icon::Damage) => self.value(value),
            _ if let Some((each, things)) = per_thing(value) => {
                phrase!("{} {} for {}", each, unit, self.one_by_one(things))
            }
            _ => phrase!("{} equal to {}", unit, self.value(value)),
        }
    }

    /// A number of things that are counted: `1 space`, `a number of spaces equal to the round number`.
    pub(in crate::wording) fn so_many(&self, value: &Value, one: &str, many: &str) -> Phrase {
        match value {
            Value::Number(number) => phrase!("{} {}", number, if *number == 1 { one } else { many }),
            _ if let Some((each, things)) = per_thing(value) => {
                phrase!(
                    "{} {} for {}",
                    each,
                    if each == 1 { one } else { many },
                    self.one_by_one(things)
                )
            }
            _ => phrase!("a number of {} equal to {}", many, self.value(value)),
        }
    }

    /// Words each cost as a note for brackets: `costs 4 threat`.
    pub(crate) fn costs(&self, costs: &[Cost]) -> Vec<Phrase> {
        let cost = |cost: &Cost| match cost {
            Cost::Pay(value, currency) => {
                let price = match currency {
                    Currency::Threat => self.amount(value, phrase!("{}", Icon::Threat)),
                    Currency::Strain => self.amount(value, phrase!("{}", Icon::Strain)),
                    Currency::Surge => self.amount(value, phrase!("{}", Icon::Surge)),
                    Currency::Movement => self.so_many(value, "movement point", "movement points"),
                    Currency::Token => self.so_many(value, "token from this card", "tokens from this card"),
                    Currency::Influence => self.so_many(value, "influence", "influence"),
                    Currency::Credit => self.so_many(value, "credit", "credits"),
                };
                phrase!("costs {}", price)
            }
            Cost::Tokens(value, kind) => {
                let noun = format!("{} token", self.mission.catalog.token_name(*kind));
                phrase!("costs {}", self.so_many(value, &noun, &format!("{noun}s")))
            }
            Cost::ExhaustWeapon(class) => phrase!("exhaust {}", self.weapon(*class).indefinite()),
            Cost::Exhaust => phrase!("exhaust this card"),
            Cost::Deplete => phrase!("deplete this card"),
            Cost::Discard => phrase!("discard this card"),
        };
        costs.iter().map(cost).collect()
    }

    pub(in crate::wording) fn times(&self, value: &Value) -> Phrase {
        match value {
            Value::Number(1) => phrase!("once"),
            Value::Number(2) => phrase!("twice"),
            Value::Number(number) => phrase!("{}", words::count(number, "time")),
            _ => phrase!("as many times as {}", self.value(value)),
        }
    }

    /// An author's text as a phrase. A counter in it is left as a gap for the reader to fill.
    pub(crate) fn text(&self, text: &Text) -> Phrase {
        let mut phrase = Phrase::default();
        for part in &text.0 {
            match part {
                TextPart::Words(words) => phrase.push(words),
                TextPart::Icon(icon) => phrase.push(icon),
                TextPart::Counter(id) => {
                    let name = self.unless_secret(|| phrase!("[the {} counter]", self.variable(*id)));
                    phrase.push(name.unwrap_or(phrase!("[a number]")));
                }
            }
        }
        phrase.with_emphasis()
    }
}
