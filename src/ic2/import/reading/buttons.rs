//! What an entity's text says about each of its buttons: who may press it and at what price, or what it reports.

use super::nouns::stems;
use super::sentences::{Sentence, sentences, simplified};
use super::{Reader, Subject, after, around, before, leading_number, up_to};
use crate::ic2::import::Importer;
use crate::ic2::import::flow::Call;
use crate::ic2::import::map::buttons::{ButtonMeaning, Offer, takes_an_action};
use crate::ic2::import::map::pieces::PieceKind;
use crate::ic2::import::text::{self, prose};
use crate::ic2::{EntityId, EventId, TriggerId};
use std::collections::BTreeMap;

/// The verbs of a sentence that lets a figure do something with the entity.
const VERBS: [&str; 10] = [
    "interact", "retrieve", "open", "escape", "spend", "activate", "disable", "discard", "claim", "bind",
];
/// The verbs of a sentence that is about something other than an interaction.
const OTHER_DEEDS: [&str; 7] = ["attack ", "be ", "only ", "move ", "push ", "suffer ", "test "];
/// The openings of a sentence that only says which button goes with the sentence before it.
const AFTERTHOUGHTS: [&str; 9] = [
    "click ",
    "select ",
    "when this happens",
    "if this happens",
    "if that happens",
    "when he does",
    "when it does",
    "when they do",
    "to do so",
];
const REPORTS: [&str; 5] = ["when ", "if ", "once ", "the first time ", "after "];
const ROUND_ENDS: [&str; 2] = [
    "at the end of each round, if ",
    "at the start of each status phase, if ",
];

/// The terms on which a figure interacts with an entity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub by: String,
    /// The figure that is interacted with, if it is not the entity.
    pub with: Option<String>,
    pub condition: Option<String>,
    /// What follows `tests`, if the button does not lead to a prompt for the test.
    pub test: Option<String>,
    /// The test is taken only if this holds.
    pub test_condition: Option<String>,
    /// The movement points that it costs in place of an action.
    pub movement: Option<u8>,
}

/// Something that happens on the map, and that the players press the button to report.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub trigger: String,
    /// The trigger is a condition, to which others can be added.
    pub is_state: bool,
    pub guard: Option<String>,
    pub has_actor: bool,
    /// What the players do on the board as they press the button.
    pub effect: Option<String>,
}

impl Terms {
    fn by(figures: &str) -> Self {
        Self {
            by: figures.to_owned(),
            with: None,
            condition: None,
            test: None,
            test_condition: None,
            movement: None,
        }
    }
}

/// An entity's text, as far as it bears on one button.
struct ButtonText<'a> {
    label: String,
    /// The sentences that are not about another button.
    sentences: Vec<&'a Sentence>,
    /// The sentence that says to press this button.
    naming: Option<&'a Sentence>,
    is_only_button: bool,
    takes_an_action: bool,
}

impl<'a> ButtonText<'a> {
    fn new(offer: &Offer, all: &'a [Sentence]) -> Self {
        let mut text = Self {
            label: label_words(&offer.button.label),
            sentences: Vec::new(),
            naming: None,
            is_only_button: offer.neighbours == 0,
            takes_an_action: takes_an_action(offer.button),
        };

        for sentence in all {
            let is_afterthought = after(&sentence.words, &AFTERTHOUGHTS).is_some();
            let about = if is_afterthought {
                text.sentences.pop()
            } else {
                Some(sentence)
            };
            match sentence.written.split(['"', '“', '”']).nth(1) {
                Some(quoted) if label_words(quoted) == text.label => text.naming = text.naming.or(about),
                Some(_) if !text.is_only_button => continue,
                _ => {}
            }
            text.sentences.extend(about);
        }
        text
    }

    /// Of the sentences that pass the test, the one that has the most in common with the label.
    fn best(&self, test: impl Fn(&str) -> bool) -> Option<&'a Sentence> {
        let label = stems(&self.label);
        let shared = |sentence: &&Sentence| {
            let words = stems(&sentence.words);
            label
                .iter()
                .filter(|word| word.len() > 3 && *word != "hero" && words.contains(word))
                .count()
        };

        let candidates = self.sentences.iter().copied().filter(|sentence| test(&sentence.words));
        let best = candidates.rev().max_by_key(shared)?;
        (self.is_only_button || self.takes_an_action || shared(&best) > 0).then_some(best)
    }

    fn permission(&self) -> Option<&'a Sentence> {
        if let Some(sentence) = self.naming.filter(|_| !self.takes_an_action) {
            return permitted(&sentence.words).map(|_| sentence);
        }
        // The action icon is for the players' own figures.
        self.best(|words| {
            permitted(words).is_some_and(|(who, _)| !(self.takes_an_action && who.ends_with("imperial figure")))
        })
    }

    fn report(&self) -> Option<&'a Sentence> {
        let is_report = |words: &str| after(words, &REPORTS).or(after(words, &ROUND_ENDS)).is_some();
        self.naming.or_else(|| self.best(is_report))
    }
}

fn label_words(label: &str) -> String {
    simplified(&text::label(label, ""))
}

/// The same as [`doer_and_deed`], if the verb is one that is known to mean an interaction.
fn permitted(words: &str) -> Option<(&str, &str)> {
    doer_and_deed(words).filter(|(_, deed)| after(deed, &VERBS).is_some())
}

/// Splits "WHO can VERB…" before the verb. Of "can attack it or interact", it takes the second.
fn doer_and_deed(words: &str) -> Option<(&str, &str)> {
    let clause = words
        .rsplit(", or ")
        .next()
        .filter(|last| last.contains(" can "))
        .unwrap_or(words);
    let (who, rest) = around(clause, &[" can ", " may "])?;
    let deed = match rest.find(" or interact") {
        Some(at) if rest.starts_with("attack ") => &rest[at + " or ".len()..],
        _ => rest,
    };
    Some((who, deed))
}

impl Importer<'_> {
    /// Settles what each button means, now that the things which its text may name have names.
    pub(crate) fn read_buttons(&mut self) {
        let mut alike: BTreeMap<(Option<TriggerId>, Option<EventId>), Vec<EntityId>> = BTreeMap::new();
        for (id, Offer { call, .. }) in self.offers() {
            let ids = alike.entry((call.trigger, call.event)).or_default();
            if ids.last() != Some(&id) {
                ids.push(id);
            }
        }

        let read = |(id, offer): (EntityId, &Offer)| {
            let Call { trigger, event } = offer.call;
            let meaning = self.meaning(id, offer, &alike[&(trigger, event)]);
            if self.faulty.blame(&meaning.reading()) {
                ButtonMeaning::ByHand
            } else {
                meaning
            }
        };
        let meanings: Vec<ButtonMeaning> = self.offers().map(read).collect();
        let offers = self.pieces.iter_mut().flat_map(|piece| &mut piece.controls.offers);
        for (offer, meaning) in offers.zip(meanings) {
            offer.meaning = meaning;
        }
    }

    fn meaning(&self, id: EntityId, offer: &Offer, alike: &[EntityId]) -> ButtonMeaning {
        if matches!(offer.meaning, ButtonMeaning::Claiming | ButtonMeaning::Destroying) {
            return offer.meaning.clone();
        }

        let all = sentences(offer.prose);
        let text = ButtonText::new(offer, &all);
        let opening = all.first().filter(|first| after(&first.words, &REPORTS).is_none());
        let description = opening.map_or("", |first| &first.words);
        let reader = Reader {
            importer: self,
            subject: Some(Subject { id, description, alike }),
        };

        // A button that the text says when to press stands for that, even if its label has the action icon.
        let is_reported = text.naming.is_some_and(|it| after(&it.words, &REPORTS).is_some());
        let is_plain = !is_reported && (text.takes_an_action || matches!(text.label.as_str(), "open" | "retrieve"));
        if text.permission().is_none() && !is_plain {
            let report = text.report().and_then(|sentence| reader.report(&sentence.words));
            return match report.or_else(|| self.report_by_label(id, &text.label)) {
                Some(report) => ButtonMeaning::Report(report),
                None => ButtonMeaning::ByHand,
            };
        }

        match reader.narrowed().terms(id, offer, &text) {
            Some(terms) if matches!(offer.meaning, ButtonMeaning::Opening) && terms == Terms::by("rebel") => {
                ButtonMeaning::Opening
            }
            Some(terms) => ButtonMeaning::Interaction(terms),
            None => ButtonMeaning::ByHand,
        }
    }

    /// What a label alone makes plain, where the text does not.
    fn report_by_label(&self, id: EntityId, label: &str) -> Option<Report> {
        let is_highlight = matches!(self.source[id].kind, crate::ic2::EntityKind::Highlight { .. });
        if label == "heroes withdrawn" {
            return Some(Report::state("all heroes are withdrawn".to_owned()));
        }
        let is_entered = is_highlight && after(label, &["enter", "reveal"]).is_some();
        is_entered.then(|| Report::deed(format!("any rebel enters {}", self.piece(id).name)))
    }
}

impl ButtonMeaning {
    /// What has been put into our words, with a line for each part.
    fn reading(&self) -> String {
        let parts = match self {
            Self::Interaction(terms) => [Some(&terms.by), terms.condition.as_ref(), terms.test_condition.as_ref()],
            Self::Report(report) => [Some(&report.trigger), report.guard.as_ref(), report.effect.as_ref()],
            _ => [None; 3],
        };
        crate::words::joined(parts.into_iter().flatten(), "\n")
    }
}

impl Report {
    fn state(trigger: String) -> Self {
        Self {
            trigger,
            is_state: true,
            ..Self::default()
        }
    }

    fn deed(trigger: String) -> Self {
        Self {
            trigger,
            has_actor: true,
            ..Self::default()
        }
    }
}

impl Reader<'_, '_> {
    fn terms(&self, id: EntityId, offer: &Offer, text: &ButtonText) -> Option<Terms> {
        let permission = text.permission().or_else(|| self.permission_in_other_words(text));
        let is_crate = self.importer.piece(id).kind == PieceKind::Crate;
        let mut terms = match permission {
            Some(sentence) => self.permission(&sentence.words, &text.label)?,
            None => Terms::by(if is_crate { "hero" } else { "rebel" }),
        };

        for sentence in &text.sentences {
            if let Some((_, who)) = sentence.words.split_once(" locked to all figures except ") {
                terms.by = self.figures(who)?;
            }
            if let Some((_, condition)) = sentence.words.split_once(" unlocked to rebels while ") {
                terms.condition = Some(self.condition(condition)?);
            }
        }

        if !self.importer.flow.asks_for_test(offer.call) {
            let written = permission.map(|sentence| sentence.written.as_str());
            terms.test = written
                .and_then(prose::test)
                .or_else(|| prose::test(&offer.button.label));
            if terms.test.is_none() && text.is_only_button {
                self.add_separate_test(&mut terms, text);
            }
        }
        Some(terms)
    }

    /// A sentence such as "A hero can sabotage it", whose verb is the author's own.
    fn permission_in_other_words<'a>(&self, text: &ButtonText<'a>) -> Option<&'a Sentence> {
        text.best(|words| {
            doer_and_deed(words).is_some_and(|(opening, deed)| {
                let who = opening.rsplit(", ").next().unwrap_or(opening);
                let is_rebel = self.figures(who).is_some_and(|it| it != "imperial");
                is_rebel && !who.starts_with("that ") && after(deed, &OTHER_DEEDS).is_none()
            })
        })
    }

    /// Reads "[If CONDITION,] that hero tests strength", where it is a sentence of its own.
    fn add_separate_test(&self, terms: &mut Terms, text: &ButtonText) {
        let is_test = |it: &&&Sentence| it.words.contains(" tests ") && after(&it.words, &["if ", "that "]).is_some();
        if let Some(sentence) = text.sentences.iter().find(is_test) {
            let condition = sentence.words.strip_prefix("if ").map(|rest| up_to(rest, &[","]));
            terms.test = prose::test(&sentence.written);
            terms.test_condition = condition.and_then(|it| self.condition(it));
        }
    }

    /// Reads "[If CONDITION,] WHO can VERB…".
    fn permission(&self, words: &str, label: &str) -> Option<Terms> {
        let (opening, deed) = doer_and_deed(words)?;
        let mut clauses: Vec<&str> = opening.split(", ").collect();
        let who = clauses.pop()?.trim_start_matches("only ");
        let mut terms = Terms::by(&self.doers(up_to(who, &[" adjacent to "]), label)?);

        let mut conditions = Vec::new();
        for clause in clauses {
            if after(clause, &["during ", "once per activation"]).is_none() {
                conditions.push(self.condition(after(clause, &["if ", "while "])?)?);
            }
        }
        if let Some((_, rest)) = deed.split_once(" to which ") {
            let (rival, _) = rest.split_once(" is not also adjacent")?;
            conditions.push(self.condition(&format!("{rival} is not adjacent to it"))?);
        }
        if let Some((_, condition)) = around(deed, &[" if ", " unless "]) {
            conditions.push(self.condition(condition).filter(|_| !deed.contains(" unless "))?);
        }
        terms.condition = (!conditions.is_empty()).then(|| conditions.join(" and "));

        let price = deed.split_once(" by spending ").map(|(_, price)| price);
        if let Some(price) = deed.strip_prefix("spend ").or(price) {
            let (points, _) = leading_number(price).filter(|(_, unit)| unit.starts_with("movement point"))?;
            terms.movement = Some(points);
        } else if deed.starts_with("escape") {
            terms.movement = Some(1);
        } else if let Some(target) = deed.strip_prefix("interact with ") {
            let target = up_to(target, &[" to ", ","]);
            terms.with = self.group(target).filter(|_| self.pieces(target).is_empty());
        }
        Some(terms)
    }

    /// The figures that may press a button. If the text lets either side, the label says whose button it is.
    fn doers(&self, who: &str, label: &str) -> Option<String> {
        let figures = self.figures(who)?;
        let side = if label.starts_with("imperial") {
            "imperial"
        } else {
            "rebel"
        };
        Some(match figures.strip_prefix("figure") {
            Some(qualifier) if qualifier.is_empty() || qualifier.starts_with(' ') => format!("{side}{qualifier}"),
            _ => figures,
        })
    }

    /// Reads "When SOMETHING HAPPENS, click…".
    fn report(&self, words: &str) -> Option<Report> {
        if let Some(rest) = after(words, &ROUND_ENDS) {
            return Some(Report {
                trigger: "status phase starts".to_owned(),
                guard: Some(self.narrowed().condition(up_to(rest, &[","]))?),
                ..Report::default()
            });
        }

        let (happening, outcome) = after(words, &REPORTS)?.split_once(", ")?;
        if let Some((who, place)) = happening.split_once(" enters ") {
            return self.narrowed().entry(who, place, outcome);
        }
        if let Some((who, relation)) = around(happening, &[" finishes his activation ", " ends his activation "]) {
            return Some(Report {
                guard: Some(format!(
                    "actor is {}",
                    self.relation(relation).filter(|it| !it.is_empty())?
                )),
                ..Report::deed(format!("{} ends activation", self.group(who)?))
            });
        }
        if let Some(target) = happening
            .strip_prefix("an attack targeting ")
            .and_then(|it| before(it, &[" resolves"]))
        {
            return Some(Report::deed(format!("any figure attacks {}", self.group(target)?)));
        }

        // The party may be spread over several exits, but one figure stands by one thing.
        let is_about_party = happening.contains("all heroes") || happening.contains("each hero");
        let reader = if is_about_party { *self } else { self.narrowed() };
        reader.condition(happening).map(Report::state)
    }

    fn entry(&self, who: &str, place: &str, outcome: &str) -> Option<Report> {
        let Some(figures) = self.figures(who) else {
            return self.delivery(who, place);
        };
        let trigger = match place.strip_prefix("a space adjacent to ") {
            Some(_) if self.subject.is_some_and(|it| self.importer.is_beside_its_place(it.id)) => {
                format!("any {figures} enters {}", self.place("it")?)
            }
            Some(thing) => format!("any {figures} enters spaces on or adjacent to {}", self.place(thing)?),
            None => format!("any {figures} enters {}", self.place(place)?),
        };

        // What is brought here and claimed cannot be brought again.
        let load = figures.split_once(" carrying ").filter(|_| outcome.contains("claim"));
        Some(Report {
            effect: load.map(|(_, load)| format!("rebels claims {load} carried by actor")),
            ..Report::deed(trigger)
        })
    }

    /// The arrival of a token that some rule moves. It leaves the map, so that it cannot arrive twice.
    fn delivery(&self, what: &str, place: &str) -> Option<Report> {
        let tokens = self
            .things(what)
            .filter(|it| self.importer.prose_rules.move_about(it))?;
        Some(Report {
            trigger: format!("any {tokens} enters {}", self.place(place)?),
            effect: Some("rebels claims actor".to_owned()),
            ..Report::default()
        })
    }
}
