//! Holds a package's manifest to what the app requires, and to the files beside it.

use super::{Package, Role, file_name, name_of, slots};
use crate::finding::Kind;
use crate::ic2::check::warn;
use crate::ic2::{Guid, Manifest};
use foldhash::{HashMap, HashSet};

/// The app searches the manifest for exactly this text.
const VERSION: &str = "\"packageVersion\": \"2\"";
const REJECTED: &str = "the app rejects the whole package";

impl Package<'_> {
    pub(super) fn check_manifest(&mut self, manifest: &Manifest) {
        self.header(manifest);

        let listed: HashSet<Guid> = manifest.missions.iter().map(|item| item.guid.guid).collect();
        self.listed_missions(manifest);
        self.unlisted_missions(&listed);
        self.listed_translations(manifest, &listed);

        if manifest.slots.is_empty() {
            let empty = Kind::MissingField
                .at(
                    manifest.slots_span,
                    "the campaign has no slots, so there is nothing to play",
                )
                .help("add one to `campaignStructure` for each stage");
            self.report_in_manifest(empty.about(&manifest.name.text));
        }
        for (index, slot) in manifest.slots.iter().enumerate() {
            let title = format!("slot {}", index + 1);
            if let Some(fault) = slots::fault(slot, &title, &listed) {
                self.report_in_manifest(fault.about(title));
            }
        }
    }

    fn header(&mut self, manifest: &Manifest) {
        let text = self.files[self.manifest_file].text.as_deref().unwrap_or_default();
        if !text.contains(VERSION) {
            let message = format!("the manifest does not have the text `{VERSION}`");
            let missing = Kind::MissingField.at(manifest.version_span, message).label(REJECTED);
            let help = "write it exactly so, with the one space and the quotes";
            self.report_in_manifest(missing.about("packageVersion").help(help));
        }

        for &(key, span) in &manifest.null_lists {
            let null = Kind::MissingField.at(span, format!("`{key}` is null in the manifest"));
            self.report_in_manifest(null.about(key).label(REJECTED).help("write `[]`"));
        }

        let unnamed = [
            ("GUID", manifest.guid.span, manifest.guid.is_set()),
            ("campaignName", manifest.name.span, !manifest.name.is_blank()),
        ];
        for (key, span, _) in unnamed.into_iter().filter(|&(.., is_there)| !is_there) {
            let missing = warn(Kind::MissingField, span, key, format!("the manifest has no `{key}`"));
            let missing = missing.label("the app finds the package by it");
            self.report_in_manifest(missing.help("give the package one of its own"));
        }
    }

    fn listed_missions(&mut self, manifest: &Manifest) {
        let mut identifiers = HashMap::default();
        for item in &manifest.missions {
            if !self.missions.contains_key(&item.guid.guid) {
                let message = format!("the mission \"{}\" is not in the package", item.name.text);
                let missing = Kind::UnknownMission
                    .at(item.guid.span, message)
                    .label(REJECTED)
                    .help("a `.json` file under `Missions/` must have this as its `missionGUID`");
                self.report_in_manifest(missing.about(&item.name.text));
            }

            let first = *identifiers.entry(item.identifier.to_lowercase()).or_insert(item);
            if !item.identifier.is_blank() && first.guid.guid != item.guid.guid {
                let message = format!("two missions have the identifier \"{}\"", item.identifier.text);
                let twin = warn(Kind::DuplicateName, item.identifier.span, &item.name, message)
                    .because(first.identifier.span, "a link always leads to this one")
                    .help("give each mission a `customMissionIdentifier` of its own");
                self.report_in_manifest(twin);
            }
        }
    }

    fn unlisted_missions(&mut self, listed: &HashSet<Guid>) {
        for (guid, mission) in &self.missions {
            if !listed.contains(guid) {
                let (span, name) = name_of(mission.model.as_ref());
                let message = "the manifest does not list this mission, so it is never played".to_owned();
                let unlisted = warn(Kind::UnreachableMission, span, name, message);
                let findings = &mut self.files[mission.file].findings;
                findings.push(unlisted.help("add it to `campaignMissionItems`"));
            }
        }
    }

    fn listed_translations(&mut self, manifest: &Manifest, listed: &HashSet<Guid>) {
        let names = |role| -> HashSet<String> {
            let files = self.with_role(role).into_iter();
            files
                .map(|index| file_name(&self.files[index].path).to_owned())
                .collect()
        };
        let (instructions, translations) = (names(Role::Instructions), names(Role::Translation));

        for item in &manifest.translations {
            let name = &item.file_name;
            let (present, extension) = if item.is_instruction {
                (&instructions, "txt")
            } else {
                (&translations, "json")
            };

            if !present.contains(&name.text) {
                let message = format!("the translation \"{}\" is not in the package", name.text);
                let help = format!("put a `.{extension}` file of exactly this name under `Translations/`");
                let missing = warn(Kind::DanglingReference, name.span, name, message);
                self.report_in_manifest(missing.error().label(REJECTED).help(help));
            } else if !item.is_instruction && !listed.contains(&item.mission.guid) {
                let message = format!("the translation \"{}\" is for no mission of the package", name.text);
                let stray = warn(Kind::DanglingReference, item.mission.span, name, message);
                self.report_in_manifest(stray.help("write its mission's `missionGUID` in `assignedMissionGUID`"));
            }
        }
    }
}
