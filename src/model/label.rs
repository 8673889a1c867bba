//! The names by which rules speak of abilities, actions and cards: `uses "Order"`, `has "E-11"`, `trigger "Command"`.

use super::CardId;
use crate::words;
use foldhash::HashMap;
use smallvec::SmallVec;

/// One name, in any letter case. Several rules may go by it, as the regular and the elite side of a card often do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Label(u32);

/// The labels of the content packs, or those that one mission adds to them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    /// The number of this table's first label. The lower numbers belong to the table that it continues.
    first: u32,
    entries: Vec<Entry>,
    by_folded_name: HashMap<String, Label>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: String,
    /// The packs' cards that have this label as their name, or as the name of an ability or an action.
    cards: SmallVec<[CardId; 4]>,
}

impl Labels {
    /// An empty table, whose labels follow those of this one.
    pub(crate) fn continued(&self) -> Self {
        Self {
            first: self.first + self.entries.len() as u32,
            ..Self::default()
        }
    }

    pub(crate) fn find(&self, name: &str) -> Option<Label> {
        self.by_folded_name.get(&words::fold(name)).copied()
    }

    /// The label of this name, which is added if it is new.
    pub(crate) fn intern(&mut self, name: &str) -> Label {
        let next = Label(self.first + self.entries.len() as u32);
        let label = *self.by_folded_name.entry(words::fold(name)).or_insert(next);
        if label == next {
            self.entries.push(Entry {
                name: name.to_owned(),
                cards: SmallVec::new(),
            });
        }
        label
    }

    pub(crate) fn add_to_card(&mut self, name: &str, card: CardId) {
        let label = self.intern(name);
        let entry = &mut self.entries[(label.0 - self.first) as usize];

        // What is printed on a card is the right spelling, however a rule has spelled it.
        if entry.cards.is_empty() && entry.name != name {
            name.clone_into(&mut entry.name);
        }
        if entry.cards.last() != Some(&card) {
            entry.cards.push(card);
        }
    }

    /// The label's name, or `None` if the label belongs to another table.
    pub(crate) fn name(&self, label: Label) -> Option<&str> {
        self.entry(label).map(|entry| entry.name.as_str())
    }

    pub(crate) fn cards(&self, label: Label) -> &[CardId] {
        self.entry(label).map_or(&[], |entry| &entry.cards)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Label, &str)> {
        let names = self.entries.iter().map(|entry| entry.name.as_str());
        (self.first..).map(Label).zip(names)
    }

    fn entry(&self, label: Label) -> Option<&Entry> {
        self.entries.get(label.0.checked_sub(self.first)? as usize)
    }
}
