//! Our wording as the app's rich text.

use super::exporter::{Exporter, Phase, Scope};
use super::program::{Block, Step, Test, Turn};
use super::summary::Heading;
use crate::escape::harmless;
use crate::finding::Span;
use crate::model::{Effect, Icon};
use crate::wording::{Emphasis, Fragment, Item, Phrase, Voice, Wording, spoken};

const GLYPHS: [(Icon, &str); 11] = [
    (Icon::Damage, "{H}"),
    (Icon::Surge, "{B}"),
    (Icon::Block, "{G}"),
    (Icon::Evade, "{F}"),
    (Icon::Dodge, "{E}"),
    (Icon::Strain, "{C}"),
    (Icon::Action, "{A}"),
    (Icon::Threat, "{D}"),
    (Icon::Strength, "{K}"),
    (Icon::Insight, "{J}"),
    (Icon::Tech, "{I}"),
];
/// Every text is searched for the name of each place that can be lit up.
const MOST_PLACES: usize = 500;
pub(super) const BULLET: &str = "{-} ";

/// The rules that the players apply themselves.
#[derive(Default)]
pub(super) struct RulesText {
    /// Those that hold from the start, for the app's mission info.
    pub always: Vec<String>,
    /// The others, each with when it holds.
    pub sometimes: Vec<(Test, String)>,
}

/// An author's words, in which no sign can open a tag, a glyph or a placeholder.
pub(super) fn literal(words: &str) -> String {
    let inert = |sign| match sign {
        '<' => '‹',
        '>' => '›',
        '{' => '(',
        '}' => ')',
        '*' => '×',
        '&' => '+',
        other => other,
    };
    harmless(words).replace(" & ", " and ").chars().map(inert).collect()
}

pub(super) fn rich(phrase: &Phrase) -> String {
    let fragment = |fragment: &Fragment| match fragment {
        Fragment::Words(words) => literal(words),
        Fragment::Icon(icon) => GLYPHS
            .iter()
            .filter(|(it, _)| it == icon)
            .map(|(_, code)| *code)
            .collect(),
        Fragment::Elite(name) => format!("<color=\"red\">{}</color>", literal(name)),
        Fragment::Label(label) => format!("“{}”", literal(label)),
        Fragment::Emphasised(Emphasis::Italic, inner) => format!("<i>{}</i>", rich(inner)),
        Fragment::Emphasised(Emphasis::Bold, inner) => format!("<b>{}</b>", rich(inner)),
    };
    phrase.0.iter().map(fragment).collect()
}

/// Rich text as one plain line.
pub(super) fn unmarked(text: &str) -> String {
    let mut plain: String = text
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |it| it.1))
        .collect();
    for (icon, code) in GLYPHS {
        plain = plain.replace(code, &icon.to_string());
    }

    // Every second part is the name of a counter, whose value the app fills in.
    let parts = plain.split('&').step_by(2);
    let plain = crate::words::joined(parts, "N").replace(BULLET, "");
    crate::words::joined(plain.split_whitespace(), " ")
}

/// Whether the text has the name as whole words.
pub(super) fn names(text: &str, name: &str) -> bool {
    let (text, name) = (text.to_lowercase(), name.to_lowercase());
    let is_whole = |(at, _): (usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(&name).any(is_whole)
}

/// A rule has a bullet, and a story has none.
pub(super) fn list(items: &[Item]) -> String {
    let mut lines = Vec::new();
    add_lines(&mut lines, items, 0);
    lines.join("\n")
}

fn add_lines(lines: &mut Vec<String>, items: &[Item], depth: usize) {
    for item in items {
        let bullet = if item.voice == Voice::Story { "" } else { BULLET };
        lines.push(format!("{}{bullet}{}", "    ".repeat(depth), rich(&item.finished())));
        add_lines(lines, &item.children, depth + 1);
    }
}

impl Exporter<'_> {
    pub(super) fn sentence(&mut self, words: Phrase, scope: &Scope) -> String {
        let text = rich(&Item::clause(words).finished());
        self.explained(text, &scope.wording, scope)
    }

    pub(super) fn worded(&mut self, items: &[Item], scope: &Scope) -> String {
        self.explained(list(items), &scope.wording, scope)
    }

    /// Adds what the players cannot see of all that the wording has just named: where a place is, and a counter's value.
    pub(super) fn explained(&mut self, mut text: String, wording: &Wording, scope: &Scope) -> String {
        let mentions = wording.take_mentions();
        for (name, spaces) in mentions
            .places
            .into_iter()
            .take(MOST_PLACES.saturating_sub(self.places.len()))
        {
            self.places
                .insert(literal(&name), crate::model::spaces_in(&spaces).collect());
        }

        for id in mentions.variables {
            let variable = self.mission.variable(id);
            let name = literal(&spoken(&variable.name));
            let is_worth_showing = text.contains(&name) && (!variable.is_flag || variable.secret);
            let Some(counter) = is_worth_showing.then(|| self.variable(id, scope.target)).flatten() else {
                continue;
            };

            let (gap, value) = (format!("[the {name} counter]"), self.program.placeholder(counter));
            if text.contains(&gap) {
                text = text.replace(&gap, &value);
            } else {
                let key = if variable.is_flag { ", where 1 means yes" } else { "" };
                text += &format!(" <i>({name}: {value}{key})</i>");
            }
        }
        text
    }

    /// Shows words about something that the app does as well.
    pub(super) fn report(&mut self, effect: &Effect, scope: &Scope) -> Block {
        self.told(&scope.wording.effects([effect]), None, scope)
    }

    /// Leaves an effect to the players.
    pub(super) fn leave_to_players(&mut self, effect: &Effect, scope: &Scope) -> Block {
        self.told(&scope.wording.effects([effect]), Some(effect.span), scope)
    }

    pub(super) fn told(&mut self, items: &[Item], rule: Option<Span>, scope: &Scope) -> Block {
        vec![Step::Say(self.worded(items, scope).trim().to_owned(), rule)]
    }

    /// Lists a rule for the players while the test holds, and tells them each time that it comes into force.
    pub(super) fn standing_rule(&mut self, text: String, when: Test, span: Span, scope: &Scope) {
        self.summary.note(Heading::Text, span, &text);
        if when.is_fixed(true) {
            self.rules_text.always.push(text);
            return;
        }

        let begins = vec![Step::say(format!("<b>From now on:</b>\n{text}"))];
        let ends = vec![Step::say(format!("<b>No longer:</b>\n{text}"))];
        let watcher = self.on_change(&format!("{}: in force", scope.name), &when, false, (begins, ends));
        self.program.watch(&when, Turn::Map, watcher);
        if self.program.at_first(&when) != Some(false) {
            self.program.listen(super::program::Hook::SetUp, Turn::Map, watcher);
        }
        self.rules_text.sometimes.push((when, text));
    }

    /// Lists a rule that has a button, and tells the players when it comes into force.
    pub(super) fn remind(&mut self, text: String, when: Test) {
        if when.is_fixed(true) {
            self.rules_text.always.push(text);
            return;
        }

        let begins = vec![Step::say(format!("<b>From now on:</b>\n{text}"))];
        let watcher = self.on_change("A rule in force", &when, false, (begins, Vec::new()));
        self.program.watch(&when, Turn::Map, watcher);
        self.rules_text.sometimes.push((when, text));
    }

    /// Tells an effect that lasts, such as a door's Health, and keeps its words where the players can look them up.
    pub(super) fn remember(&mut self, effect: &Effect, rule: Option<Span>, scope: &Scope) -> Block {
        let text = self.worded(&scope.wording.effects([effect]), scope);
        let is_sure = scope.phase == Phase::SetUp && self.mission.setup.special.iter().any(|it| it.span == effect.span);
        if let Some(span) = rule {
            self.summary.note(Heading::Text, span, &text);
        }
        if is_sure {
            self.rules_text.always.push(text);
            return Vec::new();
        }

        let has_happened = self.program.new_flag(&format!("{} said", scope.name));
        self.rules_text
            .sometimes
            .push((Test::is_set(has_happened), text.clone()));
        vec![self.program.set(has_happened, 1), Step::say(text)]
    }
}
