//! Someone who needs a ritual, and the loose ends that play leaves. All of this is the workbench's own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Party;
use super::character::Character;
use super::circle::Lineup;
use super::harm::Health;
use super::target::Target;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::limits::{MAX_GP, MAX_LEVEL, MAX_NEED_GP, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{capital, listing};
use crate::rules::design::ritual::Ritual;
use crate::rules::house::numbers::{HarmNumbers, SoloNumbers};
use crate::rules::spell::kind::EffectKind;

/// Someone at the door: what is wrong, by when, what they offer, and what follows if it is not met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Need {
    #[schemars(length(min = 1))]
    pub name: String,
    /// The workbench writes this, so that the journal can tell two of one name apart.
    #[serde(default)]
    pub id: Option<Identity>,
    /// Such as "a ferryman".
    #[serde(default)]
    pub who: String,
    /// What is wrong.
    #[serde(default)]
    pub text: String,
    /// Whom the ritual is cast on, if not on the one who asks.
    #[serde(default)]
    pub subject: String,
    pub kind: EffectKind,
    /// The lowest level of ritual that will do.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_LEVEL))]
    pub level: i32,
    /// The casting must end by then.
    pub deadline: Moment,
    /// Paid when it is met.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_GP))]
    pub gp: i32,
    /// A ritual that the leader learns when it is met, with no study.
    #[serde(default)]
    pub clue: String,
    /// When it is met, they stay to help with one casting.
    #[serde(default)]
    pub favour: Option<Favour>,
    /// What happens when it is met.
    #[serde(default)]
    pub met: String,
    /// What follows if it is not.
    #[serde(default)]
    pub missed: String,
    /// Lost from the purse if the deadline passes.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_NEED_GP))]
    pub forfeit: i32,
    /// The loose end that it leaves if it is not met.
    #[serde(default)]
    pub thread: String,
    /// The id or the text of the open thread that it came of, which ends with it.
    #[serde(default)]
    pub from_thread: String,
}

/// What a helper who owes a favour is good at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Favour {
    #[schemars(length(min = 1))]
    pub skill: String,
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub bonus: i32,
}

/// A loose end, which may come back as a need, a complication or a twist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Thread {
    /// A clause, such as "a rival has the method".
    #[schemars(length(min = 1))]
    pub text: String,
    /// The workbench writes this, so that the journal follows a change of words.
    #[serde(default)]
    pub id: Option<Identity>,
    /// What left it.
    #[serde(default)]
    pub from: String,
    #[serde(default)]
    pub since: Option<Moment>,
}

identified!(Need, name);
identified!(Thread, text);

impl Thread {
    /// Files from before threads had an identity refer to them by their text.
    pub fn answers_to(&self, id_or_text: &str) -> bool {
        self.is(&id_or_text.into()) || name::same(&self.text, id_or_text)
    }
}

impl Need {
    /// One with nothing offered and nothing said of its ending.
    pub fn plain(name: &str, kind: EffectKind, deadline: Moment) -> Self {
        Self {
            name: name.to_owned(),
            id: None,
            who: String::new(),
            text: String::new(),
            subject: String::new(),
            kind,
            level: 0,
            deadline,
            gp: 0,
            clue: String::new(),
            favour: None,
            met: String::new(),
            missed: String::new(),
            forfeit: 0,
            thread: String::new(),
            from_thread: String::new(),
        }
    }

    /// "Corin Ash, a ferryman".
    pub fn asker(&self) -> String {
        listing([&self.name, &self.who], ", ")
    }

    /// The name under which it is a casting's target.
    pub fn target(&self) -> String {
        if self.subject.is_empty() {
            self.name.clone()
        } else {
            capital(&self.subject)
        }
    }

    pub fn is_met_by(&self, ritual: &Ritual) -> bool {
        ritual.level >= self.level && ritual.is_good_for(self.kind)
    }

    /// What a crowd costs in a casting for it. Those whom the ritual requires come for nothing.
    pub fn wages(&self, ritual: &Ritual, crowd: i32, numbers: &SoloNumbers) -> i32 {
        let hired = (crowd - ritual.design.casting.min_helpers).max(0);
        (numbers.wage_gp * self.level.max(1).pow(2))
            .saturating_mul(hired)
            .min(MAX_NEED_GP)
    }

    pub fn is_aimed_at_by(&self, target: &Target) -> bool {
        matches!(target, Target::Named(who) if name::same(who, &self.name) || name::same(who, &self.target()))
    }
}

impl Party {
    /// The open needs that a ritual could meet, the most pressing first.
    pub fn needs_met_by(&self, ritual: &Ritual) -> Vec<&Need> {
        let mut needs: Vec<&Need> = self
            .needs
            .iter()
            .filter(|need| need.is_met_by(ritual))
            .collect();
        needs.sort_by_key(|need| need.deadline);
        needs
    }

    /// The need that a casting is for. It can only be for one.
    pub fn need_aimed_at(&self, ritual: &Ritual, lineup: &Lineup) -> Option<&Need> {
        let mut aimed_at = self.needs_met_by(ritual);
        aimed_at.retain(|need| {
            lineup
                .targets
                .iter()
                .any(|target| need.is_aimed_at_by(target))
        });
        let chosen = aimed_at
            .iter()
            .find(|need| lineup.need.as_ref().is_some_and(|id| need.is(id)));
        chosen.or(aimed_at.first()).copied()
    }

    pub fn need(&self, id: &Identity) -> Option<&Need> {
        self.needs.iter().find(|need| need.is(id))
    }

    /// The needs whose deadline would have passed by then.
    pub fn needs_missed_by(&self, then: Moment) -> Vec<&Need> {
        self.needs
            .iter()
            .filter(|need| need.deadline < then)
            .collect()
    }

    /// Those whom needs come to: the players' own characters, while they live.
    pub fn ritualists(&self, numbers: &HarmNumbers) -> Vec<&Character> {
        let is_one = |sheet: &&Character| {
            !sheet.npc && !sheet.owes_favour && sheet.health(numbers) != Health::Dead
        };
        self.characters.iter().filter(is_one).collect()
    }
}

impl Lineup {
    /// Makes the person of a need its only target.
    pub fn aim_at(&mut self, need: &Need) {
        self.targets = vec![Target::Named(need.target())];
        self.need = Some(need.id());
    }
}
