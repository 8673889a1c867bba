//! `holotable sheet`: a mission as pages of a campaign guide, in one file that runs nothing and loads nothing.

mod briefing;
mod cards;
mod elements;
mod events;
mod icons;
mod map;
mod setup;
mod skirmish;
#[cfg(test)]
mod tests;

use crate::drawing::KnownMap;
use crate::engine::StartView;
use crate::html::{SHEET_MARK, page};
use crate::model::{Army, Mission, MissionKind, Rule, RuleId};
use crate::wording::Wording;
use maud::{Markup, html};

const NOTICE: &str = "Unofficial fan content, made with Holotable. \
    Not affiliated with or endorsed by Lucasfilm or Fantasy Flight Games.";

/// Whose copy of the sheet it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    Imperial,
    Rebels,
}

/// One reader's copy of a mission. Each module below adds the methods for some of its sections.
struct Sheet<'m> {
    mission: &'m Mission,
    /// All that the Rebels' copy may show. The Imperial player's has none, and shows everything.
    view: Option<&'m StartView<'m>>,
    wording: Wording<'m>,
}

/// The whole HTML page for one reader. `armies` are listed after the rules of a skirmish.
pub(crate) fn sheet(mission: &Mission, reader: Reader, armies: &[Army]) -> String {
    let view = (reader == Reader::Rebels).then(|| StartView::new(mission));
    let sheet = Sheet {
        mission,
        view: view.as_ref(),
        wording: Wording::new(mission, view.as_ref()),
    };

    let content = sheet.content(armies);
    let body = html! {
        (icons::definitions(&content))
        (content)
        footer { (icons::key(&content)) p { (NOTICE) } }
    };
    page(SHEET_MARK, &mission.title, include_str!("page.css"), &body)
}

impl<'m> Sheet<'m> {
    fn content(&self, armies: &[Army]) -> Markup {
        let text = html! {
            div.boxes { (self.setup()) (self.event_summary()) }
            main {
                (self.briefing())
                (self.secret_rules())
                (self.events())
                (self.endings())
                (self.rewards())
                (self.cards())
                (self.armies(armies))
            }
        };

        // The map is made after the text, since its legend explains the areas that the text has named.
        html! { (self.header()) (self.map()) (text) }
    }

    fn header(&self) -> Markup {
        let mission = self.mission;
        let kind = match mission.kind {
            MissionKind::Side => "Side mission",
            MissionKind::Story => "Story mission",
            MissionKind::Agenda => "Agenda mission",
            MissionKind::Forced => "Forced mission",
            MissionKind::Introduction => "Introductory mission",
            MissionKind::Finale => "Finale",
            MissionKind::Tutorial => "Tutorial",
            MissionKind::Skirmish => "Skirmish",
        };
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
                    (kind)
                    @if let Some(author) = &mission.author { " by " (author) }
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
