//! What findings call things.

use crate::model::{CardId, Levy, Mission, Object, Recruits, Role, Rule};

pub(super) fn of_levy(mission: &Mission, levy: &Levy) -> String {
    levy.name.map_or_else(|| mission.card(levy.card).name.clone(), |name| mission.group_names[name.index()].clone())
}

pub(super) fn of_object(object: &Object) -> String {
    object.name.clone().unwrap_or_else(|| object.sort.to_string())
}

/// Its title in quotes, or words for a rule that has none.
pub(super) fn of_rule(rule: &Rule) -> String {
    match rule.role {
        _ if !rule.title.is_empty() => format!("\"{}\"", rule.title),
        Role::NextTime => "a `next time`".to_owned(),
        _ => "a rule".to_owned(),
    }
}

pub(super) fn subject(rule: &Rule) -> &str {
    if rule.title.is_empty() { "rule" } else { &rule.title }
}

/// The cards that a deployment may bring, as far as the set-up and the effect itself say.
pub(super) fn cards_of(mission: &Mission, recruits: &Recruits) -> Vec<CardId> {
    match recruits {
        Recruits::Group(name) => {
            mission.setup.groups.iter().filter(|levy| levy.name == Some(*name)).map(|levy| levy.card).collect()
        }
        Recruits::Cards(cards) => cards.clone(),
        Recruits::Wave => Vec::new(),
    }
}
