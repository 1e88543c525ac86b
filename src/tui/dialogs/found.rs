//! Asks what kind of found ritual is wanted, and opens one.

use ratatui::layout::Rect;

use crate::library::journal::Entry;
use crate::library::{Change, Home};
use crate::rules::deed::Deed;
use crate::rules::design::Design;
use crate::rules::solo::found::{self, Wish};
use crate::rules::spell::SCHOOLS;
use crate::tui::app::App;
use crate::tui::effect::Then;
use crate::tui::keys::{Action, CONFIRM, DIALOG, Keymap};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::widgets::canvas::Canvas;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::rows::Rows;

pub struct FoundForm {
    form: Form,
    wish: Wish,
}

impl FoundForm {
    pub fn new(app: &App) -> Self {
        Self { form: Form::default(), wish: app.browser.wish.clone() }
    }

    fn rows(&self) -> Rows<'static, Wish> {
        let mut rows = Rows::of(&self.wish);
        rows.maybe("Level", self.wish.level, (0..=9, 0, "any"), |wish, level| wish.level = level);
        rows.word("System", |wish| &mut wish.system);
        if self.wish.system.is_magic() {
            let schools = SCHOOLS.iter().map(|school| (Some(school.to_string()), school.to_lowercase()));
            let schools = [(None, "any".into())].into_iter().chain(schools).collect();
            rows.one_of("School", &self.wish.school, schools, |wish, school| wish.school = school);
        }
        rows.list
            .iter_mut()
            .for_each(|row| row.help = "It is made up from the workbench's own tables.".into());
        rows
    }
}

impl Pane for FoundForm {
    fn keymaps(&self, _: &App) -> Vec<&'static Keymap> {
        self.form.keymaps(&[&CONFIRM], &[&DIALOG])
    }

    fn offer(&self, _: &App, action: Action) -> Offer {
        self.form.offer_in_short_form(action, "find it")
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        if let Some(flow) = self.form.fill_in(cue, &self.rows(), &mut self.wish) {
            return flow;
        }
        let seed = app.mint.seed();
        match found::find(&self.wish, seed, app.lore()) {
            Ok(design) => {
                let remark = Deed::Remark(format!("Found {}, from seed {seed}", design.name));
                let entry = Entry::new(app.mint.id(), app.library.party.clock, remark);
                app.commit(Change::Settle { entry: Box::new(entry), waive: false }, Then::Nothing);
                // Rolling again replaces one that was only looked at.
                let last = app.browser.found.replace(design.clone());
                app.works.retain(|work| {
                    work.draft.home != Home::New || Some(&work.draft.sketch.design) != last.as_ref()
                });
                app.open_new(design, Design::default());
                app.browser.wish = self.wish.clone();
                app.say("Made up by the workbench. ^S keeps it, and f finds another.");
                Flow::Close
            }
            Err(why) => {
                app.complain(why);
                Flow::Done
            }
        }
    }

    fn view(&self, _: &App, canvas: &mut Canvas, area: Rect) {
        self.form.view_short(canvas, area, "Find a random one", &self.rows());
    }
}
