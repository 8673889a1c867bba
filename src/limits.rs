//! The sizes past which a file is refused or a game is stopped. `docs/files.md` lists them.

pub(crate) const SOURCE_BYTES: usize = 4 << 20;
pub(crate) const JSON_BYTES: usize = 32 << 20;
/// Words and signs in one mission. This keeps tiny ones from taking hundreds of times the file's size in memory.
pub(crate) const WORDS: usize = 1_000_000;
/// Keys and values in one TOML file, for the same reason as [`WORDS`].
pub(crate) const TOML_VALUES: usize = 200_000;
pub(crate) const PICTURE_BYTES: usize = 4 << 20;
/// All the pictures of a sheet or a bundle. As text they are a third larger, and must still fit in [`JSON_BYTES`].
pub(crate) const ALBUM_BYTES: usize = 16 << 20;
/// A small file can unpack to a picture that no browser has the memory for.
pub(crate) const PICTURE_PIXELS: usize = 40_000_000;
/// A zip, packed and unpacked. It is also the most that the studio opens at once.
pub(crate) const ZIP_BYTES: usize = 64 << 20;
pub(crate) const ZIP_FILES: usize = 2000;
/// The characters of a link from the studio. Browsers take about twice as many.
pub(crate) const LINK_BYTES: usize = 1 << 20;
pub(crate) const NESTING: usize = 64;
pub(crate) const COLUMNS_OR_ROWS: i32 = 256;
pub(crate) const SPACES: usize = 4096;
pub(crate) const RULES: usize = 10_000;
pub(crate) const FIGURES: usize = 256;
/// Class cards, items and rewards, of both sides together.
pub(crate) const PARTY_CARDS: usize = 1000;
pub(crate) const DICE: usize = 16;
/// Objects, tiles, names, groups, options and cards, each counted by themselves.
pub(crate) const ITEMS: usize = 10_000;
/// Names given with `as` that are in use at one point of a rule.
pub(crate) const LOCALS: usize = 8;
/// Triggers joined by `or` in one rule.
pub(crate) const TRIGGERS: usize = 64;
/// The largest bonus, or number printed on a card.
pub(crate) const STAT: i32 = 999;
pub(crate) const THREAT: i32 = 20;
pub(crate) const ROUNDS: i32 = 100;
pub(crate) const EFFECTS_BETWEEN_DECISIONS: u32 = 10_000;
/// Stops a game in which a free action or a choice can be repeated for ever.
pub(crate) const DECISIONS_IN_A_ROUND: u32 = 100_000;
/// Keeps a JSON file of tiny values from taking a hundred times its size in memory.
pub(crate) const JSON_VALUES: usize = 2_000_000;
/// Objects in one JSON file. Each is read into hundreds of bytes, even if it is only `{}`.
pub(crate) const JSON_OBJECTS: usize = 250_000;
/// The far spaces that passages make adjacent to one space.
pub(crate) const LINKS: usize = 32;
