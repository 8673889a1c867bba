//! A mission's rules in English, and the forms that add to them.

use super::Studio;
use super::map::Rewrite;
use super::positions::{Positions, Range, TextEdit};
use crate::editing::{self, Filled, Forms, Sketch};
use crate::failure::Fallible;
use crate::finding::Span;
use crate::model::{Mission, Role, SourceFile};
use crate::project::LoadedMission;
use crate::wording;

/// Each rule is worded by itself, which reads the whole mission.
const MOST_RULES: usize = 200;

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct RulesPage {
    rules: Vec<WordedRule>,
    forms: Forms,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct WordedRule {
    kind: &'static str,
    title: String,
    wording: String,
    range: Range,
    /// The edit that takes it out.
    removal: TextEdit,
}

pub(super) fn rules(studio: &mut Studio, path: String) -> Fallible<RulesPage> {
    let project = studio.workspace.project(&path);
    studio.with_mission(&path, |document, positions| {
        Ok(RulesPage {
            rules: worded(
                document.mission(),
                document.source(),
                Span::new(0, document.source().len()),
                positions,
            ),
            forms: editing::forms(document.mission(), project.boxes.as_deref()),
        })
    })
}

/// The rules that are written within a span, other than those inside others.
fn worded(mission: &Mission, source: &str, within: Span, positions: &Positions) -> Vec<WordedRule> {
    let rules = mission.rule_ids().map(|id| (id, mission.rule(id)));
    let listed = rules.filter(|(_, rule)| !rule.nested && within.contains(rule.span));

    let worded = listed.take(MOST_RULES).map(|(id, rule)| WordedRule {
        kind: match rule.role {
            Role::Event => "Event",
            Role::Ending(_) => "Ending",
            Role::Interaction { .. } => "Interaction",
            Role::Action { .. } => "Action",
            _ => "Rule",
        },
        title: rule.title.clone(),
        wording: wording::worded_rule(mission, id).trim_end().to_owned(),
        range: positions.range(rule.span),
        removal: positions.edit(&editing::removal(source, rule.span)),
    });
    worded.collect()
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct FormRequest {
    path: String,
    form: Filled,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct RuleDraft {
    source: String,
    rules: Vec<WordedRule>,
    /// What `check` would say of the new rules.
    remarks: Vec<String>,
    /// Whether they compile, whatever the checks then find.
    compiles: bool,
    rewrite: Rewrite,
}

/// What a form would write, and what that would mean.
pub(super) fn draft_rule(studio: &mut Studio, FormRequest { path, form }: FormRequest) -> Fallible<RuleDraft> {
    let project = studio.workspace.project(&path);
    studio.with_mission(&path, |document, positions| {
        let catalog = &document.mission().catalog;
        let rewritten = editing::write_form(&Sketch::new(document.source(), catalog), &form)?;
        let compiles = Sketch::new(&rewritten.text, catalog).compiles_within(rewritten.span);

        let file = SourceFile {
            name: path.clone(),
            text: rewritten.text.clone().into(),
        };
        let loaded = LoadedMission::new(file, project);
        let own = loaded
            .report
            .findings
            .iter()
            .filter(|it| rewritten.span.contains(it.span));
        let new_positions = Positions::new(&rewritten.text, &rewritten.text);

        Ok(RuleDraft {
            source: rewritten.text[rewritten.span.range()].to_owned(),
            rules: worded(&loaded.mission, &rewritten.text, rewritten.span, &new_positions),
            remarks: own.map(|finding| finding.message.clone()).collect(),
            compiles,
            rewrite: Rewrite::new(&rewritten, positions),
        })
    })
}
