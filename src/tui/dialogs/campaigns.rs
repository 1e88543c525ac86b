//! Switching between campaigns, which share the rituals and nothing else.

use super::menu::Menu;
use super::prompt::Prompt;
use crate::library::Change;
use crate::library::fs::folder::new_campaign;
use crate::rules::core::words::only_if;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, FollowUp};

pub fn menu(cx: &Context) -> Menu {
    let mut menu = Menu::ask(
        "Campaigns",
        "Each has its own party, clock, journal and house rules.",
    );
    for name in [None]
        .into_iter()
        .chain(cx.library.campaigns.iter().cloned().map(Some))
    {
        let here = only_if(name == cx.library.folder.campaign, " (this one)");
        let label = format!("{}{here}", name.as_deref().unwrap_or("The library's own"));
        menu = menu.option(&label, Effect::OpenCampaign(name));
    }
    let start = Prompt::new("The new campaign's name", "", |_, name| {
        Ok(Effect::all([
            Effect::OpenCampaign(Some(new_campaign(name)?)),
            Effect::commit(Change::StartCampaign, FollowUp::Nothing),
        ]))
    });
    menu.answer('n', "Start a new campaign", Effect::open(start))
}
