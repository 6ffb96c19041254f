//! The word graph, which every shell in a worker shares.

use std::cell::OnceCell;

use hanoi_shell::WordGraph;
use wasm_bindgen::prelude::*;

thread_local! {
    static WORDS: OnceCell<WordGraph> = const { OnceCell::new() };
}

pub fn if_here() -> Option<WordGraph> {
    WORDS.with(|words| words.get().cloned())
}

pub fn unpack(bytes: &[u8]) -> Result<WordGraph, hanoi_shell::Error> {
    let graph = WordGraph::unpack(bytes)?;
    Ok(WORDS.with(|words| words.get_or_init(|| graph).clone()))
}

/// For the build, which turns the word graph's files in `data/` into the one that the page fetches.
#[wasm_bindgen(js_name = packWords)]
pub fn pack(neighbors: &[u8], edition_1: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(WordGraph::read(neighbors, edition_1)?.pack()?)
}
