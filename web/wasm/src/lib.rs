//! Carries the page's requests to the engine. They are in `src/front/page/protocol.rs` of the main crate.

mod clock;

use std::rc::Rc;

use hanoi_shell::{Headway, PageWorker, PythonJob, WordGraph};
use wasm_bindgen::prelude::*;

use crate::clock::BrowserClock;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ isDue(): boolean; progress(share: number, findings: string): void }")]
    pub type Listener;

    #[wasm_bindgen(method, js_name = isDue)]
    fn is_due(this: &Listener) -> bool;

    #[wasm_bindgen(method)]
    fn progress(this: &Listener, share: f64, findings: String);
}

#[wasm_bindgen]
pub struct Connection {
    worker: PageWorker,
    clock: Rc<BrowserClock>,
    next_request: Vec<Vec<u8>>,
    last_response: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl Connection {
    #[wasm_bindgen(constructor)]
    pub fn new(listener: Listener) -> Connection {
        let meter = Rc::new(move |headway: &Headway| {
            if listener.is_due() {
                listener.progress(headway.done as f64 / headway.total as f64, (headway.findings)());
            }
        });
        let clock = Rc::new(BrowserClock::default());
        let worker = PageWorker::new(Some(clock.clone()), meter);
        Connection { worker, clock, next_request: Vec::new(), last_response: Vec::new() }
    }

    /// Adds bytes to the next request, and gives their number.
    pub fn attach(&mut self, bytes: Vec<u8>) -> usize {
        self.next_request.push(bytes);
        self.next_request.len() - 1
    }

    /// `moment` is in milliseconds since 1970.
    pub fn send(&mut self, request: &str, moment: f64) -> Result<String, JsError> {
        self.clock.now.set(moment as i64);
        let response;
        (response, self.last_response) =
            self.worker.respond(request.as_bytes(), std::mem::take(&mut self.next_request))?;
        Ok(response)
    }

    /// Takes the bytes with this number from the last response.
    pub fn detach(&mut self, number: usize) -> Option<Vec<u8>> {
        self.last_response.get_mut(number).map(std::mem::take)
    }
}

/// For the build, which starts Python and runs this ahead of time.
#[wasm_bindgen]
pub fn harness() -> String {
    PythonJob::SCRIPT.into()
}

/// For the build, which turns the word graph's files in `data/` into the one that the page fetches.
#[wasm_bindgen(js_name = packWords)]
pub fn pack_words(neighbors: &[u8], edition_1: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(WordGraph::read(neighbors, edition_1)?.pack()?)
}
