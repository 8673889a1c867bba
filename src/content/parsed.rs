//! Reads the trees that `build.rs` makes of the stock files, which is many times quicker than parsing their TOML.
//!
//! A value is a head of 13 bytes: its kind, and then its start, its end and a number, each in four bytes with the
//! lowest first. The kinds are `b` for a truth, `+` and `-` for an integer, `"` for a text of that many bytes, `[` for
//! a list of that many values, and `{` for a table of that many keys, each followed by its value.

use serde::de::value::{BorrowedStrDeserializer, Error, MapAccessDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};

const HEAD_BYTES: usize = 13;

/// Returns `None` if the tree is empty or does not fit the type. The file's text then says what is wrong.
pub(super) fn read<T: DeserializeOwned>(tree: &'static [u8]) -> Option<T> {
    T::deserialize(&mut Reader { rest: tree }).ok()
}

struct Reader {
    rest: &'static [u8],
}

struct Head {
    kind: u8,
    span: std::ops::Range<usize>,
    number: u32,
}

#[cold]
fn damaged() -> Error {
    de::Error::custom("the tree is damaged")
}

impl Reader {
    #[inline]
    fn peek(&self) -> Result<Head, Error> {
        let head = self.rest.first_chunk::<HEAD_BYTES>().ok_or_else(damaged)?;
        let field = |at: usize| u32::from_le_bytes([head[at], head[at + 1], head[at + 2], head[at + 3]]);
        Ok(Head {
            kind: head[0],
            span: field(1) as usize..field(5) as usize,
            number: field(9),
        })
    }

    #[inline]
    fn head(&mut self) -> Result<Head, Error> {
        let head = self.peek()?;
        self.rest = &self.rest[HEAD_BYTES..];
        Ok(head)
    }

    fn text(&mut self, length: u32) -> Result<&'static str, Error> {
        let (text, rest) = self.rest.split_at_checked(length as usize).ok_or_else(damaged)?;
        self.rest = rest;
        str::from_utf8(text).map_err(|_| damaged())
    }

    fn items(&mut self, left: u32) -> Items<'_> {
        Items { reader: self, left }
    }
}

impl de::Deserializer<'static> for &mut Reader {
    type Error = Error;

    fn deserialize_any<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value, Error> {
        let Head { kind, number, .. } = self.head()?;
        match kind {
            b'b' => visitor.visit_bool(number == 1),
            b'+' => visitor.visit_i64(number.into()),
            b'-' => visitor.visit_i64(-i64::from(number)),
            b'"' => visitor.visit_borrowed_str(self.text(number)?),
            b'[' => {
                // An array of a fixed length stops reading early, and must not leave the rest to what follows.
                let mut items = self.items(number);
                let list = visitor.visit_seq(&mut items)?;
                if items.left == 0 { Ok(list) } else { Err(damaged()) }
            }
            b'{' => visitor.visit_map(self.items(number)),
            _ => Err(damaged()),
        }
    }

    fn deserialize_option<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'static>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'static>>(
        self,
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if is_spanned(name) {
            let span = self.peek()?.span;
            return visitor.visit_map(SpannedDeserializer::new(self, span));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'static>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Head { kind, number, .. } = self.head()?;
        match (kind, number) {
            (b'"', _) => visitor.visit_enum(BorrowedStrDeserializer::new(self.text(number)?)),
            (b'{', 1) => visitor.visit_enum(MapAccessDeserializer::new(self.items(1))),
            _ => Err(damaged()),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'static>>
        bool u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

impl IntoDeserializer<'static, Error> for &mut Reader {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// What is left of a list or a table.
struct Items<'r> {
    reader: &'r mut Reader,
    left: u32,
}

impl SeqAccess<'static> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'static>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        seed.deserialize(&mut *self.reader).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left as usize)
    }
}

impl MapAccess<'static> for Items<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'static>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'static>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(&mut *self.reader)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{STOCK, load, schema::Pack, stock};

    #[test]
    fn every_stock_file_is_read_from_its_tree() {
        for &(name, _, tree) in STOCK {
            assert!(super::read::<Pack>(tree).is_some(), "{name} is parsed at each start");
        }
    }

    #[test]
    fn the_trees_give_what_the_texts_give() {
        let mut edited = stock();
        for file in &mut edited {
            file.text.to_mut().push('\n');
        }
        let [from_trees, from_texts] = [stock(), edited].map(|files| {
            let (catalog, _) = load(files, STOCK.len());
            format!("{:?}", (catalog.cards, catalog.tiles, catalog.dice, catalog.sets))
        });
        assert!(from_trees == from_texts);
    }
}
