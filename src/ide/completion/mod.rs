//! What can be written at the cursor.

mod context;

use super::{Document, Edit};
use crate::compile::{Declared, Namespace};
use crate::finding::Span;
use crate::model::{Card, Deck, Gauge, Icon, Keyword, MissionKind, Stat, Symbol, Worded};
use crate::syntax::{self, Token, TokenKind};
use crate::{drawing, words};
use context::{Context, Statement};
use std::collections::HashSet;

/// A word that the language will never have, to learn how the grammar treats any name.
const ANY_NAME: &str = "zzz";
/// Only a set of things can be a rectangle.
const ANY_THINGS: &str = "A1..B2";
const NOUNS: &str = "hero heroes rebels imperial imperials allies figure figures door doors terminal terminals crate \
                     crates token tokens tile space entrance actor target";

pub(crate) struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: Option<String>,
    pub edit: Edit,
}

#[derive(Clone, Copy)]
pub(crate) enum CompletionKind {
    Keyword,
    /// A name that the mission declares.
    Name,
    Title,
    Card,
    Tile,
    /// A value or an icon.
    BuiltIn,
    /// A trait, a condition, a bonus or a kind of mission.
    ListedWord,
}

/// What can be written at the cursor, the likeliest first.
pub(crate) fn completions(document: &Document, offset: usize) -> Vec<Completion> {
    let tokens = syntax::tokens(&document.source);
    let before = &tokens[..tokens.partition_point(|token| (token.span.start as usize) < offset)];
    let (current, finished) = match before.split_last() {
        Some((last, earlier)) if is_being_written(last, offset) => (Some(last), earlier),
        _ => (None, before),
    };
    let context = Context::after(&document.source, finished);

    let mut offers = Offers {
        document,
        span: current.map_or(Span::new(offset, offset), |token| token.inner),
        opening_quote: "\"",
        closing_quote: "\"",
        items: Vec::new(),
        seen: HashSet::new(),
    };
    match current {
        Some(token) if token.kind == TokenKind::Comment => {}
        Some(token) if token.kind == TokenKind::Quoted => offers.in_quotes(&context.statement, token, offset),
        _ => offers.outside_quotes(&context),
    }
    offers.items
}

pub(super) fn is_being_written(token: &Token, offset: usize) -> bool {
    match token.kind {
        TokenKind::Word | TokenKind::Comment => token.span.touches(offset),
        TokenKind::Quoted => offset < token.span.end as usize || token.is_open_quote() && token.span.touches(offset),
        TokenKind::Sign | TokenKind::LineBreak => false,
    }
}

struct Offers<'d> {
    document: &'d Document,
    /// What an offer replaces.
    span: Span,
    /// The quotes that a card or a title still needs. Each is empty if it is there already.
    opening_quote: &'static str,
    closing_quote: &'static str,
    items: Vec<Completion>,
    seen: HashSet<String>,
}

impl Offers<'_> {
    fn offer(&mut self, label: &str, written: &str, kind: CompletionKind, detail: &str) {
        if self.seen.insert(written.to_owned()) {
            self.items.push(Completion {
                label: label.to_owned(),
                kind,
                detail: (!detail.is_empty()).then(|| detail.to_owned()),
                edit: Edit {
                    span: self.span,
                    text: written.to_owned(),
                },
            });
        }
    }

    fn words<W: AsRef<str>>(&mut self, words: impl IntoIterator<Item = W>, kind: CompletionKind, detail: &str) {
        for word in words {
            self.offer(word.as_ref(), word.as_ref(), kind, detail);
        }
    }

    fn quoted(&mut self, label: &str, kind: CompletionKind, detail: &str) {
        let written = format!("{}{}{}", self.opening_quote, syntax::escaped(label), self.closing_quote);
        self.offer(label, &written, kind, detail);
    }

    fn declared(&mut self, wanted: impl Fn(Declared) -> bool) {
        for declaration in self.document.references().declarations() {
            let Some(what) = declaration.declares else { continue };
            if !wanted(what) || !declaration.is_visible_at(self.span) || declaration.span == self.span {
                continue;
            }

            match what.namespace() {
                Namespace::Name => self.words([&declaration.spelling], CompletionKind::Name, what.word()),
                Namespace::Card => self.quoted(&declaration.spelling, CompletionKind::Card, what.word()),
                _ => self.quoted(&declaration.spelling, CompletionKind::Title, what.word()),
            }
        }
    }

    fn in_quotes(&mut self, statement: &Statement, token: &Token, offset: usize) {
        if statement.ends("say manual text briefing") {
            let braces = syntax::placeholders(&self.document.source, token.inner);
            if let Some(span) = braces.into_iter().find(|span| span.touches(offset)) {
                self.span = span;
                self.declared(|what| what == Declared::Counter);
                self.words(Icon::words(), CompletionKind::BuiltIn, "icon");
            }
        } else if token.inner.touches(offset) && !token.text.contains('\n') {
            if token.is_open_quote() {
                // The rest of the line is not part of what is being written.
                self.span.end = offset as u32;
            }
            self.opening_quote = "";
            self.closing_quote = if token.is_open_quote() { "\"" } else { "" };
            self.titles(statement);
            self.cards(statement);
        }
    }

    fn outside_quotes(&mut self, context: &Context) {
        let statement = &context.statement;
        let catalog = &self.document.mission.catalog;
        if statement
            .attempt("")
            .is_some_and(|next| next.wants(syntax::Rule::tile_name))
        {
            for face in &catalog.tiles {
                let row = words::joined(drawing::tile_row(face).split_whitespace().skip(1), " ");
                self.offer(&face.name, &face.name, CompletionKind::Tile, &row);
            }
            return;
        }

        let takes_name = statement.takes(ANY_NAME);
        // Only a word that is being declared, or that the compiler looks up in a list, could be `carrying`.
        let takes_any_word = takes_name && statement.takes("carrying") && statement.takes("unmarked");
        let takes_things = takes_name && statement.takes(ANY_THINGS);
        let takes_value = takes_name && statement.takes("count(");

        if takes_any_word {
            self.listed_words(statement);
        }
        if takes_things || takes_name && !takes_any_word {
            self.names(statement, takes_things, takes_value);
        }
        self.titles(statement);
        if !takes_things {
            self.cards(statement);
        }
        self.keywords(context);

        if takes_value {
            self.words(
                Gauge::all().filter(|gauge| gauge.is_built_in()).map(Gauge::word),
                CompletionKind::BuiltIn,
                "value",
            );
        }
        if takes_things {
            self.words(NOUNS.split(' '), CompletionKind::Keyword, "");
            self.words(&catalog.traits, CompletionKind::Keyword, "trait");
            // Hundreds of cards would bury the rest, so the others wait for a quote.
            for reference in self.document.references().all() {
                if reference.namespace == Namespace::Card {
                    self.quoted(&reference.spelling, CompletionKind::Card, "card");
                }
            }
        }
    }

    fn names(&mut self, statement: &Statement, takes_things: bool, takes_value: bool) {
        let changes = statement.ends("increase decrease set") && !takes_things;
        let only_groups = statement.begins("deploy reinforce") && !takes_things;
        let is_condition = takes_things && takes_value && !statement.takes("2 spaces");

        self.declared(|what| match what {
            Declared::Counter => takes_value || changes,
            Declared::Flag => is_condition || statement.ends("set clear marked unmarked"),
            Declared::Group => takes_things || only_groups,
            Declared::Tile => takes_things || statement.begins("tile"),
            _ => takes_things && what.namespace() == Namespace::Name,
        });
        if changes {
            self.words(["threat"], CompletionKind::BuiltIn, "value");
        }
    }

    /// The words that are plain names to the grammar.
    fn listed_words(&mut self, statement: &Statement) {
        let catalog = &self.document.mission.catalog;
        if statement.begins("kind") {
            self.words(MissionKind::words(), CompletionKind::ListedWord, "");
        } else if statement.begins("traits") {
            self.words(&catalog.traits, CompletionKind::ListedWord, "trait");
        } else if statement.ends("becomes loses removes") {
            let conditions = catalog
                .condition_ids()
                .map(|id| catalog.condition_name(id).to_lowercase());
            self.words(conditions, CompletionKind::ListedWord, "condition");
        } else if statement.last_word().starts_with(['+', '-']) {
            self.words(
                Symbol::words().chain(Stat::words()),
                CompletionKind::ListedWord,
                "bonus",
            );
        } else if statement.begins("grant bonus") {
            let inflicted = catalog.conditions.iter().map(|condition| condition.keyword.as_str());
            self.words(inflicted, CompletionKind::ListedWord, "bonus");
            self.words(Keyword::words(), CompletionKind::ListedWord, "bonus");
        }
    }

    fn titles(&mut self, statement: &Statement) {
        if statement.ends("trigger") {
            self.declared(|what| what.namespace() == Namespace::Title);
        } else if statement.begins("expect") && statement.ends("ending") && statement.takes("\"…\"") {
            self.declared(|what| what == Declared::Ending);
        } else if statement.ends("uses") {
            self.declared(|what| what == Declared::Action);
        } else if statement.takes("\"…\" fired") {
            self.declared(|what| matches!(what.namespace(), Namespace::Title | Namespace::Label));
        }
    }

    fn cards(&mut self, statement: &Statement) {
        let (elite, regular) = (statement.ends("elite"), statement.ends("regular"));
        let statement = if elite || regular {
            statement.without_last_word()
        } else {
            statement.clone()
        };
        if !statement.takes("elite \"…\"") && !statement.ends("has") {
            return;
        }

        let fits_here = card_filter(&statement, self.document.mission.has_armies);
        self.declared(|what| what == Declared::Card);

        let all = &self.document.mission.catalog.cards;
        let has_grade = |card: &Card| if card.is_elite() { !regular } else { !elite };
        let has_armies = self.document.mission.has_armies;
        let is_offered =
            |card: &&Card| card.suits(has_armies) && fits_here(card) && has_grade(card) && !card.is_wounded_side();
        for card in all.iter().filter(is_offered) {
            let is_shared = || {
                all.iter()
                    .any(|other| other.name == card.name && other.subtitle != card.subtitle)
            };
            let label = match &card.subtitle {
                Some(subtitle) if is_shared() => format!("{}, {subtitle}", card.name),
                _ => card.name.clone(),
            };
            self.quoted(&label, CompletionKind::Card, &format!("{} card", card.deck));
        }
    }

    fn keywords(&mut self, context: &Context) {
        let statement = &context.statement;
        // Where a name can stand, any word can. A keyword is one that the parser asks for by name, or after which
        // it expects something else.
        let expected = statement.attempt("");
        let is_named = |word: &str| expected.as_ref().is_some_and(|next| next.names(word));
        let as_name = statement.attempt(ANY_NAME);
        let is_keyword = |word: &&str| {
            statement
                .attempt(word)
                .is_some_and(|next| Some(next) != as_name || is_named(word))
        };
        let is_at_home = |word: &&str| match *word {
            "expect" | "end" | "ends" if statement.is_empty() => context.is_inside("playtest"),
            "ability" | "double" => context.is_inside("card"),
            _ => true,
        };
        let vocabulary = syntax::vocabulary().iter().copied();
        let found: Vec<&str> = vocabulary.filter(is_keyword).filter(is_at_home).collect();

        // `end` and `ends` are one word to the parser. Offer the form that the grammar names here, or that reads best.
        let rank = |word: &str| (is_named(word), word.ends_with('s') != statement.is_empty());
        let is_best = |word: &&&str| {
            !words::forms(word)[1..]
                .iter()
                .any(|other| found.contains(&other.as_str()) && rank(other) > rank(word))
        };
        self.words(found.iter().filter(is_best), CompletionKind::Keyword, "");

        if !context.previous.is_empty() {
            let carrying_on = ["when", "if", "and", "or", "else"];
            self.words(
                carrying_on.into_iter().filter(|word| context.previous.takes(word)),
                CompletionKind::Keyword,
                "",
            );
        }
    }
}

/// Which cards can stand after this statement.
fn card_filter(statement: &Statement, has_armies: bool) -> fn(&Card) -> bool {
    if statement.begins("requires heroes") && !statement.takes(ANY_THINGS) && !statement.ends("gains") {
        |card| card.deck == Deck::Hero
    } else if statement.ends("gains") {
        |card| card.upgrade.is_some() || card.skirmish.is_some() || card.deck == Deck::Deployment
    } else if statement.ends("bans has") {
        |card| card.deck != Deck::Condition
    } else if statement.ends("like") || statement.takes(ANY_THINGS) {
        |card| card.figure.is_some()
    } else if has_armies && statement.ends("army") {
        |card| card.enlistment().is_some()
    } else if has_armies && statement.ends("commands") {
        |card| card.command().is_some()
    } else {
        |card| matches!(card.deck, Deck::Deployment | Deck::Skirmish)
    }
}
