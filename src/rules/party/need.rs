//! Someone who needs a ritual, and the loose ends that play leaves. All of this is the workbench's own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Party;
use super::character::Character;
use super::circle::Lineup;
use super::harm::Health;
use super::season::Season;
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
    /// The least that the ritual must reach.
    #[serde(default)]
    pub demands: Demands,
    /// The built-in spells that the story allows. Left out, any of its kind will do.
    #[serde(default)]
    pub spells: Vec<String>,
    /// The lowest level at which an effect or a spell of your own can stand in for those.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_LEVEL))]
    pub own_level: i32,
    /// What a ritual for it may be limited to, such as "children".
    #[serde(default)]
    pub traits: Vec<String>,
    /// The story has an unwilling target who can be made helpless.
    #[serde(default)]
    pub helpless: bool,
    /// Given for the confrontation that ends a season, which can't be begun sooner.
    #[serde(default)]
    pub opens: Option<Moment>,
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
    /// When it is met, they tell what they know of the season's adversary.
    #[serde(default)]
    pub knows_of_adversary: bool,
    /// How gold would meet it, if gold would.
    #[serde(default)]
    pub bought: String,
    /// What that would cost.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_GP))]
    pub price: i32,
    /// How it is met with no ritual, if the oracle says so.
    #[serde(default)]
    pub other_way: String,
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

/// How far, how long, how wide and how many. One that is left out is not asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Demands {
    /// In feet.
    #[schemars(range(min = 1, max = 100_000_000))]
    pub range: Option<i64>,
    /// In minutes.
    #[schemars(range(min = 1, max = 100_000_000))]
    pub duration: Option<i64>,
    /// In feet of radius.
    #[schemars(range(min = 1, max = 100_000_000))]
    pub area: Option<i64>,
    /// In creatures.
    #[schemars(range(min = 1, max = 100_000_000))]
    pub targets: Option<i64>,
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
            demands: Demands::default(),
            spells: Vec::new(),
            own_level: 0,
            traits: Vec::new(),
            helpless: false,
            opens: None,
            knows_of_adversary: false,
            bought: String::new(),
            price: 0,
            other_way: String::new(),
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

    /// Needs from before there were demands, and most that are written by hand, ask only for a kind and a level.
    pub fn is_a_puzzle(&self) -> bool {
        !self.spells.is_empty() || self.demands != Demands::default()
    }

    pub fn is_the_confrontation(&self) -> bool {
        self.opens.is_some()
    }

    pub fn is_of_its_kind(&self, ritual: &Ritual) -> bool {
        ritual.level >= self.level
            && (ritual.is_good_for(self.kind) || name::listed(&self.spells, &ritual.spell.name))
    }

    /// Whether it is of its kind, and the story doesn't rule its spell out.
    pub fn is_answered_by(&self, ritual: &Ritual) -> bool {
        let is_built_in = ritual.spell.gloss.is_some();
        self.is_of_its_kind(ritual)
            && (self.spells.is_empty()
                || if is_built_in {
                    name::listed(&self.spells, &ritual.spell.name)
                } else {
                    ritual.level >= self.own_level
                })
    }

    pub fn is_aimed_at_by(&self, target: &Target) -> bool {
        matches!(target, Target::Named(who) if name::same(who, &self.name) || name::same(who, &self.target()))
    }
}

impl Party {
    /// The season, if this need is its confrontation.
    pub fn season_decided_by(&self, need: &Need) -> Option<&Season> {
        if need.is_the_confrontation() {
            self.season()
        } else {
            None
        }
    }

    /// The open needs that a ritual could meet, the most pressing first.
    pub fn needs_met_by(&self, ritual: &Ritual) -> Vec<&Need> {
        let would_do = |need: &&Need| {
            if self.is_solo() {
                need.is_answered_by(ritual)
            } else {
                need.is_of_its_kind(ritual)
            }
        };
        let mut needs: Vec<&Need> = self.needs.iter().filter(would_do).collect();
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

/// The need that a casting is for, and how hard it is held to it.
#[derive(Clone, Copy, Debug)]
pub struct NeedTerms<'a> {
    pub need: &'a Need,
    /// Its demands hold, and every discount must be paid for. Only a solo game is so strict.
    pub is_strict: bool,
    /// What an adversary adds to the DC.
    pub resistance: i32,
}

impl<'a> NeedTerms<'a> {
    pub fn of(need: &'a Need, party: &Party) -> Self {
        let resistance = party
            .season_decided_by(need)
            .map_or(0, |season| season.resistance(party));
        Self {
            need,
            is_strict: party.is_solo() && need.is_a_puzzle(),
            resistance,
        }
    }

    /// What a crowd costs. Where nothing is strict, those whom the ritual requires come for nothing.
    pub fn wages(self, ritual: &Ritual, crowd: i32, numbers: &SoloNumbers) -> i32 {
        let (hired, level) = if self.is_strict {
            (crowd, ritual.level)
        } else {
            (crowd - ritual.design.casting.min_helpers, self.need.level)
        };
        (numbers.wage_gp * level.max(1).pow(2))
            .saturating_mul(hired.max(0))
            .min(MAX_NEED_GP)
    }
}

impl Lineup {
    /// Makes the person of a need its only target.
    pub fn aim_at(&mut self, need: &Need) {
        self.targets = vec![Target::Named(need.target())];
        self.need = Some(need.id());
    }
}
