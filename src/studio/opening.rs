//! From the files that someone picks, or a link, to the files of a project. What cannot be used is named in a note.

use super::files::{self, FileKind, ProjectFile};
use super::{Studio, link, refusal, refusal_of};
use crate::compile::Library;
use crate::failure::Fallible;
use crate::finding::{Finding, Kind, Span};
use crate::project::bundle::{self, Bundle};
use crate::project::file_names::{as_named, has_extension};
use crate::project::{encoding, save, unpacking};
use crate::syntax::{self, Rule};
use crate::{archive, ic2, limits, words};
use base64::prelude::*;
use std::collections::HashMap;
use std::path::Path;

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Upload {
    path: String,
    base64: String,
}

#[derive(Default, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Opened {
    /// A name for a project of these files.
    name: String,
    files: Vec<ProjectFile>,
    /// The text of each saved game.
    games: Vec<String>,
    notes: Vec<Note>,
    /// Each file's place in `files`, by its path in lower case.
    #[serde(skip)]
    places: HashMap<String, usize>,
    #[serde(skip)]
    bytes: usize,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Note {
    heading: String,
    lines: Vec<String>,
}

pub(super) fn open(_: &mut Studio, uploads: Vec<Upload>) -> Fallible<Opened> {
    let mut opened = Opened::default();
    for Upload { path, base64 } in uploads {
        let bytes = BASE64_STANDARD.decode(base64).map_err(|why| refusal(why.to_string()))?;
        if has_extension(Path::new(&path), "zip") {
            opened.add_zip(&path, &bytes);
        } else if !archive::is_hidden(&path) {
            opened.add(&path, &bytes);
        }
    }
    Ok(opened.finished())
}

pub(super) fn open_link(_: &mut Studio, link: String) -> Fallible<Opened> {
    let bundle = link::bundle(&link)?;
    let files = unpacking::files_of(&bundle, "shared").map_err(|why| refusal_of(&why))?;
    let title = files.first().and_then(|file| title_in(&file.text));

    let mut opened = Opened::default();
    let stem = files::stem_for(title.as_deref().unwrap_or("shared"));
    opened
        .add_bundle(&format!("{stem}.holo"), &bundle)
        .map_err(|why| refusal_of(&why))?;
    Ok(opened.finished())
}

/// The first text in quotes, which in a mission or a campaign is its title.
fn title_in(source: &str) -> Option<String> {
    let tokens = syntax::tokens(source);
    let quoted = tokens.iter().find(|token| token.kind == syntax::TokenKind::Quoted)?;
    Some(syntax::unescaped(&source[quoted.inner.range()])).filter(|title| !title.is_empty())
}

fn unusable(message: &str) -> Finding {
    Kind::Syntax.at(Span::default(), message)
}

impl Opened {
    fn note(&mut self, heading: &str, line: String) {
        match self.notes.iter_mut().rfind(|note| note.heading == heading) {
            Some(note) => note.lines.push(line),
            None => self.notes.push(Note {
                heading: heading.to_owned(),
                lines: vec![line],
            }),
        }
    }

    fn leave_out(&mut self, path: &str, why: &Finding) {
        let help = if why.help.is_empty() {
            String::new()
        } else {
            format!("; {}", why.help)
        };
        self.note("Not opened", format!("{path}: {}{help}", why.message));
    }

    fn add_zip(&mut self, path: &str, bytes: &[u8]) {
        match archive::read(bytes) {
            Ok(entries) => {
                for entry in entries {
                    self.add(&format!("{}/{}", files::stem_of(path), entry.name), &entry.bytes);
                }
            }
            Err(why) => self.leave_out(path, &why),
        }
    }

    fn add(&mut self, path: &str, bytes: &[u8]) {
        if let Err(why) = self.try_to_add(&as_named(Path::new(path)).to_string_lossy(), bytes) {
            self.leave_out(path, &why);
        }
    }

    fn try_to_add(&mut self, path: &str, bytes: &[u8]) -> Result<(), Finding> {
        let is = |extension| has_extension(Path::new(path), extension);
        let kind = FileKind::of(path);
        let is_json = is(bundle::EXTENSION) || is(save::EXTENSION) || is("json");
        if kind.is_none() && !is_json && !is("txt") {
            return Err(unusable("the studio has no use for this kind of file"));
        }

        let limit = kind.map_or(limits::JSON_BYTES, FileKind::most_bytes);
        if bytes.len() > limit {
            return Err(syntax::too_large(limit));
        }
        if kind == Some(FileKind::Picture) {
            return self.keep(path, BASE64_STANDARD.encode(bytes));
        }

        let text = encoding::decode(bytes)?;
        if let Some(encoding::Guess { encoding, line }) = encoding::guess(bytes) {
            let guess = format!("{path}: line {line} is not UTF-8, so the file was read as {encoding}");
            self.note("Check the accents", guess);
        }

        if is(save::EXTENSION) {
            self.games.push(text);
            Ok(())
        } else if is(bundle::EXTENSION) || Bundle::resembles(&text) && !ic2::resembles(&text) {
            self.add_bundle(path, &text)
        } else if is("json") {
            self.import(path, &text)
        } else if kind.is_some() {
            self.keep(path, text)
        } else if syntax::parse(&syntax::straightened(&text))
            .items
            .first()
            .is_some_and(|it| it.rule == Rule::title)
        {
            self.keep(&with_extension(path, "mission"), text)
        } else {
            Err(unusable("this text is not a mission"))
        }
    }

    /// Each bundle gets a folder, since it has settings of its own.
    fn add_bundle(&mut self, path: &str, text: &str) -> Result<(), Finding> {
        let stem = files::stem_of(path);
        for file in unpacking::files_of(text, stem)? {
            let inside = files::joined("", &file.name).ok_or_else(|| unusable("its name leads out of the bundle"));
            let folder = files::folder_of(path);
            if let Err(why) = inside.and_then(|name| self.keep(&format!("{folder}{stem}/{name}"), file.text)) {
                self.leave_out(&file.name, &why);
            }
        }
        Ok(())
    }

    fn import(&mut self, path: &str, json: &str) -> Result<(), Finding> {
        let first = |findings: Vec<Finding>| findings.into_iter().next().unwrap_or_else(|| unusable("it is empty"));
        let imported = ic2::import(&ic2::read(json).map_err(first)?, &Library::stock().catalog)?;

        for (heading, lines) in imported.summary.sections() {
            let heading = format!("{}: {}", files::stem_of(path), heading.to_lowercase());
            self.notes.push(Note { heading, lines });
        }
        self.keep(&with_extension(path, "mission"), imported.text)
    }

    fn keep(&mut self, path: &str, content: String) -> Result<(), Finding> {
        let path = files::joined("", path).ok_or_else(|| unusable("its name leads out of the project"))?;
        let kind = FileKind::of(&path).ok_or_else(|| unusable("the studio has no use for this kind of file"))?;
        let content = match kind {
            FileKind::Mission | FileKind::Campaign => crate::project::text::as_source(&content),
            FileKind::Toml | FileKind::Army => crate::project::text::with_line_feeds(&content),
            FileKind::Picture => content,
        };

        if let Some(&place) = self.places.get(&words::fold(&path)) {
            let is_the_same = self.files[place].content == content;
            return if is_the_same {
                Ok(())
            } else {
                Err(unusable("another file has that name"))
            };
        }
        if self.files.len() == limits::ZIP_FILES || self.bytes + content.len() > limits::ZIP_BYTES {
            let limit = format!("{} files and {} MiB", limits::ZIP_FILES, limits::ZIP_BYTES >> 20);
            return Err(unusable(&format!("a project holds at most {limit}")));
        }

        self.bytes += content.len();
        self.places.insert(words::fold(&path), self.files.len());
        self.files.push(ProjectFile { path, kind, content });
        Ok(())
    }

    /// Takes away the folders that all the files are in, and finds a name.
    fn finished(mut self) -> Self {
        let mut shared = self.files.first().map_or("", |file| files::folder_of(&file.path));
        for file in &self.files {
            while !file.path.starts_with(shared) {
                shared = files::folder_of(&shared[..shared.len() - 1]);
            }
        }
        let length = shared.len();
        for file in &mut self.files {
            file.path.drain(..length);
        }

        let first = |kind| self.files.iter().find(|file| file.kind == kind);
        let foremost = first(FileKind::Campaign).or(first(FileKind::Mission));
        self.name = foremost
            .and_then(|file| title_in(&file.content))
            .unwrap_or("Untitled".to_owned());
        self
    }
}

fn with_extension(path: &str, extension: &str) -> String {
    format!("{}{}.{extension}", files::folder_of(path), files::stem_of(path))
}
