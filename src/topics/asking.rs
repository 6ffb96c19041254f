//! Which run of questions is waiting for an answer.

use super::Shell;
use super::proofs::proving::PROOF;
use super::questioner::Questioner;
use super::stepping::quiz::QUIZ;

/// Where two are open, the earlier gets the answers.
const QUESTIONERS: [&Questioner; 2] = [&QUIZ, &PROOF];

pub fn questioner(shell: &Shell) -> Option<&'static Questioner> {
    QUESTIONERS.into_iter().find(|questioner| (questioner.is_asking)(shell))
}
