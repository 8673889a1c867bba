//! The mission's own names: declaring them, looking them up, and saying what is wrong with one.

use super::{Compiler, Declared, Error, Namespace, Result, too_many};
use crate::board::{Compass, Coord, TileId};
use crate::finding::{Finding, Kind, Span};
use crate::ids::Bits;
use crate::model::{Gauge, GroupName, Icon, LocalId, ObjectId, Sort, State, VariableId, Worded};
use crate::syntax::Node;
use crate::{limits, words};
use fixedbitset::FixedBitSet;
use std::collections::HashMap;

/// What a declared name stands for.
#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Variable(VariableId),
    Group(GroupName),
    Objects(Sort, Vec<ObjectId>),
    Tile(TileId),
    Area(FixedBitSet),
    /// The name's declaration has an error, which its uses need not repeat.
    Faulty,
}

/// One declared name.
pub(super) struct Entry {
    pub name: String,
    pub meaning: Meaning,
    pub span: Span,
    /// Whether something reads or names it.
    pub used: bool,
}

/// A name that `as` binds for part of a rule.
#[derive(Clone)]
pub(super) struct Local {
    name: String,
    sorts: Bits<Sort>,
    span: Span,
}

#[derive(Default)]
pub(super) struct Names {
    pub entries: Vec<Entry>,
    /// The index in `entries` of each name, folded.
    by_word: HashMap<String, usize>,
}

impl Names {
    /// The index of a name's entry, whatever its case and whether it is singular or plural.
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        let folded = words::fold(name);
        let known = |form: &String| self.by_word.get(form).copied();
        known(&folded).or_else(|| words::forms(&folded).iter().find_map(known))
    }

    pub(super) fn get(&mut self, name: &str) -> Option<&mut Entry> {
        self.position(name).map(|index| &mut self.entries[index])
    }
}

const FUNCTION_WORDS: &str = "any all no not first each is are and or if of to at by as with when while once";
const QUALIFIER_WORDS: &str = "in on adjacent within sight carrying carried controlled except marked unmarked";
const NOUNS: &str = "hero rebel imperial ally figure door terminal crate token tile space entrance actor target wave";
const STOCK_STATES: &str = "bleeding focused stunned weakened hidden";
const STOCK_TRAITS: &str =
    "trooper brawler leader hunter smuggler guardian droid heavy-weapon creature force-user spy vehicle wookiee";

/// What a word already means in the language, if that bars it as a name.
pub(crate) fn reserved_as(name: &str) -> Option<&'static str> {
    let folded = words::fold(name);
    let forms = words::forms(&folded);
    let exactly = |list: &str| list.split(' ').any(|word| word == folded);
    let in_any_number = |list: &str| list.split(' ').any(|word| forms.iter().any(|form| form == word));

    let meanings = [
        (Coord::parse(name).is_some(), "a space"),
        (
            exactly(FUNCTION_WORDS) || exactly(QUALIFIER_WORDS),
            "a word of the language",
        ),
        (in_any_number(NOUNS), "a built-in noun"),
        (in_any_number(STOCK_TRAITS), "a trait"),
        (
            exactly(STOCK_STATES) || State::all().any(|state| state.is_built_in() && state.word() == folded),
            "a state",
        ),
        (
            in_any_number("count") || Gauge::named(name).is_some_and(Gauge::is_built_in),
            "a built-in value",
        ),
        (Icon::named(name).is_some(), "an icon"),
        (Compass::ALL.iter().any(|side| side.word() == folded), "a compass side"),
    ];
    meanings
        .into_iter()
        .find_map(|(applies, meaning)| applies.then_some(meaning))
}

fn refuse_reserved(word: &Node) -> Result<()> {
    let name = word.text;
    let Some(meaning) = reserved_as(name) else {
        return Ok(());
    };

    let better = match name.find(|c: char| c.is_ascii_digit()) {
        Some(digits) if Coord::parse(name).is_some() => format!("{}-{}", &name[..digits], &name[digits..]),
        _ => format!("main-{name}"),
    };
    let refused = Kind::Syntax.at(
        word.span,
        format!("`{name}` cannot be a name, because it reads as {meaning}"),
    );
    Err(refused
        .about(name)
        .help(format!("choose another, such as `{better}`"))
        .into())
}

fn duplicate(word: &Node, earlier: &str, at: Span) -> Finding {
    let name = word.text;
    let help = if name == earlier {
        "delete one of them, or rename it if you want both"
    } else {
        "rename one; case and plurals do not tell names apart"
    };

    let (first, second) = (at.min(word.span), at.max(word.span));
    let twice = Kind::DuplicateName
        .at(second, format!("the name `{name}` is used twice"))
        .about(name);
    twice.label("and again here").because(first, "first here").help(help)
}

impl Compiler<'_> {
    pub(super) fn declare(&mut self, word: &Node, declared: Declared, meaning: Meaning) -> Result<()> {
        self.record_declaration(word, declared);
        refuse_reserved(word)?;
        if let Some(earlier) = self.names.get(word.text) {
            // Its uses may mean either declaration, so none of them is judged.
            earlier.meaning = Meaning::Faulty;
            earlier.used = true;
            return Err(duplicate(word, &earlier.name, earlier.span).into());
        }
        if self.names.entries.len() >= limits::ITEMS {
            return Err(too_many(word.span, limits::ITEMS, "names").into());
        }

        self.names
            .by_word
            .insert(words::fold(word.text), self.names.entries.len());
        self.names.entries.push(Entry {
            name: word.text.to_owned(),
            meaning,
            span: word.span,
            used: false,
        });
        Ok(())
    }

    /// Records a declaration, which may add to an earlier one of the same name.
    pub(super) fn record_declaration(&self, word: &Node, declared: Declared) {
        if self.recorder.is_enabled() {
            let first = self.declared_at(word.text).unwrap_or(word.span);
            self.recorder.declaration(word.span, declared, Some(first));
        }
    }

    /// Records that `name` is used at `span`, with what it means in the present scope.
    pub(super) fn record_use(&self, name: &str, span: Span) {
        if self.recorder.is_enabled() {
            let declaration = self.bound_at(name).or_else(|| self.declared_at(name));
            self.recorder.usage(span, Namespace::Name, declaration);
        }
    }

    fn declared_at(&self, name: &str) -> Option<Span> {
        Some(self.names.entries[self.names.position(name)?].span)
    }

    fn bound_at(&self, name: &str) -> Option<Span> {
        let (id, _) = self.local(name)?;
        Some(self.scope.locals[id.index()].span)
    }

    /// Binds the name after `as` until the scope ends.
    pub(super) fn bind(&mut self, alias: &Node, sorts: Bits<Sort>) -> Result<LocalId> {
        let word = alias.last()?;
        let first = self.bound_at(word.text).unwrap_or(word.span);
        self.recorder.declaration(word.span, Declared::Local, Some(first));

        refuse_reserved(word)?;
        if let Some(earlier) = self.names.get(word.text) {
            return Err(duplicate(word, &earlier.name, earlier.span).into());
        }
        if self.local(word.text).is_some() {
            let twice = Kind::DuplicateName.at(word.span, format!("`{}` already names something here", word.text));
            return Err(twice.help("choose another name").into());
        }
        self.add_local(word.text, sorts, word.span)
    }

    /// Binds a name that is known to be free.
    pub(super) fn add_local(&mut self, name: &str, sorts: Bits<Sort>, span: Span) -> Result<LocalId> {
        if self.scope.locals.len() >= limits::LOCALS {
            let message = format!("at most {} names given with `as` can be in use at once", limits::LOCALS);
            return Err(Kind::Limit
                .at(span, message)
                .help("move the inner part into an event")
                .into());
        }

        self.scope.locals.push(Local {
            name: name.to_owned(),
            sorts,
            span,
        });
        Ok(LocalId::new(self.scope.locals.len() - 1))
    }

    pub(super) fn local(&self, name: &str) -> Option<(LocalId, Bits<Sort>)> {
        let index = self
            .scope
            .locals
            .iter()
            .position(|local| words::same(&local.name, name))?;
        Some((LocalId::new(index), self.scope.locals[index].sorts))
    }

    /// Whether the mission has this name, which then comes before any word of the card language.
    pub(super) fn is_declared(&self, name: &str) -> bool {
        self.local(name).is_some() || self.names.position(name).is_some()
    }

    /// Whether to look for near misses. Each costs a pass over every name, which a file of nothing but mistakes cannot
    /// afford.
    pub(super) fn can_afford_suggestions(&self) -> bool {
        self.findings.len() < 100
    }

    /// The finding for a name that nothing declares. `also` holds the built-in words that would fit here.
    pub(super) fn unknown_name(&self, name: &str, span: Span, also: impl Iterator<Item = &'static str>) -> Finding {
        let names = self
            .names
            .entries
            .iter()
            .map(|entry| entry.name.as_str())
            .filter(|_| self.can_afford_suggestions());
        let locals = self.scope.locals.iter().map(|local| local.name.as_str());
        let built_in: Vec<&str> = also.collect();

        let subtraction = name.rsplit_once('-').filter(|(_, right)| right.parse::<u32>().is_ok());
        let spaced = subtraction
            .filter(|(left, _)| self.is_declared(left) || Gauge::named(left).is_some())
            .map(|(left, right)| format!("{left} - {right}"));
        let meant = words::nearest(name, names.chain(locals).chain(built_in));

        let help = match (&spaced, meant) {
            (Some(spaced), _) => format!("a minus needs spaces round it: `{spaced}`"),
            (_, Some(meant)) => format!("did you mean `{meant}`?"),
            _ => "declare it with `counter` or `flag`, or name something in the map or set-up; a card goes in quotes"
                .into(),
        };
        let unknown = Kind::UnknownName
            .at(span, format!("nothing is called `{name}`"))
            .about(name);
        unknown.help(help).suggest(span, spaced.as_deref().or(meant))
    }

    /// The error for a name that exists but is not `wanted`.
    pub(super) fn wrong_meaning(&self, name: &str, span: Span, wanted: &str, help: &str) -> Error {
        let entry = self.names.position(name).map(|index| &self.names.entries[index]);
        let what = match entry.map(|entry| &entry.meaning) {
            Some(Meaning::Variable(id)) if self.variables[id.index()].is_flag => "a flag".to_owned(),
            Some(Meaning::Variable(_)) => "a counter".to_owned(),
            Some(Meaning::Group(_)) => "a group of figures".to_owned(),
            Some(Meaning::Objects(sort, _)) => format!("a {sort}"),
            Some(Meaning::Tile(_)) => "a tile".to_owned(),
            Some(Meaning::Area(_)) => "an area".to_owned(),
            Some(Meaning::Faulty) => return Error::AlreadyReported,
            None => "a thing".to_owned(),
        };

        let mut mismatch = Kind::TypeMismatch
            .at(span, format!("`{name}` is {what}, not {wanted}"))
            .about(name)
            .help(help);
        if let Some(entry) = entry {
            mismatch = mismatch.because(entry.span, "declared here");
        }
        mismatch.into()
    }

    pub(super) fn report_unused_names(&mut self) {
        // A use may be in a statement that failed.
        if self.findings.iter().any(Finding::is_error) {
            return;
        }

        for entry in self.names.entries.iter().filter(|entry| !entry.used) {
            let name = &entry.name;
            let inactive = |id: &ObjectId| self.map.as_ref().is_some_and(|map| !map.object(*id).starts_on);
            let (message, help) = match &entry.meaning {
                Meaning::Variable(id) => {
                    let what = if self.variables[id.index()].is_flag {
                        "flag"
                    } else {
                        "counter"
                    };
                    (
                        format!("nothing reads the {what} `{name}`"),
                        "use it in a condition, or remove it".to_owned(),
                    )
                }
                Meaning::Area(_) => (
                    format!("nothing names the area `{name}`"),
                    "use it, or remove it".to_owned(),
                ),
                Meaning::Objects(Sort::Point, points) if points.iter().all(inactive) => (
                    format!("the point `{name}` is inactive, and nothing names it"),
                    format!("`activate {name}`, deploy to it, or add `active` to its line"),
                ),
                _ => continue,
            };
            self.findings
                .push(Kind::UnusedName.at(entry.span, message).about(name).help(help));
        }
    }
}
