//! An author's pictures: which ones are named, and their checked contents.

use super::{LoadedCampaign, LoadedMission, Project};
use crate::diagnostics::FileFindings;
use crate::finding::Finding;
use crate::limits;
use crate::model::{PictureName, SourceFile};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use imagesize::ImageType;
use std::collections::BTreeMap;

/// A picture of a kind that is only pixels, and so can run nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    media_type: &'static str,
    bytes: Vec<u8>,
}

impl Picture {
    fn new(bytes: Vec<u8>, name: &PictureName) -> Result<Self, Finding> {
        const HELP: &str = "make it smaller; 2,000 pixels across is enough for a whole page";
        if bytes.len() > limits::PICTURE_BYTES {
            let why = format!("is larger than the limit of {} MiB", limits::PICTURE_BYTES >> 20);
            return Err(name.refusal(&why, HELP));
        }

        let media_type = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => "image/png",
            Ok(ImageType::Jpeg) => "image/jpeg",
            Ok(ImageType::Gif) => "image/gif",
            Ok(ImageType::Webp) => "image/webp",
            _ => return Err(name.not_a_picture()),
        };
        let size = imagesize::blob_size(&bytes).map_err(|_| name.not_a_picture())?;
        if size.width.saturating_mul(size.height) > limits::PICTURE_PIXELS {
            let why = format!(
                "has more than the limit of {} million pixels",
                limits::PICTURE_PIXELS / 1_000_000
            );
            return Err(name.refusal(&why, HELP));
        }
        Ok(Self { media_type, bytes })
    }

    pub(super) fn base64(&self) -> String {
        BASE64_STANDARD.encode(&self.bytes)
    }

    pub(crate) fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type, self.base64())
    }
}

/// The name of the file that names a picture, and the picture's path from there.
pub(crate) type PictureKey = (String, String);

/// A picture's name, with the file that gives it.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'p> {
    pub file: &'p SourceFile,
    pub name: &'p PictureName,
}

impl Wanted<'_> {
    pub(crate) fn key(self) -> PictureKey {
        (self.file.name.clone(), self.name.path.clone())
    }
}

/// Gives the contents of a picture's file, or says why it cannot.
pub(crate) type ReadPicture<'r> = &'r dyn Fn(Wanted) -> Result<Vec<u8>, Finding>;

/// Pictures that have been read and checked.
#[derive(Default)]
pub(crate) struct Album {
    pub(super) pictures: BTreeMap<PictureKey, Picture>,
    bytes: usize,
    /// The pictures that could not be had, by file.
    pub faults: Vec<FileFindings>,
}

impl Album {
    pub(crate) fn get(&self, wanted: Wanted) -> Option<&Picture> {
        self.pictures.get(&wanted.key())
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Picture> {
        self.pictures.values()
    }

    /// Adds these pictures of a project. A bundle has them all, so for one of those `read` is never asked.
    pub(crate) fn add(&mut self, project: &Project, all: Vec<Wanted>, read: ReadPicture) {
        for wanted in all {
            if self.get(wanted).is_some() {
                continue;
            }
            match self.fetch(project, wanted, read) {
                Ok(picture) => {
                    self.bytes += picture.bytes.len();
                    self.pictures.insert(wanted.key(), picture);
                }
                Err(finding) => self.note_fault(wanted.file, finding),
            }
        }
    }

    fn fetch(&mut self, project: &Project, wanted: Wanted, read: ReadPicture) -> Result<Picture, Finding> {
        let name = wanted.name;
        let too_many = || {
            let why = format!(
                "takes the pictures past the limit of {} MiB in all",
                limits::ALBUM_BYTES >> 20
            );
            name.refusal(&why, "make the largest ones smaller")
        };
        if let Some(fault) = name.fault() {
            return Err(fault);
        }
        if self.bytes > limits::ALBUM_BYTES {
            return Err(too_many());
        }

        let bytes = match &project.bundled_pictures {
            None => read(wanted)?,
            Some(bundled) => {
                let decoded = bundled
                    .get(&wanted.key())
                    .and_then(|text| BASE64_STANDARD.decode(text).ok());
                decoded.ok_or_else(|| name.refusal("is not in the bundle", "ask its author to build it again"))?
            }
        };
        // Those that are refused count too, so that one bad file cannot be read without end.
        let size = bytes.len();
        let picture = Picture::new(bytes, name).inspect_err(|_| self.bytes += size)?;
        if self.bytes + size > limits::ALBUM_BYTES {
            self.bytes += size;
            return Err(too_many());
        }
        Ok(picture)
    }

    fn note_fault(&mut self, file: &SourceFile, finding: Finding) {
        match self.faults.last_mut() {
            Some(last) if last.file.name == file.name => last.findings.push(finding),
            _ => self.faults.push(FileFindings {
                file: file.clone(),
                findings: vec![finding],
            }),
        }
    }
}

impl Project {
    /// The pictures on the cards of the packs.
    pub(crate) fn wanted_pictures(&self) -> Vec<Wanted<'_>> {
        let names = self
            .library
            .catalog
            .cards
            .iter()
            .filter_map(|card| card.picture.as_ref());
        names.filter_map(|name| self.locate(name)).collect()
    }

    /// Joins a picture's name to its file, if that is part of a pack.
    pub(crate) fn locate<'p>(&'p self, name: &'p PictureName) -> Option<Wanted<'p>> {
        let file = self.library.catalog.files.get(name.pack_file?)?;
        Some(Wanted { file, name })
    }
}

impl LoadedMission {
    /// The mission's own picture, and those on its own cards.
    pub(crate) fn wanted_pictures(&self) -> Vec<Wanted<'_>> {
        let on_cards = self.mission.own_cards.iter().map(|own| &own.card.picture);
        let names = [&self.mission.picture].into_iter().chain(on_cards).flatten();
        let file = &self.report.file;
        names.map(|name| Wanted { file, name }).collect()
    }
}

impl LoadedCampaign {
    pub(crate) fn cover(&self) -> Option<Wanted<'_>> {
        let file = &self.report.file;
        self.outline.picture.as_ref().map(|name| Wanted { file, name })
    }

    /// The cover, and the pictures of all the missions.
    pub(crate) fn wanted_pictures(&self) -> Vec<Wanted<'_>> {
        let of_missions = self.missions.iter().flatten().flat_map(LoadedMission::wanted_pictures);
        self.cover().into_iter().chain(of_missions).collect()
    }
}

/// What is wrong with these pictures, which are all named in one file. `known` is what has been found there already.
pub(crate) fn faults(project: &Project, wanted: Vec<Wanted>, known: &[Finding], read: ReadPicture) -> Vec<Finding> {
    let mut album = Album::default();
    album.add(project, wanted, read);

    let is_new = |fault: &Finding| !known.iter().any(|it| (it.kind, it.span) == (fault.kind, fault.span));
    album
        .faults
        .into_iter()
        .flat_map(|it| it.findings)
        .filter(is_new)
        .collect()
}
