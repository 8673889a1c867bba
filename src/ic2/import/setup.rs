//! The head of the file and the set-up block.

use super::Importer;
use super::groups::PlannedGroup;
use super::text::{self, script};
use crate::board::Coord;
use crate::ic2::{BannedAllies, Destination, Group, MissionType};
use crate::model::Side;
use std::collections::BTreeSet;

impl Importer<'_> {
    pub(super) fn head(&self) -> String {
        let properties = &self.source.properties;
        let origin = [&*properties.campaign, &properties.id]
            .map(text::plain)
            .into_iter()
            .filter(|part| !part.is_empty());
        let origin: String = origin.map(|part| format!(", {part}")).collect();

        let kind = match properties.kind {
            MissionType::Story | MissionType::Interlude => "story",
            MissionType::Side => "side",
            MissionType::Forced => "forced",
            MissionType::Introduction => "introduction",
            MissionType::Finale => "finale",
        };

        let lines = [
            script::comment(&format!("Imported from Imperial Commander 2{origin}.")),
            format!(
                "mission {}",
                script::quoted(&text::label(&properties.name, "Imported Mission"))
            ),
            format!("kind {kind}"),
            self.guess("Threat level 3 and 3 open groups, since the app's file holds neither."),
            "threat level 3".to_owned(),
        ];
        lines.join("\n")
    }

    pub(super) fn briefing(&self) -> Option<String> {
        let properties = &self.source.properties;
        let lines = [
            text::lines(&properties.description),
            text::lines(&properties.additional_info),
        ]
        .concat();
        (!lines.is_empty()).then(|| script::passage("briefing", &self.paragraphs(&lines)))
    }

    pub(super) fn setup(&self) -> String {
        let source = self.source;
        let mut lines = Vec::new();
        let mut special = Vec::new();
        let mut taken = BTreeSet::new();
        let start = source.event(source.properties.starting_event);
        for planned in &self.planned_groups {
            let initial = source.initial_groups.iter().find(|group| group.card.id == planned.id);
            if let Some(group) = initial {
                lines.extend(self.tactics_of(planned, group));
                if let Some(line) = self.initial_line(planned, group, &mut taken) {
                    lines.push(line);
                    continue;
                }
                // With no place of its own, it is reserved and then deployed by the set-up.
                special.extend(self.deploy_group(planned, &group.destination(), Side::Imperial, start));
            }
            lines.push(format!("reserved {} as {}", planned.card, planned.name));
        }

        self.carried("group", self.planned_groups.len());
        lines.push("open groups 3".to_owned());
        if self.entrance_line().is_none() {
            lines.push(self.to_do("No highlight shows where the heroes start, so they may start anywhere."));
            lines.push("heroes start in tiles".to_owned());
        }

        lines.extend(
            self.required_heroes()
                .iter()
                .map(|hero| format!("requires hero {hero}")),
        );
        if self.prose_rules.incapacitates_heroes {
            lines.push("withdrawn heroes are incapacitated".to_owned());
        }
        lines.extend(self.bans());
        special.extend(self.first_states());
        if source.properties.kind == MissionType::Side {
            special.extend(["increase threat by 2 * threat-level", "optional deployment"].map(str::to_owned));
        }
        if !special.is_empty() {
            lines.push(script::tall_block("special", &special));
        }
        script::tall_block("setup", &lines)
    }

    /// The `initial` line, if the file gives every figure a place where it fits.
    fn initial_line(&self, planned: &PlannedGroup, group: &Group, taken: &mut BTreeSet<Coord>) -> Option<String> {
        let Destination::Points(points) = group.destination() else {
            return None;
        };

        let terrain = &self.tiles.terrain;
        let mut places = Vec::new();
        let mut is_moved = false;
        for point in points.iter().cycle().take(planned.figures) {
            let point = self.source.entity(*point)?;
            let wanted = self.arrival_space(point, planned.flies);
            let base = if planned.size.is_large() {
                terrain.base(wanted, planned.size, planned.flies, taken)?
            } else {
                vec![terrain.nearest(wanted, |at| terrain.holds(at, planned.flies) && !taken.contains(&at))?]
            };
            is_moved |= Some(wanted) != self.true_space(point) || !base.contains(&wanted);
            places.push(match base[..] {
                [first, .., last] => format!("{first}..{last}"),
                _ => base.first()?.to_string(),
            });
            taken.extend(base);
        }

        let name = &planned.name;
        let line = format!("initial {} at {} as {name}", planned.card, places.join(", "));
        if !is_moved {
            return Some(line);
        }
        let note = self.guess(&format!("`{name}` starts as near to its points as it can stand."));
        Some(format!("{note}\n{line}"))
    }

    fn bans(&self) -> Vec<String> {
        let properties = &self.source.properties;
        let mut lines = Vec::new();
        let allies: &[String] = match &properties.banned_allies {
            BannedAllies::These(ids) => ids,
            BannedAllies::All => {
                lines.push(self.to_do("The heroes may bring no ally, which `bans` cannot say at once."));
                &[]
            }
        };
        let ids = allies.iter().chain(&properties.banned_groups);
        let banned: Vec<_> = ids.filter_map(|id| self.cards.group(id, "")).collect();
        for known in &banned {
            let has_both = banned
                .iter()
                .any(|other| other.card.name == known.card.name && other.card.is_elite() != known.card.is_elite());
            let line = if has_both {
                format!("bans {}", known.written.trim_start_matches("elite "))
            } else if known.card.is_elite() {
                format!("bans {}", known.written)
            } else {
                format!("bans regular {}", known.written)
            };
            if !lines.contains(&line) {
                lines.push(line);
            }
        }

        if properties.faction_imperial != properties.faction_mercenary {
            let faction = if properties.faction_imperial {
                "Imperial"
            } else {
                "Mercenary"
            };
            self.left_out(&format!(
                "That the app draws open groups only from the {faction} cards."
            ));
        }
        lines
    }

    /// What the app shows and does before its starting event.
    pub(super) fn opening(&self) -> Option<String> {
        let properties = &self.source.properties;
        let mut body = Vec::new();
        if let Some(ally) = properties.fixed_ally.as_ref().and_then(|id| self.group(id)) {
            let start = self.source.event(properties.starting_event);
            body.extend(self.deploy_group(ally, &Destination::Nowhere, Side::Rebel, start));
        }
        body.extend(self.objective(&properties.starting_objective));
        body.extend(self.rules_summary(&properties.info, None));
        body.extend(self.lasting_rules_in(&properties.info));
        if let Some(reposition) = &properties.reposition {
            body.extend(self.reposition(reposition));
        }
        (!body.is_empty()).then(|| script::tall_block("rule when mission starts", &body))
    }
}
