//! A campaign, or several missions, as one booklet.

mod campaign;
mod components;
mod flow;
mod layers;
mod log;
mod sequels;

pub(crate) use campaign::campaign_rules;
pub(crate) use sequels::sequel;

use super::cards::{Face, cut_outs};
use super::document::{Document, NOTICE, with_footer};
use super::elements::{field, inline, section, story};
use super::{Additions, Edition, Sheet, kind_name};
use crate::campaign::{MissionEntry, Outline};
use crate::project::{LoadedCampaign, LoadedMission, Project};
use crate::wording::{Phrase, phrase};
use crate::words;
use maud::{Markup, html};

pub(crate) struct Booklet<'b> {
    pub title: String,
    pub campaign: Option<&'b LoadedCampaign>,
    /// The missions that are no part of the campaign.
    pub missions: &'b [LoadedMission],
}

/// A mission that has a sheet, with what the campaign says of it.
#[derive(Clone, Copy)]
struct Chapter<'b> {
    loaded: &'b LoadedMission,
    entry: Option<&'b MissionEntry>,
}

/// What starts on a new page, and has a line in the contents.
struct Part {
    title: String,
    note: &'static str,
    body: Markup,
}

impl Part {
    fn headed(title: &str, body: &Markup) -> Self {
        Self {
            title: title.to_owned(),
            note: "",
            body: html! { header { h1 { (title) } } (body) },
        }
    }
}

impl<'b> Booklet<'b> {
    pub(crate) fn page(&self, edition: Edition) -> String {
        let document = Document::new(edition);
        let parts = self.parts(&document);

        // A page cannot learn its own numbers, so the contents go by parts, whose numbers are at the foot of each page.
        let mut style = include_str!("booklet.css").to_owned();
        for number in 1..=parts.len() {
            style += &format!("#part-{number} {{ page: part-{number}; }}\n");
            style += &format!("@page part-{number} {{ @bottom-left {{ content: \"Part {number}\"; }} }}\n");
        }

        let body = html! {
            (self.cover(&document))
            article.part { (contents(&parts)) (self.credits()) }
            @for (number, part) in (1..).zip(&parts) { article.part id={ "part-" (number) } { (part.body) } }
        };
        document.page(&self.title, &style, &body)
    }

    fn outline(&self) -> Option<&'b Outline> {
        self.campaign.map(|it| &it.outline)
    }

    fn chapters(&self) -> Vec<Chapter<'b>> {
        let mut chapters = Vec::new();
        if let Some(campaign) = self.campaign {
            for (entry, loaded) in campaign.outline.missions.iter().zip(&campaign.missions) {
                let entry = Some(entry);
                chapters.extend(loaded.as_ref().map(|loaded| Chapter { loaded, entry }));
            }
        }
        chapters.extend(self.missions.iter().map(|loaded| Chapter { loaded, entry: None }));
        chapters
    }

    fn parts(&self, document: &Document) -> Vec<Part> {
        let chapters = self.chapters();
        let mut parts = Vec::from_iter(self.campaign.map(|it| campaign::part(it, document)));
        let mut faces = self.mission_faces(document, &chapters);

        for chapter in &chapters {
            Sheet::with(document, chapter.loaded, |sheet| {
                parts.push(self.mission_part(sheet, chapter.entry));
                faces.extend(sheet.own_faces_to_cut_out());
            });
        }
        parts.extend(self.outline().map(|it| log::part(it, document)));
        if document.shows_secrets() && !chapters.is_empty() {
            parts.push(components::part(&chapters));
        }

        for project in self.projects() {
            faces.extend(Face::of_packs(document, project));
        }
        if !faces.is_empty() {
            parts.push(Part {
                title: "Cards to Cut Out".to_owned(),
                note: "",
                body: cut_outs(&faces),
            });
        }
        parts
    }

    fn mission_part(&self, sheet: &Sheet, entry: Option<&MissionEntry>) -> Part {
        let mut additions = Additions::default();
        if let Some((outline, entry)) = self.outline().zip(entry) {
            additions.kind = Some(entry.kind);
            if let Some(briefing) = &entry.briefing {
                additions.before = section("long", "The Story So Far", &story(&Phrase::authored(briefing)));
            }
            if sheet.shows_secrets() {
                additions.after = section("long", "What Comes Next", &sequels::list(outline, entry));
            }
        }
        Part {
            title: entry.map_or(&sheet.mission.title, |it| &it.title).clone(),
            note: kind_name(additions.kind.unwrap_or(sheet.mission.kind)),
            body: with_footer(&sheet.content(&additions)),
        }
    }

    /// A card for each mission, but not for one that is played from a book and has its card in a box.
    fn mission_faces(&self, document: &Document, chapters: &[Chapter]) -> Vec<Face> {
        if !document.shows_secrets() {
            return Vec::new();
        }
        let mut faces: Vec<Face> = chapters
            .iter()
            .map(|it| Face::of_mission(document, it.loaded, it.entry))
            .collect();

        for project in self.projects() {
            let catalog = &project.library.catalog;
            for card in catalog.mission_cards.iter().filter(|card| !card.is_stock) {
                if chapters
                    .iter()
                    .any(|it| words::same(&it.loaded.mission.title, &card.name))
                {
                    continue;
                }
                let entry = self.outline().and_then(|it| Some(it.entry(it.named(&card.name)?)));
                let in_campaign = entry
                    .zip(self.campaign)
                    .map(|(entry, it)| (entry, &it.project.library.catalog));
                faces.push(match in_campaign {
                    Some((entry, catalog)) => Face::of_entry(entry, catalog),
                    None => Face::of_mission_card(card),
                });
            }
        }
        faces
    }

    fn projects(&self) -> Vec<&'b Project> {
        let of_missions = self.missions.iter().map(|it| &*it.project);
        let mut projects: Vec<&Project> = Vec::new();
        for project in self.campaign.map(|it| &*it.project).into_iter().chain(of_missions) {
            if !projects.iter().any(|&known| std::ptr::eq(known, project)) {
                projects.push(project);
            }
        }
        projects
    }

    /// The campaign's author, or else those of the missions.
    fn authors(&self) -> Vec<&'b str> {
        if let Some(outline) = self.outline() {
            return outline.author.as_deref().into_iter().collect();
        }
        let mut authors: Vec<&str> = self
            .missions
            .iter()
            .filter_map(|it| it.mission.author.as_deref())
            .collect();
        authors.sort_unstable();
        authors.dedup();
        authors
    }

    fn cover(&self, document: &Document) -> Markup {
        let what = match self.outline() {
            Some(outline) => format!("A campaign of {}", words::count(outline.stages.len(), "stage")),
            None => words::count(self.missions.len(), "mission"),
        };
        // More would not fit. The credits name them all.
        let authors = Some(self.authors()).filter(|it| (1..=4).contains(&it.len()));
        let reader = if document.shows_secrets() {
            "For the Imperial player’s eyes only"
        } else {
            "For the Rebels"
        };

        html! {
            article.cover {
                h1 { (self.title) }
                p.subtitle { (what) " for Star Wars: Imperial Assault" }
                @if let Some(authors) = authors { p.subtitle { "by " (words::list(authors, "and")) } }
                @match document.picture(self.campaign.and_then(LoadedCampaign::cover)) {
                    Some(class) => { div.cover-art.(class) {} },
                    None => { div.cover-art.plain {} },
                }
                p { b { (reader) } }
                @if let Some(version) = self.outline().and_then(|it| it.version.as_ref()) { p { "Version " (version) } }
                p { small { (NOTICE) " You need the game to play." } }
            }
        }
    }

    fn credits(&self) -> Markup {
        let outline = self.outline();
        let body = html! {
            @if let Some(author) = outline.and_then(|it| it.author.as_ref()) { (field("Campaign", &phrase!("{}", author))) }
            @if let Some(version) = outline.and_then(|it| it.version.as_ref()) { (field("Version", &phrase!("{}", version))) }
            @for chapter in self.chapters() {
                @let mission = &chapter.loaded.mission;
                @let version = mission.version.as_ref().map(|it| format!("version {it}"));
                @let credit = words::joined(mission.author.iter().chain(&version), ", ");
                @if !credit.is_empty() { (field(&mission.title, &phrase!("{}", credit))) }
            }
            @if let Some(credits) = outline.and_then(|it| it.credits.as_ref()) { p { (inline(&Phrase::authored(credits))) } }
            p { "Laid out by Holotable " (env!("CARGO_PKG_VERSION")) "." }
        };
        section("spaced", "Credits", &body)
    }
}

fn contents(parts: &[Part]) -> Markup {
    html! {
        header { h1 { "Contents" } }
        table.contents {
            @for (number, part) in (1..).zip(parts) {
                tr {
                    td { "Part " (number) }
                    td { a href={ "#part-" (number) } { (part.title) } }
                    td { (part.note) }
                }
            }
        }
    }
}
