//! What findings call things.

use crate::check::analysis::{Analysis, Origin, Thing};
use crate::finding::Span;
use crate::model::{Mission, Object, Role, Rule, SetupGroup, Sort};

pub(crate) fn of_setup_group(mission: &Mission, setup_group: &SetupGroup) -> String {
    match setup_group.name {
        Some(name) => mission.group_names[name.index()].clone(),
        None => mission.card(setup_group.card).name.clone(),
    }
}

/// A group's name as a sentence has it. A name that the author gave may be a person's, so it takes no article.
pub(crate) fn setup_group_in_words(mission: &Mission, setup_group: &SetupGroup) -> String {
    let name = of_setup_group(mission, setup_group);
    if setup_group.name.is_some() {
        format!("`{name}`")
    } else {
        format!("the {name}")
    }
}

pub(crate) fn of_object(object: &Object) -> String {
    object.name.clone().unwrap_or_else(|| object.sort.to_string())
}

/// A rule's title in quotes, or words for a rule that has none.
pub(crate) fn of_rule(rule: &Rule) -> String {
    match rule.role {
        _ if !rule.title.is_empty() => format!("\"{}\"", rule.title),
        Role::NextTime => "a `next time`".to_owned(),
        _ => "a rule".to_owned(),
    }
}

/// What a finding about a rule gives as its subject.
pub(crate) fn subject(rule: &Rule) -> &str {
    if rule.title.is_empty() { "rule" } else { &rule.title }
}

/// The subject of a finding at this span: the rule around it, or else the mission.
pub(crate) fn subject_at(mission: &Mission, span: Span) -> &str {
    rule_around(mission, span).map_or(mission.title.as_str(), subject)
}

/// The innermost rule that holds a span.
pub(crate) fn rule_around(mission: &Mission, span: Span) -> Option<&Rule> {
    let begun = mission.rules.partition_point(|rule| rule.span.start <= span.start);
    mission.rules[..begun]
        .iter()
        .rev()
        .find(|rule| rule.span.contains(span))
}

pub(crate) fn of_thing(analysis: &Analysis, thing: Thing) -> String {
    let mission = analysis.mission;
    let map = &mission.map;
    match thing {
        Thing::Object(id) if map.object(id).sort == Sort::Point => format!("the {} point", of_object(map.object(id))),
        Thing::Object(id) => format!("the {}", of_object(map.object(id))),
        Thing::Tile(id) => format!("tile {}", map.tile(id).label()),
        Thing::Space(space) => map.board.grid.coord(space).to_string(),
        Thing::Group(id) => {
            let group = analysis.prescan.group(id);
            match (group.origin, group.card) {
                (Origin::SetupGroup(index), _) => setup_group_in_words(mission, &mission.setup.groups[index]),
                (Origin::Heroes, _) => "a hero".to_owned(),
                (Origin::Ally, _) => "an ally".to_owned(),
                (Origin::Army, _) => "an army".to_owned(),
                (_, Some(card)) => format!("the {}", mission.card(card).name),
                (_, None) => "an open group".to_owned(),
            }
        }
    }
}

/// The line that declares a thing, if one does.
pub(crate) fn declaration(analysis: &Analysis, thing: Thing) -> Option<Span> {
    let mission = analysis.mission;
    match thing {
        Thing::Object(id) => Some(mission.map.object(id).span),
        Thing::Tile(id) => Some(mission.map.tile(id).span),
        Thing::Space(_) => None,
        Thing::Group(id) => match analysis.prescan.group(id).origin {
            Origin::SetupGroup(index) => Some(mission.setup.groups[index].span),
            Origin::Heroes | Origin::Ally | Origin::Hand | Origin::Army | Origin::Box => None,
        },
    }
}
