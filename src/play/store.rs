//! Where a session's saves and playtests go. The command line puts them on disk.

use crate::stored::Record;

/// A place for saves and playtests. Each error is a sentence for the player.
pub(crate) trait SaveStore {
    /// Saves the game, unless saving is off. Returns a notice for the player, if there is one.
    fn autosave(&mut self, record: Record) -> Result<Option<String>, String>;
    /// Saves now and from now on, under a new name if one is given. Returns the name.
    fn save(&mut self, record: Record, name: Option<&str>) -> Result<String, String>;
    /// Writes a new file, and returns its name.
    fn write_playtest(&mut self, block: &str, name: Option<&str>) -> Result<String, String>;
    /// The file that holds the game, if one does.
    fn saved_as(&self) -> Option<String>;
    /// Leaves the file that the game came from as it is, from now on.
    fn spare_original(&mut self);
}

/// Keeps nothing. It serves the tests, the benchmarks and the fuzzer.
#[cfg(any(test, feature = "internals"))]
pub(crate) struct NoStore;

#[cfg(any(test, feature = "internals"))]
impl SaveStore for NoStore {
    fn autosave(&mut self, _: Record) -> Result<Option<String>, String> {
        Ok(None)
    }

    fn save(&mut self, _: Record, _: Option<&str>) -> Result<String, String> {
        Err("There is nowhere to save.".to_owned())
    }

    fn write_playtest(&mut self, _: &str, _: Option<&str>) -> Result<String, String> {
        Err("There is nowhere to write.".to_owned())
    }

    fn saved_as(&self) -> Option<String> {
        None
    }

    fn spare_original(&mut self) {}
}
