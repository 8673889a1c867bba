//! How the missions of a package lead to each other, by slots and by Next Story Mission actions.

use super::Package;
use crate::finding::{Finding, Kind, Span};
use crate::ic2::check::analysis::reach::Reachability;
use crate::ic2::check::{texts, warn};
use crate::ic2::{ActionKind, Guid, ListedMission, Manifest, Mission, MissionType};
use foldhash::{HashMap, HashSet};

/// The missions whose names are searched for in the texts of the others. Any more are given the benefit of the doubt.
const MOST_SEARCHES: usize = 64;

/// An action that can run, and that names a mission of the package as the next.
struct NextMission<'m> {
    event: String,
    identifier: &'m str,
    span: Span,
}

/// By mission, those that it can make the next.
type Leads = HashMap<Guid, Vec<Guid>>;

impl Package<'_> {
    pub(super) fn check_story(&mut self, manifest: &Manifest) {
        let leads = self.check_links(manifest);

        // What a missing or broken mission would have led to is unknown.
        let is_whole = manifest
            .missions
            .iter()
            .all(|item| self.model(item.guid.guid).is_some());
        if !is_whole || manifest.slots.is_empty() {
            return;
        }

        for item in self.never_played(manifest, &leads) {
            let message = format!("nothing leads to the mission \"{}\"", item.name.text);
            let finding = warn(Kind::UnreachableMission, item.name.span, &item.name, message)
                .label("no slot holds it, and no mission that is played names it as the next")
                .help("put it in a slot, or name its `customMissionIdentifier` in a Next Story Mission action");
            self.report_in_manifest(finding);
        }
    }

    fn model(&self, guid: Guid) -> Option<&Mission> {
        self.missions.get(&guid)?.model.as_ref()
    }

    /// Reports the links that lead nowhere, and returns the others.
    fn check_links(&mut self, manifest: &Manifest) -> Leads {
        let mut by_identifier = HashMap::default();
        for item in manifest.missions.iter().filter(|item| !item.identifier.is_blank()) {
            by_identifier
                .entry(item.identifier.to_lowercase())
                .or_insert(item.guid.guid);
        }
        let at_the_end = without_later_slot(manifest);

        let mut leads = Leads::default();
        for (&guid, packaged) in &self.missions {
            let Some(mission) = &packaged.model else { continue };
            let findings = &mut self.files[packaged.file].findings;
            for next in next_missions(mission) {
                match by_identifier.get(&next.identifier.to_lowercase()) {
                    None => findings.push(unknown(&next)),
                    Some(_) if at_the_end.contains(&guid) => findings.push(no_slot_left(&next)),
                    Some(&target) => leads.entry(guid).or_default().push(target),
                }
            }
        }
        leads
    }

    fn never_played<'i>(&self, manifest: &'i Manifest, leads: &Leads) -> Vec<&'i ListedMission> {
        let mut starts = Vec::new();
        let mut has_open_slot = false;
        for guid in manifest.slots.iter().filter_map(|slot| Guid::parse(&slot.mission)) {
            has_open_slot |= guid == Guid::NULL;
            starts.push(guid);
        }

        // The players add forced missions and fill the open slots, unless the links have taken the story over.
        for item in &manifest.missions {
            let is_chosen = match self.model(item.guid.guid).map(|mission| mission.properties.kind) {
                Some(MissionType::Forced) => true,
                Some(MissionType::Story | MissionType::Finale) => has_open_slot && leads.is_empty(),
                _ => has_open_slot,
            };
            if is_chosen {
                starts.push(item.guid.guid);
            }
        }

        // They also play what the instructions or another mission tell them to.
        let linked = reached(starts.clone(), leads);
        let unlinked = manifest
            .missions
            .iter()
            .filter(|item| !linked.contains(&item.guid.guid));
        if has_open_slot && unlinked.clone().next().is_some() {
            let prose = self.prose();
            for (index, item) in unlinked.enumerate() {
                let name = item.name.trim();
                let tells = |(guid, text): &(Guid, String)| *guid != item.guid.guid && text.contains(name);
                if index >= MOST_SEARCHES || manifest.instructions.contains(name) || prose.iter().any(tells) {
                    starts.push(item.guid.guid);
                }
            }
        }

        let played = reached(starts, leads);
        let missions = manifest.missions.iter();
        missions.filter(|item| !played.contains(&item.guid.guid)).collect()
    }

    /// All that each mission says to the players.
    fn prose(&self) -> Vec<(Guid, String)> {
        let mut prose = Vec::new();
        for (&guid, packaged) in &self.missions {
            let texts = packaged.model.iter().flat_map(texts::of);
            let lines: Vec<&str> = texts.map(|(_, text)| text.text.as_str()).collect();
            prose.push((guid, lines.join("\n")));
        }
        prose
    }
}

fn next_missions(mission: &Mission) -> Vec<NextMission<'_>> {
    let reach = Reachability::of(mission);
    let mut found = Vec::new();
    for (_, event) in mission.each_event().filter(|&(id, _)| reach.runs(id)) {
        for action in event.actions.iter().take_while(|action| !action.ends_mission()) {
            if let ActionKind::NextMission { id, custom_id } = &action.kind
                && id.eq_ignore_ascii_case("Custom")
            {
                found.push(NextMission {
                    event: event.name.shortened(),
                    identifier: custom_id,
                    span: action.span,
                });
            }
        }
    }
    found
}

/// The missions whose first slot has no story or finale slot after it.
fn without_later_slot(manifest: &Manifest) -> HashSet<Guid> {
    let slots = &manifest.slots;
    let last = slots
        .iter()
        .rposition(|slot| matches!(slot.kind, MissionType::Story | MissionType::Finale));
    let (earlier, rest) = slots.split_at(last.unwrap_or(0));

    let mut missions: HashSet<Guid> = rest.iter().filter_map(|slot| Guid::parse(&slot.mission)).collect();
    for guid in earlier.iter().filter_map(|slot| Guid::parse(&slot.mission)) {
        missions.remove(&guid);
    }
    missions
}

fn reached(mut open: Vec<Guid>, leads: &Leads) -> HashSet<Guid> {
    let mut reached = HashSet::default();
    while let Some(guid) = open.pop() {
        if reached.insert(guid) {
            open.extend(leads.get(&guid).into_iter().flatten());
        }
    }
    reached
}

fn unknown(next: &NextMission) -> Finding {
    let message = format!(
        "\"{}\" names the next mission as \"{}\", which the package does not have",
        next.event, next.identifier
    );
    warn(Kind::UnknownMission, next.span, &next.event, message)
        .label("the next slot stays as it is")
        .help("write the `customMissionIdentifier` that the manifest gives the mission")
}

fn no_slot_left(next: &NextMission) -> Finding {
    let message = format!("\"{}\" names a next mission that has no slot to go in", next.event);
    warn(Kind::NoOpAction, next.span, &next.event, message)
        .label("no story or finale slot follows this mission's")
        .help("add one to `campaignStructure`, or delete the action")
}
