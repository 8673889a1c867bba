//! Standard output and standard error. Colour reaches them only on a terminal, and never with `NO_COLOR`.

use crate::diagnostics::{self, FileFindings};
use crate::escape;
use crate::failure::Fallible;
use anstream::AutoStream;
use std::io::{self, Write};

/// The most findings that are drawn for one file. The rest are only counted.
const MOST_SHOWN: usize = 200;

/// For the commands that print for people or for scripts, and in no other way.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Format {
    Human,
    Json,
}

/// Standard output, where results go. It strips colours that are not wanted.
pub(crate) struct Console {
    out: AutoStream<io::Stdout>,
}

impl Console {
    pub(crate) fn new() -> Self {
        Self {
            out: AutoStream::auto(io::stdout()),
        }
    }

    pub(crate) fn print(&mut self, text: &str) -> Fallible {
        Ok(self.write_all(text.as_bytes())?)
    }

    pub(crate) fn json(&mut self, value: &impl serde::Serialize) -> Fallible {
        let json = serde_json::to_string(value).map_err(io::Error::from)?;
        self.print(&(escape::harmless_json(&json) + "\n"))
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub(crate) fn print_to_stderr(text: &str) {
    let _ = AutoStream::auto(io::stderr()).write_all(text.as_bytes());
}

/// A file's name as one word of a command that the reader may copy.
pub(crate) fn as_argument(name: &str) -> String {
    if name.contains(' ') {
        format!("\"{name}\"")
    } else {
        name.to_owned()
    }
}

/// Each finding with its lines of source, and a blank line after it.
pub(crate) fn findings_text(report: &FileFindings) -> String {
    if report.findings.is_empty() {
        return String::new();
    }

    let lines = report.lines();
    let shown = report.findings.iter().take(MOST_SHOWN);
    let mut text: String = shown
        .map(|finding| diagnostics::diagnostic(&lines, finding) + "\n")
        .collect();
    if report.findings.len() > MOST_SHOWN {
        let rest = report.findings.len() - MOST_SHOWN;
        let name = escape::one_line(&report.file.name);
        text += &format!("  … and {rest} more in {name}. `--format json` lists them all.\n\n");
    }
    text
}

/// Notes as a list under each heading.
pub(super) fn headed_lists(sections: &[(impl AsRef<str>, Vec<String>)]) -> String {
    const WIDTH: usize = 100;

    let layout = textwrap::Options::new(WIDTH)
        .initial_indent("  - ")
        .subsequent_indent("    ");
    let mut text = String::new();
    for (heading, notes) in sections {
        let items = notes
            .iter()
            .map(|note| textwrap::fill(&escape::one_line(note), &layout));
        text += &format!(
            "\n{}\n{}\n",
            escape::one_line(heading.as_ref()),
            crate::words::joined(items, "\n")
        );
    }
    text
}
