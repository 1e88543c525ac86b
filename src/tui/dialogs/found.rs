//! Asks what kind of found ritual is wanted, and opens one.

use std::cmp::Reverse;

use ratatui::layout::Rect;

use crate::rules::core::identity::Identified;
use crate::rules::core::name;
use crate::rules::core::words::Word;
use crate::rules::design::System;
use crate::rules::party::character::Character;
use crate::rules::settlement::activity::Activity;
use crate::rules::solo::found;
use crate::rules::solo::found_request::FoundRequest;
use crate::rules::spell::SCHOOLS;
use crate::rules::systems::profile::Part;
use crate::tui::keys::{self, CONFIRM, DIALOG, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::effect::{DesignEffect, Effect, FollowUp};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::form::Form;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

/// The level, system and school wanted of a found ritual.
pub struct FoundForm {
    form: Form,
    request: FoundRequest,
    finders: Vec<Character>,
}

impl FoundForm {
    pub fn new(cx: &Context, last: Option<FoundRequest>) -> Self {
        let mut request = last.unwrap_or_default();
        let finders: Vec<Character> = cx
            .party
            .ritualists(&cx.house.harm)
            .into_iter()
            .cloned()
            .collect();
        // Whoever found the last one, as their sheet now stands, or else whoever knows the most rituals.
        let is_last = |sheet: &Character| {
            request
                .finder
                .as_ref()
                .is_some_and(|last| last.name == sheet.name)
        };
        let likeliest = finders.iter().min_by_key(|sheet| {
            Reverse((is_last(sheet), sheet.mastered.len() + sheet.learned.len()))
        });
        request.finder = likeliest.cloned();
        Self {
            form: Form::default(),
            request,
            finders,
        }
    }

    fn rows(&self) -> Rows<'static, FoundRequest> {
        let mut rows = Rows::of(&self.request);
        rows.maybe(
            "Level",
            self.request.level,
            (0..=9, 0, "any"),
            |request, level| request.level = level,
        );
        let systems = System::ALL
            .iter()
            .filter(|system| system.can_be_invented())
            .map(|system| (*system, system.to_string()))
            .collect();
        rows.one_of(
            "System",
            &self.request.system,
            systems,
            |request, system| request.system = system,
        );
        if self.request.system.has(Part::Spell) {
            let schools = SCHOOLS
                .iter()
                .map(|school| (Some(school.to_string()), school.to_lowercase()));
            let schools = [(None, "any".into())].into_iter().chain(schools).collect();
            rows.one_of(
                "School",
                &self.request.school,
                schools,
                |request, school| request.school = school,
            );
        }
        for row in &mut rows.list {
            row.help("It is made up from the workbench's own tables.");
        }
        if !self.finders.is_empty() {
            let finders = self
                .finders
                .iter()
                .map(|sheet| (Some(sheet.clone()), sheet.name.clone()));
            let finders = finders.chain([(None, "anyone".into())]).collect();
            rows.one_of(
                "Found by",
                &self.request.finder,
                finders,
                |request, finder| request.finder = finder,
            )
            .help("It is fitted to their level and their skills.");
        }
        rows
    }
}

impl Pane for FoundForm {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[&CONFIRM], &[&DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.form.availability_in_short_form(action, "find it")
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        if let Some(flow) = self.form.fill_in(intent, &self.rows(), &mut self.request) {
            return flow;
        }
        let seed = cx.ids.seed();
        match found::find(&self.request, seed, cx.rules()) {
            Ok(design) => {
                let said = if name::listed(&design.tags, found::BEYOND_REACH) {
                    "It is beyond its finder's reach, for now."
                } else {
                    "Made up by the workbench."
                };
                let lead = self
                    .request
                    .finder
                    .iter()
                    .map(|finder| Effect::Design(DesignEffect::Lead(finder.id())));
                let remark = Activity::Found {
                    ritual: design.name.clone(),
                    seed,
                };
                Reply::Close(Effect::all([
                    cx.record("find", remark, FollowUp::Nothing),
                    Effect::Design(DesignEffect::OpenFound {
                        request: Box::new(self.request.clone()),
                        design: Box::new(design),
                    }),
                    Effect::All(lead.collect()),
                    Effect::say(format!("{said} ^S keeps it.")),
                ]))
            }
            Err(why) => Reply::Stay(Effect::complain(why)),
        }
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        self.form
            .view_short(surface, area, "Find a random one", &self.rows());
    }
}
