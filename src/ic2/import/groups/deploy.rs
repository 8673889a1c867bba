//! The statements that bring groups on.

use crate::board::Coord;
use crate::ic2::import::Importer;
use crate::ic2::import::groups::{self, Arrival, PlannedGroup};
use crate::ic2::import::map::pieces::{self, PieceKind};
use crate::ic2::import::text::{self, prose, script};
use crate::ic2::{ActionKind, Deployment, Destination, EntityId, EventId, Group};
use crate::model::Side;

impl Importer<'_> {
    /// The space where a point puts a figure. Points are kept off blocking terrain, but one that `flies` need not be.
    pub(crate) fn arrival_space(&self, point: EntityId, flies: bool) -> Coord {
        let exact = self.true_space(point).filter(|_| flies);
        exact.unwrap_or(self.piece(point).spaces[0])
    }

    /// The statements that bring the group on. The text of `event` may say where, if the app shows no place.
    pub(crate) fn deploy_group(
        &self,
        planned: &PlannedGroup,
        destination: &Destination,
        side: Side,
        event: Option<EventId>,
    ) -> Vec<String> {
        let mut lines = self.arrival(planned, destination, side, event);
        if planned.is_unique && planned.arrival_points.len() > 1 {
            let deployment = lines.pop();
            lines.extend(deployment.map(|it| self.returning(&planned.name, &it, side)));
        }
        lines
    }

    /// The deployment of a unique figure that may have been defeated before, and that only `place` then brings back.
    fn returning(&self, name: &str, deployment: &str, side: Side) -> String {
        let place = match deployment.split_once(" to ") {
            Some((_, place)) => place.to_owned(),
            None => script::union(&self.points_ever_active()),
        };
        let chooser = if side == Side::Rebel { "rebels" } else { "imperial" };
        let comeback = vec![format!("{chooser} place {name} at {place}"), format!("ready {name}")];
        script::branches([
            (Some(format!("{name} is defeated")), comeback),
            (None, vec![deployment.to_owned()]),
        ])
    }

    /// A `deploy` statement, after any comments.
    fn arrival(
        &self,
        planned: &PlannedGroup,
        destination: &Destination,
        side: Side,
        event: Option<EventId>,
    ) -> Vec<String> {
        let statement = format!("deploy {}", planned.name);
        if let (Destination::Nowhere, Some(event)) = (destination, event) {
            let marked = self.spaces_in_text(planned, event);
            if !marked.is_empty() {
                let note = self.guess(&format!("`{statement}` goes to the spaces that are marked for it."));
                return vec![note, format!("{statement} to {}", pieces::written(&marked))];
            }
        }

        let points = groups::points(self.source, destination);
        let spaces: Vec<Coord> = points.iter().map(|&id| self.arrival_space(id, planned.flies)).collect();

        if points
            .iter()
            .zip(&spaces)
            .any(|(&id, &at)| self.piece(id).spaces[0] != at)
        {
            return vec![format!("{statement} to {}", pieces::written(&spaces))];
        }
        self.with_destination(&statement, destination, side)
    }

    /// A rule for each Massive group that the mission may put indoors, where our rules would not let it arrive.
    pub(crate) fn massive_rules(&self) -> Vec<String> {
        let is_indoors = |id: EntityId| self.is_interior(self.arrival_space(id, true));
        let mut points = self.source.each_entity().map(|(id, _)| id);
        let is_place = |id: EntityId| matches!(self.piece(id).kind, PieceKind::Point | PieceKind::Token(_));
        let has_indoor_point = points.any(|id| is_place(id) && is_indoors(id));
        let is_all_indoors = self
            .geometry
            .tiles
            .iter()
            .filter_map(|tile| tile.face)
            .all(|face| face.interior);

        let mut rules = Vec::new();
        for planned in self.planned_groups.iter().filter(|planned| planned.is_massive) {
            let may_go_indoors = |points: &Vec<EntityId>| match points[..] {
                [] => has_indoor_point || is_all_indoors,
                _ => points.iter().copied().any(is_indoors),
            };
            if planned.arrival_points.iter().any(may_go_indoors) {
                let name = &planned.name;
                let note = self.guess(&format!(
                    "`{name}` is Massive, but may be indoors, since the app puts it there."
                ));
                rules.push(format!("{note}\nrule {{ {name} ignores interior tiles }}"));
            }
        }
        rules
    }

    /// The statement with its `to`, after a comment if the place is a guess.
    pub(crate) fn with_destination(&self, statement: &str, destination: &Destination, side: Side) -> Vec<String> {
        let guessed = |place: &str, in_words: &str| {
            let note = self.guess(&format!(
                "Only the text says where `{statement}` goes, so it goes {in_words}."
            ));
            vec![note, format!("{statement} to {place}")]
        };

        let points = groups::points(self.source, destination);
        match points[..] {
            [only] if self.piece(only).kind == PieceKind::Point => {
                vec![format!("{statement} to {}", self.piece(only).name)]
            }
            [_, ..] => {
                let spaces: Vec<Coord> = points.iter().map(|&id| self.piece(id).spaces[0]).collect();
                vec![format!("{statement} to {}", pieces::written(&spaces))]
            }
            [] if side == Side::Rebel => guessed("heroes", "next to the heroes"),
            [] if matches!(destination, Destination::AnyActive) && !self.points_ever_active().is_empty() => {
                vec![statement.to_owned()]
            }
            [] => guessed("tiles", "anywhere that the Imperial player likes"),
        }
    }

    fn points_ever_active(&self) -> Vec<String> {
        let points = self.pieces.iter().filter(|piece| piece.kind == PieceKind::Point);
        let active = points.filter(|point| point.states.iter().any(|state| state.properties.is_active));
        active.map(|point| point.name.clone()).collect()
    }

    pub(crate) fn deploy(&self, event: EventId, action: &ActionKind) -> Vec<String> {
        let Some(arrival) = Arrival::of(self.source, action) else {
            return Vec::new();
        };
        let Some(planned) = self.group(arrival.id) else {
            return Vec::new();
        };

        let mut lines = Vec::new();
        match action {
            ActionKind::DeployEnemy(enemy) => {
                lines.extend(self.deployment(planned, &enemy.deployment, Side::Imperial, event));
                lines.extend(threat_for(planned, "decrease", enemy.extra_cost));
                lines.extend(self.modify(planned, &enemy.modification));
            }
            ActionKind::DeployCustom(custom) => {
                let side = if custom.is_enemy { Side::Imperial } else { Side::Rebel };
                lines.extend(self.deployment(planned, &custom.deployment, side, event));
                lines.extend(threat_for(planned, "decrease", custom.pays_cost.then_some(0)));
            }
            ActionKind::DeployAlly(ally) => {
                lines.extend(self.deploy_group(planned, &ally.destination, Side::Rebel, Some(event)));
                lines.extend(threat_for(planned, "increase", ally.extra_threat));
            }
            _ => {}
        }

        if let Some(counter) = &planned.counter
            && let Some(stage) = planned
                .defeats
                .iter()
                .position(|&on_defeat| Some(on_defeat) == arrival.on_defeat)
        {
            lines.push(format!("set {counter} to {stage}"));
        }
        lines
    }

    fn deployment(&self, planned: &PlannedGroup, deployment: &Deployment, side: Side, event: EventId) -> Vec<String> {
        let mut lines = self.tactics_of(planned, &deployment.group);
        lines.extend(self.tactics(&format!("`{}` repositions", planned.name), &deployment.reposition));

        let has_ban = !deployment.can_reinforce && planned.figures > 1 || !deployment.can_redeploy;
        if has_ban && side == Side::Imperial {
            self.left_out("The bans on reinforcing or redeploying a group.");
        }

        lines.extend(self.deploy_group(planned, &deployment.destination, side, Some(event)));
        lines
    }

    pub(crate) fn tactics_of(&self, planned: &PlannedGroup, group: &Group) -> Vec<String> {
        let mut lines = Vec::from_iter(self.tactics(&format!("`{}`", planned.name), &group.instructions));
        if let Some(traits) = &group.priority_traits {
            lines.extend(self.tactics(&format!("`{}` prefers to attack", planned.name), &traits.join(", ")));
        }
        lines
    }

    /// Writes advice for the app's automatic opponent as a comment, since our opponent is a person or a bot.
    pub(crate) fn tactics(&self, subject: &str, advice: &str) -> Option<String> {
        let advice = text::plain(advice);
        if advice.is_empty() {
            return None;
        }

        self.needs_author("Orders for the app's own opponent are comments that begin `Tactics`. Some may hold a rule.");
        Some(script::comment(&format!("Tactics, {subject}: {advice}")))
    }

    /// The group's printed modification as grants, or as one `manual` rule unless every part of it can be read.
    fn modify(&self, planned: &PlannedGroup, modification: &str) -> Vec<String> {
        let modification = text::untagged(modification);
        let part = |part: &str| {
            let bonus = prose::bonus(part).or_else(|| prose::scaled_health(part))?;
            Some(format!("grant {} {bonus}", planned.name))
        };
        let parts = modification.split([',', '\n']).filter(|part| !part.trim().is_empty());
        let Some(grants) = parts.map(part).collect::<Option<Vec<String>>>() else {
            return self.manual(&format!("{} has: {modification}", planned.name));
        };
        if grants.is_empty() || planned.arrival_points.len() < 2 {
            return grants;
        }

        // A grant would outlast the group's defeat, and add to those of its next deployment.
        let head = format!("from now on until {} is defeated", planned.name);
        vec![script::tall_block(&head, &[script::block("rule", &grants)])]
    }
}

/// Changes threat by the group's cost plus `extra`. With no `extra`, the deployment does not touch threat.
fn threat_for(planned: &PlannedGroup, verb: &str, extra: Option<i32>) -> Option<String> {
    let amount = planned.cost.saturating_add(extra?);
    (amount > 0).then(|| format!("{verb} threat by {amount}"))
}
