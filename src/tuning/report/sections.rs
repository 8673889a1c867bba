//! The tables and charts of a report.

use super::sentences::{party, share};
use super::{Bar, Section};
use crate::tuning::choices::{ImperialChoice, Standing};
use crate::tuning::fairness::Fairness;
use crate::tuning::milestones::Milestone;
use crate::tuning::outcomes::{DamageSource, Loss, LossKind};
use crate::tuning::rates::Score;
use crate::words::capitalised;

/// The win rate for each size of party at each threat level.
pub(super) fn parties(title: &str, fairness: &Fairness) -> Section {
    let mut section = Section::new(title, &["Rebel wins"]);
    let cell = |score: Option<&Score>| score.map_or("-".to_owned(), |score| share(score.percent()));
    let levels = &fairness.levels;
    let header = &mut section.table.header;
    header.extend(levels.iter().map(|level| format!("Level {}", level.key)));
    header.push("All".to_owned());

    for size in &fairness.sizes {
        let mut row = vec![capitalised(&party(size.key))];
        row.extend(levels.iter().map(|it| cell(fairness.cells.get(&(size.key, it.key)))));
        row.push(cell(Some(&size.score)));
        section.table.rows.push(row);
        section.bars.push(Bar::of_rate(&party(size.key), size.score.rate()));
    }

    let mut all = vec!["All".to_owned()];
    for level in levels {
        all.push(cell(Some(&level.score)));
        let label = format!("threat level {}", level.key);
        section.bars.push(Bar::of_rate(&label, level.score.rate()));
    }
    all.push(cell(Some(&fairness.score)));
    section.table.rows.push(all);
    section
}

pub(super) fn heroes(fairness: &Fairness) -> Section {
    let mut section = Section::new("What each hero adds", &["Hero", "Games", "Points"]);
    let note = "Parties with the hero, against those of the same size and level without.";
    section.notes.push(note.to_owned());
    for hero in &fairness.heroes {
        let points = format!("{:+}", hero.points.round() as i32);
        let row = vec![hero.name.clone(), hero.games.to_string(), points];
        section.table.rows.push(row);
    }
    section
}

pub(super) fn milestones(milestones: &[Milestone]) -> Section {
    let mut section = Section::new("How far the Rebels get", &["Milestone", "Games", "Usual round"]);
    for milestone in milestones {
        let round = milestone.round.map_or("-".to_owned(), |round| round.to_string());
        let row = vec![capitalised(&milestone.name), share(milestone.percent), round];
        section.table.rows.push(row);
        section.bars.push(Bar::of_share(&milestone.name, milestone.percent));
    }
    section
}

pub(super) fn losses(losses: &[Loss]) -> Section {
    let mut section = Section::new("How the Rebels lose", &["Way", "Games", "Share of losses"]);
    for loss in losses {
        let ending = loss.ending.as_deref().unwrap_or_default();
        let way = match loss.kind {
            LossKind::Clock => format!("Time runs out (\"{ending}\")"),
            LossKind::Wounds => format!("All are wounded (\"{ending}\")"),
            LossKind::Objective => format!("\"{ending}\""),
            LossKind::Unfinished => "No ending comes".to_owned(),
        };
        section.bars.push(Bar::of_share(&way, loss.percent));
        let row = vec![way, loss.games.to_string(), share(loss.percent)];
        section.table.rows.push(row);
    }
    section
}

pub(super) fn damage(sources: &[DamageSource]) -> Section {
    let mut section = Section::new("What hurts the heroes", &["Source", "Share of damage"]);
    for source in sources {
        let row = vec![capitalised(&source.name), share(source.percent)];
        section.table.rows.push(row);
        section.bars.push(Bar::of_share(&source.name, source.percent));
    }
    section
}

pub(super) fn choice_name(choice: &ImperialChoice) -> String {
    match choice.rule.as_str() {
        "" => format!("the choice on line {}", choice.line),
        rule => format!("\"{rule}\" (line {})", choice.line),
    }
}

pub(super) fn choice(choice: &ImperialChoice) -> Section {
    let title = format!("The Empire's options in {}", choice_name(choice));
    let mut section = Section::new(&title, &["Option", "Rebel wins", "The bot's picks", "Verdict"]);
    let games = crate::words::count(choice.games, "game");
    section.notes.push(format!(
        "Each is forced in the same {games}. The fewer the Rebels win, the better the option."
    ));

    for option in &choice.options {
        let verdict = match option.standing {
            Standing::Dominant => "dominant",
            Standing::Weak => "weak",
            Standing::Real => "-",
        };
        section.table.rows.push(vec![
            option.label.clone(),
            share(option.rebel_percent),
            share(option.picked_percent),
            verdict.to_owned(),
        ]);
        section.bars.push(Bar::of_share(&option.label, option.rebel_percent));
    }
    section
}
