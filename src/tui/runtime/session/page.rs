//! Starts and stops the players' page.

use super::Session;
use crate::library::fs::folder::Folder;
use crate::tui::state::dialog::{Dialog, Menu};
use crate::tui::state::effect::{Effect, PageEffect};
use crate::web::{self, Listening, Network, PageError};

impl Session {
    pub(super) fn change_page(&mut self, effect: PageEffect) -> Effect {
        match (effect, &mut self.page) {
            (PageEffect::Show, Some(page)) => {
                Effect::open(Dialog::PlayersPage(page.address.clone()))
            }
            (PageEffect::Show | PageEffect::Renew, None) => {
                match self.model.settings.page_on_network {
                    Some(is_on_network) => serving(is_on_network),
                    None => Effect::open(who_should_see()),
                }
            }
            (PageEffect::Serve(listening), _) => self.serve(listening),
            (PageEffect::Stop, _) => {
                (self.page, self.model.settings.page_on_network) = (None, None);
                Effect::say("The players' page is off.")
            }
            (PageEffect::Renew, Some(page)) => page
                .renew()
                .map_or_else(Effect::complain, |()| Effect::Page(PageEffect::Show)),
        }
    }

    fn serve(&mut self, listening: Listening) -> Effect {
        self.page = None;
        // With no campaign of its own, the page follows the workbench from one to the next.
        let folder = Folder {
            campaign: None,
            ..self.model.library.folder.clone()
        };
        match web::serve(folder, &self.state, listening) {
            Ok(page) => {
                self.page = Some(page);
                self.model.settings.page_on_network = Some(listening.network == Network::Local);
                Effect::Page(PageEffect::Show)
            }
            Err(why @ PageError::PortTaken(_)) => {
                Effect::open(Menu::ask("The players' page", why.to_string()).answer(
                    'a',
                    "Use another port for tonight",
                    Effect::Page(PageEffect::Serve(Listening {
                        port: 0,
                        ..listening
                    })),
                ))
            }
            Err(why) => Effect::all([Effect::Page(PageEffect::Stop), Effect::complain(why)]),
        }
    }
}

fn serving(is_on_network: bool) -> Effect {
    let network = if is_on_network {
        Network::Local
    } else {
        Network::ThisComputer
    };
    Effect::Page(PageEffect::Serve(Listening {
        network,
        port: web::USUAL_PORT,
    }))
}

fn who_should_see() -> Menu {
    Menu::ask("The players' page", "It shows the dice, the progress and the ending as you play, and never a DC or a secret. Where will they see it?")
.answer('c', "On this computer: a second screen, or a shared browser tab", serving(false))
.answer('n', "On their phones or a television, over the local network", serving(true))
}
