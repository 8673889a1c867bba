//! `holotable sheet`: a mission as pages of a campaign guide, in one file that runs nothing and loads nothing.

mod booklet;
mod briefing;
mod cards;
mod document;
mod elements;
mod events;
mod icons;
mod map;
mod setup;
mod skirmish;
#[cfg(test)]
mod tests;

pub(crate) use booklet::{Booklet, campaign_rules, sequel};
pub(crate) use cards::abilities_of;
pub(crate) use document::{Edition, Paper, Reader};

use crate::drawing::KnownMap;
use crate::engine::StartView;
use crate::model::{Army, Mission, MissionKind, Rule, RuleId};
use crate::project::LoadedMission;
use crate::project::pictures::Wanted;
use crate::wording::{LaterRules, Wording};
use cards::Face;
use document::Document;
use maud::{Markup, html};

/// One reader's copy of a mission. Each module above adds the methods for some of its sections.
struct Sheet<'m> {
    document: &'m Document<'m>,
    loaded: &'m LoadedMission,
    mission: &'m Mission,
    /// All that the Rebels' copy may show. The Imperial player's has none, and shows everything.
    view: Option<&'m StartView<'m>>,
    wording: Wording<'m>,
    later: LaterRules<'m>,
}

/// What a booklet or a skirmish adds to a mission's own text.
#[derive(Default)]
struct Additions {
    /// The kind of mission that a campaign takes it for.
    kind: Option<MissionKind>,
    before: Markup,
    after: Markup,
}

/// The whole HTML page of one mission. `armies` are listed after the rules of a skirmish. A mission that needs a card
/// which no box holds gets a page of cards to cut out, and `with_cards` asks for that page in any case.
pub(crate) fn sheet(loaded: &LoadedMission, edition: Edition, armies: &[Army], with_cards: bool) -> String {
    let document = Document::new(edition);
    let (content, mut faces) = Sheet::with(&document, loaded, |sheet| {
        let additions = Additions {
            after: sheet.armies(armies),
            ..Additions::default()
        };
        (sheet.content(&additions), sheet.faces_to_cut_out())
    });
    if with_cards || !faces.is_empty() {
        faces.insert(0, Face::of_mission(&document, loaded, None));
    }

    let body = html! {
        (document::with_footer(&content))
        @if !faces.is_empty() { article.part { (cards::cut_outs(&faces)) } }
    };
    document.page(&loaded.mission.title, "", &body)
}

fn kind_name(kind: MissionKind) -> &'static str {
    match kind {
        MissionKind::Side => "Side mission",
        MissionKind::Story => "Story mission",
        MissionKind::Agenda => "Agenda mission",
        MissionKind::Forced => "Forced mission",
        MissionKind::Introduction => "Introductory mission",
        MissionKind::Finale => "Finale",
        MissionKind::Tutorial => "Tutorial",
        MissionKind::Skirmish => "Skirmish",
    }
}

impl<'m> Sheet<'m> {
    /// A sheet borrows the Rebels' view, so it lives only for the call of `make`.
    fn with<T>(document: &Document, loaded: &LoadedMission, make: impl FnOnce(&Sheet) -> T) -> T {
        let mission = &loaded.mission;
        let view = (!document.shows_secrets()).then(|| StartView::new(mission));
        make(&Sheet {
            document,
            loaded,
            mission,
            view: view.as_ref(),
            wording: Wording::new(mission, view.as_ref()),
            later: LaterRules::of(mission),
        })
    }

    fn content(&self, additions: &Additions) -> Markup {
        let text = html! {
            div.boxes { (self.setup()) (self.event_summary()) }
            div.text {
                (additions.before)
                (self.briefing())
                (self.secret_rules())
                (self.rules_for_later())
                (self.events())
                (self.endings())
                (self.rewards())
                (additions.after)
                (self.cards())
            }
        };

        // The map is made after the text, since its legend explains the areas that the text has named.
        let kind = additions.kind.unwrap_or(self.mission.kind);
        html! { (self.header(kind)) (self.illustration()) (self.map()) (text) }
    }

    fn illustration(&self) -> Markup {
        let file = &self.loaded.report.file;
        let wanted = self.mission.picture.as_ref().map(|name| Wanted { file, name });
        html! { @if let Some(class) = self.document.picture(wanted) { div.banner.(class) {} } }
    }

    fn header(&self, kind: MissionKind) -> Markup {
        let mission = self.mission;
        let reader = if mission.has_armies {
            "For both players"
        } else if self.shows_secrets() {
            "For the Imperial player’s eyes only"
        } else {
            "For the Rebels"
        };

        html! {
            header {
                h1 { (mission.title) }
                p {
                    (kind_name(kind))
                    @if let Some(author) = &mission.author { " by " (author) }
                    @if let Some(version) = &mission.version { ", version " (version) }
                    br;
                    b { (reader) }
                }
            }
        }
    }

    fn shows_secrets(&self) -> bool {
        self.view.is_none()
    }

    fn known_map(&self) -> KnownMap<'m> {
        KnownMap {
            mission: self.mission,
            view: self.view,
        }
    }

    /// The rules that `fits` accepts and the reader knows of, in the order of the file. Nested rules are left out.
    fn rules(&self, fits: impl Fn(&Rule) -> bool) -> Vec<RuleId> {
        let is_listed = |&id: &RuleId| {
            let rule = self.mission.rule(id);
            !rule.nested && fits(rule) && self.wording.is_told(id)
        };
        self.mission.rule_ids().filter(is_listed).collect()
    }
}
