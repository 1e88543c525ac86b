//! The systems of magic. Each has one file, with all that makes it differ from a ritual.
//!
//! The rest of the code asks a system, and never which one it is.

pub mod assessment;
pub mod channeled;
pub mod conversion;
mod incantation;
mod mundane;
mod occult;
mod parts;
pub mod profile;
pub mod published;
pub mod ritual;
pub mod weaving;

use crate::rules::consequence::Hits;
use crate::rules::core::limits::MAX_XP;
use crate::rules::core::rule_note::{BadValue, Problem, RuleNotes, Topic};
use crate::rules::core::skill::{ARCANA, Ability};
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::{Ritual, Usual};
use crate::rules::design::toll::TollAbilityDamage;
use crate::rules::design::{Design, PricedBy, SkillNeed, System};
use crate::rules::house::HouseRules;
use crate::rules::house::books::Prices;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Method;
use crate::rules::pricing::checks::Checks;
use crate::rules::pricing::ledger::Ledger;
use crate::rules::pricing::review::Case;
use crate::rules::spell::catalogue::Catalogue;
use profile::{
    Goal, LearnedFrom, Learning, Part, Profile, SheetNeed, Strength, Syllabus, Terms, Tick, Tunable,
};

/// What a system decides. The defaults are the rules for rituals, so a system overrides only what differs.
pub trait SystemRules: Sync {
    fn profile(&self) -> &'static Profile;

    /// What must hold between one key of a file and another.
    fn check(&self, design: &Design) -> Result<(), BadValue> {
        ritual::check(design)
    }

    fn usual(&self, design: &Design) -> Usual {
        let hits = if design.backlash.hits_helpers {
            Hits::Circle
        } else {
            Hits::Leader
        };
        Usual {
            level: None,
            leader_pays_alone: false,
            hits,
            book: None,
        }
    }

    /// How well the leader knows it, by their sheet.
    fn standing(&self, ritual: &Ritual, leader: &Character, context: RulesContext) -> Standing {
        leader.standing(ritual, context)
    }

    fn standing_label(&self, standing: Standing) -> &'static str {
        standing.word()
    }

    fn strength(
        &self,
        ritual: &Ritual,
        leader: Option<&Character>,
        rules: &HouseRules,
    ) -> Strength {
        ritual::strength(ritual, leader, rules)
    }

    /// Its price: the ledger, what is rolled and by whom, and how it ends.
    fn method(
        &self,
        ritual: &Ritual,
        circle: &Circle,
        standing: Standing,
        rules: &HouseRules,
    ) -> Method {
        Method::Checks(ritual::checks(ritual, circle, standing, rules))
    }

    /// The prices of its effects, limitations, costs and toll.
    fn prices(&self, rules: &HouseRules) -> Prices {
        rules.prices()
    }

    /// What its book's tables make of it, if it is a system that comes out of a book.
    fn by_its_tables(&self, _ritual: &Ritual, _rules: &HouseRules) -> Option<Ledger> {
        None
    }

    /// Its problems and warnings.
    fn review(&self, case: &Case, found: &mut RuleNotes) {
        ritual::review(case, found);
    }

    /// Whether a character is worth offering as its leader before others.
    fn suits_leader(&self, _leader: &Character) -> bool {
        true
    }

    /// Why someone who is fit still can't help.
    fn bar_to_helping(
        &self,
        _ritual: &Ritual,
        _helper: &Character,
        _rules: &HouseRules,
    ) -> Option<String> {
        None
    }

    /// A line under the leader's row.
    fn note_on_leader(&self, _ritual: &Ritual, _leader: &Character) -> String {
        String::new()
    }

    /// The sizes of crowd that are worth stepping between. With none, a step is one helper.
    fn crowds_that_count(&self, ritual: &Ritual, named: i32, rules: &HouseRules) -> Vec<i32> {
        if self.profile().tuning == Tunable::Levers {
            rules
                .casting
                .crowds_that_count(named, ritual.design.casting.max_helpers)
        } else {
            Vec::new()
        }
    }

    /// What more helpers would bring, for the stat block.
    fn note_on_helpers(&self, _case: &Case) -> String {
        String::new()
    }

    /// Its checks in words, where their skills can't be named until there is a leader.
    fn unassigned_checks(&self, _ritual: &Ritual, _checks: &Checks) -> Option<String> {
        None
    }

    fn ticks(&self, _ritual: &Ritual) -> Vec<Tick> {
        Vec::new()
    }

    /// The lines to put first on the sheet of someone who is to cast it.
    fn helper_steps(&self, rules: &HouseRules) -> Vec<i32> {
        rules.casting.helper_thresholds().collect()
    }

    fn sheet_needs(&self, ritual: &Ritual, _character: &Character) -> Vec<SheetNeed> {
        let skills = ritual
            .skills()
            .into_iter()
            .flat_map(|need| std::iter::once(need.name).chain(need.or));
        let mut needs = Vec::new();
        for need in skills
            .filter(|skill| Ability::checked_by(skill).is_none())
            .map(SheetNeed::Skill)
        {
            if !needs.contains(&need) {
                needs.push(need);
            }
        }
        needs.extend(self.profile().has_standing.then_some(SheetNeed::Standing));
        needs
    }

    /// Narrows and orders the skills that the designer offers.
    fn sort_skill_suggestions(&self, _skills: &mut Vec<String>) {}

    fn syllabus(
        &self,
        ritual: &Ritual,
        goal: Goal,
        _: LearnedFrom,
        rules: &HouseRules,
    ) -> Syllabus {
        ritual::syllabus(ritual, goal, rules)
    }

    /// What a student needs before they can learn it.
    fn review_student(&self, _ritual: &Ritual, _student: &Character, _found: &mut RuleNotes) {}

    /// Whether a found ritual may be made of this spell.
    fn can_be_found(&self, _ritual: &Ritual) -> bool {
        true
    }

    /// One more word that table entries may be written for.
    fn table_word(&self, _ritual: &Ritual) -> &'static str {
        ""
    }
}

impl System {
    /// The system for a feat of skill, which the spell picker offers beside the spells.
    pub const FOR_FEATS: Self = Self::Mundane;
    /// The system for making something up in a fight, which has a key of its own.
    pub const FOR_IMPROVISING: Self = Self::Weaving;
    pub fn rules(self) -> &'static dyn SystemRules {
        match self {
            Self::Ritual => &ritual::PlainRituals,
            Self::Mundane => &mundane::Mundane,
            Self::Weaving => &weaving::Weaving,
            Self::Channeled => &channeled::Channeled,
            Self::Incantation => &incantation::Incantations,
            Self::Occult => &occult::Occult,
        }
    }

    pub fn profile(self) -> &'static Profile {
        self.rules().profile()
    }

    pub fn terms(self) -> &'static Terms {
        &self.profile().terms
    }

    pub fn has(self, part: Part) -> bool {
        self.profile().parts.contains(&part)
    }

    /// The standings that a sheet can give it, from the lowest.
    pub fn standings_on_a_sheet(self) -> &'static [Standing] {
        match self.profile().learning {
            Learning::Never => &[],
            Learning::FromTeacher => &[Standing::Faked, Standing::Learned],
            Learning::ToMastery => &[Standing::Faked, Standing::Learned, Standing::Mastered],
        }
    }

    /// Whether the workbench can make one up.
    pub fn can_be_invented(self) -> bool {
        !self.profile().inventions.is_empty()
    }

    pub fn can_be_mastered(self) -> bool {
        self.profile().learning == Learning::ToMastery
    }
}

impl Standing {
    pub fn label(self, system: System) -> &'static str {
        system.rules().standing_label(self)
    }
}

impl Ritual {
    /// Whether its DC comes out of a book, and so has no levers.
    pub fn is_printed(&self) -> bool {
        self.design.printed_dc.is_some() || self.has_printed_skills()
    }

    /// Whether each of its skills has a DC of its own.
    pub fn has_printed_skills(&self) -> bool {
        self.system().has(Part::PrintedSkills) && self.design.priced_by == PricedBy::Print
    }

    /// Whether the tuner can search its prices for some odds.
    pub fn can_be_tuned(&self) -> bool {
        !self.is_printed()
    }

    pub fn prices(&self, rules: &HouseRules) -> Prices {
        self.system().rules().prices(rules)
    }

    /// The DC by its book's tables, whether it is priced by them or printed.
    pub fn tables_dc(&self, rules: &HouseRules) -> Option<i32> {
        let mut ledger = self.system().rules().by_its_tables(self, rules)?;
        ledger.add_adjustments(self, rules);
        Some(ledger.total())
    }

    /// What it has, or could have, that its book's tables put no price on.
    pub fn unpriced(&self, rules: &HouseRules) -> Vec<Topic> {
        if self.is_printed() || self.book.is_none() {
            return Vec::new();
        }
        // With each of these set, the ledger shows which of them count.
        let mut probe = self.clone();
        let (needs, toll) = (&mut probe.design.casting, &mut probe.design.toll);
        (needs.hour_per_check, needs.minutes) = (true, None);
        (toll.ability_damage, toll.xp, toll.curse) =
            (TollAbilityDamage::Points(1), MAX_XP, "A curse".into());
        let mut topics = vec![Topic::Hour, Topic::Xp];
        topics.extend(
            toll.parts()
                .map(|part| part.0.row.topic)
                .filter(|own| *own != Topic::Damage),
        );
        let ledger = self
            .system()
            .rules()
            .by_its_tables(&probe, rules)
            .unwrap_or_default();
        topics.retain(|topic| ledger.on(*topic).is_none_or(|line| line.amount == 0));
        topics
    }
    /// A skill whose DC should be printed, and is not given.
    pub fn skill_without_a_dc(&self) -> Option<String> {
        if !self.has_printed_skills() {
            return None;
        }
        self.skills()
            .into_iter()
            .find(|need| need.dc.is_none())
            .map(|need| need.name)
    }

    /// The skills that its file names, or that it has by default.
    pub fn skill_names(&self) -> impl Iterator<Item = &str> {
        let casting = &self.design.casting;
        let is_default = casting.skills.is_empty()
            && (self.system().has(Part::Skills) || self.design.priced_by == PricedBy::Tables);
        let first = if is_default {
            ARCANA
        } else {
            &casting.understanding
        };
        let listed = casting
            .skills
            .iter()
            .flat_map(SkillNeed::names)
            .map(String::as_str);
        listed.chain([first]).filter(|skill| !skill.is_empty())
    }

    /// Holds a design to what its system can use, and fills in its spell's facts.
    pub fn resolve(design: Design, catalogue: &Catalogue) -> Result<Self, BadValue> {
        design.system.rules().check(&design)?;
        let usual = design.system.rules().usual(&design);
        Self::inherit(design, usual, catalogue)
    }
}

impl Character {
    /// The mastered rituals that take a slot: a variant shares its parent's.
    pub fn slot_holders(&self, context: RulesContext) -> Vec<&String> {
        let takes_slot = |name: &&String| match context.rituals.named(name) {
            Some(ritual) => {
                ritual.design.variant_of.is_empty() && ritual.system().can_be_mastered()
            }
            None => true,
        };
        self.mastered.iter().filter(takes_slot).collect()
    }
}

/// Without one, whatever scales with it would be cast at level 1.
fn need_caster_level(leader: &Character, found: &mut RuleNotes) {
    if leader.caster_level == 0 {
        found.problem(
            Problem::NoCasterLevel,
            Topic::Leader,
            format!("{}'s sheet has no caster level.", leader.name),
        );
    }
}
