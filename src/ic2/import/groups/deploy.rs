//! The statements that bring groups on.

use crate::board::Coord;
use crate::ic2::import::Importer;
use crate::ic2::import::groups::{self, Arrival, PlannedGroup};
use crate::ic2::import::map::pieces::{self, PieceKind};
use crate::ic2::import::text::{self, prose, script};
use crate::ic2::{ActionKind, Deployment, Destination, Group};
use crate::model::Side;

/// The threat levels of a campaign.
const LEVELS: std::ops::RangeInclusive<i32> = 1..=6;

impl Importer<'_> {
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
            [] if matches!(destination, Destination::AnyActive) && self.has_active_point() => {
                vec![statement.to_owned()]
            }
            [] => guessed("tiles", "anywhere that the Imperial player likes"),
        }
    }

    fn has_active_point(&self) -> bool {
        let mut points = self.pieces.iter().filter(|piece| piece.kind == PieceKind::Point);
        points.any(|point| point.states.iter().any(|state| state.properties.is_active))
    }

    pub(crate) fn deploy(&self, action: &ActionKind) -> Vec<String> {
        let Some(arrival) = Arrival::of(self.source, action) else {
            return Vec::new();
        };
        let Some(planned) = self.group(arrival.id) else {
            return Vec::new();
        };

        let mut lines = Vec::new();
        match action {
            ActionKind::DeployEnemy(enemy) => {
                lines.extend(self.deployment(planned, &enemy.deployment, Side::Imperial));
                lines.extend(threat_for(planned, "decrease", enemy.extra_cost));
                lines.extend(self.modify(planned, &enemy.modification));
            }
            ActionKind::DeployCustom(custom) => {
                let side = if custom.is_enemy { Side::Imperial } else { Side::Rebel };
                lines.extend(self.deployment(planned, &custom.deployment, side));
                lines.extend(threat_for(planned, "decrease", custom.pays_cost.then_some(0)));
            }
            ActionKind::DeployAlly(ally) => {
                lines.extend(self.with_destination(
                    &format!("deploy {}", planned.name),
                    &ally.destination,
                    Side::Rebel,
                ));
                lines.extend(threat_for(planned, "increase", ally.extra_threat));
            }
            _ => {}
        }

        if planned.health_per_level > 0 {
            lines.push(scaled_health(planned, planned.health_per_level, 1));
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

    fn deployment(&self, planned: &PlannedGroup, deployment: &Deployment, side: Side) -> Vec<String> {
        let mut lines = self.tactics_of(planned, &deployment.group);
        lines.extend(self.tactics(&format!("`{}` repositions", planned.name), &deployment.reposition));

        let has_ban = !deployment.can_reinforce && planned.figures > 1 || !deployment.can_redeploy;
        if has_ban && side == Side::Imperial {
            self.left_out("The bans on reinforcing or redeploying a group.");
        }

        lines.extend(self.with_destination(&format!("deploy {}", planned.name), &deployment.destination, side));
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
        let part = |part: &str| match (prose::bonus(part), prose::health_per_level(part)) {
            (Some(bonus), _) => Some(format!("grant {} {bonus}", planned.name)),
            (_, factor) => factor.map(|factor| scaled_health(planned, factor, 0)),
        };
        let parts = modification.split([',', '\n']).filter(|part| !part.trim().is_empty());
        parts
            .map(part)
            .collect::<Option<_>>()
            .unwrap_or_else(|| self.manual(&format!("{} has: {modification}", planned.name)))
    }
}

/// Changes threat by the group's cost plus `extra`. With no `extra`, the deployment does not touch threat.
fn threat_for(planned: &PlannedGroup, verb: &str, extra: Option<i32>) -> Option<String> {
    let amount = planned.cost.saturating_add(extra?);
    (amount > 0).then(|| format!("{verb} threat by {amount}"))
}

/// Grants `factor` health for each threat level beyond the `included` ones that the card has already. A bonus is a
/// plain number, so each level needs a line.
fn scaled_health(planned: &PlannedGroup, factor: i32, included: i32) -> String {
    let arm = |level: i32| {
        let comparison = if level == *LEVELS.end() { ">=" } else { "==" };
        let grant = format!("grant {} +{} health", planned.name, factor * (level - included));
        (Some(format!("threat-level {comparison} {level}")), vec![grant])
    };
    script::branches(LEVELS.filter(|&level| level > included).map(arm))
}
