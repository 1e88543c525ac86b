//! The commands that look on at the table: `watch` and `recap`.

use std::io::IsTerminal;

use super::output::{self, CommandError, Output};
use crate::library::Folder;
use crate::library::state_dir::StateDir;
use crate::library::table::{Table, recent_entries};
use crate::report::play::recap::Recap;
use crate::report::players::view::PlayersView;
use crate::tui;

pub fn watch(folder: Folder, ascii: bool, output: Output) -> output::CommandResult {
    if output.json {
        let view = PlayersView::of(&Table::read(&StateDir::campaign_in_play(&folder))?);
        return output.either(|| view, String::new);
    }
    if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        return Err(CommandError::WrongCall(
            "The players' window needs a terminal. With --json it prints its view once.".into(),
        ));
    }
    super::need_cursor_control()?;
    tui::watch(folder, ascii)
        .map_err(|error| CommandError::Failed(format!("The terminal failed: {error}")))
}

pub fn recap(folder: &Folder, output: Output) -> output::CommandResult {
    let Table { party, rules, open } = Table::read(folder)?;
    let recap = Recap::of(
        &party,
        &open,
        &recent_entries(folder, usize::MAX),
        &rules.harm,
    );
    output.page(|| &recap, || recap.page())
}
