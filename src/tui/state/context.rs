//! What a screen or a dialog reads while it draws and answers keys.

use crate::library::drafts::WorkingCopy;
use crate::library::journal::Entry;
use crate::library::journal::ids::IdSource;
use crate::library::search::query::Search;
use crate::library::toml::document::Edit;
use crate::library::{Change, OnClash, Shelf};
use crate::report::players::Audience;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::time::Moment;
use crate::rules::design::context::RulesContext;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::settlement::activity::Activity;
use crate::rules::settlement::by_hand::ByHand;
use crate::rules::solo::scene::Scene;
use crate::rules::spell::catalogue::Catalogue;
use crate::tui::state::castings::Castings;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::open_design::OpenDesign;
use crate::tui::widgets::input::Action;

/// The game as it stands. It has no files, settings or journal: a pane that lists those copies what it
/// needs from the `Model` when it is opened or refreshed.
pub struct Context<'a> {
    pub party: &'a Party,
    pub house: &'a HouseRules,
    pub spells: &'a Catalogue,
    pub shelf: &'a Shelf,
    pub search: Search<'a>,
    /// The journal entries that are not settled yet, and how far each of their castings has got.
    pub open: &'a [Entry],
    pub castings: &'a Castings,
    /// The design at hand.
    pub design: Option<&'a OpenDesign>,
    /// Who may be looking at the screen.
    pub audience: Audience,
    /// The bonus that a leader with no sheet last had.
    pub nameless_bonus: i32,
    pub ids: &'a IdSource,
}

impl<'a> Context<'a> {
    pub fn rules(&self) -> RulesContext<'a> {
        self.search.context
    }

    /// A season has no GM, and so none of what only a GM does.
    pub fn allows(&self, action: Action) -> bool {
        use Action::*;
        let is_the_gms = matches!(
            action,
            Enemy
                | Redraw
                | Pick
                | Rewrite
                | Reveal
                | Bystander
                | Skip
                | Heal
                | Purse
                | Grant
                | NextNeed
                | WriteNeed
                | WriteThread
        );
        !is_the_gms || self.party.season().is_none()
    }

    pub fn is_secret(&self) -> bool {
        !self.audience.is_gm()
    }

    pub fn clock(&self) -> Moment {
        self.party.clock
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

    pub fn edit_design(&self, what: &str, change: impl FnOnce(&mut WorkingCopy)) -> Effect {
        let Some(open) = self.design else {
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
        let mut edit = Edit::of(self.party, change);
        edit.edited.tell_apart();
        // The journal records a change of level or hit points, once a sheet has been filled in.
        let mut effects = Vec::new();
        for sheet in &mut edit.edited.characters {
            if let Some(old) = self.party.get(&sheet.id())
                && old.hp.is_some()
                && (old.level, old.hp) != (sheet.level, sheet.hp)
            {
                let change = ByHand::Sheet {
                    id: sheet.id(),
                    name: sheet.name.clone(),
                    level: sheet.level,
                    hp: sheet.hp,
                };
                effects.push(self.record(what, Activity::ByHand(change), then.clone()));
                (sheet.level, sheet.hp) = (old.level, old.hp);
            }
        }
        if edit.base != edit.edited {
            effects.insert(
                0,
                Effect::write(
                    what,
                    Change::Party {
                        edit: Box::new(edit),
                        on_clash: OnClash::Ask,
                    },
                    then,
                ),
            );
        }
        if effects.is_empty() {
            Effect::None
        } else {
            Effect::All(effects)
        }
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
        let edit = Box::new(Edit::of(self.house, change));
        if edit.base == edit.edited {
            return Effect::None;
        }
        Effect::write(
            what,
            Change::HouseRules {
                edit,
                on_clash: OnClash::Ask,
            },
            then,
        )
    }

    /// Puts an activity in the journal and on the sheets.
    pub fn record(&self, what: &str, activity: Activity, then: FollowUp) -> Effect {
        let entry = Box::new(Entry::new(self.ids.id(), self.clock(), activity));
        Effect::write(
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
}
