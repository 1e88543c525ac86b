//! The characters and the clock: all that a casting changes, in one file.

pub mod character;
pub mod circle;
pub mod commission;
pub mod health;
pub mod lineup;
pub mod need;
pub mod passage;
pub mod season;
pub mod standing;
pub mod story;
pub mod target;
pub mod undergo;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::core::identity::{self, Identified, Identity};
use crate::rules::core::limits::MAX_GP;
use crate::rules::core::rule_note::BadValue;
use crate::rules::core::time::Moment;
use crate::rules::core::words::join;
use crate::rules::core::{name, skill};
use crate::rules::design::ritual::Ritual;
use crate::rules::house::numbers::HarmNumbers;
use character::Character;
use health::Health;
use need::{Need, Thread};
use story::Story;

/// A campaign's characters and its clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Party {
    /// Such as "Day 12, 21:40".
    pub clock: Moment,
    /// The purse. Left out, gold is not counted.
    #[schemars(range(min = 0, max = MAX_GP))]
    pub gp: Option<i32>,
    /// The costly foci that the party owns: each one's worth, by the name of its ritual.
    #[schemars(extend("additionalProperties" = { "type": "integer", "minimum": 0, "maximum": MAX_GP }))]
    pub foci: BTreeMap<String, i32>,
    /// The latest journal entries that are already on these sheets, so that none is charged twice.
    pub settled: Vec<String>,
    /// The ids of characters who were removed, which no newcomer may have.
    pub removed: Vec<Identity>,
    /// The players' page shows no hit points.
    pub hide_hp: bool,
    /// A casting gives no words to read aloud at its checks.
    pub no_words: bool,
    pub characters: Vec<Character>,
    /// Those who are waiting for a ritual.
    pub needs: Vec<Need>,
    /// The loose ends that are still open.
    pub threads: Vec<Thread>,
    pub story: Story,
}

/// A name that doesn't pick out one member of the party.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BadName {
    #[error("Nobody in the party is called \"{name}\".{hint}")]
    Nobody { name: String, hint: String },
    #[error("{0} is in the circle twice.")]
    Twice(String),
    #[error("{who} are each called \"{name}\". Give more of the name.")]
    Several { name: String, who: String },
}

impl Party {
    pub fn named(&self, name: &str) -> Option<&Character> {
        self.characters.iter().find(|c| name::same(&c.name, name))
    }

    pub fn named_mut(&mut self, name: &str) -> Option<&mut Character> {
        self.characters
            .iter_mut()
            .find(|c| name::same(&c.name, name))
    }

    pub fn get(&self, id: &Identity) -> Option<&Character> {
        self.characters.iter().find(|c| c.is(id))
    }

    pub fn get_mut(&mut self, id: &Identity) -> Option<&mut Character> {
        self.characters.iter_mut().find(|c| c.is(id))
    }

    /// Sees that no two characters, needs or threads share an identity.
    pub fn tell_apart(&mut self) {
        for at in 0..self.characters.len() {
            if self.characters[at].id.is_none() && self.removed.contains(&self.characters[at].id())
            {
                self.characters[at].id = Some(self.unused_id(&self.characters[at]));
            }
        }
        identity::tell_apart(&mut self.characters);
        identity::tell_apart(&mut self.needs);
        identity::tell_apart(&mut self.threads);
    }

    /// The party without the conditions that the players don't know of.
    pub fn as_told(&self) -> Self {
        let characters = self.characters.iter().map(Character::as_told).collect();
        Self {
            characters,
            ..self.clone()
        }
    }

    /// An identity for a newcomer, which nobody has or has had.
    pub fn unused_id(&self, newcomer: &Character) -> Identity {
        let is_taken =
            |id: &str| self.get(&id.into()).is_some() || self.removed.contains(&id.into());
        name::numbered(newcomer.id().as_str(), is_taken)
            .as_str()
            .into()
    }

    pub fn dismiss(&mut self, who: &Identity) {
        let leaving = self.characters.extract_if(.., |own| own.is(who));
        self.removed.extend(leaving.filter_map(|own| own.id));
    }

    /// Whoever is meant by a name as the user typed it. One word of it will do, if nobody else has that word.
    pub fn find(&self, name: &str) -> Result<&Character, BadName> {
        if let Some(character) = self.named(name) {
            return Ok(character);
        }
        let has_word = |own: &&Character| {
            own.name
                .split([' ', ',', '"'])
                .any(|word| !word.is_empty() && name::same(word, name))
        };
        match self
            .characters
            .iter()
            .filter(has_word)
            .collect::<Vec<_>>()
            .as_slice()
        {
            [only] => Ok(only),
            [] => {
                let hint = name::hint(name, self.characters.iter().map(|c| c.name.as_str()));
                Err(BadName::Nobody {
                    name: name.to_owned(),
                    hint,
                })
            }
            several => Err(BadName::Several {
                name: name.to_owned(),
                who: join(several.iter().map(|own| &own.name)),
            }),
        }
    }

    /// Whether the party has the costly focus that a ritual calls for, or needs none.
    pub fn has_focus_for(&self, ritual: &Ritual) -> bool {
        let price = ritual.design.casting.focus_gp;
        price == 0
            || self.foci.iter().any(|(name, worth)| {
                *worth >= price
                    && (name::same(name, ritual.name())
                        || name::listed(&ritual.design.formerly, name))
            })
    }

    /// The players' own characters, while they live.
    pub fn ritualists(&self, numbers: &HarmNumbers) -> Vec<&Character> {
        let is_one = |sheet: &&Character| {
            !sheet.npc && !sheet.owes_favour && sheet.health(numbers) != Health::Dead
        };
        self.characters.iter().filter(is_one).collect()
    }

    /// The skills to offer while one is being typed: the party's own first.
    pub fn skill_suggestions(&self) -> Vec<String> {
        let own = self
            .characters
            .iter()
            .flat_map(|character| character.skills.keys().cloned());
        let mut skills: Vec<String> = Vec::new();
        for skill in own.chain(skill::known()) {
            if !skills.iter().any(|listed| name::same_skill(listed, &skill)) {
                skills.push(skill);
            }
        }
        skills
    }

    /// Ends whatever has run out. For time to pass, use a `Passage`.
    pub fn set_clock(&mut self, now: Moment) {
        self.clock = now;
        for character in &mut self.characters {
            character.lapse(now);
        }
    }

    pub fn rename_ritual(&mut self, old: &str, new: &str) {
        if let Some((_, worth)) = self
            .foci
            .extract_if(.., |name, _| name::same(name, old))
            .last()
        {
            self.foci.insert(new.to_owned(), worth);
        }
        for need in self
            .needs
            .iter_mut()
            .filter(|need| name::same(&need.clue, old))
        {
            new.clone_into(&mut need.clue);
        }
        for c in &mut self.characters {
            let lists = [
                &mut c.learned,
                &mut c.mastered,
                &mut c.performed,
                &mut c.needs_clue,
            ];
            for entry in lists
                .into_iter()
                .flatten()
                .filter(|entry| name::same(entry, old))
            {
                new.clone_into(entry);
            }
        }
    }

    pub fn check(&self) -> Result<(), BadValue> {
        let mut seen = std::collections::HashSet::new();
        match self
            .characters
            .iter()
            .enumerate()
            .find(|(_, c)| !seen.insert(name::key(&c.name)))
        {
            Some((i, c)) => Err(BadValue::at(
                format!("characters.{i}.name"),
                format!("two characters are called {}", c.name),
            )),
            None => Ok(()),
        }
    }
}
