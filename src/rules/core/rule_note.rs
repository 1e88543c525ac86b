//! Problems, where a rule is broken, and warnings, where something is worth a look.

words! {
    /// A rule that is broken. The words are the codes that scripts see.
    Problem {
        NoToll = "no-toll",
        TooManyTargets = "too-many-targets",
        PersonalSpell = "personal-spell",
        OffLadder = "off-ladder",
        TooFewHelpers = "too-few-helpers",
        TooManyHelpers = "too-many-helpers",
        Successes = "successes",
        Variant = "variant",
        Unfit = "unfit",
        NotThaumaturge = "not-thaumaturge",
                NoCasterLevel = "no-caster-level",
        ArtLevel =  "art-level",
        AbilityScore = "ability-score",
        OffPath = "off-path",
        BeyondWeaving = "beyond-weaving",
        NoFeat = "no-feat",
        SpellUnknown = "spell-unknown",
        NotLearned = "not-learned",
        TooManyAssistants = "too-many-assistants",
        AssistantSchool = "assistant-school",
        AssistantLevel = "assistant-level",
        NeedsClue = "needs-clue",
        AlreadyKnown = "already-known",
        NoSlot = "no-slot",
        ParentNotMastered = "parent-not-mastered",
        NothingToStudy = "nothing-to-study", NoDc = "no-dc",
        NeedUnmet = "need-unmet",
    }
}

words! {
    /// Something legal that is worth a look. The words are the codes that scripts see.
    Warning {
        FreeDiscount = "free-discount",
        LimitedTarget = "limited-target",
        MissingParent = "missing-parent",
        MundaneToll = "mundane-toll",
        Untrained = "untrained",
        Mastery = "mastery",
        CouldDrop = "could-drop",
        CouldKill = "could-kill",
        WrongTime = "wrong-time",
        DuplicateName = "duplicate-name",
        DuplicateId = "duplicate-id",
        LeftOut = "left-out",
        IdleToll = "idle-toll",
        Blood = "blood",
        VariantLevel = "variant-level",
        ShortOfGold = "short-of-gold",
        ShortOfXp = "short-of-xp", NotLearned = "not-learned", OtherEdition = "other-edition", NoOccasion = "no-occasion",
        Disabled = "disabled",
        Owed = "owed",         CheaperThanSpell = "cheaper-than-spell",
        NoFocus = "no-focus", DeadTooLong = "dead-too-long",
        AgainstTheBook = "against-the-book",
    }
}

/// A problem or a warning, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleNote<Code> {
    pub code: Code,
    pub message: String,
    /// The rows that cause it.
    pub topics: Vec<Topic>,
}

/// All that a review found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleNotes {
    pub problems: Vec<RuleNote<Problem>>,
    pub warnings: Vec<RuleNote<Warning>>,
}

impl RuleNotes {
    /// Each code appears once, and its message names every offender.
    pub fn problem(&mut self, code: Problem, topic: Topic, message: impl Into<String>) {
        let message = message.into();
        match self.problems.iter_mut().find(|found| found.code == code) {
            Some(found) => {
                found.message = format!("{} {message}", found.message);
                found.topics.push(topic);
            }
            None => self.problems.push(RuleNote {
                code,
                message,
                topics: vec![topic],
            }),
        }
    }

    pub fn warn(&mut self, code: Warning, topic: Topic, message: impl Into<String>) {
        self.warnings.push(RuleNote {
            code,
            message: message.into(),
            topics: vec![topic],
        });
    }

    pub fn has(&self, code: Problem) -> bool {
        self.problems.iter().any(|found| found.code == code)
    }

    pub fn problem_messages(&self) -> Vec<String> {
        self.problems
            .iter()
            .map(|found| found.message.clone())
            .collect()
    }
}

/// The part of a design or circle that a line or a note is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Topic {
    #[default]
    Level,
    /// What a book takes off for a level that is below its lowest.
    LowLevel,
    Spell,
    Printed,
    Range,
    Duration,
    Area,
    Targets,
    Aura,
    Timing,
    Helpless,
    LimitedTarget,
    Hour,
    Skills,
    Rarity,
    Materials,
    Focus,
    Helpers,
    Damage,
    AbilityDamage,
    Weariness,
    NegativeLevels,
    PermanentLevels,
    Curse,
    SharedToll,
    Xp,
    Disease,
    Fate,
    Leader,
    Variant,
    /// What a season's adversary adds.
    Adversary,
    Adjustment(usize),
    /// A modifier that nothing else needs to name, by its key.
    Modifier(&'static str),
    /// A choice that has no line of its own, though it may move the odds.
    Unpriced,
}

/// Something that makes a file unusable, and the dotted key where it stands.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct BadValue {
    pub key: String,
    pub cause: String,
}

impl BadValue {
    pub fn at(key: impl Into<String>, cause: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            cause: cause.into(),
        }
    }

    /// The same, as seen from the table that holds it.
    pub fn under(self, table: &str) -> Self {
        Self::at(format!("{table}.{}", self.key), self.cause)
    }
}
