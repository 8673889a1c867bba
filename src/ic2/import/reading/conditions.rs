//! Conditions and counts, from phrases such as "there is no Imperial figure within 2 spaces of the relay".

use super::nouns::without_article;
use super::{Reader, Subject, after, around, before, leading_number};

/// The words that begin a relation. Of two that begin alike, the longer is first.
const RELATIONS: [&str; 7] = [
    " on or adjacent to ",
    " adjacent to ",
    " within ",
    " in line of sight of ",
    " on ",
    " in ",
    " carrying ",
];
/// Hides the one "and" that does not join two conditions.
const RANGE_AND_SIGHT: [&str; 2] = [" spaces and line of sight of ", " spaces in sight of "];

impl Reader<'_, '_> {
    pub(super) fn condition(&self, phrase: &str) -> Option<String> {
        let phrase = phrase.replace(RANGE_AND_SIGHT[0], RANGE_AND_SIGHT[1]);
        let parts: Option<Vec<String>> = phrase.split(" and ").map(|part| self.statement(part)).collect();
        Some(parts?.join(" and "))
    }

    /// How many things there are, from "Rebel figures are adjacent to the door".
    pub(super) fn count(&self, phrase: &str) -> Option<String> {
        let (subject, relation) = self.subject_and_relation(phrase)?;
        let subject = before(subject, &[" are there", " are", " is"]).unwrap_or(subject);
        let counted = format!("{} {relation}", self.things(subject)?);
        Some(format!("count({})", counted.trim_end()))
    }

    fn statement(&self, phrase: &str) -> Option<String> {
        if let Some(rest) = after(phrase, &["there is ", "there are "]) {
            return self.existence(rest);
        }
        if let Some((holders, thing)) = phrase.split_once(" are the only figures adjacent to ") {
            let is_rebels = holders.ends_with("rebel figures");
            return Some(format!(
                "any {} is controlled by rebels",
                self.things(thing).filter(|_| is_rebels)?
            ));
        }
        if let Some((viewer, seen)) = around(phrase, &[" has line of sight to ", " have line of sight to "]) {
            return Some(format!(
                "any {} is in sight of {}",
                self.things(seen)?,
                self.figures(viewer)?
            ));
        }
        self.fate(phrase).or_else(|| self.position(phrase))
    }

    /// What follows "there is" or "there are".
    fn existence(&self, phrase: &str) -> Option<String> {
        let (comparison, rest) = quantity(phrase)?;
        let count = self.count(rest)?;
        let counted = count.strip_prefix("count(")?.strip_suffix(')')?;
        if comparison == "== 0" {
            return Some(format!("no {counted}"));
        }
        // `any hero in hall` would read better, but cannot stand as a trigger.
        Some(format!("{count} {comparison}"))
    }

    /// That figures have been defeated, or that pieces are gone.
    fn fate(&self, phrase: &str) -> Option<String> {
        let (subject, fate) = around(phrase, &[" has been ", " have been ", " is ", " are "])?;
        match fate {
            "defeated" => Some(format!("{} is defeated", self.group(subject)?)),
            "retrieved" | "destroyed" | "discarded" | "claimed" if after(subject, &["all ", "both "]).is_some() => {
                let noun = without_article(subject);
                let noun = leading_number(noun).map_or(noun, |(_, counted)| counted);
                let pieces = self.importer.vocabulary.pieces_called(noun);
                let is_discarded = |&id: &_| self.importer.is_discarded_in_the_end(id);
                let things = self.named(&pieces).filter(|_| pieces.iter().all(is_discarded))?;
                Some(format!("count(discarded {things}) == {}", pieces.len()))
            }
            _ => None,
        }
    }

    /// Where somebody or something is.
    fn position(&self, phrase: &str) -> Option<String> {
        let (subject, relation) = self.subject_and_relation(phrase)?;
        let negated = before(subject, &[" is not", " are not"]);
        let subject = negated.or(before(subject, &[" is", " are"])).unwrap_or(subject);
        let things = self.things(subject)?;

        let is_all = after(subject, &["all ", "each ", "both "]).is_some();
        Some(match (is_all, negated.is_some()) {
            (true, true) => return None,
            (true, false) if relation.is_empty() => return None,
            (true, false) => format!("all {things} is {relation}"),
            (false, true) => format!("no {things} {relation}").trim_end().to_owned(),
            (false, false) if relation.is_empty() => format!("any {things}"),
            // Only one qualifier can follow `is`.
            (false, false) => match relation.split_once(" in sight of ") {
                Some((range, seen)) => format!("any {things} {range} is in sight of {seen}"),
                None => format!("any {things} is {relation}"),
            },
        })
    }

    /// The words before a relation, and the relation as a qualifier of ours. "On the map" gives an empty one.
    fn subject_and_relation<'p>(&self, phrase: &'p str) -> Option<(&'p str, String)> {
        // "Carrying" is the relation only if there is no other, since it may also describe the subject.
        let (subject, _) = around(phrase, &RELATIONS[..6]).or_else(|| around(phrase, &RELATIONS[6..]))?;
        let relation = self.relation(&phrase[subject.len() + 1..])?;
        Some((subject, relation))
    }

    pub(super) fn relation(&self, phrase: &str) -> Option<String> {
        if phrase == "on the map" {
            return Some(String::new());
        }
        if let Some(noun) = after(phrase, &["within line of sight of ", "in line of sight of "]) {
            return Some(format!("in sight of {}", self.place(noun)?));
        }
        if let Some(rest) = phrase.strip_prefix("within ") {
            return self.range(rest);
        }
        if let Some(noun) = phrase.strip_prefix("carrying ") {
            return Some(format!("carrying {}", self.cargo(noun)?));
        }

        let forms = [
            ("on or adjacent to ", "on or adjacent to"),
            ("adjacent to ", "adjacent to"),
            ("on ", "in"),
            ("in ", "in"),
        ];
        let (noun, ours) = forms
            .iter()
            .find_map(|(theirs, ours)| Some((phrase.strip_prefix(theirs)?, ours)))?;
        Some(format!("{ours} {}", self.place(noun)?))
    }

    /// What follows "within".
    fn range(&self, phrase: &str) -> Option<String> {
        let (spaces, rest) = leading_number(phrase)?;
        if let Some(noun) = rest.strip_prefix(RANGE_AND_SIGHT[1].trim_start()) {
            return Some(format!("within {spaces} of {0} in sight of {0}", self.place(noun)?));
        }
        let noun = after(rest, &["spaces of ", "space of "])?;
        Some(format!("within {spaces} of {}", self.place(noun)?))
    }

    /// The same reader, but with "it" meaning only the entity whose text is read, and not those like it.
    pub(super) fn narrowed<'a>(&'a self) -> Reader<'a, 'a> {
        let subject = self.subject.as_ref().map(|subject| Subject {
            alike: std::slice::from_ref(&subject.id),
            ..*subject
        });
        Reader { subject, ..*self }
    }
}

/// The comparison that a phrase such as "2 or fewer" begins with, and the rest of the phrase.
fn quantity(phrase: &str) -> Option<(String, &str)> {
    if let Some(rest) = after(phrase, &["no ", "not a ", "not an "]) {
        return Some(("== 0".to_owned(), rest));
    }
    if let Some(rest) = after(phrase, &["a ", "an ", "any "]) {
        return Some((">= 1".to_owned(), rest));
    }
    if let Some((number, rest)) = phrase.strip_prefix("at least ").and_then(leading_number) {
        return Some((format!(">= {number}"), rest));
    }

    let (number, rest) = leading_number(phrase)?;
    match after(rest, &["or fewer ", "or less "]) {
        Some(rest) => Some((format!("<= {number}"), rest)),
        None => Some((format!(">= {number}"), rest.strip_prefix("or more ")?)),
    }
}
