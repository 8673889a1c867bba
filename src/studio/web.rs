//! The one class that JavaScript sees.

use super::Studio;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Core(Studio);

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// A refusal is thrown as a string. Anything else that is thrown is a crash, after which this must not be used.
    pub fn answer(&mut self, name: &str, request: &str) -> Result<String, String> {
        self.0.answer(name, request).map_err(|why| why.to_string())
    }
}
