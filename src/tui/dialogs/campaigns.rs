//! Switching between campaigns, which share the rituals and nothing else.

use super::menu::Menu;
use super::prompt::Prompt;
use crate::library::{Change, Library, new_campaign};
use crate::report::only_if;
use crate::tui::app::App;
use crate::tui::effect::{Effect, Then};
use crate::tui::screens::Screen;

pub fn offer(app: &mut App) {
    if app.has_refused_writes() {
        return app.complain("Some of this campaign's play is not saved yet. ^S tries again.");
    }
    let mut menu = Menu::ask("Campaigns", "Each has its own party, clock, journal and house rules.");
    for name in [None].into_iter().chain(app.library.campaigns.iter().cloned().map(Some)) {
        let here = only_if(name == app.library.folder.campaign, " (this one)");
        let label = format!("{}{here}", name.as_deref().unwrap_or("The library's own"));
        menu = menu.option(&label, move |app| app.effects.push(Effect::OpenCampaign(name.clone())));
    }
    let start = |app: &mut App, name: &str| {
        app.effects.push(Effect::OpenCampaign(Some(new_campaign(name)?)));
        app.commit(Change::StartCampaign, Then::Nothing);
        Ok(())
    };
    app.open(menu.answer('n', "Start a new campaign", move |app| {
        app.open(Prompt::new("The new campaign's name", "", start))
    }));
}

/// Open designs come along. Undo does not, since its steps were about another party.
pub fn enter(app: &mut App, library: Library) {
    app.settings.campaign.clone_from(&library.folder.campaign);
    app.library = library;
    (app.histories, app.stage, app.reader, app.roster) = Default::default();
    for at in 0..app.works.len() {
        let muster = app.usual_muster(&app.works[at].ritual);
        let work = &mut app.works[at];
        (work.draft.sketch.muster, work.design_history, work.circle_history) =
            (muster, Default::default(), Default::default());
    }
    let screen = if app.library.open.is_empty() { app.screen } else { Screen::Cast };
    // Leaving the Cast screen would settle a casting that has not been seen.
    app.screen = screen;
    app.go(screen);
}
