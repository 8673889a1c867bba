//! A report as one page that runs nothing and loads nothing.

use super::sentences::share;
use super::{Bar, Report, Section};
use crate::balance::{self, CAVEAT};
use crate::html::REPORT_MARK;
use maud::{Markup, html};

const STYLE: &str = concat!(include_str!("../../balance/page.css"), include_str!("page.css"));

impl Report {
    pub(crate) fn page(&self) -> String {
        let body = html! {
            h1 { (self.title) }
            div.opening { @for paragraph in &self.opening { p { (with_code(paragraph)) } } }
            @for each in &self.sections { (section(each)) }
            p.caveat { (self.conditions) " " (CAVEAT) }
        };
        crate::html::page(REPORT_MARK, &format!("{}: balance report", self.title), STYLE, &body)
    }
}

/// Sets what stands between backticks as code.
fn with_code(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

fn section(section: &Section) -> Markup {
    let has_rates = section.bars.iter().any(|bar| bar.interval.is_some());
    html! {
        h2 { (section.title) }
        @for line in &section.diff { p.diff.added[line.starts_with('+')] { (line) } }
        @for note in &section.notes { p.note { (note) } }
        @if has_rates { p.note { "Rebel wins. The line spans the 95% interval, and the green band is fair." } }
        @for each in &section.bars { (bar(each)) }

        @if section.bars.is_empty() {
            (balance::html_table(&section.table))
        } @else if !section.table.rows.is_empty() {
            details { summary { "As a table" } (balance::html_table(&section.table)) }
        }
    }
}

fn bar(bar: &Bar) -> Markup {
    html! {
        div.bar {
            span { (bar.label) }
            div.track.rate[bar.interval.is_some()] {
                div.fill style={ "width:" (bar.percent) "%" } {}
                @if let Some((low, high)) = bar.interval {
                    div.whisker style=(format!("left:{low:.1}%;width:{:.1}%", high - low)) {}
                }
            }
            b { (share(bar.percent)) }
        }
    }
}
