//! One printed file: whose copy it is, its paper, its pictures and its frame.

use super::icons;
use crate::html::{SHEET_MARK, page};
use crate::project::pictures::{Album, Picture, Wanted};
use maud::{Markup, html};
use std::cell::RefCell;

pub(super) const NOTICE: &str = "Unofficial fan content, made with Holotable. \
    Not affiliated with or endorsed by Lucasfilm or Fantasy Flight Games.";

/// Whose copy it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    Imperial,
    Rebels,
}

#[derive(Clone, Copy)]
pub(crate) enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy)]
pub(crate) struct Edition<'a> {
    pub reader: Reader,
    /// With `None`, the printer chooses.
    pub paper: Option<Paper>,
    pub album: &'a Album,
}

pub(super) struct Document<'a> {
    edition: Edition<'a>,
    /// The pictures that have been shown, by their place in the album. No other goes into the file.
    shown: RefCell<Vec<usize>>,
}

impl<'a> Document<'a> {
    pub(super) fn new(edition: Edition<'a>) -> Self {
        Self {
            edition,
            shown: RefCell::default(),
        }
    }

    pub(super) fn shows_secrets(&self) -> bool {
        self.edition.reader == Reader::Imperial
    }

    /// The class that gives an element this picture. So a picture is in the file once, however often it is shown.
    pub(super) fn picture(&self, wanted: Option<Wanted>) -> Option<String> {
        let picture = self.edition.album.get(wanted?)?;
        let place = self.edition.album.all().position(|it| std::ptr::eq(it, picture))?;

        let mut shown = self.shown.borrow_mut();
        let number = shown.iter().position(|&it| it == place).unwrap_or_else(|| {
            shown.push(place);
            shown.len() - 1
        });
        Some(format!("picture-{number}"))
    }

    /// The whole file. `more_style` must hold none of an author's text.
    pub(super) fn page(&self, title: &str, more_style: &str, body: &Markup) -> String {
        let mut style = include_str!("page.css").to_owned();
        if body.0.contains("<div class=\"cut-row\">") {
            style += include_str!("cards/cards.css");
        }
        style += more_style;
        style += match self.edition.paper {
            Some(Paper::A4) => "@page { size: A4; }\n",
            Some(Paper::Letter) => "@page { size: letter; }\n",
            None => "",
        };

        let all: Vec<&Picture> = self.edition.album.all().collect();
        for (number, &place) in self.shown.borrow().iter().enumerate() {
            style += &format!(
                ".picture-{number} {{ background-image: url({}); }}\n",
                all[place].data_url()
            );
        }
        page(SHEET_MARK, title, &style, &html! { (icons::definitions(body)) (body) })
    }
}

/// Some pages, followed by the key to their icons and the notice.
pub(super) fn with_footer(content: &Markup) -> Markup {
    html! { (content) footer { (icons::key(content)) p { (NOTICE) } } }
}
