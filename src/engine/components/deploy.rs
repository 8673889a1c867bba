//! Deploying and reinforcing (R98 to R110).

use crate::board::{Footprint, SpaceId};
use crate::engine::frame::{Answer, Frame};
use crate::engine::{
    Arrival, Choice, Figure, FigureId, Game, Group, GroupId, Question, Report, Scope, Stall, Thing, Zone,
};
use crate::ids::Bits;
use crate::limits;
use crate::model::{CardId, Deed, Deployment, GroupName, Recruits, Side, Sort, Stat, Things, Timing};

/// Where something is to be put down.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Site {
    pub spaces: Footprint,
    /// Whether the spaces are deployment points, of which a group uses only one (R103).
    pub points: bool,
}

impl Site {
    pub(in crate::engine) fn anywhere_in(spaces: Footprint) -> Self {
        Self { spaces, points: false }
    }
}

/// Figures of one group on their way to the map.
#[derive(Clone, Debug)]
pub(in crate::engine) struct DeployingGroup {
    pub group: GroupId,
    pub count: u8,
    /// Where the figures go. `None` means any active deployment point.
    pub site: Option<Site>,
}

impl Game<'_> {
    pub(in crate::engine) fn add_group(&mut self, card: CardId, zone: Zone, name: Option<GroupName>) -> GroupId {
        let group = GroupId::new(self.groups().len());
        let profile = self.rule_index.profile(card);
        let first = self.figures().len();
        let side = profile.side();
        // Ids are never reused, so a mission that makes groups without end must be stopped.
        let count = if first > limits::ITEMS {
            0
        } else {
            usize::from(profile.figures)
        };

        if count == 0 {
            self.progress.give_up(Stall::TooManyFigures);
        }
        for _ in 0..count {
            self.pieces.add_figure(Figure::in_reserve(card, profile, group));
        }

        let figures = (first..first + count).map(FigureId::new).collect();
        self.pieces.add_group(Group {
            card,
            side,
            zone,
            arrival: Arrival::Drawn,
            figures,
            tokens: 1,
            activations_taken: 0,
            origin: None,
            leader: None,
        });
        self.name_group(group, name);
        for index in first..first + count {
            self.refresh(FigureId::new(index));
        }
        group
    }

    pub(crate) fn copies_left(&self, card: CardId) -> usize {
        let copies = self.mission().card(card).copies;
        let used = self
            .groups()
            .iter()
            .filter(|group| group.card == card && group.origin.is_none())
            .count();

        if copies == u8::MAX {
            1
        } else {
            usize::from(copies).saturating_sub(used)
        }
    }

    pub(in crate::engine) fn can_add_to_hand(&self, card: CardId) -> bool {
        self.copies_left(card) > 0 && !self.mission().setup.banned.contains(&card)
    }

    pub(in crate::engine) fn site(&self, place: Option<&Things>, scope: &Scope) -> Option<Site> {
        place.map(|place| Site {
            spaces: self.site_of(place, scope),
            points: place.sorts == Bits::of(&[Sort::Point]),
        })
    }

    pub(crate) fn active_points(&self) -> impl Iterator<Item = SpaceId> {
        let points = self.mission().map.objects_of(Sort::Point);
        points
            .filter(|&id| self.pieces[id].on && self.in_play(id.into()))
            .filter_map(|id| self.pieces[id].space)
    }

    fn is_usable(&self, site: Option<&Site>) -> bool {
        site.map_or_else(|| self.active_points().next().is_some(), |site| !site.spaces.is_empty())
    }

    pub(in crate::engine) fn has_site(&self, place: Option<&Things>, scope: &Scope) -> bool {
        self.is_usable(self.site(place, scope).as_ref())
    }

    pub(in crate::engine) fn is_among(&self, group: GroupId, recruits: &Recruits) -> bool {
        match recruits {
            Recruits::Group(name) => self.pieces.is_named(group, *name),
            Recruits::Cards(cards) => cards.contains(&self.group(group).card),
            Recruits::Wave => matches!(self.group(group).zone, Zone::Wave(_)),
        }
    }

    /// A group among `recruits` that is off the table. A reserved copy is preferred to one in hand, and that to one in
    /// the box.
    fn waiting_group(&self, deployment: &Deployment) -> Option<GroupId> {
        let zones: &[Zone] = if deployment.from_hand {
            &[Zone::Hand]
        } else {
            &[Zone::Reserved, Zone::Hand, Zone::Box]
        };
        zones.iter().find_map(|&zone| {
            self.group_ids()
                .find(|&id| self.group(id).zone == zone && self.is_among(id, &deployment.recruits))
        })
    }

    pub(in crate::engine) fn can_deploy(&self, deployment: &Deployment, scope: &Scope) -> bool {
        if let Some(leader) = &deployment.leader {
            return self.leader_among(leader, scope).is_some()
                && deployment
                    .place
                    .as_ref()
                    .is_none_or(|place| self.has_site(Some(place), scope));
        }

        let available = match &deployment.recruits {
            _ if deployment.from_hand => self.waiting_group(deployment).is_some(),
            Recruits::Wave => self.group_ids().any(|id| self.is_among(id, &Recruits::Wave)),
            Recruits::Cards(cards) if cards.iter().any(|&card| self.copies_left(card) > 0) => true,
            recruits => {
                self.waiting_group(deployment).is_some()
                    || deployment.count.is_some() && !self.reinforceable(recruits).is_empty()
            }
        };
        available && self.has_site(deployment.place.as_ref(), scope)
    }

    pub(in crate::engine) fn deploy(&mut self, deployment: &Deployment, scope: &Scope) {
        if !self.can_deploy(deployment, scope) {
            return;
        }

        if deployment.leader.is_some() {
            return self.deploy_companion(deployment, scope);
        }

        let Deployment {
            recruits, count, name, ..
        } = deployment;
        let site = self.site(deployment.place.as_ref(), scope);

        let group = match (recruits, self.waiting_group(deployment)) {
            (Recruits::Wave, _) => {
                return self.resolving.push(Frame::DeployWave {
                    count: count.unwrap_or(1),
                    site,
                    name: *name,
                });
            }
            (_, Some(group)) => group,
            (Recruits::Cards(cards), None) if self.copies_left(cards[0]) > 0 => {
                self.add_group(cards[0], Zone::Box, None)
            }
            // `deploy 1 squad` brings the rest of a group that came in part.
            _ => self.reinforceable(recruits)[0],
        };

        self.name_group(group, *name);
        self.resolving.push(Frame::Deploy(DeployingGroup {
            group,
            count: count.unwrap_or(u8::MAX),
            site,
        }));
    }

    pub(super) fn name_group(&mut self, group: GroupId, name: Option<GroupName>) {
        if let Some(name) = name
            && !self.pieces.is_named(group, name)
        {
            self.pieces.name_group(group, name);
        }
    }

    pub(in crate::engine) fn deploy_wave(
        &mut self,
        count: u8,
        site: Option<Site>,
        name: Option<GroupName>,
        answer: Answer,
    ) {
        let Some(Choice::Number(wave)) = answer else {
            let frame = Frame::DeployWave { count, site, name };
            self.ask(frame, Some(Side::Imperial), Question::WhichWave, |game, offers| {
                for group in game.groups() {
                    if let Zone::Wave(number) = group.zone {
                        offers.push(Choice::Number(number));
                    }
                }
                offers.dedup();
            });
            return;
        };

        if count > 1 {
            self.resolving.push(Frame::DeployWave {
                count: count - 1,
                site: site.clone(),
                name,
            });
        }

        for group in (0..self.groups().len()).rev().map(GroupId::new) {
            if self.group(group).zone == Zone::Wave(wave) {
                self.group_mut(group).zone = Zone::Box;
                self.name_group(group, name);
                self.resolving.push(Frame::Deploy(DeployingGroup {
                    group,
                    count: u8::MAX,
                    site: site.clone(),
                }));
            }
        }
    }

    pub(in crate::engine) fn deploy_figures(&mut self, deploying: DeployingGroup, answer: Answer) {
        let group = deploying.group;
        let side = Some(self.group(deploying.group).side.player());
        let spaces = match (answer, &deploying.site) {
            (Some(Choice::Thing(Thing::Space(point))), _) => Footprint::from_slice(&[point]),
            (_, Some(site)) if !site.points || site.spaces.len() == 1 => site.spaces.clone(),
            (_, site) => {
                let points: Footprint = site
                    .as_ref()
                    .map_or_else(|| self.active_points().collect(), |site| site.spaces.clone());
                self.ask(Frame::Deploy(deploying), side, Question::Point(group), |_, offers| {
                    offers.extend(points.into_iter().map(|point| Choice::Thing(Thing::Space(point))));
                });
                return;
            }
        };

        if self.group(group).zone == Zone::Table {
            self.report(|_| Report::Reinforces(group));
        } else {
            self.report(|_| Report::Deploys(group));
            self.resolving.extend([Frame::Arrived(group), Frame::Attach(group)]);
        }

        let missing = self
            .group(group)
            .figures
            .iter()
            .filter(|&&id| !self.figure(id).is_fielded());
        let figures: Vec<FigureId> = missing.take(deploying.count.into()).copied().collect();
        let site = Site::anywhere_in(spaces);

        for id in figures.into_iter().rev() {
            self.resolving.push(Frame::Place {
                thing: id.into(),
                site: site.clone(),
                side,
            });
        }
    }

    pub(in crate::engine) fn announce_arrival(&mut self, group: GroupId) {
        if let Some(&first) = self.group(group).figures.iter().find(|&&id| self.figure(id).on_map()) {
            self.raise(Timing::Deploys, Some(first.into()), None);
        }
    }

    /// Whether the group is on the map and under strength, and may be reinforced (R107).
    fn is_short(&self, group: GroupId) -> bool {
        let members = &self.group(group).figures;
        let is_missing = |&id: &FigureId| !self.figure(id).is_fielded() && !self.figure(id).is_hero;

        members.iter().any(|&id| self.figure(id).on_map())
            && members.iter().any(is_missing)
            && members.iter().all(|&id| self.may(id, Deed::BeReinforced).is_ok())
    }

    pub(in crate::engine) fn reinforceable(&self, recruits: &Recruits) -> Vec<GroupId> {
        self.group_ids()
            .filter(|&id| self.is_among(id, recruits) && self.is_short(id))
            .collect()
    }

    pub(in crate::engine) fn reinforce_one_of(&mut self, groups: Vec<GroupId>, site: Option<Site>, answer: Answer) {
        match answer {
            Some(Choice::Reinforce(group)) => {
                self.resolving
                    .push(Frame::Deploy(DeployingGroup { group, count: 1, site }))
            }
            _ if self.is_usable(site.as_ref()) => {
                let side = groups.first().map(|&group| self.group(group).side.player());
                let frame = Frame::Reinforce(groups.clone(), site);
                self.ask(frame, side, Question::WhichToReinforce, |_, offers| {
                    offers.extend(groups.into_iter().map(Choice::Reinforce))
                });
            }
            _ => {}
        }
    }

    /// The threat that a deployment or reinforcement costs.
    pub(crate) fn price_of(&self, choice: Choice) -> Option<i32> {
        let (group, stat) = match choice {
            Choice::Deploy(group) => (group, Stat::Cost),
            Choice::Reinforce(group) if self.rule_index.profile(self.group(group).card).reinforce.is_some() => {
                (group, Stat::Reinforcement)
            }
            _ => return None,
        };
        let &figure = self.group(group).figures.first()?;
        Some(self.stat(figure, stat).into())
    }

    /// The Imperial player spends threat, one purchase at a time (R101).
    pub(in crate::engine) fn optional_deployment(&mut self, site: Option<Site>, answer: Answer) {
        match answer {
            Some(choice @ (Choice::Deploy(group) | Choice::Reinforce(group))) => {
                self.set_threat(self.dials.threat - self.price_of(choice).unwrap_or(0));
                self.resolving.push(Frame::OptionalDeployment(site.clone()));
                let count = if choice == Choice::Deploy(group) { u8::MAX } else { 1 };
                self.resolving
                    .push(Frame::Deploy(DeployingGroup { group, count, site }));
            }
            None if self.mission().has_threat() && self.is_usable(site.as_ref()) => {
                let spaces = site
                    .as_ref()
                    .map_or_else(|| self.active_points().collect(), |site| site.spaces.clone());
                let frame = Frame::OptionalDeployment(site);
                self.ask(frame, Some(Side::Imperial), Question::Deploy, |game, offers| {
                    game.purchase_options(&spaces, offers);
                });
            }
            _ => {}
        }
    }

    fn purchase_options(&self, site: &[SpaceId], offers: &mut Vec<Choice>) {
        for id in self.group_ids().filter(|&id| self.group(id).side == Side::Imperial) {
            let choice = if self.group(id).zone == Zone::Hand {
                Choice::Deploy(id)
            } else if self.is_short(id) {
                Choice::Reinforce(id)
            } else {
                continue;
            };

            let is_affordable = self.price_of(choice).is_some_and(|price| price <= self.dials.threat);
            if is_affordable && self.has_room(id, site) {
                offers.push(choice);
            }
        }
        offers.push(Choice::Done);
    }

    fn has_room(&self, group: GroupId, site: &[SpaceId]) -> bool {
        let members = &self.group(group).figures;
        let Some(&figure) = members.iter().find(|&&id| !self.figure(id).is_fielded()) else {
            return false;
        };
        if self.fits_on(figure, site) {
            return true;
        }

        let mut nearest = Vec::new();
        self.nearest_positions(figure.into(), site, &mut nearest);
        !nearest.is_empty()
    }
}
