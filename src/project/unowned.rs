//! Reports `component-limit` for tiles and cards from a box that the project does not list as owned.

use crate::finding::{Finding, Kind, Span};
use crate::model::{CardId, Deployment, EffectKind, Mission, Recruits, Set, walk_effects};

/// One finding for each box, at the first thing that needs it.
pub(super) fn findings(mission: &Mission, owned: &[String]) -> Vec<Finding> {
    let cards = cards_named(mission);
    let missing = mission.catalog.sets.iter().filter(|set| !owned.contains(&set.key));
    missing
        .filter_map(|set| finding(set, &uses_of(set, mission, &cards)))
        .collect()
}

/// Each card that the mission sets up, requires or deploys, and where it says so.
fn cards_named(mission: &Mission) -> Vec<(CardId, Span)> {
    let mut cards: Vec<_> = mission
        .setup
        .groups
        .iter()
        .map(|group| (group.card, group.span))
        .collect();
    cards.extend(&mission.setup.required);
    for block in mission.blocks() {
        walk_effects(block, &mut |effect| {
            if let EffectKind::Deploy(Deployment {
                recruits: Recruits::Cards(ids),
                ..
            }) = &effect.kind
            {
                cards.extend(ids.iter().map(|&id| (id, effect.span)));
            }
        });
    }
    cards
}

/// The place and the name of each tile and card from one box, in file order.
fn uses_of(set: &Set, mission: &Mission, cards: &[(CardId, Span)]) -> Vec<(Span, String)> {
    let mut uses = Vec::new();
    for tile in &mission.map.tiles {
        if let Some(face) = tile.face.as_ref().and_then(|name| mission.catalog.tile(name))
            && set.tiles.as_deref() == Some(face.set())
        {
            uses.push((tile.span, face.name.clone()));
        }
    }
    for &(id, span) in cards {
        let card = mission.card(id);
        if card.set.as_ref() == Some(&set.key) {
            uses.push((span, card.title()));
        }
    }
    uses.sort();
    uses
}

fn finding(set: &Set, uses: &[(Span, String)]) -> Option<Finding> {
    let ((span, name), others) = uses.split_first()?;
    let message = format!("{name} comes with {}, which is not among your boxes", set.name);
    let help = format!(
        "use something else, or add \"{}\" to `boxes` in holotable.toml",
        set.key
    );

    let mut finding = Kind::ComponentLimit.at(*span, message).about(name).help(help);
    for (span, _) in others {
        finding = finding.because(*span, "so does this");
    }
    Some(finding)
}
