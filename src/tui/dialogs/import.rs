//! Asks which file to import.

use super::prompt::Prompt;
use crate::library::fs::scan;
use crate::tui::state::effect::Effect;
use crate::tui::widgets::rows::needed;

pub fn ask_for_path(typed: &str) -> Effect {
    let prompt = Prompt::new("Import", typed, |_, path| needed(path).map(Effect::Import));
    Effect::open(prompt.completing(scan::completed).explained(
        "A file's path. A book's ritual or a stat block can also just be pasted on the list.",
    ))
}
