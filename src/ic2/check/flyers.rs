//! The deployment points that only Mobile and Massive figures use. Such figures may stand on any terrain.

use crate::ic2::{ActionKind, CustomCard, Destination, EntityId, Mission, card_ids};
use crate::model::{Catalog, Keyword};
use foldhash::{HashMap, HashSet};

/// The points at which some group is deployed, and none that must walk.
pub(super) fn points(mission: &Mission, catalog: &Catalog) -> HashSet<EntityId> {
    let cards = flying_cards(mission, catalog);
    let mut all_fly = HashMap::<EntityId, bool>::default();
    let mut deploy = |destination: &Destination, flies: bool| {
        let Destination::Points(points) = destination else {
            return;
        };
        for point in points.iter().filter_map(|&point| mission.entity(point)) {
            *all_fly.entry(point).or_insert(true) &= flies;
        }
    };

    for group in &mission.initial_groups {
        deploy(&group.destination(), cards.contains(&group.card.id));
    }
    for action in mission.events.iter().flat_map(|event| &event.actions) {
        match &action.kind {
            ActionKind::DeployEnemy(enemy) => {
                let flies = cards.contains(&enemy.card_id) || says_it_flies(&enemy.modification);
                deploy(&enemy.deployment.destination, flies);
            }
            ActionKind::DeployAlly(ally) => deploy(&ally.destination, cards.contains(&ally.card_id)),
            ActionKind::DeployCustom(custom) => deploy(&custom.deployment.destination, custom_flies(&custom.card)),
            ActionKind::OptionalDeployment { destination, .. } | ActionKind::RandomDeployment { destination, .. } => {
                deploy(destination, false);
            }
            _ => {}
        }
    }

    all_fly.retain(|_, flies| *flies);
    all_fly.into_keys().collect()
}

/// The app's ids of the cards that fly, the mission's own among them.
fn flying_cards(mission: &Mission, catalog: &Catalog) -> HashSet<String> {
    let mut ids = HashSet::default();
    for (id, entry) in card_ids::table() {
        let card = card_ids::find(catalog, &entry.name, entry.elite).map(|card| catalog.card(card));
        if card.is_some_and(|card| card.keywords.has(Keyword::Mobile) || card.keywords.has(Keyword::Massive)) {
            ids.insert(id);
        }
    }

    let own = mission.custom_characters.iter().filter(|own| custom_flies(&own.card));
    ids.extend(own.map(|own| own.id.id.clone()));
    ids
}

fn custom_flies(card: &CustomCard) -> bool {
    says_it_flies(&card.keywords) || says_it_flies(&card.abilities)
}

fn says_it_flies(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.eq_ignore_ascii_case("mobile") || word.eq_ignore_ascii_case("massive"))
}
