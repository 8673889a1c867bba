//! Our own drawings of the game's symbols, each on a square of 16.

use crate::model::{Icon, Worded};
use maud::{Markup, PreEscaped, html};

fn drawing(icon: Icon) -> &'static str {
    match icon {
        Icon::Damage => {
            r#"<path d="M8 0l1.7 4.5L14.3 2 11.8 6.4 16 8l-4.2 1.6 2.5 4.4-4.6-2.5L8 16l-1.7-4.5L1.7 14l2.5-4.4L0 8l4.2-1.6L1.7 2l4.6 2.5z"/>"#
        }
        Icon::Surge => r#"<path d="M10.5 0L2 9.3h4.7L5.5 16 14 6.5H9.2z"/>"#,
        Icon::Block => r#"<path d="M8 .5l6.5 2v5c0 4-3 6.7-6.5 8.3C4.5 14.2 1.5 11.5 1.5 7.5v-5z"/>"#,
        Icon::Evade => {
            r#"<g fill="none" stroke="currentColor" stroke-width="2"><circle cx="8" cy="8" r="6.5"/><path d="M3.5 12.5l9-9"/></g>"#
        }
        Icon::Dodge => r#"<path d="M2 2l6 6-6 6M8 2l6 6-6 6" fill="none" stroke="currentColor" stroke-width="2.4"/>"#,
        Icon::Strain => r#"<path d="M8 0c2 4 5.5 6.5 5.5 10.3a5.5 5.5 0 0 1-11 0C2.5 6.5 6 4 8 0z"/>"#,
        Icon::Action => r#"<path d="M0 5.5h8V1l8 7-8 7v-4.5H0z"/>"#,
        Icon::Threat => r#"<path fill-rule="evenodd" d="M8 0l8 15H0zM6.9 5.2l.3 5h1.6l.3-5zM7 11.4v2h2v-2z"/>"#,
        Icon::Strength => r#"<path d="M0 5.5h2V3h3v3.7h6V3h3v2.5h2v5h-2V13h-3V9.3H5V13H2v-2.5H0z"/>"#,
        Icon::Insight => {
            r#"<path d="M1 8q7-9.5 14 0-7 9.5-14 0z" fill="none" stroke="currentColor" stroke-width="1.6"/><circle cx="8" cy="8" r="2.5"/>"#
        }
        Icon::Tech => {
            r#"<g fill="none" stroke="currentColor"><circle cx="8" cy="8" r="4" stroke-width="3"/><circle cx="8" cy="8" r="6.5" stroke-width="3" stroke-dasharray="2.8 2.305"/></g>"#
        }
    }
}

fn reference(icon: Icon) -> Markup {
    html! { use href={ "#i-" (icon.word()) } {} }
}

pub(super) fn inline(icon: Icon) -> Markup {
    html! { svg.icon role="img" { title { (icon.word()) } (reference(icon)) } }
}

/// The icons that `content` refers to. An author's text cannot pass for a reference, because its `<` is escaped.
fn used_in(content: &Markup) -> impl Iterator<Item = Icon> {
    Icon::all().filter(move |&icon| content.0.contains(&reference(icon).0))
}

/// The drawings that the icons in `content` refer to.
pub(super) fn definitions(content: &Markup) -> Markup {
    html! {
        svg.drawings aria-hidden="true" {
            @for icon in used_in(content) {
                symbol id={ "i-" (icon.word()) } viewBox="0 0 16 16" { (PreEscaped(drawing(icon))) }
            }
        }
    }
}

/// The key that names each icon in `content`, since our drawings are not the icons on the players' cards.
pub(super) fn key(content: &Markup) -> Markup {
    html! {
        p.key {
            @for icon in used_in(content) { span { (inline(icon)) " " (icon.word()) } " " }
        }
    }
}
