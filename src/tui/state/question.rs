//! The questions that are answered by typing. `dialogs/answers.rs` words each, and reads its answer.

use std::sync::Arc;

use crate::library::Item;
use crate::rules::casting::Caster;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{SpellFacts, System};
use crate::rules::party::need::Need;
use crate::rules::pricing::channel::Channel;
use crate::tui::state::castings::BeginRequest;

/// A question, with whatever its answer will be applied to.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    CampaignName,
    /// With the rituals that it starts from.
    BookTitle(Vec<String>),
    BookAuthor {
        title: String,
        rituals: Vec<String>,
    },
    Clock,
    Purse,
    DaysInBed,
    /// With the ritual whose circle they will join.
    CharacterName(Option<Box<Ritual>>),
    /// With what was typed last time.
    ImportPath(String),
    RitualName(Arc<Item>),
    Tags(Vec<Arc<Item>>),
    Folder(Vec<Arc<Item>>),
    Notes {
        entry_id: String,
        notes: String,
    },
    JournalEntry,
    Thread,
    RitualistLevel,
    OwnEffectName(Box<OwnEffect>),
    OwnEffectLevel(Box<OwnEffect>),
    /// By the member's place in the circle.
    Damage {
        member: usize,
        is_rolling: bool,
        caster: Box<Caster>,
    },
    FollowersFallen,
    /// For the skill at this place in the ritual's list.
    MissingDc {
        skill: usize,
        request: Box<BeginRequest>,
    },
    Times(Repeated),
    /// With the words that stand.
    Rewording(String),
    PauseRounds,
    DisruptionDamage {
        member: usize,
        channel: Box<Channel>,
    },
    DisruptionDc {
        member: usize,
    },
}

/// An effect or a feat of the user's own, while it is being named and given a level.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnEffect {
    pub facts: SpellFacts,
    pub system: System,
    /// It is for the design at hand, and not a new one.
    pub replacing: bool,
    pub need: Option<Need>,
}

/// What a series repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Repeated {
    DesignAtHand,
    LastCasting,
}
