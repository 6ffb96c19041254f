//! Changes to the student's code that come by some other way than `def` or `edit`.

use super::editor_files;
use crate::base::Result;
use crate::course::taking::log::save_code;
use crate::course::taking::log::update_stamped;
use crate::formats::programs::Place;
use crate::session::Turn;
use crate::syntax::merge;
use crate::topics::python::program::readable_parts;

/// Puts this in place of the code in use, which is kept as an earlier version.
pub fn replace(turn: &mut Turn, text: &str) -> Result<()> {
    let (place, base) = (turn.session.code_place(), turn.session.code_to_edit().to_string());
    turn.session.code_files.remove(&place);
    save_code(turn, &place, &base, text)
}

/// For code that stands alone, from a file or a notebook. The other functions stay, if Python can read them.
pub fn take_whole(turn: &mut Turn, source: &str) -> Result<()> {
    editor_files::catch_up(turn)?;
    let earlier = readable_parts(&turn.session.shell.context, turn.session.saved_code().unwrap_or_default())?;
    let joined = merge::with_earlier_functions(source, &earlier);
    replace(turn, &joined)
}

/// Returns whether the student had any code of their own there.
pub fn go_back_to_starter(turn: &mut Turn, place: &Place) -> Result<bool> {
    let mut had_code = false;
    if turn.session.progress.is_some() {
        editor_files::catch_up(turn)?;
        turn.session.code_files.remove(place);
        update_stamped(turn, |progress, now| had_code = progress.programs.go_back_to_starter(place, now))?;
    }
    Ok(had_code)
}
