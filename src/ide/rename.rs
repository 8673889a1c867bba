//! Renaming a name, a title or a mission's own card, or saying why not.

use super::{Document, Edit};
use crate::compile::{self, Compiled, Namespace, Reference};
use crate::syntax::{self, Rule};
use crate::words;
use std::cmp::Ordering;
use std::fmt;

/// Why a rename is refused. `name` is the one that was asked for.
#[derive(Debug)]
pub(crate) enum RenameError {
    NotDeclaredHere,
    NotAWord { name: String },
    Reserved { name: String, meaning: &'static str },
    NotOneLine,
    Taken { name: String },
    Breaks { name: String, error: String },
    ChangesMeaning { name: String },
}

impl fmt::Display for RenameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotDeclaredHere => write!(f, "only the mission's own names, titles and cards can be renamed"),
            Self::NotAWord { name } => {
                write!(
                    f,
                    "`{name}` cannot be a name: write a letter, then letters, digits, `_` or an inner `-`"
                )
            }
            Self::Reserved { name, meaning } => write!(f, "`{name}` cannot be a name, because it reads as {meaning}"),
            Self::NotOneLine => write!(f, "a title is one line of text"),
            Self::Taken { name } => write!(f, "something else is already called `{name}`"),
            Self::Breaks { name, error } => write!(f, "`{name}` would break the mission: {error}"),
            Self::ChangesMeaning { name } => write!(f, "`{name}` would change what a line means; choose another"),
        }
    }
}

/// The reference under the cursor, if the file declares it.
pub(crate) fn rename_target(document: &Document, offset: usize) -> Result<&Reference, RenameError> {
    let target = document.references().at(offset);
    target
        .filter(|target| target.declaration.is_some())
        .ok_or(RenameError::NotDeclaredHere)
}

pub(crate) fn rename(document: &Document, offset: usize, new: &str) -> Result<Vec<Edit>, RenameError> {
    let target = rename_target(document, offset)?;
    let respell = |new: &str, spelling: &dyn Fn(&Reference) -> String| {
        let places = document.references().same_as(target);
        let edits: Vec<Edit> = places
            .map(|place| Edit {
                span: place.span,
                text: spelling(place),
            })
            .collect();
        verify(document, &edits, new).map(|()| edits)
    };

    if target.namespace != Namespace::Name {
        let title = valid_title(new.trim())?;
        return respell(&title, &|_| title.clone());
    }

    // The other number of a good name may be a word of the language. Then every use takes the name as it was given.
    let name = valid_name(new.trim())?;
    respell(&name, &|place| in_number_of(place, target, &name)).or_else(|_| respell(&name, &|_| name.clone()))
}

pub(crate) fn valid_name(name: &str) -> Result<String, RenameError> {
    let name = name.to_owned();
    let declaration = format!("flag {name}");
    let tree = syntax::parse(&declaration);
    let word = tree.items.first().and_then(|item| item.find(Rule::word));
    if word.is_none_or(|word| word.text != name) {
        return Err(RenameError::NotAWord { name });
    }

    match compile::reserved_as(&name) {
        Some(meaning) => Err(RenameError::Reserved { name, meaning }),
        None => Ok(name),
    }
}

/// The title as it must stand between quotes.
fn valid_title(title: &str) -> Result<String, RenameError> {
    let unquoted = title.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let title = unquoted.filter(|inner| !inner.contains('"')).unwrap_or(title);
    if title.trim().is_empty() || title.contains(char::is_control) {
        return Err(RenameError::NotOneLine);
    }
    Ok(syntax::escaped(title))
}

/// Gives `new` the grammatical number of `place`, where `new` was typed in the number of `target`.
fn in_number_of(place: &Reference, target: &Reference, new: &str) -> String {
    let is_plural = new.ends_with('s') && !new.ends_with("ss");
    let length = |reference: &Reference| words::fold(&reference.spelling).len();
    let inflected = match length(place).cmp(&length(target)) {
        Ordering::Greater if !is_plural => plural(new),
        Ordering::Less if is_plural => singular(new),
        _ => return new.to_owned(),
    };

    if words::same(&inflected, new) {
        inflected
    } else {
        new.to_owned()
    }
}

fn takes_es(stem: &str) -> bool {
    ["ss", "x", "z", "ch", "sh"].iter().any(|end| stem.ends_with(end))
}

fn plural(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if takes_es(word) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}

fn singular(word: &str) -> String {
    if let Some(stem) = word.strip_suffix("ies") {
        return format!("{stem}y");
    }
    let stem = word
        .strip_suffix("es")
        .filter(|stem| takes_es(stem))
        .or(word.strip_suffix('s'));
    stem.unwrap_or(word).to_owned()
}

/// Compiles the file as it would be. Every reference must stand for what it did, and nothing new may be wrong.
fn verify(document: &Document, edits: &[Edit], name: &str) -> Result<(), RenameError> {
    let name = name.to_owned();
    let catalog = &document.mission.catalog;
    let before = document.references();
    let (renamed, after) = compile::compile_with_references(&super::edited(&document.source, edits), catalog);

    let is_same_count = after.all().len() == before.all().len();
    if is_same_count && after.declarations().count() < before.declarations().count() {
        return Err(RenameError::Taken { name });
    }

    let old_errors = error_messages(&compile::compile(&document.source, catalog));
    let new_errors = error_messages(&renamed);
    if new_errors.len() > old_errors.len()
        && let Some(error) = new_errors.into_iter().find(|error| !old_errors.contains(error))
    {
        return Err(RenameError::Breaks { name, error });
    }

    // A use that nothing declared is a mistake, which the new name may well be meant to mend. A stock card is not.
    let keeps_meaning = |(old, new): (&Reference, &Reference)| {
        new.declaration == old.declaration || old.declaration.is_none() && old.namespace != Namespace::Card
    };
    if !is_same_count || !before.all().iter().zip(after.all()).all(keeps_meaning) {
        return Err(RenameError::ChangesMeaning { name });
    }
    Ok(())
}

fn error_messages(compiled: &Compiled) -> Vec<String> {
    let errors = compiled.findings.iter().filter(|finding| finding.is_error());
    errors.map(|error| error.message.clone()).collect()
}
