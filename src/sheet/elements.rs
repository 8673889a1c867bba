//! The parts that a sheet is built from: worded phrases and lists as HTML, sections and fields.

use super::icons;
use crate::wording::{Fragment, Item, Phrase, Voice};
use maud::{Markup, html};

pub(super) fn inline(phrase: &Phrase) -> Markup {
    html! {
        @for fragment in &phrase.0 {
            @match fragment {
                Fragment::Words(words) => {
                    @for (index, paragraph) in words.split("\n\n").enumerate() {
                        @if index > 0 { span.gap {} }
                        (paragraph)
                    }
                },
                Fragment::Icon(icon) => { (icons::inline(*icon)) },
                Fragment::Elite(name) => { b.elite { (name) } },
                Fragment::Label(label) => { b { (label) } },
            }
        }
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
