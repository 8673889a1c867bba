//! From a snapshot to a game. A snapshot may have been edited, so nothing in it is trusted.

mod fields;
mod pieces;
mod references;
mod rules;
mod turn;

use crate::engine::rules::interest::Listener;
use crate::engine::snapshot::error::SnapshotError;
use crate::engine::snapshot::names::Labels;
use crate::engine::snapshot::{Names, Snapshot};
use crate::engine::{FigureId, Game, GroupId, HeldId, Holder, Lineup, RuleIndex, Start};

type Checked<T> = Result<T, SnapshotError>;

impl<'t> Game<'t> {
    /// The game that the snapshot was taken of, at the same decision.
    pub(crate) fn restore(
        rule_index: &'t RuleIndex<'t>,
        lineup: &'t Lineup,
        seed: u64,
        names: &Names<'t>,
        snapshot: &Snapshot,
    ) -> Checked<Self> {
        if !snapshot.is_within_limits() {
            return Err(SnapshotError::ListTooLong);
        }

        let mut game = Self::empty(rule_index, lineup, &Start::new(seed, true));
        let reader = Reader::new(rule_index, names, snapshot)?;
        reader.read_pieces(&mut game)?;
        reader.read_cards(&mut game)?;
        reader.read_map(&mut game)?;
        reader.read_turn(&mut game)?;
        reader.read_counters(&mut game)?;
        reader.read_set_effects(&mut game)?;
        game.rebuild_caches();
        reader.read_rules_in_force(&mut game)?;

        // Any card or lasting rule may let a figure share spaces, so that is known only once they are all back.
        for id in game.figure_ids() {
            game.update_sharing(id);
        }
        reader.ask_again(&mut game)?;
        Ok(game)
    }

    /// Works out what no snapshot holds, since it follows from where the pieces and cards are.
    fn rebuild_caches(&mut self) {
        for id in self.pieces.held_ids() {
            let summary = &self.rule_index.info(self.pieces[id].card).summary;
            match self.pieces[id].holder {
                Holder::Side(_) => self.caches.add_interest(Listener::SideCard, summary.own),
                Holder::Figure(holder) => self.pieces[holder].summary.supersedes |= summary.supersedes,
                _ => {}
            }
        }

        for id in self.figure_ids() {
            self.add_to_crowd(id);
            self.refresh(id);
        }
    }
}

/// Reads a snapshot into a game. The labels give the id of each group, figure and card that the snapshot names.
struct Reader<'s, 't> {
    rule_index: &'t RuleIndex<'t>,
    names: &'s Names<'t>,
    snapshot: &'s Snapshot,
    groups: Labels<GroupId>,
    figures: Labels<FigureId>,
    held: Labels<HeldId>,
}

/// Gives each name the id of its place in `order`.
fn labelled<T: Copy + Eq + std::hash::Hash>(
    noun: &'static str,
    order: &[String],
    id: fn(usize) -> T,
) -> Checked<Labels<T>> {
    let mut labels = Labels::new(noun);
    for (index, name) in order.iter().enumerate() {
        if labels.find(name).is_ok() {
            return Err(SnapshotError::ListedTwice {
                noun,
                name: name.clone(),
            });
        }
        labels.add(id(index), name);
    }
    Ok(labels)
}

impl<'s, 't> Reader<'s, 't> {
    fn new(rule_index: &'t RuleIndex<'t>, names: &'s Names<'t>, snapshot: &'s Snapshot) -> Checked<Self> {
        Ok(Self {
            rule_index,
            names,
            snapshot,
            groups: labelled("group", &snapshot.group_order, GroupId::new)?,
            figures: labelled("figure", &snapshot.figure_order, FigureId::new)?,
            held: labelled("card in play", &snapshot.card_order, HeldId::new)?,
        })
    }
}
