//! One mission's file, from its parts.

use super::exporter::{Exporter, Phase};
use super::format::{self, Contents, InOrder, ONES};
use super::program::{ALWAYS, Block, RoutineId, Step};
use super::prompts::{Holder, Offer};
use super::summary::Summary;
use super::text::{BULLET, list, literal, rich};
use super::{events, pruning};
use crate::finding::{Finding, Kind};
use crate::limits;
use crate::model::{MissionKind, Role, Side, Sort};
use crate::wording::Item;
use serde_json::{Value, json};

impl Exporter<'_> {
    pub(super) fn write(mut self) -> Result<(String, Summary), Vec<Finding>> {
        let start = self.add_program();
        let (initial, reserved) = self.listed_groups();
        let mut map = self.lay_out();
        self.add_clock();
        let properties = self.properties(start);

        let is_too_large = self.is_spent_after(0) || map.entities.len() > limits::ITEMS;
        let lights = self.lights();
        let written = (!is_too_large).then(|| {
            pruning::prune(&mut self.program);
            events::write(&mut self.program, &self.ids, &lights, &mut self.summary)
        });
        let Some(written) = written.flatten() else {
            let message = format!("in the app this mission would need more than {} events", limits::ITEMS);
            let help =
                "a rule is written out for each object that it can be about, so use fewer objects or shorter rules";
            return Err(vec![Kind::Limit.at(self.mission.head, message).help(help)]);
        };
        if !self.refusals.is_empty() {
            self.refusals.sort_by_key(|finding| finding.span);
            self.refusals.dedup_by_key(|finding| finding.span);
            return Err(self.refusals);
        }

        map.entities
            .extend(written.lit.iter().flat_map(|name| self.place(name, false)));
        self.count_what_is_carried();
        let contents = Contents {
            mission_properties: properties,
            map_sections: map.sections,
            map_entities: map.entities,
            global_triggers: written.triggers,
            global_events: written.events,
            initial_deployment_groups: initial,
            reserved_deployment_groups: reserved,
            event_groups: written.groups,
            entity_groups: Vec::new(),
            custom_characters: Vec::new(),
        };
        Ok((format::mission_file(&self.ids, contents), self.summary))
    }

    /// Writes every rule, and returns the routine that starts the mission.
    fn add_program(&mut self) -> RoutineId {
        self.add_goals();
        let mut steps = self.set_up();
        self.add_rules();
        if self.mission.has_armies {
            self.add_end_of_skirmish();
        }
        self.write_firings();

        let panel = format!(
            "{BULLET}The light blue square beside the map is the mission’s panel. It shows these rules, and has the buttons that belong to nothing on the map."
        );
        steps.push(Step::say(self.info()));
        steps.push(Step::say(panel));
        steps.extend(self.first_round());

        let rules = self.rules_in_force();
        self.prompt(Holder::Panel)
            .known
            .push(Offer::new("Show the rules", ALWAYS, rules));
        let start = self.program.routine("Mission Briefing", steps);
        self.program.roots.insert(0, start);
        start
    }

    fn goals(&self, is_wanted: impl Fn(Option<Side>) -> bool) -> Vec<Item> {
        let is_told = |&id: &crate::model::RuleId| {
            let rule = self.mission.rule(id);
            self.view.shows_rule(id) && !rule.nested && matches!(rule.role, Role::Ending(winner) if is_wanted(winner))
        };
        self.mission
            .rule_ids()
            .filter(is_told)
            .filter_map(|id| self.public_wording.goal(id))
            .collect()
    }

    fn add_goals(&mut self) {
        let (text, scope) = (list(&self.goals(|_| true)), self.scope("Goals", Phase::SetUp));
        let text = self.explained(text, &self.public_wording.clone(), &scope);
        self.rules_text.always.extend((!text.is_empty()).then_some(text));
    }

    fn info(&self) -> String {
        let mut seen = std::collections::HashSet::new();
        crate::words::joined(self.rules_text.always.iter().filter(|&text| seen.insert(text)), "\n")
    }

    fn rules_in_force(&mut self) -> Block {
        let later = std::mem::take(&mut self.rules_text.sometimes).into_iter();
        let later = later.map(|(holds, text)| Step::when(holds, vec![Step::say(text)]));
        std::iter::once(Step::say(format!("<b>The rules</b>\n{}", self.info())))
            .chain(later)
            .collect()
    }

    /// For each place that a text has named, the action that lights it up for the round. The app's map has no grid.
    fn lights(&self) -> Vec<(String, Value)> {
        let light = |name: &String| {
            let entities = self.place(name, true);
            let ids: Vec<String> = entities
                .iter()
                .filter_map(|it| Some(it.first["GUID"].as_str()?.to_owned()))
                .collect();
            Some((
                name.clone(),
                format::modify(&ids, &entities.first()?.first["entityProperties"]),
            ))
        };
        self.places.keys().filter_map(light).collect()
    }

    fn place(&self, name: &str, is_lit: bool) -> Vec<InOrder> {
        let title = crate::words::capitalised(name);
        let properties = format::entity_properties(&title, is_lit, &format!("<b>{title}</b>"), "Yellow", Vec::new());
        let shapes = self
            .highlights(self.places.get(name).into_iter().flatten().copied(), 1)
            .into_iter()
            .enumerate();
        shapes
            .map(|(part, shape)| {
                format::entity(
                    &self.ids.of(&format!("place {part}"), name),
                    ONES,
                    shape,
                    properties.clone(),
                )
            })
            .collect()
    }

    fn properties(&mut self, start: RoutineId) -> Value {
        let mission = self.mission;
        let objective = self
            .goals(|winner| winner == Some(Side::Rebel))
            .first()
            .map(|goal| rich(&goal.finished()));
        let (banned_groups, banned_allies) = self.bans();
        let mut notes = Vec::from_iter(mission.author.as_ref().map(|author| format!("By {}.", literal(author))));
        notes.extend(
            mission
                .has_threat()
                .then(|| format!("Written for threat level {}.", mission.threat_level)),
        );

        format::properties(json!({
            "missionName": literal(&mission.title), "missionDescription": rich(&self.public_wording.text(&mission.briefing)),
            "campaignName": self.setting.map_or(String::new(), |it| it.campaign_name()),
            "additionalMissionInfo": notes.join(" "), "customMissionIdentifier": self.ids.own(),
            "missionInfo": self.info(), "startingObjective": objective.unwrap_or_else(|| literal(&mission.title)),
            "startingEvent": self.event_of(start), "bannedGroups": banned_groups,
            "useBannedAlly": if banned_allies.is_empty() { 1 } else { 3 }, "multipleBannedAllies": banned_allies,
            // The app adds threat and a deployment to a side mission by itself, where ours do that in their set-up.
            "missionType": match mission.kind {
                MissionKind::Side | MissionKind::Agenda => 0,
                kind => super::package::type_number(kind),
            },
        }))
    }

    /// The app deals the Empire's hand at random from all that is not banned.
    fn bans(&mut self) -> (Vec<String>, Vec<String>) {
        let setup = &self.mission.setup;
        let banned = setup.banned.iter().flat_map(|&card| self.card_ids.of(card));
        let (allies, others): (Vec<&str>, Vec<&str>) = banned.partition(|id| id.starts_with('A'));
        let mut groups: Vec<&str> = others.into_iter().filter(|id| id.starts_with("DG")).collect();

        if setup.open_groups == 0 && setup.waves == 0 {
            let is_used = |id: &str| {
                self.roster
                    .groups
                    .iter()
                    .any(|group| group.stock_id.as_deref() == Some(id))
            };
            groups = self
                .card_ids
                .all()
                .filter(|id| id.starts_with("DG") && !is_used(id))
                .collect();
        } else {
            let span = setup.open_groups_span.unwrap_or(self.mission.head);
            self.note_difference(span, "The app deals the Empire 4 or 5 random open groups.");
        }
        let owned = |ids: Vec<&str>| ids.into_iter().map(str::to_owned).collect();
        (owned(groups), owned(allies))
    }

    fn count_what_is_carried(&mut self) {
        let (map, rules) = (&self.mission.map, &self.mission.rules);
        let endings = rules.iter().filter(|rule| rule.is_ending()).count();
        self.summary.carried = vec![
            (map.tiles.len(), "tile"),
            (
                map.objects.iter().filter(|it| it.sort != Sort::Entrance).count(),
                "object",
            ),
            (self.roster.groups.len(), "group"),
            (self.mission.variables.len(), "counter"),
            (rules.len() - endings, "rule"),
            (endings, "ending"),
        ];
    }
}
