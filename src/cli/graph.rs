//! `holotable graph`: what leads to what.

use super::{Console, console};
use crate::check::Outline;
use crate::disk;
use crate::drawing::FlowChart;
use crate::failure::{Failure, Fallible};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission, a bundle, or a shipped mission by name
    file: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    /// For Graphviz
    Dot,
    /// For Markdown pages
    Mermaid,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let loaded = disk::open_mission(&arguments.file)?;
    let errors = loaded.print_errors();
    if !loaded.compiles {
        return Err(Failure::Reported);
    }

    let Some(outline) = Outline::new(&loaded.mission) else {
        console::print_to_stderr(
            "This mission has too many rules about too many things to work out what leads to what.\n",
        );
        return Err(Failure::Reported);
    };
    let flow = FlowChart::new(&loaded.mission, &loaded.report.file.text, &outline);

    console.print(&match arguments.format {
        Format::Text => flow.text(),
        Format::Dot => flow.dot(),
        Format::Mermaid => flow.mermaid(),
    })?;
    if errors > 0 { Err(Failure::Reported) } else { Ok(()) }
}
