//! Flags and marks, without either word where English allows: `the alarm is raised`, `a downed saboteur`.

use super::things::Article;
use crate::model::{Role, Slot, VariableId};
use crate::wording::english::{describes_a_state, singular};
use crate::wording::links::{Cause, Link, Past};
use crate::wording::{Phrase, Wording, phrase};

/// Reads a name such as `alarm raised` or `guards are alerted` as its subject with a verb, and its state.
fn as_statement(name: &str) -> Option<(String, &str)> {
    let (subject, state) = name.rsplit_once(' ')?;
    let subject = subject.trim_end_matches(" is").trim_end_matches(" are");
    let is_a_noun = |word: &str| {
        !describes_a_state(word)
            && !"is are has have was were not no can the"
                .split(' ')
                .any(|it| it == word)
    };
    let verb = if singular(subject) == subject { "is" } else { "are" };

    (describes_a_state(state) && subject.split(' ').all(is_a_noun)).then(|| (format!("the {subject} {verb}"), state))
}

impl<'m> Wording<'m> {
    fn link(&self, flag: VariableId) -> Option<Link<'m>> {
        self.shared.index.links.get(&flag).copied()
    }

    /// Says that a flag of the whole mission is set, or is not.
    pub(super) fn flag_test(&self, flag: VariableId, negated: bool) -> Phrase {
        let name = self.variable(flag);
        let not = negated.then_some("not ");
        let Some(link) = self.link(flag) else {
            return match as_statement(&name) {
                Some((subject, state)) => phrase!("{} {}{}", subject, not, state),
                None => phrase!("“{}” is {}noted", name, not),
            };
        };

        let rule = self.mission.rule(link.rule);
        let (title, done) = match link.cause {
            Cause::Past(past) => return self.past(past, negated),
            Cause::Option(label) => (label, "been chosen"),
            Cause::Success => (rule.title.as_str(), "succeeded"),
            Cause::Failure => (rule.title.as_str(), "failed"),
            Cause::Rule if matches!(rule.role, Role::Event | Role::Ending(_)) => (rule.title.as_str(), "happened"),
            Cause::Rule => (rule.title.as_str(), "been done"),
        };
        phrase!("{} has {}{}", Phrase::label(title), not, done)
    }

    fn past(&self, past: Past, negated: bool) -> Phrase {
        let not = negated.then_some("not ");
        match past {
            Past::Round(round, done) => phrase!("Round {} has {}{}", round, not, done),
            Past::All(things, done) if negated && !self.is_single(things) => {
                phrase!("not {} {}", self.subject(things, Article::All).does("have"), done)
            }
            Past::All(things, done) => phrase!("{} {}{}", self.subject(things, Article::All).does("have"), not, done),
            Past::Any(things, done, place) => {
                let place = place.map(|place| phrase!(" {}", self.place(place)));
                if negated && !self.is_single(things) {
                    phrase!("{} {}{}", self.subject(things, Article::No).does("have"), done, place)
                } else {
                    phrase!("{} has {}{}{}", self.any(things), not, done, place)
                }
            }
        }
    }

    /// Whether setting the flag needs no words, since what sets it is all that the players must remember.
    pub(in crate::wording) fn goes_without_saying(&self, flag: VariableId) -> bool {
        // Where a secret is left out, so is the choice that holds it.
        let is_withheld = self.view.is_some() && self.mission.variable(flag).secret;
        !is_withheld
            && self.link(flag).is_some_and(|link| match link.cause {
                Cause::Past(_) => true,
                Cause::Rule => link.has_company || !matches!(self.mission.rule(link.rule).role, Role::Event),
                Cause::Option(_) => link.has_company,
                Cause::Success | Cause::Failure => false,
            })
    }

    /// Words the setting or clearing of a flag or a mark.
    pub(in crate::wording) fn flag_change(&self, slot: &Slot, is_set: bool) -> Phrase {
        let name = self.variable(slot.variable);
        if let Some(owner) = &slot.owner {
            let owner = self.subject(owner, Article::Each);
            return match (is_set, describes_a_state(&name)) {
                (true, true) => phrase!("mark {} as {}", owner.phrase, name),
                (true, false) => phrase!("mark {} as “{}”", owner.phrase, name),
                (false, true) => phrase!("{} no longer {}", owner.does("are"), name),
                (false, false) => phrase!("remove the “{}” mark from {}", name, owner.phrase),
            };
        }

        let in_log = self.mission.variable(slot.variable).in_campaign;
        let log = in_log.then_some(" in the campaign log");
        match (is_set, as_statement(&name)) {
            (true, _) if self.link(slot.variable).is_some() => {
                phrase!("note that {}", self.flag_test(slot.variable, false))
            }
            (true, Some((subject, state))) => phrase!("note{} that {} {}", log, subject, state),
            (true, None) => phrase!("note “{}”{}", name, log),
            (false, Some((subject, state))) => phrase!("note{} that {} no longer {}", log, subject, state),
            (false, None) => phrase!("cross out “{}”{}", name, log),
        }
    }

    /// Whether a mark's name can stand before a noun.
    pub(super) fn is_an_adjective(&self, mark: VariableId) -> bool {
        describes_a_state(&self.mission.variable(mark).name)
    }

    pub(super) fn marked(&self, mark: VariableId, is_set: bool) -> Phrase {
        let not = (!is_set).then_some("not ");
        if self.is_an_adjective(mark) {
            phrase!("{}{}", not, self.variable(mark))
        } else {
            phrase!("{}marked “{}”", not, self.variable(mark))
        }
    }
}
