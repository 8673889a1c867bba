//! Loading the stock content, on one core: `cargo bench --features internals --bench content`.

mod common;

use common::{MISSIONS, median};
use holotable::internals::{load_content, start_a_game};

fn main() {
    println!("loading {} cards: {:.2?}", load_content(), median(201, load_content));
    for (name, source) in MISSIONS {
        let time = median(201, || start_a_game(source));
        println!("loading, compiling {name} and its cards, and setting up a game: {time:.2?}");
    }
}
