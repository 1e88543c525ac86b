//! A design priced for its circle, as the screens show it.

use crate::library::drafts::{CircleSetup, WorkingCopy};
use crate::report::format::Page;
use crate::report::players::Audience;
use crate::report::ritual::method::Detail;
use crate::report::ritual::stat_block::Priced;
use crate::report::solo::need;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::circle::Circle;
use crate::rules::party::standing::Standing;
use crate::rules::solo::answer;
use crate::rules::systems::assessment::Assessment;
use crate::tui::state::context::Context;
use crate::tui::state::open_design::OpenDesign;

/// A design, priced for its circle.
pub struct PricedDesign<'a> {
    pub ritual: Ritual,
    pub circle: Circle<'a>,
    pub assessment: Assessment,
    /// The DC today, where it is priced as if the leader had mastered it.
    pub dc_unlearned: Option<i32>,
    /// What its crowd is paid.
    pub wages: i32,
    /// Each demand of the need that it is for, and whether it is met.
    pub demands: Vec<(bool, String)>,
}

impl OpenDesign {
    pub fn priced<'a>(&self, cx: &Context<'a>) -> PricedDesign<'a> {
        PricedDesign::of(self.ritual.clone(), &self.draft.copy.setup, cx)
    }
}

impl<'a> PricedDesign<'a> {
    pub fn of(ritual: Ritual, setup: &CircleSetup, cx: &Context<'a>) -> Self {
        let mut circle = setup.lineup.gather_present(&ritual, cx.party);
        if setup.on_clock.is_some() && circle.sheets().next().is_none() {
            circle.purse = None;
        }
        if circle.strict_need().is_some() {
            circle.standing = None;
        }
        let now = setup.on_clock.unwrap_or(cx.clock());
        let assessment = Assessment::at(&ritual, &circle, now, cx.rules());
        Self {
            demands: circle
                .strict_need()
                .map(|own| need::checklist(own, &ritual, &assessment.price, cx.house))
                .unwrap_or_default(),
            wages: circle.wages(&ritual, &cx.house.solo),
            assessment,
            ritual,
            circle,
            dc_unlearned: None,
        }
    }

    /// As the designer shows it. Nobody has learned a ritual that is still being designed, so it is priced as it will be
    /// once they have: as mastered, or in a solo game as far as there is time to study it.
    pub fn for_designing(mut self, cx: &Context) -> Self {
        let (ritual, system) = (&self.ritual, self.ritual.system());
        let is_unknown = self
            .circle
            .leader_sheet()
            .is_some_and(|leader| !leader.knows(ritual, cx.rules()));
        if !is_unknown || self.circle.standing.is_some() || !system.profile().has_standing {
            return self;
        }
        let Some(best) = system.standings_on_a_sheet().last() else {
            return self;
        };
        let standing = if cx.party.is_solo() {
            answer::standing_in_time(ritual, &self.circle, cx.clock(), cx.rules())
        } else {
            *best
        };
        if standing != Standing::Faked {
            self.circle.standing = Some(standing);
            self.dc_unlearned = Some(self.assessment.price.ledger().total());
            self.assessment = Assessment::at(ritual, &self.circle, cx.clock(), cx.rules());
        }
        self
    }

    /// As it would be cast now: as the designer showed it if it is newly made in a GM's campaign, and else by the sheet.
    pub fn for_casting(self, cx: &Context) -> Self {
        if cx.design.is_some_and(|open| open.is_newly_made) && !cx.party.is_solo() {
            self.for_designing(cx)
        } else {
            self
        }
    }

    /// `None` if the design can't be resolved.
    pub fn of_copy(copy: &WorkingCopy, cx: &Context<'a>) -> Option<Self> {
        let ritual = Ritual::resolve(copy.design.clone(), cx.spells).ok()?;
        Some(Self::of(ritual, &copy.setup, cx))
    }

    pub fn stat_block(&self, audience: Audience, context: RulesContext) -> Page {
        audience.stat_block(
            &Priced {
                ritual: &self.ritual,
                circle: &self.circle,
                assessment: &self.assessment,
                context,
            },
            Detail::Screen,
        )
    }
}
