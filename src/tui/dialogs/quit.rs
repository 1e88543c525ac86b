//! Quitting, which asks only about unsaved work.

use crate::rules::core::words::join;
use crate::tui::state::designs::OpenDesigns;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::{DesignEffect, Effect, TerminalEffect};

pub fn ask(designs: &OpenDesigns, has_refused_writes: bool) -> Effect {
    let quit = || Effect::Terminal(TerminalEffect::Quit);
    if has_refused_writes {
        let question = "The disk refused some of your play. Quitting now loses that part.";
        return Effect::open(
            Menu::ask("Not saved", question)
                .answer('r', "Try saving again", Effect::SaveAll)
                .answer('q', "Quit anyway", quit()),
        );
    }
    let unsaved = join(designs.unsaved().map(|open| open.ritual.name()));
    if unsaved.is_empty() {
        return quit();
    }
    let discard = Effect::all([Effect::Design(DesignEffect::DiscardAll), quit()]);
    Effect::open(
        Menu::ask("Quit", format!("Not saved yet: {unsaved}."))
            .answer(
                's',
                "Save and quit",
                Effect::Design(DesignEffect::SaveNextAndQuit),
            )
            .answer('q', "Quit, and carry on with it next time", quit())
            .answer('d', "Discard the changes and quit", discard),
    )
}
