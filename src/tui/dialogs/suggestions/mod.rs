//! Up to four ways to cast the design at hand, shown with no question asked.

mod view;

use ratatui::layout::Rect;

use crate::library::drafts::WorkingCopy;
use crate::rules::advice::suggestions::{self, Suggestions};
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::party::lineup::Lead;

use crate::rules::party::standing::Standing;
use crate::rules::party::target::Target;
use crate::rules::solo::terms::Engagement;
use crate::rules::solo::ways;
use crate::rules::systems::profile::Tunable;
use crate::tui::dialogs::study::StudyDialog;
use crate::tui::keys::{Keymap, SUGGESTIONS};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{CastEffect, Effect};
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::priced::PricedDesign;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Action, Availability, Intent, Key};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::surface::Surface;

/// A ritual that costs energy has no odds to improve, and is stretched in the tuner.
pub fn open(open: &OpenDesign) -> Effect {
    if let Some(skill) = open.ritual.skill_without_a_dc() {
        return Effect::complain(format!(
            "There are no odds until {skill} has a DC. The Skills row gives it one."
        ));
    }
    Effect::open(
        if open.ritual.system().profile().tuning == Tunable::Stretch {
            Dialog::Tuner { odds: None }
        } else {
            Dialog::Suggestions
        },
    )
}

/// The ways, and the one that is highlighted.
#[derive(Default)]
pub struct SuggestionList {
    found: Suggestions,
    cursor: Cursor,
    /// The leader has not learned it, and whether the odds are as if they had mastered it all the same.
    is_unlearned: bool,
    assumes_mastery: bool,
    /// Whom it is for, where that has been chosen here.
    target: Option<Identity>,
}

impl SuggestionList {
    pub fn new(cx: &Context) -> Self {
        let is_unlearned = cx
            .design
            .is_some_and(|open| open.priced(cx).for_designing(cx).dc_unlearned.is_some());
        let mut list = Self {
            is_unlearned,
            assumes_mastery: is_unlearned && !cx.party.is_solo(),
            ..Self::default()
        };
        list.search(cx);
        list
    }

    fn search(&mut self, cx: &Context) {
        let Some(open) = cx.design else {
            return;
        };
        let mut lineup = open.draft.copy.setup.lineup.clone();
        lineup
            .leader
            .get_or_insert(Lead::Nameless(cx.nameless_bonus));
        if self.assumes_mastery {
            lineup.standing = Some(Standing::Mastered);
        }
        if let Some(target) = &self.target {
            lineup.targets = vec![Target::Member(target.clone())];
        }
        cx.party
            .aim_at_likeliest(&mut lineup, &open.ritual, &cx.house.harm);
        let engaged = Engagement::of(&lineup, &open.ritual, cx.party, cx.rules());
        if let Some(need) = engaged.strict_need() {
            self.found = ways::ways_to_meet(need, &open.ritual, &lineup, cx.party, cx.rules());
        } else {
            self.found = suggestions::suggest(&open.ritual, &lineup, cx.party, cx.rules());
        }
        self.cursor = Cursor::default();
    }

    /// The characters whom it would help, the neediest first.
    fn patients(cx: &Context) -> Vec<Identity> {
        if cx.party.is_solo() {
            return Vec::new();
        }
        let Some(open) = cx.design else {
            return Vec::new();
        };
        let likely = cx.party.likely_targets(&open.ritual, &cx.house.harm);
        likely
            .into_iter()
            .filter(|(_, needs_it)| *needs_it)
            .map(|(sheet, _)| sheet.id())
            .collect()
    }

    fn step_target(&mut self, cx: &Context, by: isize) {
        let patients = Self::patients(cx);
        if patients.is_empty() {
            return;
        }
        let at = patients
            .iter()
            .position(|own| Some(own) == self.target.as_ref())
            .unwrap_or(0);
        let next = (at as isize + by).rem_euclid(patients.len() as isize);
        self.target = patients.get(next as usize).cloned();
        self.search(cx);
    }

    /// The design at hand, as the highlighted way would leave it.
    fn chosen(&self, cx: &Context) -> Option<WorkingCopy> {
        let way = self.found.ways.get(self.cursor.at)?;
        let mut copy = WorkingCopy {
            design: way.design.clone(),
            setup: cx.design?.draft.copy.setup.clone(),
        };
        let own_ruling = std::mem::replace(&mut copy.setup.lineup, way.lineup.clone()).standing;
        copy.setup.lineup.standing = own_ruling;
        Some(copy)
    }

    fn take(&self, cx: &Context) -> Effect {
        self.chosen(cx)
            .map_or(Effect::None, |copy| Effect::set_design("suggestion", copy))
    }

    /// The lesson that a way's odds count on, where beginning to cast would not ask about study.
    fn lesson_first(&self, cx: &Context) -> Option<Effect> {
        let way = self.found.ways.get(self.cursor.at)?;
        let today = PricedDesign::of_copy(&self.chosen(cx)?, cx)?;
        let leader = today.circle.leader_sheet()?.id();
        let is_owed = !self.assumes_mastery
            && way.lineup.standing == Some(Standing::Mastered)
            && today.assessment.price.standing != Standing::Mastered
            && today.unstudied_leader(cx).is_none();
        is_owed.then(|| StudyDialog::open(cx, &today.ritual, Some(leader)))
    }
}

impl Pane for SuggestionList {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&SUGGESTIONS]
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        match action {
            Action::AssumeMastery => Availability::when(self.is_unlearned && !cx.party.is_solo()),
            Action::Cast if self.is_unlearned && cx.party.is_solo() => {
                Availability::called("learn or cast it")
            }
            Action::Cast if self.lesson_first(cx).is_some() => Availability::called("master it"),
            Action::Left | Action::Right => Availability::when(Self::patients(cx).len() > 1),
            Action::Tune => {
                // The tuner knows nothing of a need's demands.
                Availability::when(cx.design.is_some_and(|open| {
                    open.ritual.can_be_tuned() && open.priced(cx).strict_need.is_none()
                }))
            }
            _ => Availability::Yes,
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(Action::Cast) => {
                return Reply::Close(Effect::all([
                    self.take(cx),
                    self.lesson_first(cx)
                        .unwrap_or(Effect::Cast(CastEffect::AskToBegin(None))),
                ]));
            }
            Intent::Do(Action::Adjust) => {
                return Reply::Close(Effect::all([self.take(cx), Effect::Go(Screen::Design)]));
            }
            Intent::Do(Action::Tune) => {
                return Reply::Close(Effect::open(Dialog::Tuner { odds: None }));
            }
            Intent::Do(Action::Left) => self.step_target(cx, -1),
            Intent::Do(Action::Right) => self.step_target(cx, 1),
            Intent::Do(Action::AssumeMastery) => {
                self.assumes_mastery = !self.assumes_mastery;
                self.search(cx);
            }
            Intent::Do(action) => drop(self.cursor.act(action, self.found.ways.len())),
            Intent::Key(Key::Char(digit @ '1'..='4'))
                if (digit as usize - '1' as usize) < self.found.ways.len() =>
            {
                self.cursor.at = digit as usize - '1' as usize;
                return Reply::Stay(Effect::say(""));
            }
            _ => {}
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        self.draw(cx, surface, area);
    }
}
