//! What an import carried over, what it guessed, and what it leaves to the author.

use super::text::script;
use crate::words;

#[derive(Debug, Default)]
pub(crate) struct Summary {
    carried: Vec<(&'static str, usize)>,
    guessed: Vec<String>,
    tasks: Vec<Task>,
    left_out: Vec<String>,
}

/// Something that the author must see to.
#[derive(Debug)]
struct Task {
    note: String,
    /// How many places in the file are marked with the task.
    places: usize,
}

fn add(list: &mut Vec<String>, note: &str) {
    if !list.iter().any(|known| known == note) {
        list.push(note.to_owned());
    }
}

impl Summary {
    pub(super) fn carried(&mut self, noun: &'static str, count: usize) {
        match self.carried.iter_mut().find(|(known, _)| *known == noun) {
            Some((_, total)) => *total += count,
            None => self.carried.push((noun, count)),
        }
    }

    /// Returns the comment that marks the guess in the file.
    #[must_use]
    pub(super) fn guess(&mut self, note: &str) -> String {
        add(&mut self.guessed, note);
        script::comment(&format!("Guess: {note}"))
    }

    /// Returns the comment that marks the place in the file.
    #[must_use]
    pub(super) fn task(&mut self, note: &str) -> String {
        self.add_task(note, 1);
        script::comment(&format!("To do: {note}"))
    }

    pub(super) fn needs_author(&mut self, note: &str) {
        self.add_task(note, 0);
    }

    fn add_task(&mut self, note: &str, places: usize) {
        match self.tasks.iter_mut().find(|task| task.note == note) {
            Some(task) => task.places += places,
            None => self.tasks.push(Task {
                note: note.to_owned(),
                places,
            }),
        }
    }

    pub(super) fn left_out(&mut self, note: &str) {
        add(&mut self.left_out, note);
    }

    /// The summary's headings, each with its notes. A heading without notes is left out.
    pub(crate) fn sections(&self) -> Vec<(&'static str, Vec<String>)> {
        let counts = self
            .carried
            .iter()
            .filter(|&&(_, count)| count > 0)
            .map(|(noun, count)| words::count(count, noun));
        let tallied = |Task { note, places }: &Task| {
            if *places > 1 {
                format!("{note} ({places} places)")
            } else {
                note.clone()
            }
        };

        let sections = [
            ("Carried over", vec![words::list(counts, "and") + "."]),
            ("Guessed", self.guessed.clone()),
            ("Needs you", self.tasks.iter().map(tallied).collect()),
            ("Left out", self.left_out.clone()),
        ];
        sections.into_iter().filter(|(_, notes)| !notes.is_empty()).collect()
    }
}
