//! `holotable campaign record`: the result of a mission that was played at the table.

use super::log_file::{LogArgument, LogFile};
use crate::campaign::{Beneficiary, Change, Choice, Gain, MissionId, MissionResult, PRIZES, Run, Task, Winner};
use crate::cli::Console;
use crate::engine::CREDITS_PER_CRATE;
use crate::failure::{Failure, Fallible};
use crate::model::{Adjustment, Deck, Mission, Perk, Resource, Role, Rule};
use crate::words;
use clap::builder::{PossibleValue, RangedI64ValueParser};

const MOST_GAINED: i64 = 100_000;

fn amount_parser() -> RangedI64ValueParser<i32> {
    (-MOST_GAINED..=MOST_GAINED).into()
}

impl clap::ValueEnum for Winner {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Rebels, Self::Imperial, Self::Nobody]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Rebels => PossibleValue::new("rebels").alias("rebel"),
            Self::Imperial => PossibleValue::new("imperial").aliases(["empire", "imperials"]),
            Self::Nobody => PossibleValue::new("nobody"),
        })
    }
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Arguments {
    #[command(flatten)]
    log: LogArgument,
    /// Which one was played, if there was a choice
    #[arg(long, value_name = "TITLE")]
    mission: Option<String>,
    #[arg(long, value_name = "SIDE", required_unless_present = "ending", ignore_case = true)]
    winner: Option<Winner>,
    /// For a mission with a file, whose rewards are then known
    #[arg(long, value_name = "TITLE")]
    ending: Option<String>,
    /// XP for every player
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = amount_parser())]
    xp: i32,
    /// More XP for each hero
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = amount_parser())]
    hero_xp: i32,
    /// More XP for the Imperial player
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = amount_parser())]
    imperial_xp: i32,
    /// Credits for the party; below zero for what was spent
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = amount_parser())]
    credits: i32,
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = amount_parser())]
    credits_per_hero: i32,
    /// How many the heroes claimed, at 50 credits each
    #[arg(long, value_name = "N", default_value_t = 0)]
    crates: u8,
    /// Influence for the Imperial player; below zero for what was spent
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = amount_parser())]
    influence: i32,
    /// A Reward card, item, ally or villain that was won
    #[arg(long, value_name = "CARD")]
    reward: Vec<String>,
    /// A Reward card for one hero, whom the Rebels choose
    #[arg(long, value_name = "CARD")]
    hero_reward: Vec<String>,
    /// The winner did not earn the reward on the mission's card
    #[arg(long)]
    no_card_reward: bool,
    /// A secret Agenda card that was played, or a single-use card that was used
    #[arg(long, value_name = "CARD")]
    played: Vec<String>,
    /// A mission that becomes active
    #[arg(long, value_name = "TITLE")]
    unlock: Vec<String>,
    /// A mission that must be played next
    #[arg(long, value_name = "TITLE")]
    force: Vec<String>,
    /// A flag of the campaign that is set, or NAME=N for a counter; NAME=0 clears a flag
    #[arg(long, value_name = "NAME")]
    set: Vec<String>,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    LogFile::open(&arguments.log, |log_file| {
        let id = arguments.go_to_mission(log_file)?;
        let (mut result, mut note) = arguments.result(&log_file.run, id)?;
        arguments.add_to(&mut result, &log_file.run)?;
        if note.is_none() && has_no_amounts(&result) {
            note = Some("No XP, credits or influence were entered");
        }

        log_file.conclude(&result)?;
        take_forced_steps(log_file)?;

        let mut text = log_file.run.take_news(false);
        if let Some(note) = note
            && log_file.run.task().is_some()
        {
            let undo = log_file.command("undo");
            text += &format!("{note}. To add more, run `{undo}` and record it again.\n");
        }
        console.print(&(text + &log_file.what_next()))
    })
}

fn has_no_amounts(result: &MissionResult) -> bool {
    let is_no_amount = |gain: &Gain| matches!(gain, Gain::Amount { amount: 0, .. } | Gain::Card(..));
    result.gains.iter().all(is_no_amount)
}

/// Takes the steps of this stage that have only one answer, so that they are not left for `campaign next`.
fn take_forced_steps(log_file: &mut LogFile) -> Fallible {
    while log_file.run.task().is_some_and(|task| !task.opens_stage())
        && let &[only] = log_file.run.options().as_slice()
    {
        answer(&mut log_file.run, only)?;
        log_file.save(None)?;
    }
    Ok(())
}

fn answer(run: &mut Run, choice: Choice) -> Fallible {
    run.apply(choice)
        .map_err(|_| Failure::usage("there is no mission to record", ""))
}

fn bad_value_of(flag: &str) -> impl Fn(String) -> Failure {
    move |why| Failure::usage(why, format!("change {flag}"))
}

impl Arguments {
    /// Takes the steps of the mission stage that come before the mission itself. The log is not written.
    fn go_to_mission(&self, log_file: &mut LogFile) -> Fallible<MissionId> {
        let campaign = log_file.run.campaign;
        let named = self
            .mission
            .as_ref()
            .map(|title| campaign.find_mission(title))
            .transpose()
            .map_err(bad_value_of("--mission"))?;
        let not_now = |ids: &[MissionId]| {
            let titles = words::list(ids.iter().map(|&id| format!("\"{}\"", campaign.title(id))), "or");
            let message = match named {
                Some(id) => format!("\"{}\" cannot be played now", campaign.title(id)),
                None => "there is more than one mission that it could be".to_owned(),
            };
            Failure::usage(message, format!("give --mission {titles}"))
        };

        loop {
            let choice = match log_file.run.task() {
                Some(Task::Play { mission, .. }) if named.is_none_or(|id| id == mission) => return Ok(mission),
                Some(Task::Play { mission, .. }) => return Err(not_now(&[mission])),
                Some(Task::MissionStage | Task::ForcedMission { .. } | Task::Equip | Task::ChooseAlly) => Choice::Done,
                Some(Task::AgreeToMission { .. }) => Choice::Agree,
                Some(Task::ChooseMission) => match (named, log_file.run.missions_on_offer().as_slice()) {
                    (Some(id), all) if all.contains(&id) => Choice::Mission(id),
                    (None, &[only]) => Choice::Mission(only),
                    (_, []) => {
                        return Err(Failure::usage(
                            "this stage has no mission",
                            "`holotable campaign next` passes it over",
                        ));
                    }
                    (_, all) => return Err(not_now(all)),
                },
                Some(_) => {
                    let message = format!(
                        "{} comes before the next mission",
                        log_file.run.upcoming().unwrap_or_default()
                    );
                    return Err(Failure::usage(
                        message,
                        format!("play it with `{}`", log_file.command("next")),
                    ));
                }
                None => return Err(Failure::usage("the campaign is over", "")),
            };
            answer(&mut log_file.run, choice)?;
        }
    }

    /// What Holotable knows of the rewards, and a warning if that may not be all.
    fn result(&self, run: &Run, id: MissionId) -> Fallible<(MissionResult, Option<&'static str>)> {
        if let Some(mission) = run.campaign.mission(id) {
            let (result, has_more) = MissionResult::of_ending(run.campaign, mission, self.ending_of(mission)?);
            let note = if has_more {
                Some("The rewards that depend on how the game went were left out")
            } else {
                let may_lack_a_change = self.set.is_empty() && mission.campaign_variables().next().is_some();
                may_lack_a_change.then_some("A flag or counter that changed during play needs --set")
            };
            return Ok((result, note));
        }

        let Some(winner) = self.winner.filter(|_| self.ending.is_none()) else {
            let message = format!(
                "\"{}\" has no file, so its endings are not known",
                run.campaign.title(id)
            );
            return Err(Failure::usage(message, "give --winner, and no --ending"));
        };
        let printed = winner
            .side()
            .filter(|_| !self.no_card_reward)
            .map(|side| run.campaign.printed_rewards(id, side));

        let among = run.campaign.mission_card(id).map_or(&[][..], |card| &card.reward_among);
        if winner == Winner::Rebels && printed.is_some() && !among.is_empty() && self.reward.is_empty() {
            let names = words::list(among.iter().map(|name| format!("\"{name}\"")), "or");
            let help = format!("give --reward {names}, or else --no-card-reward");
            return Err(Failure::usage("the heroes choose this mission's reward", help));
        }
        Ok((MissionResult::of_table(winner, printed.unwrap_or_default()), None))
    }

    fn ending_of<'m>(&self, mission: &'m Mission) -> Fallible<&'m Rule> {
        let endings = || mission.rules.iter().filter(|rule| rule.is_ending());
        let fits = |rule: &&Rule| {
            self.ending
                .as_ref()
                .is_none_or(|title| words::alike(title.trim(), &rule.title))
                && self
                    .winner
                    .is_none_or(|winner| matches!(rule.role, Role::Ending(side) if Winner::of(side) == winner))
        };

        let found: Vec<&Rule> = endings().filter(fits).collect();
        if let &[only] = found.as_slice() {
            return Ok(only);
        }

        let how_many = if found.is_empty() { "no" } else { "more than one" };
        let titles = words::list(endings().map(|rule| format!("\"{}\"", rule.title)), "or");
        Err(Failure::usage(
            format!("\"{}\" has {how_many} such ending", mission.title),
            format!("give only --ending {titles}"),
        ))
    }

    fn add_to(&self, result: &mut MissionResult, run: &Run) -> Fallible {
        self.add_amounts(result);
        self.add_cards(result, run)?;
        self.add_changes(result, run)?;
        self.add_missions(result, run)
    }

    fn add_changes(&self, result: &mut MissionResult, run: &Run) -> Fallible {
        for given in &self.set {
            let (name, number) = given
                .split_once('=')
                .map_or((given.as_str(), None), |(name, number)| (name, Some(number)));
            let Some(memory) = run.campaign.outline.memory(name.trim()) else {
                return Err(bad_value_of("--set")(format!(
                    "the campaign has no flag or counter `{name}`"
                )));
            };

            let amount = match (memory.is_flag, number.map(|number| number.trim().parse())) {
                (true, None) => 1,
                (true, Some(Ok(amount @ 0..=1))) | (false, Some(Ok(amount))) => amount,
                (true, _) => return Err(bad_value_of("--set")(format!("the flag `{name}` is 0 or 1"))),
                (false, _) => {
                    return Err(bad_value_of("--set")(format!(
                        "the counter needs a number, as in `{name}=2`"
                    )));
                }
            };
            result.changes.push(Change {
                name: memory.name.clone(),
                adjustment: Adjustment::Set,
                amount,
            });
        }
        Ok(())
    }

    fn add_amounts(&self, result: &mut MissionResult) {
        result.gains.extend([
            Gain::amount(Beneficiary::EachPlayer, Resource::Xp, self.xp),
            Gain::amount(Beneficiary::EachHero, Resource::Xp, self.hero_xp),
            Gain::amount(Beneficiary::Imperial, Resource::Xp, self.imperial_xp),
            Gain::amount(Beneficiary::EachHero, Resource::Credits, self.credits_per_hero),
            Gain::amount(
                Beneficiary::Heroes,
                Resource::Credits,
                i32::from(self.crates) * CREDITS_PER_CRATE,
            ),
            Gain::amount(Beneficiary::Heroes, Resource::Credits, self.credits),
            Gain::amount(Beneficiary::Imperial, Resource::Influence, self.influence),
        ]);
    }

    fn add_cards(&self, result: &mut MissionResult, run: &Run) -> Fallible {
        let campaign = run.campaign;
        for (flag, names, whom) in [
            ("--reward", &self.reward, Beneficiary::Heroes),
            ("--hero-reward", &self.hero_reward, Beneficiary::OneHero),
        ] {
            for name in names {
                let supply = campaign.find(name, &[Deck::Supply]).ok();
                let kept = supply.filter(|&card| campaign.has_perk(card, Perk::Kept));
                let found = campaign.find(name, PRIZES).or_else(|unknown| kept.ok_or(unknown));
                let card = found.map_err(bad_value_of(flag))?;
                if !result
                    .gains
                    .iter()
                    .any(|gain| matches!(gain, Gain::Card(_, known) if *known == card))
                {
                    result.gains.push(Gain::Card(whom, card));
                }
            }
        }

        for name in &self.played {
            if let Ok(card) = campaign.find(
                name,
                &[Deck::Reward, Deck::Item, Deck::Class, Deck::ImperialClass, Deck::Agenda],
            ) && campaign.has_perk(card, Perk::SingleUse)
            {
                result.played.push(card);
                continue;
            }
            let card = campaign.find(name, &[Deck::Agenda]).map_err(bad_value_of("--played"))?;
            if !run.holds_secret(card) {
                return Err(bad_value_of("--played")(format!(
                    "{} is not a secret card that has been bought",
                    campaign.name(card)
                )));
            }
            result.played.push(card);
        }
        Ok(())
    }

    fn add_missions(&self, result: &mut MissionResult, run: &Run) -> Fallible {
        let campaign = run.campaign;
        for (flag, titles, forced) in [("--unlock", &self.unlock, false), ("--force", &self.force, true)] {
            for title in titles {
                let id = campaign.find_mission(title).map_err(bad_value_of(flag))?;
                if run.is_taken(id) {
                    return Err(bad_value_of(flag)(format!(
                        "\"{}\" cannot be played twice",
                        campaign.title(id)
                    )));
                }
                result.lead_to(id, forced);
            }
        }
        Ok(())
    }
}
