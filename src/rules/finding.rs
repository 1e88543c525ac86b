//! Problems, where a rule is broken, and warnings, where something is worth a look.

use super::ledger::Topic;

words! {
    Problem {
        NoToll = "no-toll",
        OffLadder = "off-ladder",
        TooFewHelpers = "too-few-helpers",
        TooManyHelpers = "too-many-helpers",
        Successes = "successes",
        Variant = "variant",
        Unfit = "unfit",
        NotThaumaturge = "not-thaumaturge",
        ArtLevel = "art-level",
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
        NothingToStudy = "nothing-to-study",
    }
}

words! {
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
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding<Code> {
    pub code: Code,
    pub message: String,
    /// The rows that cause it.
    pub topics: Vec<Topic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    pub problems: Vec<Finding<Problem>>,
    pub warnings: Vec<Finding<Warning>>,
}

impl Findings {
    /// Each code appears once, and its message names every offender.
    pub fn problem(&mut self, code: Problem, topic: Topic, message: impl Into<String>) {
        let message = message.into();
        match self.problems.iter_mut().find(|found| found.code == code) {
            Some(found) => {
                found.message = format!("{} {message}", found.message);
                found.topics.push(topic);
            }
            None => self.problems.push(Finding { code, message, topics: vec![topic] }),
        }
    }

    pub fn warn(&mut self, code: Warning, topic: Topic, message: impl Into<String>) {
        self.warnings.push(Finding { code, message: message.into(), topics: vec![topic] });
    }

    pub fn has(&self, code: Problem) -> bool {
        self.problems.iter().any(|found| found.code == code)
    }

    pub fn problem_messages(&self) -> Vec<String> {
        self.problems.iter().map(|found| found.message.clone()).collect()
    }
}
