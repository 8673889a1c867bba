//! The pending decision as a person sees it: a question, and a numbered line for each answer.

pub(super) mod news;
pub(super) mod status;

use crate::campaign::rules::gear::ItemPlace;
use crate::campaign::rules::setup::AGENDA_SETS;
use crate::campaign::{Choice, MissionId, Run, Task};
use crate::escape;
use crate::model::{AgendaKind, CardId, MissionKind};
use crate::words;

pub(crate) struct Menu {
    question: String,
    answers: Vec<Answer>,
}

struct Answer {
    choice: Choice,
    label: String,
}

impl Menu {
    /// Builds the menu for a task. It may show the secrets of the side that is asked.
    pub(crate) fn new(run: &Run, task: Task) -> Self {
        let answers = run.options().into_iter().map(|choice| Answer {
            choice,
            label: label(run, task, choice),
        });
        Self {
            question: question(run, task),
            answers: answers.collect(),
        }
    }

    pub(crate) fn text(&self) -> String {
        let lines = self
            .answers
            .iter()
            .zip(1..)
            .map(|(answer, number)| format!("{number:>3}  {}\n", answer.label));
        escape::harmless(&format!("{}\n{}", self.question, lines.collect::<String>()))
    }

    /// Finds an answer by its number, or by words that no other answer has. The error is a sentence for the player.
    pub(crate) fn find(&self, typed: &str) -> Result<Choice, String> {
        if let Ok(number) = typed.parse::<usize>() {
            let answer = number.checked_sub(1).and_then(|index| self.answers.get(index));
            return answer
                .map(|answer| answer.choice)
                .ok_or_else(|| format!("Type a number from 1 to {}.", self.answers.len()));
        }

        let wanted = words::fold(typed);
        let among = |holds: &dyn Fn(&str) -> bool| -> Vec<&Answer> {
            self.answers
                .iter()
                .filter(|answer| holds(&words::fold(&answer.label)))
                .collect()
        };
        let starting = among(&|label| label.starts_with(&wanted));
        let holding = among(&|label| wanted.split_whitespace().all(|word| label.contains(word)));

        match (starting.as_slice(), holding.as_slice()) {
            ([only], _) | (_, [only]) => Ok(only.choice),
            (_, []) => Err(format!("No answer has \"{typed}\" in it. Type a number, or `help`.")),
            (_, several) => Err(format!(
                "{} answers have \"{typed}\" in them. Type the number.",
                several.len()
            )),
        }
    }
}

impl Run<'_> {
    /// The cards that an answer is about.
    pub(crate) fn cards_behind(&self, choice: Choice) -> Vec<CardId> {
        let campaign = self.campaign;
        match (choice, self.task()) {
            (Choice::Set(first), _) => campaign
                .owned_by(campaign.card(first).deck, campaign.owner(first).unwrap_or_default())
                .collect(),
            (_, Some(Task::Ransom { card })) if campaign.is_secret(card) => Vec::new(),
            (Choice::Card(card) | Choice::OfHero(_, card), _)
            | (_, Some(Task::Place { card, .. } | Task::Reshuffle { card } | Task::Ransom { card })) => vec![card],
            _ => Vec::new(),
        }
    }
}

fn question(run: &Run, task: Task) -> String {
    let (campaign, state) = (run.campaign, &run.state);
    let name = |card| campaign.name(card);
    match task {
        Task::ChooseHeroes => format!("Choose hero {} of a party of two to four.", state.heroes.len() + 1),
        Task::ChooseClass => "Choose the Imperial class.".to_owned(),
        Task::ChooseAgendaSets => {
            let number = state.imperial.agenda_sets.len() + 1;
            format!("Choose agenda set {number} of {AGENDA_SETS}.")
        }
        Task::ChooseGreenMissions => {
            let number = state.missions.side_deck.len() + 1;
            format!(
                "Choose green side mission {number} of {}.",
                campaign.outline.rules.green_cards
            )
        }
        Task::AgreeToMission { mission } => format!("Do all players agree to play \"{}\"?", campaign.title(mission)),
        Task::ChooseMission => "Choose the mission.".to_owned(),
        Task::NameNextMission => "Which mission does the campaign guide put into play?".to_owned(),
        Task::Equip => "Trade, fit or stow an item before the mission?".to_owned(),
        Task::ChooseAlly => "Bring an ally? The Imperial player gains its cost in threat.".to_owned(),
        Task::Place { card, .. } => format!("Where does {} go?", name(card)),
        Task::Reshuffle { card } => format!("{} has been played. Shuffle it back into the Agenda deck?", name(card)),
        Task::SpendHeroXp => {
            let purses = (0..)
                .zip(&state.heroes)
                .map(|(index, hero)| format!("{} has {}", run.hero_name(index), hero.xp));
            format!("Spend XP? {}.", words::list(purses, "and"))
        }
        Task::Shop => {
            let credits = state.rebels.credits;
            let price = |card| campaign.price(card).unwrap_or(0);
            let too_costly = out_of_reach(run, &state.rebels.on_sale, price, credits);
            format!("Buy or sell? The heroes have {credits} credits.{too_costly}")
        }
        Task::Ransom { card } => {
            let agenda = if campaign.is_secret(card) {
                "a secret agenda".to_owned()
            } else {
                name(card)
            };
            let (ransom, credits) = (run.ransom_of(card), state.rebels.credits);
            format!("Pay {ransom} of your {credits} credits to have {agenda} discarded?")
        }
        Task::EarnVillain { .. } => "Earn which villain?".to_owned(),
        Task::ReplaceSideMission { card } => {
            let price = run.replacement_price(card);
            format!("Play {} for {price} influence, to replace a side mission?", name(card))
        }
        Task::DiscardAgendas => {
            let limit = campaign.outline.rules.agenda_limit.unwrap_or_default();
            format!("You may keep {}. Discard which?", words::count(limit, "Agenda card"))
        }
        Task::SpendImperialXp => format!("Spend XP? You have {}.", state.imperial.xp),
        Task::BuyAgendas => {
            let influence = state.imperial.influence;
            let too_costly = out_of_reach(run, &state.imperial.drawn, |card| campaign.influence(card), influence);
            format!("Buy an Agenda card? You have {influence} influence.{too_costly}")
        }
        Task::SetUp
        | Task::MissionStage
        | Task::ForcedMission { .. }
        | Task::RebelUpgrades
        | Task::ImperialUpgrades
        | Task::Play { .. } => String::new(),
    }
}

/// A sentence about the cards that cost more than there is in the purse, if there are any.
fn out_of_reach(run: &Run, cards: &[CardId], cost: impl Fn(CardId) -> i32, purse: i32) -> String {
    let too_costly = cards.iter().filter(|&&card| cost(card) > purse);
    let list = words::list(
        too_costly.map(|&card| format!("{} ({})", run.campaign.name(card), cost(card))),
        "and",
    );
    if list.is_empty() {
        list
    } else {
        format!(" Out of reach: {list}.")
    }
}

fn with_note(run: &Run, card: CardId, note: &str) -> String {
    let is_partial = run.campaign.card(card).unplayed().next().is_some();
    let warning = if is_partial { "; not played in full" } else { "" };
    format!("{} ({note}{warning})", run.campaign.name(card))
}

fn label(run: &Run, task: Task, choice: Choice) -> String {
    let campaign = run.campaign;
    let name = |card| campaign.name(card);
    let noted = |card, note: String| with_note(run, card, &note);
    match (task, choice) {
        (Task::ChooseMission, Choice::Done) => "leave this stage out".to_owned(),
        (Task::AgreeToMission { .. } | Task::Reshuffle { .. } | Task::Ransom { .. }, Choice::Done) => "no".to_owned(),
        (_, Choice::Agree) => "yes".to_owned(),
        (_, Choice::Done) => "done".to_owned(),
        (_, Choice::Set(card)) => campaign.owner(card).unwrap_or_default().to_owned(),
        (_, Choice::Mission(id)) => mission_label(run, id),
        (Task::ChooseHeroes, Choice::Card(hero)) if !campaign.has_class_deck(hero) => {
            format!("{} (no Class cards to buy)", name(hero))
        }
        (Task::ChooseAlly, Choice::Card(card)) => {
            let cost = campaign.card(card).figure.as_ref().map_or(0, |profile| profile.cost);
            noted(card, format!("cost {cost}"))
        }
        (Task::Shop, Choice::Card(card)) => {
            let note = format!(
                "{}, {} credits",
                card_kind(run, card),
                campaign.price(card).unwrap_or(0)
            );
            format!("buy {}", noted(card, note))
        }
        (Task::SpendImperialXp, Choice::Card(card)) => noted(card, format!("{} XP", campaign.xp(card))),
        (Task::BuyAgendas, Choice::Card(card)) => noted(
            card,
            format!("{}, {} influence", card_kind(run, card), campaign.influence(card)),
        ),
        (_, Choice::Card(card)) => name(card),
        (Task::Shop, Choice::OfHero(hero, card)) => {
            let (seller, price) = (run.hero_name(hero), campaign.sale_price(card));
            format!("sell {} ({seller}, for {price} credits)", name(card))
        }
        (Task::Equip, Choice::OfHero(hero, card)) => {
            let how = if run.state.heroes[hero].stowed.contains(&card) {
                "stowed by"
            } else {
                "with"
            };
            format!("{} ({how} {})", name(card), run.hero_name(hero))
        }
        (_, Choice::OfHero(hero, card)) => noted(card, format!("{}, {} XP", run.hero_name(hero), campaign.xp(card))),
        (_, Choice::Put(ItemPlace::Carried(hero))) => format!("{} carries it", run.hero_name(hero)),
        (_, Choice::Put(ItemPlace::Fitted(hero, weapon))) => {
            format!("{} fits it to {}", run.hero_name(hero), name(weapon))
        }
        (_, Choice::Put(ItemPlace::Stowed(hero))) => format!("stow it with {}", run.hero_name(hero)),
    }
}

fn card_kind(run: &Run, card: CardId) -> String {
    let Some(upgrade) = run.campaign.upgrade(card) else {
        return String::new();
    };
    let range = run
        .campaign
        .card(card)
        .attack
        .as_ref()
        .map(|attack| attack.range)
        .or(upgrade.fits);

    match upgrade.agenda.as_ref().map(|agenda| agenda.kind) {
        Some(AgendaKind::Secret) => "secret".to_owned(),
        Some(AgendaKind::Ongoing) => "ongoing".to_owned(),
        Some(AgendaKind::SideMission) => "side mission".to_owned(),
        Some(AgendaKind::ForcedMission) => "forced mission".to_owned(),
        None => range.map(|range| format!("{range} ")).unwrap_or_default() + &upgrade.gear.to_string(),
    }
}

/// A mission's title, with the rewards that its cards show and whether it is played at the table.
fn mission_label(run: &Run, id: MissionId) -> String {
    let campaign = run.campaign;
    let agenda = campaign
        .agenda_of(id)
        .filter(|_| campaign.outline.entry(id).kind == MissionKind::Agenda);
    let notes = [
        campaign
            .mission_card(id)
            .and_then(|card| card.reward.as_ref())
            .map(|reward| format!("for {reward}")),
        agenda
            .and_then(|(_, agenda)| agenda.reward.as_ref())
            .map(|reward| format!("or the Imperial player gains {reward}")),
        campaign.mission(id).is_none().then(|| "at the table".to_owned()),
    ];

    let notes = words::joined(notes.into_iter().flatten(), "; ");
    if notes.is_empty() {
        campaign.title(id).to_owned()
    } else {
        format!("{} ({notes})", campaign.title(id))
    }
}
