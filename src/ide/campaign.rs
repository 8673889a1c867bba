//! What an editor offers in a `.campaign` file. It goes by the tokens, which exist however broken a line is.

use super::hover::Hover;
use super::{Completion, CompletionKind, Edit, OutlineItem, OutlineKind};
use crate::compile::Declared;
use crate::finding::{Finding, Span};
use crate::model::{Catalog, Deck, Mission};
use crate::syntax::{self, Token, TokenKind};
use crate::{campaign, words};
use std::sync::Arc;

pub(crate) struct CampaignDocument {
    pub(super) source: String,
    /// With the project's levels applied.
    pub(super) findings: Vec<Finding>,
    catalog: Arc<Catalog>,
    /// The missions whose files were read. There are none while any line of the campaign cannot be read.
    missions: Vec<MissionFile>,
}

struct MissionFile {
    title: String,
    path: String,
    endings: Vec<String>,
}

/// A mission's title, where it is declared or where another mission leads to it.
pub(crate) struct Title {
    pub span: Span,
    pub is_declaration: bool,
    text: String,
}

impl CampaignDocument {
    pub(crate) fn new(source: String, findings: Vec<Finding>, catalog: Arc<Catalog>) -> Self {
        Self {
            source,
            findings,
            catalog,
            missions: Vec::new(),
        }
    }

    /// `title` is what the campaign calls the mission in the file at `path`.
    pub(crate) fn add_mission(&mut self, title: &str, path: &str, mission: &Mission) {
        let endings = mission.rules.iter().filter(|rule| rule.is_ending());
        self.missions.push(MissionFile {
            title: title.to_owned(),
            path: path.to_owned(),
            endings: endings.map(|rule| rule.title.clone()).collect(),
        });
    }

    fn titles(&self) -> Vec<Title> {
        let tokens = syntax::tokens(&self.source);
        let mut titles = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let is_declaration = match quoted_after(&tokens[..index]) {
                _ if token.kind != TokenKind::Quoted => continue,
                Some(Quoted::Declaration) => true,
                Some(Quoted::Lead) => false,
                _ => continue,
            };
            titles.push(Title {
                span: token.inner,
                is_declaration,
                text: syntax::unescaped(&self.source[token.inner.range()]),
            });
        }
        titles
    }

    /// Every place that names the mission under the cursor.
    pub(crate) fn references(&self, offset: usize) -> Vec<Title> {
        let mut titles = self.titles();
        let wanted = titles.iter().find(|title| title.span.touches(offset));
        let wanted = wanted.map(|title| words::fold(&title.text));
        titles.retain(|title| Some(words::fold(&title.text)) == wanted);
        titles
    }

    /// The file of the mission whose declaration is under the cursor.
    pub(crate) fn file_declared_at(&self, offset: usize) -> Option<&str> {
        let titles = self.titles();
        let title = titles.iter().find(|it| it.is_declaration && it.span.touches(offset))?;
        Some(&self.file_of(&title.text)?.path)
    }

    fn file_of(&self, title: &str) -> Option<&MissionFile> {
        self.missions.iter().find(|file| words::alike(&file.title, title))
    }

    /// A mission's declaration, and the endings in its file.
    pub(super) fn hover(&self, offset: usize) -> Option<Hover> {
        let titles = self.references(offset);
        let span = titles.iter().find(|title| title.span.touches(offset))?.span;
        let declared = titles.iter().find(|title| title.is_declaration)?;

        let line = syntax::line_at(&self.source, declared.span.start as usize);
        let mut text = line.split('{').next().unwrap_or_default().trim().to_owned();
        for ending in self.file_of(&declared.text).iter().flat_map(|file| &file.endings) {
            text += &format!("\n  ending \"{}\"", syntax::escaped(ending));
        }
        Some(Hover::of_code(span, "campaign", &text))
    }

    pub(super) fn outline(&self) -> Vec<OutlineItem> {
        let item = |item: campaign::Item| {
            let (name, detail, kind) = match item.title {
                Some(title) if item.is_mission => {
                    (title, Some(item.keywords), OutlineKind::Declaration(Declared::Event))
                }
                Some(title) => (title, Some(item.keywords), OutlineKind::Title),
                None => (item.keywords, None, OutlineKind::Section),
            };
            OutlineItem {
                name,
                detail,
                kind,
                span: item.span,
                head: item.head,
                children: None,
            }
        };
        campaign::items(&self.source).into_iter().map(item).collect()
    }

    pub(super) fn completions(&self, offset: usize) -> Vec<Completion> {
        let tokens = syntax::tokens(&self.source);
        let before = &tokens[..tokens.partition_point(|token| (token.span.start as usize) < offset)];
        let (current, finished) = match before.split_last() {
            Some((last, earlier)) if super::completion::is_being_written(last, offset) => (Some(last), earlier),
            _ => (None, before),
        };
        if current.is_some_and(|token| token.kind == TokenKind::Comment) {
            return Vec::new();
        }

        let span = current.map_or(Span::new(offset, offset), |token| token.inner);
        let offer = |label: String, text: String, kind| Completion {
            label,
            kind,
            detail: None,
            edit: Edit { span, text },
        };
        let quoted = current.filter(|token| token.kind == TokenKind::Quoted);
        let opening = if quoted.is_some() { "" } else { "\"" };
        let closing = if quoted.is_none_or(Token::is_open_quote) {
            "\""
        } else {
            ""
        };

        let mut offers = Vec::new();
        for (name, kind) in self.names_after(finished) {
            let text = format!("{opening}{}{closing}", syntax::escaped(&name));
            offers.push(offer(name, text, kind));
        }
        if quoted.is_none() {
            for word in campaign::next_words(&self.source[item_start(finished)..span.start as usize]) {
                offers.push(offer(word.clone(), word, CompletionKind::Keyword));
            }
        }
        offers
    }

    /// What can stand in quotes after these tokens.
    fn names_after(&self, before: &[Token]) -> Vec<(String, CompletionKind)> {
        let mut declared = self.titles();
        declared.retain(|title| title.is_declaration);

        match quoted_after(before) {
            Some(Quoted::Lead) => declared
                .into_iter()
                .map(|it| (it.text, CompletionKind::Title))
                .collect(),
            Some(Quoted::Hero) => {
                let heroes = self.catalog.cards.iter();
                let heroes = heroes.filter(|card| card.deck == Deck::Hero && !card.is_wounded_side());
                heroes.map(|card| (card.name.clone(), CompletionKind::Card)).collect()
            }
            Some(Quoted::Ending) => {
                let offset = before.last().map_or(0, |token| token.span.end);
                let own = declared.iter().rfind(|title| title.span.end <= offset);
                let file = own.and_then(|title| self.file_of(&title.text));
                let endings = file.into_iter().flat_map(|file| &file.endings);
                endings.map(|title| (title.clone(), CompletionKind::Title)).collect()
            }
            Some(Quoted::Declaration) | None => Vec::new(),
        }
    }
}

/// What a quoted text names.
enum Quoted {
    Declaration,
    /// A mission that another leads to, after `unlock` or `force`.
    Lead,
    Hero,
    Ending,
}

fn quoted_after(before: &[Token]) -> Option<Quoted> {
    let mut earlier = before.iter().rev().map(|token| token.text);
    let (last, second_last) = (earlier.next()?, earlier.next().unwrap_or_default());
    let leads = |word: &str| words::is_among(word, "unlock force");

    match last {
        _ if leads(last) => Some(Quoted::Lead),
        _ if words::same(last, "mission") && leads(second_last) => Some(Quoted::Lead),
        _ if words::same(last, "mission") => Some(Quoted::Declaration),
        _ if words::same(last, "for") => Some(Quoted::Hero),
        _ if words::same(last, "ending") => Some(Quoted::Ending),
        _ => None,
    }
}

/// Where the item begins that these tokens end in: after the last line break outside braces.
fn item_start(before: &[Token]) -> usize {
    let (mut start, mut depth) = (0, 0_usize);
    for token in before {
        match token.text {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            "\n" if depth == 0 => start = token.span.end as usize,
            _ => {}
        }
    }
    start
}
