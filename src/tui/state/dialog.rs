//! The dialogs that can be asked for, as plain data.

use super::effect::Effect;
use crate::library::drafts::WorkingCopy;
use crate::library::import::pasted::Reading;
use crate::library::set::Set;
use crate::report::format::Page;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::identity::Identity;
use crate::rules::design::System;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::need::Need;
use crate::rules::party::standing::Standing;
use crate::rules::settlement::activity::Downtime;
use crate::tui::state::question::Question;
use crate::tui::widgets::input::{Action, Section};
use crate::web::PageAddress;

/// What is to open over the screen. `runtime/opening.rs` makes the pane for each.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Menu(Menu),
    Ask(Question),
    Page {
        title: &'static str,
        page: Page,
    },
    NewDesign(System),
    DesignForNeed(Need),
    AnotherSpell(System),
    /// The success of the design at hand, or the outcome at this place in its backlash.
    Consequence(Option<usize>),
    Commands(Vec<Command>),
    Section(Section),
    Suggestions,
    /// With the odds to aim for, where they are known.
    Tuner {
        odds: Option<f64>,
    },
    Found,
    Handout {
        highlighted: Option<String>,
        marked: Vec<String>,
        listed: Vec<String>,
    },
    Pasted {
        text: String,
        readings: Vec<Reading>,
    },
    /// With the ritual whose needs come first.
    Sheet(Identity, Option<Ritual>),
    Hurt(Identity),
    Heal(Identity),
    Rolling(ConsequenceRolls),
    DiseaseSaves(Downtime),
    Repertoire(Identity),
    /// With the standing at which it closes by itself.
    Study {
        ritual: Ritual,
        student: Identity,
        until: Option<Standing>,
    },
    Regroup(WorkingCopy),
    Chronicle,
    NeedForm,
    Oracle,
    /// What has happened in a solo game. All that one key brings is shown together, in order.
    News(Page),
    Enemy(Ritual),
    Set(Set),
    PlayersPage(PageAddress),
    Options,
}

/// One line of the list of commands.
#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub action: Action,
    pub key: String,
    pub help: String,
}

/// A question, and the effect of each answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    pub title: String,
    pub page: Page,
    pub items: Vec<MenuItem>,
}

/// One answer in a menu.
#[derive(Clone, Debug, PartialEq)]
pub struct MenuItem {
    pub key: Option<char>,
    pub label: String,
    pub effect: Effect,
}

impl Menu {
    pub fn showing(title: &str, page: Page) -> Self {
        Self {
            title: title.to_owned(),
            page,
            items: Vec::new(),
        }
    }

    pub fn ask(title: &str, question: impl Into<String>) -> Self {
        let mut page = Page::default();
        page.text(question);
        Self::showing(title, page)
    }

    pub fn answer(mut self, key: char, label: &str, effect: Effect) -> Self {
        self.items.push(MenuItem {
            key: Some(key),
            label: label.to_owned(),
            effect,
        });
        self
    }

    /// An answer whose key is its number, for the first nine.
    pub fn option(mut self, label: &str, effect: Effect) -> Self {
        let key = char::from_digit(self.items.len() as u32 + 1, 10);
        self.items.push(MenuItem {
            key,
            label: label.to_owned(),
            effect,
        });
        self
    }
}

impl From<Menu> for Dialog {
    fn from(menu: Menu) -> Self {
        Self::Menu(menu)
    }
}
