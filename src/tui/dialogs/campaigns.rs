//! Switching between campaigns, which share the rituals and nothing else.

use crate::library::Library;
use crate::rules::core::words::only_if;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::Effect;
use crate::tui::state::question::Question;

pub fn menu(library: &Library) -> Menu {
    let mut menu = Menu::ask(
        "Campaigns",
        "Each has its own party, clock, journal and house rules.",
    );
    for name in [None]
        .into_iter()
        .chain(library.campaigns.iter().cloned().map(Some))
    {
        let here = only_if(name == library.folder.campaign, " (this one)");
        let label = format!("{}{here}", name.as_deref().unwrap_or("The library's own"));
        menu = menu.option(&label, Effect::OpenCampaign(name));
    }
    menu.answer(
        'n',
        "Start a new campaign",
        Effect::ask(Question::CampaignName),
    )
}
