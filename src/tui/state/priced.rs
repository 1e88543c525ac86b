//! A design priced for its circle, as the screens show it.

use crate::library::drafts::{CircleSetup, WorkingCopy};
use crate::report::format::Page;
use crate::report::players::Audience;
use crate::report::ritual::method::Detail;
use crate::report::ritual::stat_block::Priced;
use crate::report::solo::need;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::modifiers::Likeness;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::need::Need;
use crate::rules::solo::terms::{self, Engagement};
use crate::rules::solo::ways;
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
    /// The need that it is held to, in a solo game.
    pub strict_need: Option<&'a Need>,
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
        let engaged = Engagement::of(&setup.lineup, &ritual, cx.party, cx.rules());
        let mut circle = engaged.lineup.gather_present(&ritual, cx.party);
        if setup.on_clock.is_some() && circle.sheets().next().is_none() {
            circle.purse = None;
        }
        let now = setup.on_clock.unwrap_or(cx.clock());
        let assessment = terms::assess(engaged.strict_need(), &ritual, &circle, now, cx.rules());
        Self {
            demands: engaged
                .strict_need()
                .map(|own| need::checklist(own, &ritual, &assessment.price, cx.house))
                .unwrap_or_default(),
            strict_need: engaged.strict_need(),
            assessment,
            ritual,
            circle,
            dc_unlearned: None,
        }
    }

    /// As the designer shows it: as mastered, or in a solo game as far as there is time to study it.
    pub fn for_designing(mut self, cx: &Context) -> Self {
        let Some(best) = self.ritual.system().standings_on_a_sheet().last() else {
            return self;
        };
        if self.circle.leader_sheet().is_none() || self.circle.standing.is_some() {
            return self;
        }
        let standing = if cx.party.is_solo() {
            ways::standing_in_time(
                self.strict_need,
                &self.ritual,
                &self.circle,
                cx.party,
                cx.rules(),
            )
        } else {
            *best
        };
        if standing < self.assessment.price.standing {
            self.circle.standing = Some(standing);
            self.dc_unlearned = Some(self.assessment.price.ledger().total());
            self.assessment = terms::assess(
                self.strict_need,
                &self.ritual,
                &self.circle,
                cx.clock(),
                cx.rules(),
            );
        }
        self
    }

    /// The leader, if they have never learned it or it has just been changed, and the GM has not ruled.
    pub fn unstudied_leader(&self, cx: &Context) -> Option<&'a Character> {
        let (leader, ritual) = (self.circle.leader_sheet()?, &self.ritual);
        let is_new = !leader.knows(ritual, cx.rules())
            || leader.likeness(ritual, cx.rules()) != Likeness::Same;
        let can_be_studied = !ritual.system().standings_on_a_sheet().is_empty();
        (is_new && can_be_studied && self.circle.standing.is_none()).then_some(leader)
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
