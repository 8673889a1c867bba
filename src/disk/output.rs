//! The file that a command makes from a mission, and which files it may take the place of.

use super::files;
use super::pdf::{self, Browser};
use super::write::{self, Target};
use crate::export;
use crate::failure::{Failure, Fallible};
use crate::html;
use crate::limits;
use crate::play::proof;
use crate::project::bundle::{self, Bundle};
use crate::project::campaign_bundle::CampaignBundle;
use std::path::{Path, PathBuf};

// Version 0.1 put no mark in its pages, so they are known by these parts, whatever today's pages look like.
const UNMARKED_START: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>"#;
const UNMARKED_SHEET_END: &str = "<p>Unofficial fan content, made with Holotable. \
    Not affiliated with or endorsed by Lucasfilm or Fantasy Flight Games.</p></footer>\n</html>";
const UNMARKED_REPORT_PARTS: [&str; 2] = [
    ": balance report</title>\n<style>\n",
    "<h2>In detail</h2>\n<p>To watch a game: <code>holotable play ",
];

/// A browser may store pictures less tightly than their files did.
const LARGEST_PDF: usize = 256 << 20;

/// What a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Product {
    Bundle,
    Sheet,
    Report,
    Playtest,
    Import,
    Export,
    /// An edited copy of a mission.
    Mission,
}

impl Product {
    fn noun(self) -> &'static str {
        match self {
            Self::Bundle => "bundle",
            Self::Sheet => "sheet",
            Self::Report => "report",
            Self::Playtest => "playtest",
            Self::Import => "import",
            Self::Export => "export",
            Self::Mission => "copy",
        }
    }

    /// Whether Holotable wrote this text as such a product.
    fn matches(self, text: &str) -> bool {
        let is_unmarked = text.starts_with(UNMARKED_START);
        match self {
            Self::Bundle => Bundle::parse(text).is_ok() || CampaignBundle::parse(text).is_ok(),
            Self::Sheet if is_unmarked => text.trim_end().ends_with(UNMARKED_SHEET_END),
            Self::Sheet => has_mark(text, html::SHEET_MARK),
            Self::Report if is_unmarked => UNMARKED_REPORT_PARTS.iter().all(|part| text.contains(part)),
            Self::Report => has_mark(text, html::REPORT_MARK),
            Self::Playtest => proof::is_proof(text),
            Self::Export => export::is_a_mission(text),
            // An import or a copy is made to be edited, so none is safe to replace.
            Self::Import | Self::Mission => false,
        }
    }

    /// The generator mark, if the product is a page.
    fn mark(self) -> Option<&'static str> {
        match self {
            Self::Sheet => Some(html::SHEET_MARK),
            Self::Report => Some(html::REPORT_MARK),
            Self::Bundle | Self::Playtest | Self::Import | Self::Export | Self::Mission => None,
        }
    }

    /// The extensions that would make this product be taken for a mission.
    fn misleading_extensions(self) -> &'static [&'static str] {
        match self {
            Self::Bundle => &["mission"],
            Self::Sheet | Self::Report | Self::Playtest | Self::Export => &["mission", bundle::EXTENSION],
            Self::Import => &[],
            Self::Mission => &[bundle::EXTENSION],
        }
    }
}

/// Whether a page has this generator mark. Only a mark before the title counts, since a page about Holotable may quote
/// one.
fn has_mark(page: &str, mark: &str) -> bool {
    let Some((head, _)) = page.split_once("<title>") else {
        return false;
    };
    head.starts_with("<!doctype html>\n") && head.lines().any(|line| line == mark)
}

/// A path that has been found fit to write to.
pub(crate) struct Output {
    path: PathBuf,
    product: Product,
    force: bool,
    /// What prints the page, if the path is that of a PDF.
    browser: Option<Browser>,
}

impl Output {
    /// Checks that the path may be written, so call it before the work is done. `inputs` are the files that the command
    /// reads.
    pub(crate) fn new(path: &Path, product: Product, force: bool, inputs: &[PathBuf]) -> Fallible<Self> {
        let mut output = Self {
            path: path.to_owned(),
            product,
            force,
            browser: None,
        };
        if let Target::File(_) = write::must_be_writable(path)? {
            output.refuse_to_replace_input(inputs)?;
            output.refuse_to_replace_other_work()?;
            output.refuse_misleading_name()?;
        }
        if product.mark().is_some() && files::has_extension(path, pdf::EXTENSION) {
            output.browser = Some(Browser::find()?);
        }
        Ok(output)
    }

    pub(crate) fn is_pdf(&self) -> bool {
        self.browser.is_some()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn write(&self, text: &str) -> Fallible {
        let pdf = match (&self.browser, self.product.mark()) {
            (Some(browser), Some(mark)) => Some(browser.print(text, mark)?),
            _ => None,
        };
        self.write_bytes(pdf.as_deref().unwrap_or(text.as_bytes()))
    }

    pub(crate) fn write_bytes(&self, bytes: &[u8]) -> Fallible {
        // Something may have been saved there while the work went on.
        self.refuse_to_replace_other_work()?;
        write::replace(&self.path, bytes)
    }

    fn refuse_to_replace_input(&self, inputs: &[PathBuf]) -> Fallible {
        let Ok(real) = self.path.canonicalize() else {
            return Ok(());
        };
        let is_input = inputs
            .iter()
            .any(|input| input.canonicalize().is_ok_and(|input| input == real));
        if !is_input {
            return Ok(());
        }

        let (noun, name) = (self.product.noun(), self.path.display());
        let message = format!("the {noun} would take the place of its original, {name}");
        Err(Failure::usage(
            message,
            "give another name; not even `--force` replaces a file that the command reads",
        ))
    }

    fn refuse_to_replace_other_work(&self) -> Fallible {
        // An empty file holds no work, and scripts get one from `mktemp`.
        let holds_work = self
            .path
            .metadata()
            .is_ok_and(|known| known.is_file() && known.len() > 0);
        if self.force || !holds_work || self.holds_own_product() {
            return Ok(());
        }

        let (noun, name) = (self.product.noun(), self.path.display());
        let message = match self.product {
            Product::Import | Product::Mission => format!("{name} is there already"),
            Product::Export => format!("{name} is there already, and is not an export as Holotable wrote it"),
            _ => format!("{name} is there already, and is not a {noun} that Holotable wrote"),
        };
        Err(Failure::usage(
            message,
            "give another name, or add `--force` to replace it",
        ))
    }

    fn holds_own_product(&self) -> bool {
        let is_own_package =
            || files::read_at_most(&self.path, limits::ZIP_BYTES).is_ok_and(|it| export::is_a_package(&it));
        let is_own_pdf = |mark| files::read_at_most(&self.path, LARGEST_PDF).is_ok_and(|it| pdf::has_mark(&it, mark));
        matches!(files::read_text(&self.path, limits::JSON_BYTES), Ok(Ok(text)) if self.product.matches(&text))
            || self.product.mark().is_some_and(is_own_pdf)
            || self.product == Product::Export && is_own_package()
    }

    fn refuse_misleading_name(&self) -> Fallible {
        let extensions = self.product.misleading_extensions();
        let misleads = extensions
            .iter()
            .any(|extension| files::has_extension(&self.path, extension));
        if self.force || !misleads {
            return Ok(());
        }

        let message = format!(
            "{} is a name for a mission, not for {} {}",
            self.path.display(),
            if self.product == Product::Export { "an" } else { "a" },
            self.product.noun()
        );
        Err(Failure::usage(
            message,
            "give another name, or add `--force` to use this one",
        ))
    }
}
