//! Tokens that stand in the way: "Barricades are blocking terrain."

use super::rules::ProseRule;
use super::{Reader, around, leading_number};
use crate::ic2::import::text::script;

impl Reader<'_, '_> {
    pub(super) fn terrain_rule(&self, words: &str) -> Option<ProseRule> {
        let (noun, modifier) = barrier(words)
            .or_else(|| self.barrier_to_some(words))
            .or_else(|| self.toll(words))?;
        let pieces = self.pieces(noun);
        let key = format!("terrain {}", self.named(&pieces)?);

        // A token that has left the map would still stand for its space.
        let rule = |&id: &_| {
            let name = &self.importer.piece(id).name;
            script::block(&format!("rule while any {name}"), &[format!("{name} {modifier}")])
        };
        Some(ProseRule::new(key, crate::words::joined(pieces.iter().map(rule), "\n")))
    }

    /// "Rebel figures treat X as blocking terrain".
    fn barrier_to_some<'w>(&self, words: &'w str) -> Option<(&'w str, String)> {
        let (who, noun) = words.strip_suffix(" as blocking terrain")?.split_once(" treat ")?;
        Some((noun, format!("is blocking to {}", self.figures(who)?)))
    }

    /// "Rebel figures must spend 4 movement points to enter a space containing X".
    fn toll<'w>(&self, words: &'w str) -> Option<(&'w str, String)> {
        let (who, rest) = words.split_once(" must spend ")?;
        let (points, rest) = leading_number(rest).filter(|&(points, _)| points > 1)?;
        let noun = rest.strip_prefix("movement points to enter a space containing ")?;
        Some((
            noun,
            format!("costs {} extra movement for {}", points - 1, self.figures(who)?),
        ))
    }
}

fn barrier(words: &str) -> Option<(&str, String)> {
    let (noun, rest) = around(words, &[" is blocking terrain", " are blocking terrain"])?;
    matches!(rest, "" | " and can be attacked").then(|| (noun, "is blocking".to_owned()))
}
