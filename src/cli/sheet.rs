//! `holotable sheet`: a mission as a page to print, or a campaign or several missions as a booklet.

use super::Console;
use super::party::ArmyArguments;
use super::printable::Printable;
use crate::disk::{Input, Output, Product};
use crate::failure::{Failure, Fallible};
use crate::sheet::{self, Booklet, Edition, Paper, Reader};
use crate::{escape, words};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Missions, a campaign, a folder or a bundle, or shipped ones by name
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Where to write it, as .html or .pdf [default: its name with .html or -rebels.html, beside it]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace that file even if it is not a sheet
    #[arg(long)]
    force: bool,
    /// Give only what the Rebels may know
    #[arg(long)]
    rebels: bool,
    /// The size of the pages [default: a4 for a PDF; a page takes the printer's]
    #[arg(long, value_name = "SIZE")]
    paper: Option<PaperSize>,
    /// Add the mission's card to cut out, even if it has no other cards
    #[arg(long)]
    cards: bool,
    /// The title of a booklet of missions [default: the folder's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    armies: ArmyArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaperSize {
    A4,
    Letter,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let (campaign, missions) = Input::campaign_and_missions(&arguments.files)?;
    let loaded = Printable::load(campaign, &missions)?;
    let path = arguments
        .output
        .clone()
        .unwrap_or_else(|| arguments.default_path(&loaded));
    let inputs = [loaded.inputs(), arguments.armies.files()].concat();
    let output = Output::new(&path, Product::Sheet, arguments.force, &inputs)?;
    loaded.note_guesses(&arguments.armies.files());

    let edition = Edition {
        reader: if arguments.rebels {
            Reader::Rebels
        } else {
            Reader::Imperial
        },
        paper: match arguments.paper {
            Some(PaperSize::A4) => Some(Paper::A4),
            Some(PaperSize::Letter) => Some(Paper::Letter),
            None => output.is_pdf().then_some(Paper::A4),
        },
        album: &loaded.album,
    };
    let (what, page) = if let (None, [only]) = (&loaded.campaign, loaded.missions.as_slice()) {
        // A deck is its player's secret, so only armies that were asked for are printed.
        let armies = arguments.armies.load(only)?;
        let page = sheet::sheet(only, edition, &armies, arguments.cards);
        (format!("sheet of \"{}\"", only.mission.title), page)
    } else {
        let booklet = arguments.booklet(&loaded)?;
        (format!("booklet of \"{}\"", booklet.title), booklet.page(edition))
    };
    output.write(&page)?;

    let whose = if arguments.rebels { "Rebels' " } else { "" };
    let done = format!("Wrote the {whose}{what} to {}", path.display());
    console.print(&(escape::one_line(&done) + "\n"))
}

impl Arguments {
    fn booklet<'p>(&self, loaded: &'p Printable) -> Fallible<Booklet<'p>> {
        if self.armies.flag().is_some() {
            return Err(Failure::usage(
                "a booklet lists no armies",
                "print that skirmish's sheet by itself",
            ));
        }
        let of_campaign = loaded.campaign.as_ref().map(|it| it.outline.title.clone());
        let of_folder = || Some(words::capitalised(&self.folder_name()?.replace(['-', '_'], " ")));
        Ok(Booklet {
            title: self
                .title
                .clone()
                .or(of_campaign)
                .or_else(of_folder)
                .unwrap_or("Missions".to_owned()),
            campaign: loaded.campaign.as_ref(),
            missions: &loaded.missions,
        })
    }

    fn only_folder(&self) -> Option<&Path> {
        match self.files.as_slice() {
            [only] if only.is_dir() => Some(only),
            _ => None,
        }
    }

    fn folder_name(&self) -> Option<String> {
        let folder = self.only_folder()?.canonicalize().ok()?;
        Some(folder.file_name()?.to_string_lossy().into_owned())
    }

    fn default_path(&self, loaded: &Printable) -> PathBuf {
        let ending = if self.rebels { "-rebels.html" } else { ".html" };
        if loaded.campaign.is_some() || loaded.missions.len() == 1 {
            return loaded.beside(ending);
        }
        self.only_folder()
            .unwrap_or(Path::new(""))
            .join(format!("booklet{ending}"))
    }
}
