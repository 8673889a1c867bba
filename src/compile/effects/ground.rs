//! Effects on the ground itself: rubble, energy shields and tiles that are swapped.

use crate::board::Marker;
use crate::compile::expressions::things::noun_of;
use crate::compile::{Compiler, Result};
use crate::finding::Kind;
use crate::model::{EffectKind, FigureEffect, Noun, SetEffect, Sort};
use crate::syntax::{Node, Rule};

impl Compiler<'_> {
    /// The marker that the noun of a `things` node names.
    pub(super) fn marker_in(&self, things: &Node) -> Result<Option<Marker>> {
        Ok(self.marker_named(noun_of(things)?))
    }

    /// Compiles `place rubble at PLACE`.
    pub(super) fn lay(&mut self, marker: Marker, has_chooser: bool, node: &Node) -> Result<EffectKind> {
        let (things, place) = (node.child(Rule::things)?, node.last()?);
        if has_chooser || node.has(Rule::number) || things.children.len() > 1 {
            let word = noun_of(things)?.text;
            let message = format!("`place {word}` puts a new one on every space of the place, and takes no choice");
            let help = format!("for one space, write `imperial picks space in … as spot {{ place {word} at spot }}`");
            return Err(Kind::TypeMismatch.at(node.span, message).help(help).into());
        }
        Ok(EffectKind::Alter(self.place(place)?, SetEffect::Lay(marker)))
    }

    /// Compiles `swap TILE for TILE`.
    pub(super) fn swap(&mut self, node: &Node) -> Result<EffectKind> {
        let old = self.things_of(node.child(Rule::things)?, &[Sort::Tile], "be swapped")?;
        let new = self.things_of(node.last()?, &[Sort::Tile], "be swapped")?;
        let refuse = |span, message, help| Err(Kind::TypeMismatch.at(span, message).help(help).into());
        let unnamed = "`swap` takes one tile by its name on each side";
        let name_it = "lay the tile with `as NAME`, and write that name here";

        match (&old.noun, &new.noun) {
            (Noun::Tile(first), Noun::Tile(second)) if first == second => refuse(
                node.span,
                "this swaps a tile for itself",
                "lay the tile a second time where it is to go, `concealed` and under another name",
            ),
            (Noun::Tile(_), &Noun::Tile(id)) if new.filters.is_empty() => {
                Ok(EffectKind::Alter(old, SetEffect::Swap(id)))
            }
            (Noun::Tile(_), _) => refuse(new.span, unnamed, name_it),
            _ => refuse(old.span, unnamed, name_it),
        }
    }

    /// Refuses an effect that would move or carry a named object that lies on several spaces.
    pub(super) fn refuse_moving_large(&self, effect: &EffectKind) -> Result<()> {
        let (EffectKind::Place { things, .. }
        | EffectKind::Direct(things, FigureEffect::Shift(..))
        | EffectKind::Alter(things, SetEffect::Retrievable { .. })
        | EffectKind::Alter(_, SetEffect::Take(things))) = effect
        else {
            return Ok(());
        };

        if let (Some(map), Noun::Objects(ids)) = (&self.map, &things.noun)
            && !ids.is_empty()
            && ids.iter().all(|&id| map.object(id).is_large())
        {
            let fixed = Kind::TypeMismatch.at(things.span, "an object on several spaces cannot be moved or carried");
            return Err(fixed
                .help("use `reveal` and `conceal`, or a neutral figure with a `size`")
                .into());
        }
        Ok(())
    }
}
