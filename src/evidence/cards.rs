//! The cards that a mission brings into a game.

use crate::model::{CardId, EffectKind, Mission, Prize, Recruits, Reward, walk_effects};
use std::collections::BTreeSet;

/// The cards that the mission itself sets up, deploys or hands out.
pub(super) fn brought_by(mission: &Mission) -> BTreeSet<CardId> {
    let mut cards: BTreeSet<CardId> = mission.setup.groups.iter().map(|group| group.card).collect();
    for block in mission.blocks() {
        walk_effects(block, &mut |effect| match &effect.kind {
            EffectKind::Deploy(deployment) => {
                if let Recruits::Cards(named) = &deployment.recruits {
                    cards.extend(named);
                }
            }
            EffectKind::Reward(Reward::Gain(_, Prize::Card(card))) => {
                cards.insert(*card);
            }
            _ => {}
        });
    }
    cards
}
