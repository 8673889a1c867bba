//! The campaign log, to fill in with a pencil.

use super::Part;
use crate::campaign::Outline;
use crate::model::Worded;
use crate::sheet::document::Document;
use crate::sheet::elements::section;
use crate::wording::spoken;
use crate::words;
use maud::{Markup, html};

const MOST_HEROES: usize = 4;

pub(super) fn part(outline: &Outline, document: &Document) -> Part {
    let body = html! {
        (section("spaced", "Missions", &stages(outline)))
        (section("spaced short", "The Rebels", &html! {
            (blanks(&[("Hero and player", 26), ("XP", 10), ("Class cards", 32), ("Items", 32)], MOST_HEROES))
            (blanks(&[("Credits", 26), ("Allies", 32), ("Rewards", 42)], 1))
        }))
        (section("spaced short", "The Empire", &html! {
            (blanks(&[("Class", 18), ("XP", 8), ("Influence", 12), ("Class cards", 30), ("Villains and rewards", 32)], 1))
        }))
        (section("spaced short", "To Remember", &memories(outline, document)))
    };
    Part::headed("Campaign Log", &body)
}

fn stages(outline: &Outline) -> Markup {
    html! {
        table.grid {
            tr { th { "Stage" } th { "Threat level" } th style="width:36%" { "Mission played" } th { "Winner" } th { "Items after it" } }
            @for (number, stage) in (1..).zip(&outline.stages) {
                tr.writable {
                    td { (number) ". " (words::capitalised(stage.kind.word())) @if stage.is_optional { " (optional)" } }
                    td { (stage.threat_level) }
                    td {}
                    td { span.tick {} " Rebels " span.tick {} " Empire" }
                    td { @if !stage.tiers.is_empty() { "Tier " (words::list(&stage.tiers, "and")) } }
                }
            }
        }
    }
}

/// A table of empty rows. Each column has its width in percent.
fn blanks(columns: &[(&str, u8)], rows: usize) -> Markup {
    html! {
        table.grid {
            tr { @for (name, width) in columns { th style={ "width:" (width) "%" } { (name) } } }
            @for _ in 0..rows { tr.roomy { @for _ in columns { td {} } } }
        }
    }
}

fn memories(outline: &Outline, document: &Document) -> Markup {
    let known = outline
        .memories
        .iter()
        .filter(|it| !it.secret || document.shows_secrets());
    html! {
        @for memory in known {
            p.memory {
                @if memory.is_flag { span.tick {} " " }
                (words::capitalised(&spoken(&memory.name)))
                @if memory.secret { " (secret)" }
                @if !memory.is_flag { ", from " (memory.initial) ": " span.line {} }
            }
        }
    }
}
