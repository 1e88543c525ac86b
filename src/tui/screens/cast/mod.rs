//! The Cast screen: one roll at a time, to a summary.

mod availability;
mod begin;
mod ending;
mod enemy;
mod fallen;
mod pages;
mod prompt;
mod regroup;
mod rulings;
mod stakes;
mod track;
mod update;
mod view;

pub use begin::{ask_how_often, offer_to_go_on};

use ratatui::layout::Rect;

use crate::library::journal::sight::Sight;
use crate::library::journal::{Entry, Status};
use crate::library::{Change, Committed};
use crate::report::format::Page;
use crate::rules::casting::{Attempt, Awaiting, Casting, Event, Progress};
use crate::rules::consequence::line::LineResult;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::design::System;
use crate::rules::party::character::Character;
use crate::tui::keys::{AGAINST_AN_ENEMY, CAST, EVERYWHERE, Keymap, LISTS, OWN_DIE};
use crate::tui::state::context::Context;
use crate::tui::state::designs::Reversal;
use crate::tui::state::effect::Effect;
use crate::tui::state::history::Step;
use crate::tui::state::model::Model;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::own_die::OwnDie;
use crate::tui::widgets::surface::Surface;
use pages::Pages;

pub use regroup::Regroup;
pub use rulings::hush;

/// The Cast screen's own state.
#[derive(Default)]
pub struct CastScreen {
    /// The id of the open entry on show.
    current: Option<String>,
    /// What was last settled here, which stays on show and can be cast again.
    last: Option<Entry>,

    own_die: OwnDie,
    /// The highlighted answer to a complication, or how far a summary is scrolled.
    cursor: Cursor,
    /// The row under the ending that the user has moved to.
    chosen_row: Option<usize>,
    pages: Pages,
    /// The ending as it was read out, which stays on show once the sheets have changed.
    last_ending: Page,
    /// How many castings another window has under way.
    open_elsewhere: i64,
}

/// The casting on show, while it is not yet on the sheets.
struct InPlay<'a> {
    entry: &'a Entry,
    casting: &'a Casting,
    progress: &'a Progress,
    awaiting: Awaiting,
    attempt: Attempt,
    /// Seconds until its next roll falls due, if it is on the clock and must wait.
    wait: Option<i64>,
    /// The members who have been struck down, and hold it up until the GM says what follows.
    fallen: Vec<&'a Character>,
}

impl<'a> InPlay<'a> {
    /// Whether it is on the clock, and a check of it has fallen due.
    fn has_check_due(&self) -> bool {
        self.casting.on_clock && self.wait.is_none() && self.awaiting == Awaiting::Check
    }

    /// Whether it has an ending that the players would be shown, and have not been.
    fn can_be_told(&self, cx: &Context) -> bool {
        self.progress.outcome.is_some()
            && !self.progress.is_told
            && self.entry.sight(cx.party) != Sight::Nothing
    }

    /// Whether it is an enemy's, and still to be stopped.
    fn is_a_race(&self) -> bool {
        self.casting.enemy.is_some() && self.progress.outcome.is_none()
    }

    /// Whether a wound has called for a Concentration check between two skill checks.
    fn can_be_waived(&self) -> bool {
        matches!(self.awaiting, Awaiting::Concentration { .. })
            && self.progress.plan.price.checks().is_some()
    }

    /// What lands, once all else is rolled.
    fn rolls(&self) -> Option<&'a ConsequenceRolls> {
        let rolls = self.progress.consequence_rolls.as_ref()?;
        if self.awaiting == Awaiting::Nothing {
            Some(rolls)
        } else {
            None
        }
    }
}

impl CastScreen {
    pub fn showing(current: Option<String>) -> Self {
        Self {
            current,
            ..Self::default()
        }
    }

    fn shown<'a>(&'a self, cx: &Context<'a>) -> Option<&'a Entry> {
        let current = cx
            .open
            .iter()
            .find(|entry| Some(&entry.id) == self.current.as_ref());
        current.or(self.last.as_ref()).or(cx.open.last())
    }

    fn in_play<'a>(&'a self, cx: &Context<'a>) -> Option<InPlay<'a>> {
        let entry = self
            .shown(cx)
            .filter(|entry| entry.status == Status::InPlay)?;
        let state = cx.castings.get(&entry.id)?;
        Some(InPlay {
            entry,
            casting: &state.casting,
            progress: &state.progress,
            awaiting: state.progress.awaiting(),
            fallen: if state.progress.outcome.is_none() {
                state.progress.plan.fallen(cx.party, &cx.house.harm)
            } else {
                Vec::new()
            },
            attempt: state.casting.chosen.unwrap_or_else(|| {
                state
                    .progress
                    .suggestion()
                    .unwrap_or_default()
                    .with_bonus(state.casting.kept_modifier)
            }),
            wait: state.wait(cx.now()).filter(|wait| *wait > 0),
        })
    }

    pub fn is_owed(&self, cx: &Context) -> bool {
        self.shown(cx)
            .is_some_and(|entry| entry.status == Status::Owed)
    }

    pub fn system(&self, cx: &Context) -> Option<System> {
        self.shown(cx)?
            .activity
            .castings()
            .first()
            .map(|casting| casting.design.system)
    }

    /// How long the casting on show has taken, which goes on the campaign's clock when it is settled.
    pub fn time_taken(&self, cx: &Context) -> i64 {
        match self.in_play(cx) {
            Some(now) if !now.casting.on_clock => now.progress.seconds,
            Some(_) => cx.now().since(cx.clock()),
            None => 0,
        }
    }

    /// The casting to open on at the next start, where there is a choice.
    pub fn bookmark(&self, cx: &Context) -> Option<String> {
        if cx.open.len() > 1 {
            self.shown(cx).map(|entry| entry.id.clone())
        } else {
            None
        }
    }

    /// A casting is its own history, which is how undo outlives a restart.
    pub fn last_step(&self, cx: &Context) -> Option<Step> {
        let mut entry = self.in_play(cx)?.entry.clone();
        let (what, change) = match entry.casting_mut()?.steps.pop() {
            Some(_) => ("last step", Change::Keep(Box::new(entry))),
            None => ("start", Change::Discard(entry.id)),
        };
        Some(Step {
            what: what.into(),
            reversal: Reversal::Write(Box::new(change)),
        })
    }

    /// Keeps the screen on whatever casting has just changed.
    pub fn follow(&mut self, cx: &Context, change: &Change, committed: &Committed) {
        let due = self.first_due(cx);
        let last = self.last.take();
        let (current, last) = match (change, committed) {
            (Change::Keep(entry), _) => (Some(entry.id.clone()), None),
            (_, Committed::Entry(entry, _)) if entry.status == Status::InPlay => (
                Some(entry.id.clone()),
                last.filter(|last| last.id != entry.id),
            ),
            (_, Committed::Entry(entry, _)) if !entry.activity.castings().is_empty() => {
                (None, Some((**entry).clone()))
            }
            (Change::Discard(_), _) => (None, last),
            (Change::Party { .. } | Change::Settle { .. }, _) if due.is_some() => (due, last),
            _ => {
                self.last = last;
                return;
            }
        };
        // A skipped row stays under the cursor, so that it can be put back.
        let last_event = match change {
            Change::Keep(entry) => entry.casting().and_then(|casting| casting.events().last()),
            _ => None,
        };
        let is_a_skip = matches!(
            last_event,
            Some(Event::Landed(_, LineResult::Skipped | LineResult::Open))
        );
        *self = Self {
            current,
            last,
            chosen_row: if is_a_skip { self.chosen_row } else { None },
            last_ending: std::mem::take(&mut self.pages.summary),
            ..Self::default()
        };
    }

    fn make_pages(&mut self, cx: &Context) {
        self.pages = self
            .shown(cx)
            .map(|entry| Pages::of(cx, entry))
            .unwrap_or_default();
        if self
            .shown(cx)
            .is_some_and(|entry| entry.casting().is_some() && entry.status == Status::Settled)
            && !self.last_ending.0.is_empty()
        {
            self.pages.summary = self.last_ending.clone();
        }
    }

    fn first_due(&self, cx: &Context) -> Option<String> {
        let shown = self.shown(cx).and_then(|entry| cx.castings.get(&entry.id));
        let mut castings = shown.into_iter().chain(cx.castings.iter());
        castings
            .find(|state| state.is_due(cx.now()))
            .map(|state| state.id.clone())
    }
}

impl Pane for CastScreen {
    fn keymaps(&self, cx: &Context) -> Vec<&'static Keymap> {
        if self.own_die.is_typing() {
            vec![&OWN_DIE]
        } else if self
            .in_play(cx)
            .is_some_and(|now| now.is_a_race() && now.fallen.is_empty() && !now.can_be_waived())
        {
            vec![&AGAINST_AN_ENEMY, &CAST, &EVERYWHERE, &LISTS]
        } else {
            vec![&CAST, &EVERYWHERE, &LISTS]
        }
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        match availability::availability(self, cx, action) {
            Availability::Yes | Availability::Quiet
                if action == Action::ToEnd
                    && self.in_play(cx).is_some_and(|now| now.has_check_due()) =>
            {
                Availability::called("roll all due")
            }
            availability => availability,
        }
    }

    fn refresh(&mut self, model: &Model) {
        self.open_elsewhere = model.library.open_elsewhere;
        self.make_pages(&model.context());
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Intent::Do(action) = intent else {
            if self.availability(cx, Action::Digits) != Availability::No {
                self.own_die.handle(intent);
            }
            return Reply::HANDLED;
        };
        if !self.own_die.is_typing() {
            return self.act(cx, action);
        }
        Reply::Stay(match (action, std::mem::take(&mut self.own_die).throw()) {
            (Action::Accept, Ok(throw)) => self.roll(cx, throw),
            (Action::Accept, Err(why)) => Effect::complain(why),
            _ => Effect::None,
        })
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        view::view(self, cx, surface, area);
    }
}
