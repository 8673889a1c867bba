//! Has an installed Edge, Chrome or Chromium print a page as a PDF.

use crate::failure::{Failure, Fallible};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub(super) const EXTENSION: &str = "pdf";
const SETTING: &str = "HOLOTABLE_BROWSER";
const PATIENCE: Duration = Duration::from_secs(180);
const BY_HAND: &str = "or write the page to a name that ends in `.html`, open it in any browser, and print it with \
    \"Save as PDF\", at 100% scale";

const PROGRAMS: [&str; 9] = [
    "msedge.exe",
    "chrome.exe",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "microsoft-edge-stable",
    "chromium",
    "chromium-browser",
    "chrome",
];
/// Windows and macOS do not put their browsers on the path.
const WINDOWS_FOLDERS: [&str; 3] = ["ProgramFiles(x86)", "ProgramFiles", "LocalAppData"];
const WINDOWS_PROGRAMS: [&str; 3] = [
    r"Microsoft\Edge\Application\msedge.exe",
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
];
const MACOS_PROGRAMS: [&str; 3] = ["Google Chrome", "Microsoft Edge", "Chromium"];

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
];

pub(super) struct Browser(PathBuf);

impl Browser {
    pub(super) fn find() -> Fallible<Self> {
        let on_path = |name: &Path| {
            let path = std::env::var_os("PATH").unwrap_or_default();
            std::env::split_paths(&path)
                .filter(|it| it.is_absolute())
                .map(|it| it.join(name))
                .find(|it| it.is_file())
        };

        if let Some(chosen) = std::env::var_os(SETTING).filter(|it| !it.is_empty()).map(PathBuf::from) {
            let found = on_path(&chosen).or(Some(chosen.clone()).filter(|it| it.is_file()));
            let message = format!("{SETTING} names {}, and there is no such program", chosen.display());
            return found
                .map(Self)
                .ok_or_else(|| Failure::usage(message, format!("correct it, {BY_HAND}")));
        }

        let found = PROGRAMS.iter().find_map(|name| on_path(Path::new(name)));
        found
            .or_else(|| usual_places().into_iter().find(|it| it.is_file()))
            .map(Self)
            .ok_or_else(|| {
                Failure::usage(
                    "a PDF needs Edge, Chrome or Chromium, and none was found",
                    format!("install one, or name its program in {SETTING}, {BY_HAND}"),
                )
            })
    }

    /// Prints the page. `mark` goes into the PDF, so that [`has_mark`] knows it again.
    pub(super) fn print(&self, page: &str, mark: &str) -> Fallible<Vec<u8>> {
        self.try_to_print(page, mark).map_err(|error| {
            let message = format!("{} could not print the page: {error}", self.0.display());
            Failure::usage(
                message,
                format!("name another browser's program in {SETTING}, {BY_HAND}"),
            )
        })
    }

    fn try_to_print(&self, page: &str, mark: &str) -> io::Result<Vec<u8>> {
        // With a profile of its own, the browser leaves alone any window that is open.
        let folder = tempfile::Builder::new().prefix("holotable-").tempdir()?;
        let [source, target, profile] = ["page.html", "page.pdf", "profile"].map(|name| folder.path().join(name));
        std::fs::write(&source, page)?;
        let address = url::Url::from_file_path(std::path::absolute(&source)?);
        let address = address.map_err(|()| io::Error::other("the temporary folder has no address"))?;

        let mut command = Command::new(&self.0);
        command
            .args(FLAGS)
            .args(is_root(folder.path()).then_some("--no-sandbox"));
        command.arg(format!("--user-data-dir={}", profile.display()));
        command
            .arg(format!("--print-to-pdf={}", target.display()))
            .arg(address.as_str());
        let status = run(command)?;

        let pdf = std::fs::read(&target).ok().and_then(|pdf| marked(pdf, mark));
        pdf.ok_or_else(|| io::Error::other(format!("it made no PDF ({status})")))
    }
}

fn usual_places() -> Vec<PathBuf> {
    let mut places = Vec::new();
    for folder in WINDOWS_FOLDERS.into_iter().filter_map(std::env::var_os) {
        places.extend(WINDOWS_PROGRAMS.map(|program| Path::new(&folder).join(program)));
    }
    if cfg!(target_os = "macos") {
        places.extend(MACOS_PROGRAMS.map(|name| format!("/Applications/{name}.app/Contents/MacOS/{name}").into()));
    }
    places
}

/// Chromium does not start as root with its sandbox on. `own` is a file that this process has made.
#[cfg(unix)]
fn is_root(own: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    own.metadata().is_ok_and(|metadata| metadata.uid() == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}

fn run(mut command: Command) -> io::Result<ExitStatus> {
    let mut child = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(25));
    }

    child.kill()?;
    child.wait()?;
    Err(io::Error::other(format!(
        "it took more than {} seconds",
        PATIENCE.as_secs()
    )))
}

/// Puts the mark in a comment after the last object, where it moves nothing. Returns `None` if this is no whole PDF.
fn marked(mut pdf: Vec<u8>, mark: &str) -> Option<Vec<u8>> {
    let end = pdf.windows(9).rposition(|word| word == b"startxref")?;
    pdf.splice(end..end, format!("%{mark}\n").into_bytes());
    pdf.starts_with(b"%PDF-").then_some(pdf)
}

/// Whether Holotable printed this PDF, and nothing, such as a reader's notes, has been added since.
pub(super) fn has_mark(pdf: &[u8], mark: &str) -> bool {
    let tail = String::from_utf8_lossy(&pdf[pdf.len().saturating_sub(200)..]).into_owned();
    let before_the_end = tail.rsplit_once("startxref").map_or("", |(before, _)| before);
    pdf.starts_with(b"%PDF-") && before_the_end.ends_with(&format!("%{mark}\n"))
}
