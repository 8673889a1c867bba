//! The parts that a sheet is built from: worded phrases and lists as HTML, sections and fields.

use super::icons;
use crate::model::Icon;
use crate::wording::{Emphasis, Fragment, Item, Phrase, Voice};
use maud::{Markup, html};

pub(super) fn inline(phrase: &Phrase) -> Markup {
    let mut parts = Vec::new();
    let mut fragments = phrase.0.iter().peekable();
    while let Some(fragment) = fragments.next() {
        parts.push(match fragment {
            Fragment::Words(words) => paragraphs(words),
            Fragment::Icon(icon) => match fragments.next_if(|next| matches!(next, Fragment::Words(_))) {
                Some(Fragment::Words(words)) => icon_and_words(*icon, words),
                _ => icons::inline(*icon),
            },
            Fragment::Elite(name) => html! { b.elite { (name) } },
            Fragment::Label(label) => html! { b { (label) } },
            Fragment::Emphasised(Emphasis::Italic, inner) => html! { em { (inline(inner)) } },
            Fragment::Emphasised(Emphasis::Bold, inner) => html! { strong { (inline(inner)) } },
        });
    }
    html! { @for part in parts { (part) } }
}

fn paragraphs(words: &str) -> Markup {
    html! {
        @for (index, paragraph) in words.split("\n\n").enumerate() {
            @if index > 0 { span.gap {} }
            (paragraph)
        }
    }
}

/// A browser would break a line between an icon and the mark that follows it.
fn icon_and_words(icon: Icon, words: &str) -> Markup {
    let rest = words.trim_start_matches(['.', ',', ';', ':', ')']);
    let marks = &words[..words.len() - rest.len()];
    html! {
        @if marks.is_empty() { (icons::inline(icon)) } @else { span.whole { (icons::inline(icon)) (marks) } }
        (paragraphs(rest))
    }
}

/// Text that is read aloud.
pub(super) fn story(phrase: &Phrase) -> Markup {
    html! { p.story { (inline(phrase)) } }
}

/// The items as a list. The markup is empty if there are no items.
pub(super) fn list(items: &[Item]) -> Markup {
    html! {
        @if !items.is_empty() {
            ul {
                @for item in items {
                    @if item.voice == Voice::Story {
                        li.aloud { (story(&item.phrase)) }
                    } @else {
                        li { (inline(&item.finished())) (list(&item.children)) }
                    }
                }
            }
        }
    }
}

/// A titled section, which is left out if it has no body. The class is `box`, `long`, or `short` for one that is kept
/// on one page.
pub(super) fn section(class: &str, title: &str, body: &Markup) -> Markup {
    html! {
        @if !body.0.is_empty() {
            section class=(class) { h2 { (title) } (body) }
        }
    }
}

/// A named value, as in `Open Groups: 3`.
pub(super) fn field(name: &str, value: &Phrase) -> Markup {
    html! { p { b { (name) ":" } " " (inline(value)) } }
}
