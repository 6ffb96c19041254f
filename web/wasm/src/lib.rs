//! The engine as the page's worker sees it. Structured values cross as JSON, which `web/src/engine/types.ts` describes.

mod clock;
mod drive;
mod reply;
mod shell;
mod words;
