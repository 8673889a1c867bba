//! A report as text, for a terminal.

use super::{Report, Section};
use crate::balance::{CAVEAT, aligned, heading, paragraph};
use crate::escape::one_line;

impl Report {
    pub(crate) fn text(&self) -> String {
        let mut blocks = vec![heading(&self.title)];
        blocks.extend(self.opening.iter().map(|text| paragraph(text)));
        blocks.extend(self.sections.iter().map(section));
        blocks.push(paragraph(&format!("{} {CAVEAT}", self.conditions)));
        blocks.join("\n")
    }
}

fn section(section: &Section) -> String {
    let mut text = heading(&section.title);
    for line in &section.diff {
        text += &one_line(line);
        text.push('\n');
    }
    for note in &section.notes {
        text += &paragraph(note);
    }
    if !section.table.rows.is_empty() {
        text += &aligned(&section.table);
    }
    text
}
