//! The texts of a mission that the players may be shown.

use crate::ic2::{ActionKind, Button, Deployment, EntityProperties, Mission, Target, Text};

/// Every text that the players may be shown, with the name of its holder.
pub(super) fn of(mission: &Mission) -> Vec<(&str, &Text)> {
    let properties = &mission.properties;
    let mut own = vec![
        &properties.description,
        &properties.additional_info,
        &properties.starting_objective,
        &properties.info,
    ];
    if let Some(reposition) = &properties.reposition {
        own.push(&reposition.text);
    }
    let mut texts: Vec<_> = own.into_iter().map(|text| (&*properties.name, text)).collect();

    let mut of_event = Vec::new();
    for event in &mission.events {
        of_event.push(&event.text);
        for action in &event.actions {
            of_action(&action.kind, &mut of_event);
        }
        texts.extend(of_event.drain(..).map(|text| (&*event.name, text)));
    }

    for entity in &mission.entities {
        texts.extend(of_entity(&entity.properties).map(|text| (&*entity.name, text)));
    }
    for group in &mission.initial_groups {
        texts.push((&group.card.name, &group.instructions));
    }
    texts
}

fn labels(buttons: &[Button]) -> impl Iterator<Item = &Text> {
    buttons.iter().map(|button| &button.label)
}

fn of_entity(properties: &EntityProperties) -> impl Iterator<Item = &Text> {
    labels(&properties.buttons).chain([&properties.text])
}

fn of_action<'m>(action: &'m ActionKind, texts: &mut Vec<&'m Text>) {
    let of_deployment = |deployment: &'m Deployment| [&deployment.group.instructions, &deployment.reposition];
    match action {
        ActionKind::MissionInfo(text)
        | ActionKind::Say(text)
        | ActionKind::Instructions { text, .. }
        | ActionKind::PriorityTarget {
            target: Target::Other(text),
            ..
        } => texts.push(text),
        ActionKind::Objective { text, long_text } => texts.extend([text, long_text]),
        ActionKind::Question { text, buttons, .. } => texts.extend(labels(buttons).chain([text])),
        ActionKind::DeployEnemy(enemy) => texts.extend(
            of_deployment(&enemy.deployment)
                .into_iter()
                .chain([&enemy.modification]),
        ),
        ActionKind::DeployCustom(custom) => {
            texts.extend(of_deployment(&custom.deployment));
            texts.extend([
                &custom.card.surges,
                &custom.card.keywords,
                &custom.card.abilities,
                &custom.card.bonuses,
            ]);
        }
        ActionKind::ModifyEntities(changes) => {
            texts.extend(changes.iter().flat_map(|change| of_entity(&change.properties)))
        }
        ActionKind::Reposition(reposition) => texts.push(&reposition.text),
        ActionKind::NumberPrompt {
            text,
            ranges,
            otherwise,
        } => {
            texts.extend(
                ranges
                    .iter()
                    .map(|range| &range.reply.text)
                    .chain([text, &otherwise.text]),
            );
        }
        _ => {}
    }
}
