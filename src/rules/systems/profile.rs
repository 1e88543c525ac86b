//! What a system says of itself as plain data, for screens and reports to draw from.

use crate::rules::core::name;
use crate::rules::core::rule_note::Problem;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, System};
use crate::rules::house::HouseRules;
use crate::rules::house::tables::TablePick;
use crate::rules::party::character::Character;

/// The facts about a system that need no working out.
pub struct Profile {
    pub terms: Terms,
    /// What a design is made of, in the designer's order. Its file's keys follow from this.
    pub parts: &'static [Part],
    pub level_help: &'static str,
    pub tags_help: &'static str,
    /// The skill that a new design starts with, if not the usual one.
    pub first_skill: Option<&'static str>,
    /// A new design starts with a second skill too.
    pub wants_two_skills: bool,
    pub learning: Learning,
    /// Whom it can be learned from, where that makes a difference.
    pub sources: &'static [LearnedFrom],
    /// How well the leader knows it matters.
    pub has_standing: bool,
    /// The toll is paid before the effect lands, and so can be healed by it.
    pub toll_comes_first: bool,
    pub tuning: Tunable,
    /// Its log counts rounds, and not hours and minutes.
    pub timed_in_rounds: bool,
    /// The ways in which it can be stopped, each with its key. With one, nothing is asked.
    pub stop_reasons: &'static [(char, &'static str)],
    /// The system to offer when this one can't do it, and the problems that mean so.
    pub fallback: Option<(System, &'static [Problem])>,
    pub tables: TableChoice,
    /// What a found ritual has made up for it, in order.
    pub inventions: &'static [Invention],
}

/// A system's own words. A mundane work has no word of magic, and a channeled ritual has assistants.
pub struct Terms {
    pub noun: &'static str,
    pub spell: &'static str,
    pub cast: &'static str,
    pub casting: &'static str,
    pub circle: &'static str,
    pub helper: &'static str,
    pub failure: &'static str,
    /// As in "One more miss is backlash".
    pub a_failure: &'static str,
    /// As in "Knock takes hold".
    pub succeeds: &'static str,
    pub toll: &'static str,
    pub focus: &'static str,
    /// What its ledger adds up to.
    pub total: &'static str,
    pub mastery_feat: &'static str,
}

/// A piece of a design, with its own keys in a file and its own rows in the designer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Spell,
    /// In place of a spell: a feat of skill.
    Feat,
    Effects,
    ChanneledEffects,
    Limitations,
    /// The design lists its own skills.
    Skills,
    /// The design lists a book's skills, each with its DC, and a casting time.
    PrintedSkills,
    /// It may be priced by its book's tables, in place of printed DCs.
    PricedBy,
    /// Schools beyond its first.
    FurtherSchools,
    /// The checks may have to be made in order.
    InOrder,
    /// The leader brings the skills, and the design may name the first.
    FirstSkill,
    /// Materials, focus and the limits on helpers.
    Costs,
    /// Culture, and the materials and forms that are customary for it.
    Customs,
    Toll,
    /// A toll of any dice, with permanent harm, and another for the helpers.
    BookToll,
    PrintedDc,
    Adjustments,
    /// Whether a backlash falls on the helpers.
    BacklashOnHelpers,
    /// Which of the circle a backlash falls on.
    BacklashAim,
    Backlash,
}

words! {
    /// Whom or what a ritual is studied from.
    #[derive(Default)]
    LearnedFrom { #[default] Teacher = "teacher", ForcedTeacher = "forced-teacher", Clues = "clues", ObscureClues = "obscure-clues" }
}

/// How a ritual comes to be on a sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Learning {
    /// It never does.
    Never,
    /// It is learned, and a miss may be tried again.
    FromTeacher,
    /// It is learned from clues, then mastered, and anyone may fake it.
    ToMastery,
}

/// What the tuner can trade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tunable {
    /// Gold, helpers, toll and time, for odds.
    Levers,
    /// Spell damage, for reach.
    Stretch,
}

/// The tables from which the workbench plays GM for a system.
pub struct TableChoice {
    pub failures: TablePick,
    pub first_surprises: TablePick,
    pub faked_surprises: TablePick,
    pub complications: TablePick,
    /// Where a table has entries written for this system, the others don't suit it.
    pub prefers_own_entries: bool,
}

/// Something that is made up for a found ritual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Invention {
    /// A name, a description, a culture and materials.
    Tradition,
    /// Skills, limitations and prices.
    Trappings,
    /// Slow checks, and required helpers.
    Pace,
    Effects,
    Channeling,
    /// Weariness, damage and ability damage.
    MildToll,
    /// At high levels, negative levels and disease too.
    AnyToll,
    Backlash,
}

/// A tick box that a system adds to the designer for one ritual.
pub struct Tick {
    pub label: String,
    pub help: &'static str,
    pub on: bool,
    pub flip: Flip,
}

/// What ticking or clearing a [`Tick`] changes.
pub enum Flip {
    Tag(&'static str),
    School(String),
}

impl Tick {
    pub fn flip(&self, design: &mut Design) {
        match &self.flip {
            Flip::Tag(tag) => name::set_listed(&mut design.tags, tag, !self.on),
            Flip::School(school) => design.spell.school = Some(school.clone()),
        }
    }
}

/// A line of a character's sheet that matters to a ritual.
#[derive(Clone, Debug, PartialEq)]
pub enum SheetNeed {
    Skill(String),
    Thaumaturge,
    CasterLevel,
    Feat(&'static str),
    Spell(String),
    School(String),
    Standing,
}

words! {
    /// What study is for. Mastering a variant is changing its parent.
    Goal { Learn = "learn", Master = "master" }
}

/// What one try at studying a ritual takes.
pub struct Syllabus {
    /// The student rolls the best of these.
    pub skills: Vec<String>,
    pub dc: i32,
    pub days: i32,
}

/// How strong the spell is that results.
#[derive(Default)]
pub struct Strength {
    pub caster_level: Option<i32>,
    pub save_dc: Option<i32>,
}

impl Strength {
    /// As if the leader had cast the spell. Unknown without their sheet.
    pub fn leaders_own(ritual: &Ritual, leader: Option<&Character>, rules: &HouseRules) -> Self {
        let Some(leader) = leader else {
            return Self::default();
        };
        Self {
            caster_level: Some(leader.present_caster_level(&rules.harm)),
            save_dc: Some(
                rules.spell.save_dc + ritual.level + leader.casting_modifier(&rules.harm),
            ),
        }
    }
}
