//! `holotable campaign next`: one stage, with the log written after every choice.

use super::log_file::{LogArgument, LogFile};
use super::mission;
use super::resume::ResumeFlags;
use crate::campaign::{Choice, Log, Menu, Run, Status, Task};
use crate::cli::Console;
use crate::cli::play::DisplayFlags;
use crate::escape;
use crate::failure::{Failure, Fallible};
use crate::model::Side;
use crate::narration::names;
use crate::stored::Who;
use crate::terminal::full_screen;
use crate::terminal::read_line;
use crate::wording;
use crate::words;
use std::io::{self, IsTerminal, Write};

const HELP: &str = "\
Type the number of an answer, or a few of its words. Also:
  card N    show the card of answer N
  options   ask the question again
  status    show how the campaign stands
  undo      take back the last answer
  quit      stop here; every answer is in the log already
";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    log: LogArgument,
    /// Go on from stage to stage, until the finale or `quit`
    #[arg(long)]
    keep_going: bool,
    /// Stop before the mission begins, to play it at the table
    #[arg(long)]
    table: bool,
    /// Who plays the Rebels this time [default: as in the log]
    #[arg(long, value_name = "WHO")]
    rebels: Option<Who>,
    /// Who plays the Empire this time [default: as in the log]
    #[arg(long, value_name = "WHO")]
    imperial: Option<Who>,
    #[command(flatten)]
    resume_flags: ResumeFlags,
    #[command(flatten)]
    display: DisplayFlags,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    LogFile::open(&arguments.log, |log_file| {
        if log_file.run.task().is_none() {
            let help = format!("`{}` shows how it went", log_file.command("status"));
            return Err(Failure::usage("the campaign is over", help));
        }
        let header = log_file.log.header();
        let who = [
            arguments.rebels.unwrap_or(header.rebels),
            arguments.imperial.unwrap_or(header.imperial),
        ];
        let mut runner = StageRunner {
            log_file,
            console,
            arguments,
            who,
            earlier: Vec::new(),
            unseen: None,
        };
        runner.play()?;
        runner.hand_to(Side::Rebel)?;
        runner.print(&runner.log_file.what_next())
    })
}

/// Takes a campaign through its decisions, asking a person or a bot for each.
struct StageRunner<'s, 'c> {
    log_file: &'s mut LogFile<'c>,
    console: &'s mut Console,
    arguments: &'s Arguments,
    /// Who plays each side.
    who: [Who; 2],
    /// How things stood before each answer that a person gave.
    earlier: Vec<(Run<'c>, Log)>,
    /// While the Rebels look away: the news that they will have missed.
    unseen: Option<String>,
}

enum Reply {
    Chose(Choice),
    Undone,
    Quit,
}

impl StageRunner<'_, '_> {
    fn print(&mut self, text: &str) -> Fallible {
        self.console.print(&self.arguments.display.shown(text.to_owned()))
    }

    fn play(&mut self) -> Fallible {
        let mut has_begun = false;
        let mut resume_flags = self.arguments.resume_flags.clone();
        while let Some(task) = self.log_file.run.task() {
            if task.opens_stage() && has_begun && !self.arguments.keep_going {
                break;
            }
            has_begun = true;

            if let Task::Play { mission, .. } = task {
                self.earlier.clear();
                // `--restart` and `--resume` apply only to the first mission that is played.
                let (resume_flags, display) = (std::mem::take(&mut resume_flags), &self.arguments.display);
                if self.arguments.table
                    || !self.hand_to(Side::Rebel)?
                    || !mission::play(self.log_file, mission, self.who, &resume_flags, display, self.console)?
                {
                    break;
                }
            } else {
                match self.decide(task)? {
                    Reply::Chose(choice) => self.apply(task, choice)?,
                    Reply::Undone => {}
                    Reply::Quit => break,
                }
            }

            let news = self.log_file.run.take_news(self.may_tell_secrets());
            if let Some(unseen) = &mut self.unseen {
                unseen.push_str(&news);
            }
            self.print(&news)?;
        }
        Ok(())
    }

    /// Someone who lets a bot play the Rebels for one stage is a Rebel again in the next.
    fn may_tell_secrets(&self) -> bool {
        let [rebels, imperial] = self.who;
        rebels != Who::Human && (imperial == Who::Human || self.log_file.log.header().rebels != Who::Human)
    }

    fn apply(&mut self, task: Task, choice: Choice) -> Fallible {
        let step = self.log_file.run.upcoming().filter(|_| task.opens_stage());
        self.log_file
            .run
            .apply(choice)
            .map_err(|_| Failure::usage("that answer is not on offer", ""))?;
        self.log_file.save(step)
    }

    fn decide(&mut self, task: Task) -> Fallible<Reply> {
        let run = &self.log_file.run;
        // A bot cannot read the campaign guide.
        let is_for_person = task == Task::NameNextMission && self.who.contains(&Who::Human);
        let strategy = if is_for_person {
            None
        } else {
            self.who[task.side() as usize].strategy()
        };

        match (run.options().as_slice(), strategy) {
            (&[only], _) => Ok(Reply::Chose(only)),
            (_, Some(strategy)) => Ok(run.suggestion(strategy).map_or(Reply::Quit, Reply::Chose)),
            (_, None) => self.ask(task),
        }
    }

    fn ask(&mut self, task: Task) -> Fallible<Reply> {
        if (task.is_secret() || task.side() == Side::Rebel) && !self.hand_to(task.side())? {
            return Ok(Reply::Quit);
        }

        let menu = Menu::new(&self.log_file.run, task);
        let hint = if self.earlier.is_empty() {
            "Type a number, or `help`.\n"
        } else {
            ""
        };
        self.print(&format!("\n{}{hint}", menu.text()))?;

        while let Some(line) = self.read(&format!("{}> ", task.side()))? {
            let line = words::fold(&line);
            let said = match line.split_once(' ').unwrap_or((&line, "")) {
                ("quit" | "exit" | "q", "") => break,
                ("help" | "?", "") => HELP.to_owned(),
                ("options" | "", "") => menu.text(),
                ("status", "") => Status::new(&self.log_file.run, task.is_secret()).text(),
                ("card", which) => menu
                    .find(which.trim())
                    .map_or_else(safe_line, |choice| self.cards(choice)),
                ("undo", "") => match self.earlier.pop() {
                    Some(earlier) => {
                        (self.log_file.run, self.log_file.log) = earlier;
                        self.log_file.write()?;
                        return self.print("Took back the last answer.\n").map(|()| Reply::Undone);
                    }
                    None => format!(
                        "There is no answer to take back. `{}` takes back a stage.\n",
                        self.log_file.command("undo")
                    ),
                },
                _ => match menu.find(&line) {
                    Ok(choice) => {
                        self.earlier
                            .push((self.log_file.run.clone(), self.log_file.log.clone()));
                        return Ok(Reply::Chose(choice));
                    }
                    Err(why) => safe_line(why),
                },
            };
            self.print(&said)?;
        }
        Ok(Reply::Quit)
    }

    fn cards(&self, choice: Choice) -> String {
        let (run, catalog) = (&self.log_file.run, self.log_file.run.campaign.catalog);
        let texts = run
            .cards_behind(choice)
            .into_iter()
            .map(|card| wording::card_text(catalog, catalog.card(card), true));
        texts
            .reduce(|all, next| all + &next)
            .unwrap_or_else(|| "That answer is about no card.\n".to_owned())
    }

    /// Between two people at one terminal, clears away what the Imperial player has seen before a Rebel looks. Returns
    /// whether anyone is still there.
    fn hand_to(&mut self, side: Side) -> Fallible<bool> {
        if self.who != [Who::Human; 2]
            || !io::stdin().is_terminal()
            || self.unseen.is_some() == (side == Side::Imperial)
        {
            return Ok(true);
        }

        if let Some(unseen) = self.unseen.take() {
            self.console.flush()?;
            full_screen::wipe()?;
            return self.print(&unseen).map(|()| true);
        }

        self.unseen = Some(String::new());
        let prompt = format!("\nPass the keyboard to {}, then press Enter. ", names::player(side));
        Ok(self.read(&prompt)?.is_some())
    }

    /// Prompts for a line, and echoes it if it came through a pipe. Returns `None` at the end of the input.
    fn read(&mut self, prompt: &str) -> Fallible<Option<String>> {
        self.print(prompt)?;
        self.console.flush()?;
        let line = read_line(&mut io::stdin().lock())?;
        if line.is_none() || !io::stdin().is_terminal() {
            self.print(&safe_line(line.clone().unwrap_or_default()))?;
        }
        Ok(line)
    }
}

fn safe_line(text: String) -> String {
    escape::one_line(&text) + "\n"
}
