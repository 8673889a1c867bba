//! Tokens and figures that are pushed or escorted.
//!
//! The sentence has the parts "[OCCASION,] [if CONDITION,] [WHO can [PRICE to]] push WHAT [up to] N spaces", and each is
//! read by itself.

use super::rules::ProseRule;
use super::sentences::Sentence;
use super::{Reader, after, around, before, leading_number};
use crate::ic2::import::text::{prose, script};
use std::collections::BTreeMap;

const VERBS: [&str; 6] = ["push ", "move ", "drag ", "pull ", "advance ", "slide "];
const PRONOUNS: [&str; 4] = ["it", "him", "her", "them"];
const CAN: [&str; 2] = [" can ", " may "];

/// When, or how often, something can be pushed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Occasion {
    AnyTime,
    OncePer(&'static str),
    EndOfRound,
    EndOfActivation,
}

impl Occasion {
    fn of(clause: &str) -> Option<Self> {
        let last_word = clause.rsplit(' ').next()?;
        let is_once = after(clause, &["once per ", "once during ", "once each ", "during "]).is_some();
        match last_word {
            "activation" if is_once => Some(Self::OncePer("activation")),
            "round" if is_once => Some(Self::OncePer("round")),
            "activation" if clause.starts_with("at the end of ") => Some(Self::EndOfActivation),
            _ => {
                let rounds = ["at the end of each round", "at the end of every round"];
                let phase = after(clause, &["at the start of each ", "at the start of a ", "during each "]);
                (rounds.contains(&clause) || phase == Some("status phase")).then_some(Self::EndOfRound)
            }
        }
    }
}

/// What a figure gives for a push.
enum Price<'p> {
    Nothing,
    Action,
    /// An action, with the thing that the figure interacts with.
    Interaction(&'p str),
    /// What follows `costs`.
    Cost(String),
}

impl<'p> Price<'p> {
    fn of(phrase: &'p str) -> Option<Self> {
        if let Some(thing) = phrase.strip_prefix("interact with ") {
            return Some(Self::Interaction(thing));
        }
        // The icon of an action is not among a sentence's words.
        let paid = after(phrase, &["suffer", "spend", "use"])?.trim_start();
        if matches!(paid, "" | "1" | "an" | "1 action" | "an action") && !phrase.starts_with("suffer") {
            return Some(Self::Action);
        }
        match leading_number(paid)? {
            (strain, "strain") => Some(Self::Cost(format!("{strain} strain"))),
            (points, "movement point" | "movement points") => Some(Self::Cost(format!("{points} movement"))),
            _ => None,
        }
    }
}

/// "Push WHAT up to N spaces".
struct Push<'p> {
    what: &'p str,
    spaces: u8,
    is_per_success: bool,
}

impl<'p> Push<'p> {
    fn of(phrase: &'p str) -> Option<Self> {
        let (head, tail) = after(phrase, &VERBS)?.split_once(" space")?;
        let (what, number) = head.rsplit_once(' ')?;
        let is_per_success = match tail.trim_start_matches('s').trim() {
            "" | "instead" | "in any direction" => false,
            "for each success" | "per success" => true,
            _ => return None,
        };
        Some(Self {
            what: what.trim_end_matches(" up to"),
            spaces: leading_number(number)?.0,
            is_per_success,
        })
    }

    /// The push in "If they do, they move the cart 2 spaces".
    fn following(sentence: &'p Sentence, opening: &str) -> Option<Self> {
        let rest = sentence.words.strip_prefix(opening)?;
        let start = VERBS.iter().filter_map(|verb| rest.find(verb)).min()?;
        Self::of(&rest[start..])
    }

    fn statement(&self) -> String {
        match (self.is_per_success, self.spaces) {
            (false, spaces) => format!("rebels moves target {spaces} spaces"),
            (true, 1) => "rebels moves target rolled-successes spaces".to_owned(),
            (true, spaces) => format!("rebels moves target {spaces} * rolled-successes spaces"),
        }
    }
}

/// A sentence, taken apart as far as its last clause.
struct Clauses<'p> {
    occasion: Occasion,
    condition: Option<&'p str>,
    main: &'p str,
}

impl<'p> Clauses<'p> {
    fn of(words: &'p str) -> Option<Self> {
        let mut clauses: Vec<&str> = words.split(", ").collect();
        let (main, mut occasion, mut condition) = (clauses.pop()?, Occasion::AnyTime, None);
        for clause in clauses {
            match after(clause, &["if ", "while "]) {
                Some(rest) if condition.is_none() => condition = Some(rest),
                _ if occasion == Occasion::AnyTime => occasion = Occasion::of(clause)?,
                _ => return None,
            }
        }
        Some(Self {
            occasion,
            condition,
            main,
        })
    }
}

impl Reader<'_, '_> {
    /// The rule that the first of the sentences begins. `flags` has one for the things whose moves the app asks about.
    pub(super) fn moving_rule(&self, sentences: &[Sentence], flags: &BTreeMap<String, String>) -> Option<ProseRule> {
        let clauses = Clauses::of(&sentences.first()?.words)?;
        match clauses.occasion {
            Occasion::AnyTime | Occasion::OncePer(_) => self.push(&clauses, sentences),
            Occasion::EndOfRound => self.escort(&clauses, sentences.get(1), flags),
            Occasion::EndOfActivation => self.push_after_activation(&clauses),
        }
    }

    /// The things in "Did you advance the cart?".
    pub(super) fn asked_about_moving(&self, words: &str) -> Option<String> {
        self.things(after(words, &["did you advance ", "did you move "])?)
    }

    /// "A hero [adjacent to X] can [PRICE to] push X 2 spaces", or "…may test strength" with the pushes that follow.
    fn push(&self, clauses: &Clauses, sentences: &[Sentence]) -> Option<ProseRule> {
        let (who, deed) = around(clauses.main, &CAN)?;
        let (price, what, (body, length)) = if deed.starts_with("test ") {
            (Price::Nothing, PRONOUNS[0], pushes_by_test(sentences)?)
        } else {
            let (price, push) = price_and_push(deed)?;
            (price, push.what, pushes(&push, sentences)?)
        };

        let (who, neighbour) = match (who.split_once(" adjacent to "), &price) {
            (Some((who, thing)), _) => (who, thing),
            (None, Price::Interaction(thing)) => (who, *thing),
            (None, _) => (who, what.split_once("adjacent ")?.1),
        };
        let things = self.pushed(what, neighbour)?;

        let limit = match clauses.occasion {
            Occasion::OncePer(period) => format!(" once per {period}"),
            _ => String::new(),
        };
        let (free, cost) = match price {
            Price::Nothing if limit.is_empty() => return None,
            Price::Nothing => ("free ", String::new()),
            Price::Cost(cost) => ("free ", format!(" costs {cost}")),
            Price::Action | Price::Interaction(_) => ("", String::new()),
        };
        let guard = match clauses.condition {
            Some(condition) => format!(" if {}", self.condition(condition)?),
            None => String::new(),
        };

        let figures = self.pushers(who)?;
        let head = format!("{free}interaction \"Push\"{limit}{cost} by {figures} with {things}{guard}");
        Some(ProseRule {
            key: format!("push {things}"),
            item: script::tall_block(&head, &[body]),
            length,
        })
    }

    /// The Rebels choose where a push goes, so it must be theirs.
    fn pushers(&self, who: &str) -> Option<String> {
        let figures = self.figures(who)?;
        let is_rebel = ["hero", "rebel"].iter().any(|kind| figures.contains(kind)) || self.hero(who).is_some();
        is_rebel.then_some(figures)
    }

    /// The things that are pushed, which must be those that the figure stands by.
    fn pushed(&self, what: &str, neighbour: &str) -> Option<String> {
        let things = self.things(neighbour)?;
        let what = what.split_once("adjacent ").map_or(what, |(_, noun)| noun);
        (PRONOUNS.contains(&what) || self.things(what)? == things).then_some(things)
    }

    /// "At the end of a hero's activation, if he is adjacent to X, he may push it 2 spaces."
    fn push_after_activation(&self, clauses: &Clauses) -> Option<ProseRule> {
        let (who, neighbour) = clauses.condition?.split_once(" is adjacent to ")?;
        let push = Push::of(around(clauses.main, &CAN)?.1).filter(|it| !it.is_per_success)?;
        let things = self.pushed(push.what, neighbour)?;
        let figures = self.pushers(if matches!(who, "he" | "she") { "hero" } else { who })?;

        let statement = format!("rebels moves {things} adjacent to actor {} spaces", push.spaces);
        let item = script::tall_block(&format!("rule when any {figures} ends activation"), &[statement]);
        Some(ProseRule::new(format!("push {things}"), item))
    }

    /// A move that comes once in each round.
    fn escort(
        &self,
        clauses: &Clauses,
        next: Option<&Sentence>,
        flags: &BTreeMap<String, String>,
    ) -> Option<ProseRule> {
        let escort = self
            .following_heroes(clauses)
            .or_else(|| self.moved_by_heroes(clauses, next))?;

        let mut body = vec![format!("rebels moves {} {} spaces", escort.moved, escort.spaces)];
        let flag = flags.get(&escort.things);
        body.splice(0..0, flag.map(|flag| format!("set {flag}")));
        if let Some(condition) = escort.condition {
            body = vec![script::block(&format!("if {condition}"), &body)];
        }
        body.splice(0..0, flag.map(|flag| format!("clear {flag}")));

        Some(ProseRule {
            key: format!("escort {}", escort.things),
            item: script::tall_block("rule when status phase starts", &body),
            length: escort.length,
        })
    }

    /// "…each X adjacent to a hero may move up to 3 spaces."
    fn following_heroes(&self, clauses: &Clauses) -> Option<Escort> {
        let (who, deed) = around(clauses.main, &CAN).filter(|_| clauses.condition.is_none())?;
        let (noun, escorts) = who.split_once(" adjacent to ")?;
        let distance = after(deed, &["move up to ", "move "])?;
        let (spaces, _) = leading_number(distance).filter(|(_, unit)| matches!(*unit, "space" | "spaces"))?;
        Some(Escort::beside(self.things(noun)?, &self.figures(escorts)?, spaces))
    }

    /// "…[if CONDITION,] [the heroes may] push X up to 3 spaces", or "…the heroes may advance it. If they do, they move…"
    fn moved_by_heroes(&self, clauses: &Clauses, next: Option<&Sentence>) -> Option<Escort> {
        let deed = match around(clauses.main, &CAN) {
            Some(("the heroes" | "the rebels" | "they" | "he" | "that hero" | "that figure", deed)) => deed,
            Some(_) => return None,
            None => clauses.main,
        };
        let (push, length) = match Push::of(deed) {
            Some(push) => (push, 1),
            None => (Push::following(next?, "if they do, ")?, 2),
        };

        if PRONOUNS.contains(&push.what) {
            let (escorts, noun) = clauses.condition?.split_once(" is adjacent to ")?;
            let escort = Escort::beside(self.things(noun)?, &self.figures(escorts)?, push.spaces);
            return Some(Escort { length, ..escort });
        }

        let things = self.things(push.what).filter(|_| !push.is_per_success)?;
        let condition = match clauses.condition {
            Some(condition) => Some(self.condition(condition)?),
            None => None,
        };
        Some(Escort {
            moved: things.clone(),
            things,
            condition,
            spaces: push.spaces,
            length,
        })
    }
}

struct Escort {
    things: String,
    /// Those of the things that move.
    moved: String,
    condition: Option<String>,
    spaces: u8,
    /// How many sentences state the rule.
    length: usize,
}

impl Escort {
    fn beside(things: String, escorts: &str, spaces: u8) -> Self {
        let moved = format!("{things} adjacent to {escorts}");
        Self {
            condition: Some(format!("any {moved}")),
            things,
            moved,
            spaces,
            length: 1,
        }
    }
}

fn price_and_push(deed: &str) -> Option<(Price<'_>, Push<'_>)> {
    if let Some(push) = Push::of(deed) {
        return Some((Price::Nothing, push));
    }
    let (price, rest) = deed.split_once(" to ")?;
    Some((Price::of(price)?, Push::of(rest)?))
}

/// The statements of a push, with any test in its sentence or the next, and how many sentences they stand for.
fn pushes(push: &Push, sentences: &[Sentence]) -> Option<(String, usize)> {
    if let Some(test) = prose::test(&sentences.first()?.written) {
        return Some((tested(&test, push, None), 1));
    }
    if push.is_per_success {
        return None;
    }

    // "That hero may test strength. If successful, he pushes it 2 spaces instead."
    let [_, test, passed, ..] = sentences else {
        return Some((push.statement(), 1));
    };
    let test = prose::test(&test.written).filter(|_| test.words.contains(" may test "));
    Some(match test.zip(distance_after(passed, "if successful, ")) {
        Some((test, further)) => (tested(&test, &further, Some(push)), 3),
        None => (push.statement(), 1),
    })
}

/// "…may test strength. If successful, … 2 spaces. Otherwise, … 1 space."
fn pushes_by_test(sentences: &[Sentence]) -> Option<(String, usize)> {
    let test = prose::test(&sentences.first()?.written)?;
    let passed = distance_after(sentences.get(1)?, "if successful, ")?;
    let failed = sentences.get(2).and_then(|it| distance_after(it, "otherwise, "));
    let length = if failed.is_some() { 3 } else { 2 };
    Some((tested(&test, &passed, failed.as_ref()), length))
}

/// The push in "If successful, he pushes it 2 spaces", whatever the form of its verb.
fn distance_after<'p>(sentence: &'p Sentence, opening: &str) -> Option<Push<'p>> {
    let (head, _) = sentence.words.strip_prefix(opening)?.split_once(" space")?;
    let (verb, number) = head.rsplit_once(' ')?;
    let is_push = VERBS.iter().any(|it| verb.contains(it.trim_end()));
    Some(Push {
        what: PRONOUNS[0],
        spaces: leading_number(number).filter(|_| is_push)?.0,
        is_per_success: before(&sentence.words, &[" for each success", " per success"]).is_some(),
    })
}

fn tested(test: &str, passed: &Push, failed: Option<&Push>) -> String {
    let mut results = vec![script::block("pass", &[passed.statement()])];
    results.extend(failed.map(|push| script::block("fail", &[push.statement()])));
    script::tall_block(&format!("actor tests {test}"), &results)
}
