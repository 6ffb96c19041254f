//! The web page's side of an engine. `web/wasm` carries its requests and responses, and adds nothing to them.

mod card;
#[cfg(test)]
mod card_tests;
pub mod editor;
mod files;
mod links;
mod playback;
mod protocol;
mod reply;
mod storage;
#[cfg(test)]
mod tests;
mod worker;

pub use worker::PageWorker;
