//! What happens between missions, in English. The Imperial player's secrets are kept here.

use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::gear::ItemPlace;
use crate::campaign::{Beneficiary, MissionId, Run, Task, Winner};
use crate::escape;
use crate::model::{CardId, Deck, Play, Resource};
use crate::words;

impl Winner {
    pub(crate) fn result(self) -> &'static str {
        match self {
            Self::Rebels => "a Rebel win",
            Self::Imperial => "an Imperial win",
            Self::Nobody => "no winner",
        }
    }

    pub(crate) fn verdict(self) -> &'static str {
        match self {
            Self::Rebels => "The Rebels have won the campaign.",
            Self::Imperial => "The Empire has won the campaign.",
            Self::Nobody => "The campaign is over, and nobody has won it.",
        }
    }
}

pub(crate) fn amount(number: impl std::fmt::Display, resource: Resource) -> String {
    match resource {
        Resource::Credits => words::count(number, "credit"),
        Resource::Xp => format!("{number} XP"),
        Resource::Influence => format!("{number} influence"),
    }
}

impl Run<'_> {
    pub(crate) fn hero_name(&self, index: usize) -> &str {
        self.state
            .heroes
            .get(index)
            .map_or("A hero", |hero| &self.campaign.card(hero.name).name)
    }

    /// Names the stage that `opener` begins, as in `the Rebel upgrade stage after stage 2`. `begun` is how many stages
    /// had begun before it.
    fn stage_name(&self, opener: Task, begun: usize) -> String {
        let stages = &self.campaign.outline.stages;
        let when = if begun == 0 {
            "before stage 1".to_owned()
        } else {
            format!("after stage {begun}")
        };

        match opener {
            Task::MissionStage => {
                let kind = stages
                    .get(begun)
                    .map(|stage| format!("{} mission, threat level {}", stage.kind, stage.threat_level));
                format!("stage {} of {} ({})", begun + 1, stages.len(), kind.unwrap_or_default())
            }
            Task::ForcedMission { mission, optional } => {
                format!(
                    "the {} mission \"{}\"",
                    if optional { "optional" } else { "forced" },
                    self.campaign.title(mission)
                )
            }
            Task::RebelUpgrades => format!("the Rebel upgrade stage {when}"),
            Task::ImperialUpgrades => format!("the Imperial upgrade stage {when}"),
            _ => "the set-up".to_owned(),
        }
    }

    /// Names the stage that comes next, or what is left of the current one. Returns `None` once the campaign is over.
    pub(crate) fn upcoming(&self) -> Option<String> {
        let task = self.task()?;
        if task.opens_stage() {
            return Some(self.stage_name(task, self.state.stage));
        }

        if let Some((id, _)) = self.pending_mission() {
            return Some(format!(
                "the mission \"{}\", at threat level {}",
                self.campaign.title(id),
                self.threat_level()
            ));
        }

        let mut in_hand = self.state.to_do.iter().take_while(|task| !task.opens_stage());
        let rest = in_hand.find_map(|task| match task {
            Task::ChooseGreenMissions => Some("the rest of the set-up"),
            Task::ChooseMission | Task::AgreeToMission { .. } => Some("the choice of a mission"),
            Task::Shop => Some("the rest of the Rebel upgrade stage"),
            Task::BuyAgendas | Task::DiscardAgendas => Some("the rest of the Imperial upgrade stage"),
            _ => None,
        });
        Some(rest.unwrap_or("the clean-up after the mission").to_owned())
    }

    /// A line for each thing that has happened since the last call. Without `secrets`, the Rebels may read it.
    pub(crate) fn take_news(&mut self, secrets: bool) -> String {
        let events = std::mem::take(&mut self.events);
        let lines = events
            .iter()
            .filter_map(|event| Some(self.sentence(event, secrets)? + &self.caveat(event, secrets)));
        escape::harmless(&lines.map(|line| line + "\n").collect::<String>())
    }

    /// The start of a sentence about `whom`, with the verb in agreement: `Each hero gains`.
    fn does(&self, whom: Beneficiary, verb: &str) -> String {
        match whom {
            Beneficiary::EachPlayer => format!("Each player {verb}s"),
            Beneficiary::EachHero => format!("Each hero {verb}s"),
            Beneficiary::Heroes | Beneficiary::OneHero => format!("The heroes {verb}"),
            Beneficiary::Hero(index) => format!("{} {verb}s", self.hero_name(index)),
            Beneficiary::Imperial => format!("The Imperial player {verb}s"),
        }
    }

    /// Puts an event into words. Returns `None` for one that is kept from this reader.
    fn sentence(&self, event: &CampaignEvent, secrets: bool) -> Option<String> {
        let campaign = self.campaign;
        let (name, title) = (|id: CardId| campaign.name(id), |id| campaign.title(id));
        Some(match *event {
            CampaignEvent::Opens(task, stage) => self.stage_heading(task, stage),
            CampaignEvent::Joins(hero) => self.hero_joined(hero),
            CampaignEvent::Takes(card) => self.set_taken(card, secrets)?,
            CampaignEvent::AddsToDeck(id) => format!("\"{}\" goes into the side mission deck.", title(id)),

            CampaignEvent::Chooses(id) => format!("The mission is \"{}\".", title(id)),
            CampaignEvent::Declines(id) => format!("\"{}\" is not played.", title(id)),
            CampaignEvent::NoMission => match self.stage() {
                Some(stage) if stage.is_optional => "The stage is left out.".to_owned(),
                _ => "There is no mission to play, so the stage is passed over.".to_owned(),
            },
            CampaignEvent::Brings(card) => format!("The heroes bring {}.", name(card)),
            CampaignEvent::Ends(id, winner, ref ending) => self.mission_ended(id, winner, ending.as_deref()),
            CampaignEvent::Concludes(winner) => format!("\n{}", winner.verdict()),

            CampaignEvent::Pays(whom, resource, number) => self.payment(whom, resource, number),
            CampaignEvent::Awards(whom, card) => self.card_gained(whom, card),
            CampaignEvent::Withholds(ref card) => {
                format!("{card} is not gained: it is held already, or is no card that this party can keep.")
            }
            CampaignEvent::Unknown(ref what) => {
                format!("The game's result names {what}, which the campaign does not have.")
            }
            CampaignEvent::Tells(ref text) => format!("\n{text}\n"),
            CampaignEvent::Remembers(ref name, value) => self.memory_changed(name, value, secrets)?,
            CampaignEvent::Expires(id) => format!("\"{}\" is discarded.", title(id)),
            CampaignEvent::Activates(id) => self.mission_activated(id),
            CampaignEvent::Forces(id) => format!("The mission \"{}\" is forced, and comes next.", title(id)),
            CampaignEvent::PassesOver(id) => {
                format!("The heroes have passed over \"{}\", which is discarded.", title(id))
            }

            CampaignEvent::Places(card, place) => self.item_placed(card, place),
            CampaignEvent::Learns(whom, card) => self.xp_spent(whom, card),
            CampaignEvent::Offers(ref cards) => {
                format!("On sale: {}.", words::list(cards.iter().map(|&id| name(id)), "and"))
            }
            CampaignEvent::Buys(card) => self.trade("buy", card, campaign.price(card)?),
            CampaignEvent::Sells(card) => self.trade("sell", card, campaign.sale_price(card)),

            CampaignEvent::BuysAgenda(card) => self.agenda_bought(card, secrets),
            CampaignEvent::Ransoms(card) => self.ransom_paid(card),
            CampaignEvent::Discards(card) => format!("{} is discarded.", name(card)),
            CampaignEvent::Reshuffles(card) => format!("{} goes back into the Agenda deck.", name(card)),
        })
    }

    fn memory_changed(&self, name: &str, value: i32, secrets: bool) -> Option<String> {
        let memory = self.campaign.outline.memory(name).filter(|it| secrets || !it.secret)?;
        Some(match (memory.is_flag, value) {
            (true, 0) => format!("The log clears {name}."),
            (true, _) => format!("The log notes {name}."),
            (false, _) => format!("The log has {name} at {value}."),
        })
    }

    fn hero_joined(&self, hero: CardId) -> String {
        let name = self.campaign.name(hero);
        if self.campaign.has_class_deck(hero) {
            format!("{name} joins the party.")
        } else {
            format!("{name} joins the party. The packs hold no Class cards for this hero to buy.")
        }
    }

    /// The Imperial class is public, but the agenda sets are secret.
    fn set_taken(&self, card: CardId, secrets: bool) -> Option<String> {
        let set = self.campaign.owner(card)?;
        if self.campaign.card(card).deck == Deck::ImperialClass {
            return Some(format!("The Imperial class is {set}."));
        }
        secrets.then(|| format!("The set {set} goes into the Agenda deck."))
    }

    fn mission_ended(&self, id: MissionId, winner: Winner, ending: Option<&str>) -> String {
        let (title, result) = (self.campaign.title(id), winner.result());
        let ending = ending.map(|ending| format!(" ({ending})")).unwrap_or_default();
        format!("\n=== Clean-up ===\n\"{title}\" goes into the log with {result}{ending}.")
    }

    fn mission_activated(&self, id: MissionId) -> String {
        let entry = self.campaign.outline.entry(id);
        if self.campaign.is_threat_mission(id) {
            return format!("The threat mission \"{}\" is now active.", entry.title);
        }
        format!("The {} mission \"{}\" is now active.", entry.kind, entry.title)
    }

    fn item_placed(&self, card: CardId, place: ItemPlace) -> String {
        let item = self.campaign.name(card);
        match place {
            ItemPlace::Carried(hero) => format!("{} carries {item}.", self.hero_name(hero)),
            ItemPlace::Fitted(hero, weapon) => format!(
                "{} fits {item} to {}.",
                self.hero_name(hero),
                self.campaign.name(weapon)
            ),
            ItemPlace::Stowed(hero) => format!("{} stows {item}.", self.hero_name(hero)),
        }
    }

    fn xp_spent(&self, whom: Beneficiary, card: CardId) -> String {
        let (xp, name) = (self.campaign.xp(card), self.campaign.name(card));
        format!("{} {xp} XP on {name}.", self.does(whom, "spend"))
    }

    fn trade(&self, verb: &str, card: CardId, credits: i32) -> String {
        format!("The heroes {verb} {} for {credits} credits.", self.campaign.name(card))
    }

    fn ransom_paid(&self, card: CardId) -> String {
        let (credits, name) = (self.ransom_of(card), self.campaign.name(card));
        format!("The heroes pay {credits} credits to be rid of {name}.")
    }

    fn stage_heading(&self, opener: Task, stage: usize) -> String {
        let begun = stage - usize::from(opener == Task::MissionStage);
        let name = self.stage_name(opener, begun);
        format!("\n=== {} ===", words::capitalised(name.trim_start_matches("the ")))
    }

    fn payment(&self, whom: Beneficiary, resource: Resource, number: i32) -> String {
        let sum = amount(number.unsigned_abs(), resource);
        if number < 0 {
            format!("{} with {sum}.", self.does(whom, "part"))
        } else {
            format!("{} {sum}.", self.does(whom, "gain"))
        }
    }

    fn card_gained(&self, whom: Beneficiary, card: CardId) -> String {
        let role = match (self.campaign.card(card).deck, whom) {
            (Deck::Deployment, Beneficiary::Imperial) => " as a villain",
            (Deck::Deployment, _) => " as an ally",
            _ => "",
        };
        format!("{} {}{role}.", self.does(whom, "gain"), self.campaign.name(card))
    }

    fn agenda_bought(&self, card: CardId, secrets: bool) -> String {
        let campaign = self.campaign;
        let what = if secrets || !campaign.is_secret(card) {
            campaign.name(card)
        } else {
            "a secret agenda".to_owned()
        };
        format!(
            "The Imperial player spends {} influence on {what}.",
            campaign.influence(card)
        )
    }

    /// A warning for each of a gained card's abilities between missions that its pack names but does not define.
    fn caveat(&self, event: &CampaignEvent, secrets: bool) -> String {
        let card = match *event {
            CampaignEvent::Awards(_, card) | CampaignEvent::Learns(_, card) | CampaignEvent::Buys(card) => card,
            CampaignEvent::BuysAgenda(card) if secrets || !self.campaign.is_secret(card) => card,
            _ => return String::new(),
        };
        let is_explained = self.campaign.upgrade(card).is_some_and(|upgrade| {
            !upgrade.perks.is_empty()
                || self.campaign.mission_on(card).is_some()
                || upgrade
                    .agenda
                    .as_ref()
                    .is_some_and(|agenda| agenda.ransom.is_some() || agenda.extra_draw > 0 || agenda.income > 0)
        });

        let abilities = self.campaign.card(card).abilities.iter();
        let unplayed = abilities.filter(|ability| !is_explained && matches!(ability.play, Play::BetweenMissions));
        unplayed
            .map(|ability| format!(" Its ability {} is not played: edit the log for it.", ability.name))
            .collect()
    }
}
