//! Conditions, as clauses that can follow `if` or `when`.

use super::things::{Article, NounPhrase};
use crate::model::{
    AttackFact, Claim, Comparison, Cond, CondKind, Filter, Gauge, Noun, Quantifier, Relation, Slot, State, Things,
    Value, Worded,
};
use crate::wording::{Phrase, Wording, phrase};

pub(in crate::wording) const SECRET_CONDITION: &str = "a secret condition is met";

fn comparison_words(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "exactly",
        Comparison::Unequal => "not exactly",
        Comparison::Less => "fewer than",
        Comparison::AtMost => "at most",
        Comparison::More => "more than",
        Comparison::AtLeast => "at least",
    }
}

/// Splits off a set's last filter: `heroes in the hall` becomes `heroes` and `in the hall`.
fn without_last(things: &Things) -> Option<(Things, Filter)> {
    let mut rest = things.clone();
    rest.filters.pop().map(|last| (rest, last))
}

impl Wording<'_> {
    /// Words a condition. If it is secret, the reader learns only that there is one.
    pub(crate) fn guard(&self, cond: &Cond) -> Phrase {
        self.unless_secret(|| self.condition(cond))
            .unwrap_or(phrase!(SECRET_CONDITION))
    }

    pub(crate) fn condition(&self, cond: &Cond) -> Phrase {
        self.condition_clause(cond, false, false)
    }

    /// Words a condition, with any `not` carried inwards to where English puts it. `is_inner` means that it is part of
    /// an `and` or an `or`, and so may need brackets.
    fn condition_clause(&self, cond: &Cond, negated: bool, is_inner: bool) -> Phrase {
        let not = negated.then_some("not ");
        match &cond.kind {
            CondKind::Claim(claim) if is_inner && self.has_two_clauses(claim) => {
                phrase!("({})", self.claim(claim, negated))
            }
            CondKind::Claim(claim) => self.claim(claim, negated),
            CondKind::Compare(a, comparison, b) => {
                self.comparison(a, if negated { comparison.negated() } else { *comparison }, b)
            }
            CondKind::Flag(slot) => self.flag(slot, negated),
            CondKind::Fired(id, times) => {
                let title = self.title(*id);
                match times {
                    None => phrase!("{} has {}happened", title, not),
                    Some(0) => phrase!("{} has {}happened", title, (!negated).then_some("not ")),
                    Some(n) => phrase!(
                        "{} has {}happened exactly {}",
                        title,
                        not,
                        self.times(&Value::Number(*n))
                    ),
                }
            }
            CondKind::Has(things, label) => {
                let (article, verb) = match (negated, self.is_single(things)) {
                    (false, _) => (Article::Any, "has"),
                    (true, true) => (Article::Any, "does not have"),
                    (true, false) => (Article::No, "has"),
                };
                phrase!(
                    "{} {} {}",
                    self.subject(things, article).phrase,
                    verb,
                    self.ability(*label)
                )
            }
            CondKind::Attack(fact) => match fact {
                AttackFact::Range(range) => phrase!("it is {}a {} attack", not, range.word()),
                AttackFact::Missed => phrase!("the attack {}", if negated { "did not miss" } else { "missed" }),
                AttackFact::WeaponRange(range) => phrase!("the weapon is {}a {} weapon", not, range.word()),
                AttackFact::WeaponTrait(id) => phrase!("the weapon is {}{}", not, self.trait_name(*id).indefinite()),
                AttackFact::Used(label) => phrase!("{} was {}used for the attack", self.ability(*label), not),
            },
            CondKind::Not(inner) => self.condition_clause(inner, !negated, is_inner),
            CondKind::And(parts) | CondKind::Or(parts) => {
                let is_all = matches!(cond.kind, CondKind::And(_)) != negated;
                let parts = parts.iter().map(|part| self.condition_clause(part, negated, true));
                let whole = Phrase::list(parts, if is_all { "and" } else { "or" });
                if is_inner { phrase!("({})", whole) } else { whole }
            }
        }
    }

    /// Whether a claim reads like `there is a hero and none is wounded`, which needs brackets among other conditions.
    fn has_two_clauses(&self, claim: &Claim) -> bool {
        claim.negated && claim.quantifier == Quantifier::All && !self.is_single(&claim.things)
    }

    fn flag(&self, slot: &Slot, negated: bool) -> Phrase {
        let Some(owner) = &slot.owner else {
            return self.flag_test(slot.variable, negated);
        };
        let claim = Claim {
            quantifier: Quantifier::All,
            things: owner.clone(),
            test: Some(Filter::Marked(slot.variable, true)),
            negated: false,
        };
        self.claim(&claim, negated)
    }

    /// Says that all, any or none of a set pass a test.
    pub(crate) fn claim(&self, claim: &Claim, negated: bool) -> Phrase {
        let things = &claim.things;
        let quantifier = match (claim.quantifier, negated) {
            (Quantifier::Any, true) => Quantifier::No,
            (Quantifier::No, true) => Quantifier::Any,
            (quantifier, _) => quantifier,
        };
        let Some(test) = &claim.test else {
            return self.existence(things, quantifier == Quantifier::No);
        };

        let about = |article| self.subject(things, article);
        if self.is_single(things) && !matches!(things.noun, Noun::Spaces(_)) {
            let is_denied = quantifier == Quantifier::No || quantifier == Quantifier::All && negated;
            return self.statement(&about(Article::All), test, claim.negated != is_denied);
        }

        match (quantifier, claim.negated, negated) {
            (Quantifier::Any, is_not, _) => self.statement(&about(Article::Any), test, is_not),
            (Quantifier::No, false, _) => self.statement(&about(Article::No), test, false),
            (Quantifier::No, true, _) => self.statement(&about(Article::Each), test, false),
            (Quantifier::All, false, false) => self.statement(&about(Article::All), test, false),
            (Quantifier::All, false, true) => phrase!("not {}", self.statement(&about(Article::All), test, false)),
            // `all` is false of an empty set, which a bare `no` would not say.
            (Quantifier::All, true, false) => {
                let none = NounPhrase::new(phrase!("none"), false);
                phrase!(
                    "there is {} and {}",
                    self.any(things),
                    self.statement(&none, test, false)
                )
            }
            (Quantifier::All, true, true) => {
                phrase!(
                    "{}, or there is none",
                    self.statement(&about(Article::Any), test, false)
                )
            }
        }
    }

    /// A claim at the moment when it turns true of one thing: `a hero comes within 2 spaces of the relay`.
    pub(in crate::wording) fn arrival(&self, claim: &Claim) -> Phrase {
        let (verb, test) = match &claim.test {
            Some(Filter::State(State::Escaped)) if !claim.negated => {
                return phrase!("{} escapes", self.any(&claim.things));
            }
            Some(test @ Filter::Relation(Relation::In, _)) if !claim.negated => ("arrives", test),
            Some(test @ Filter::Relation(Relation::Within(_), _)) if !claim.negated => ("comes", test),
            Some(test @ Filter::Relation(..)) => (if claim.negated { "stops being" } else { "comes to be" }, test),
            _ => return self.claim(claim, false),
        };
        phrase!("{} {} {}", self.any(&claim.things), verb, self.predicate(test))
    }

    /// Says that a set has something in it, or with `is_denied` that it is empty.
    fn existence(&self, things: &Things, is_denied: bool) -> Phrase {
        let is_named =
            matches!(things.noun, Noun::Union(_)) || self.is_single(things) && !matches!(things.noun, Noun::Spaces(_));
        let (quantifier, article) = if is_denied {
            (Quantifier::No, Article::No)
        } else {
            (Quantifier::Any, Article::Any)
        };

        match without_last(things) {
            Some((things, test)) if is_named => {
                let claim = Claim {
                    quantifier,
                    things,
                    test: Some(test),
                    negated: false,
                };
                self.claim(&claim, false)
            }
            Some(_) => phrase!("there is {}", self.subject(things, article).phrase),
            None if is_named && is_denied && self.is_single(things) => phrase!("{} is not in play", self.any(things)),
            None => phrase!("{} is in play", self.subject(things, article).phrase),
        }
    }

    fn comparison(&self, a: &Value, comparison: Comparison, b: &Value) -> Phrase {
        match (a, b) {
            (Value::Count(things), &Value::Number(n)) if n >= 0 && comparison != Comparison::Unequal => {
                self.headcount(things, comparison, n as usize)
            }
            (Value::Gauge(Gauge::HeroCount), Value::Number(n)) if *n != 1 => {
                phrase!("there are {} {} heroes", comparison_words(comparison), n)
            }
            (Value::Gauge(Gauge::Round), Value::Number(n)) => match comparison {
                Comparison::Equal => phrase!("it is Round {}", n),
                Comparison::Unequal => phrase!("it is not Round {}", n),
                Comparison::Less => phrase!("it is before Round {}", n),
                Comparison::AtMost => phrase!("it is Round {} or earlier", n),
                Comparison::More => phrase!("it is after Round {}", n),
                Comparison::AtLeast => phrase!("it is Round {} or later", n),
            },
            _ => {
                let link = match comparison {
                    Comparison::Equal if matches!(b, Value::Number(_)) => "is",
                    Comparison::Equal => "equals",
                    Comparison::Unequal => "is not",
                    Comparison::Less => "is less than",
                    Comparison::AtMost => "is at most",
                    Comparison::More => "is more than",
                    Comparison::AtLeast => "is at least",
                };
                phrase!("{} {} {}", self.value(a), link, self.value(b))
            }
        }
    }

    /// Compares the size of a set with a number: `at least 2 heroes are in the hall`.
    fn headcount(&self, things: &Things, comparison: Comparison, number: usize) -> Phrase {
        let so_many = |things| NounPhrase {
            phrase: phrase!("{} {}", comparison_words(comparison), self.counted(number, things)),
            is_plural: number != 1,
        };
        match (comparison, number, without_last(things)) {
            (Comparison::Equal | Comparison::AtMost, 0, _) | (Comparison::Less, 1, _) => self.existence(things, true),
            (Comparison::More, 0, _) | (Comparison::AtLeast, 1, _) => self.existence(things, false),
            (.., Some((rest, test))) if !matches!(test, Filter::Trait(_) | Filter::Side(_)) => {
                self.statement(&so_many(&rest), &test, false)
            }
            _ => phrase!("{} in play", so_many(things).does("are")),
        }
    }
}
