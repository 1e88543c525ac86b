//! All that a screen or a dialog can see besides its own state.

use super::castings::Castings;
use super::designs::OpenDesigns;
use super::effect::{Effect, FollowUp};
use super::open_design::OpenDesign;
use crate::library::drafts::{CircleSetup, WorkingCopy};
use crate::library::journal::Entry;
use crate::library::journal::ids::IdSource;
use crate::library::state_dir::Settings;
use crate::library::{Change, Edit, Library, OnClash};
use crate::report::Audience;
use crate::rules::advice::leaders;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::name;
use crate::rules::core::time::Moment;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::circle::{Lead, Lineup};
use crate::rules::party::target::Target;
use crate::rules::settlement::activity::Activity;
use crate::rules::solo::scene::Scene;
use crate::rules::spell::kind::EffectKind;

/// The state that the screens share. Only the session changes it.
pub struct Model {
    pub library: Library,
    pub settings: Settings,
    pub designs: OpenDesigns,
    pub castings: Castings,
    pub ids: IdSource,
}

impl Model {
    pub fn context(&self) -> Context<'_> {
        let Self {
            library,
            settings,
            designs,
            castings,
            ids,
        } = self;
        Context {
            library,
            settings,
            designs,
            castings,
            ids,
        }
    }
}

/// A read-only view of the [`Model`], with shorthands for the effects that change it.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub library: &'a Library,
    pub settings: &'a Settings,
    pub designs: &'a OpenDesigns,
    pub castings: &'a Castings,
    pub ids: &'a IdSource,
}

/// A fair bonus for a leader about whom nothing is known yet.
pub const USUAL_BONUS: i32 = 10;

impl<'a> Context<'a> {
    pub fn rules(&self) -> RulesContext<'a> {
        self.library.context()
    }

    pub fn audience(&self) -> Audience {
        Audience::of(self.settings)
    }

    /// The design at hand.
    pub fn design(&self) -> Option<&'a OpenDesign> {
        self.designs.at_hand()
    }

    pub fn clock(&self) -> Moment {
        self.library.party.clock
    }

    /// The clock, and the time of a casting that is not on it yet. Castings on the clock run by this.
    pub fn now(&self) -> Moment {
        let off_clock = self.castings.iter().filter(|state| !state.casting.on_clock);
        self.clock().plus(
            off_clock
                .map(|state| state.progress.seconds)
                .max()
                .unwrap_or(0),
        )
    }

    pub fn nameless_bonus(&self) -> i32 {
        self.settings.bonus.unwrap_or(USUAL_BONUS)
    }

    /// The journal as far as it is loaded, oldest first, and then what is under way.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &'a Entry> + use<'a> {
        self.library
            .journal
            .iter()
            .flatten()
            .map(|entry| &**entry)
            .chain(&self.library.open)
    }

    pub fn edit_design(&self, what: &str, change: impl FnOnce(&mut WorkingCopy)) -> Effect {
        let Some(open) = self.design() else {
            return Effect::None;
        };
        let mut copy = open.draft.copy.clone();
        change(&mut copy);
        Effect::set_design(what, copy)
    }

    pub fn edit_party(
        &self,
        what: &str,
        then: FollowUp,
        change: impl FnOnce(&mut Party),
    ) -> Effect {
        let mut edit = Edit::of(&self.library.party, change);
        edit.edited.tell_apart();
        if edit.base == edit.edited {
            return Effect::None;
        }
        Effect::step(
            what,
            Change::Party {
                edit: Box::new(edit),
                on_clash: OnClash::Ask,
            },
            then,
        )
    }

    pub fn edit_sheet(
        &self,
        what: &str,
        who: &Identity,
        change: impl FnOnce(&mut Character),
    ) -> Effect {
        self.edit_party(what, FollowUp::Nothing, |party| {
            if let Some(sheet) = party.get_mut(who) {
                change(sheet);
            }
        })
    }

    pub fn edit_house_rules(
        &self,
        what: &str,
        then: FollowUp,
        change: impl FnOnce(&mut HouseRules),
    ) -> Effect {
        let edit = Box::new(Edit::of(&self.library.rules, change));
        if edit.base == edit.edited {
            return Effect::None;
        }
        Effect::step(
            what,
            Change::HouseRules {
                edit,
                on_clash: OnClash::Ask,
            },
            then,
        )
    }

    pub fn edit_settings(&self, change: impl FnOnce(&mut Settings)) -> Effect {
        let mut settings = self.settings.clone();
        change(&mut settings);
        Effect::Settings(Box::new(settings))
    }

    /// Puts an activity in the journal and on the sheets, as one step of this screen's history.
    pub fn record(&self, what: &str, activity: Activity, then: FollowUp) -> Effect {
        let entry = Box::new(Entry::new(self.ids.id(), self.clock(), activity));
        Effect::step(
            what,
            Change::Settle {
                entry,
                waive: false,
            },
            then,
        )
    }

    pub fn record_scene(&self, what: &str, scene: Scene) -> Effect {
        self.record(what, Activity::Scene(scene), FollowUp::Nothing)
    }

    fn circle_key(&self, ritual: &str) -> String {
        let campaign = self.library.folder.campaign.as_deref().unwrap_or_default();
        format!("{campaign}/{}", name::key(ritual))
    }

    pub fn remember_circle(&self, ritual: &str, lineup: &Lineup) -> Effect {
        self.edit_settings(|settings| {
            if let Some(Lead::Nameless(bonus)) = lineup.leader {
                settings.bonus = Some(bonus);
            }
            settings
                .circles
                .insert(self.circle_key(ritual), lineup.lasting());
        })
    }

    /// The circle as last used for a ritual, or else the party's best leader for it.
    pub fn usual_setup(&self, ritual: &Ritual) -> CircleSetup {
        let party = &self.library.party;
        let mut names = std::iter::once(&ritual.design.name).chain(&ritual.design.formerly);
        let last = names.find_map(|name| self.settings.circles.get(&self.circle_key(name)));
        let mut lineup = last.cloned().unwrap_or_default();
        lineup.keep_present(party);
        if lineup.leader.is_none() {
            let best = leaders::best_leader(ritual, party, self.rules());
            lineup.leader = best.map(|leader| Lead::Named(leader.id()));
            lineup.keep_present(party);
        }
        // The likeliest target is one of the party who is dead, or else someone who is waiting for just this.
        let neediest = party.neediest(ritual, &self.library.rules.harm);
        match neediest {
            Some(dead) if ritual.is_good_for(EffectKind::Raising) => {
                lineup.targets.push(Target::Member(dead.id()))
            }
            Some(_) => {}
            None => {
                if let Some(need) = party.needs_met_by(ritual).first() {
                    lineup.aim_at(need);
                }
            }
        }
        CircleSetup {
            lineup,
            ..CircleSetup::default()
        }
    }
}
