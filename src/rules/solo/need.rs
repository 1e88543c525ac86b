//! What a need asks for, and which casting is for which need.

use crate::rules::core::dice::{SEED_LIMIT, derived_seed, seed_of};
use crate::rules::core::identity::{self, Identified, Identity};
use crate::rules::core::name;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{capital, listing};
use crate::rules::design::ritual::Ritual;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;

use crate::rules::party::health::Health;
use crate::rules::party::lineup::Lineup;
use crate::rules::party::need::{Demands, Need, Thread};
use crate::rules::party::season::Season;
use crate::rules::party::target::Target;
use crate::rules::spell::Spell;
use crate::rules::spell::kind::EffectKind;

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
            other_way_percent: None,
            deadline,
            gp: 0,
            clue: String::new(),
            favour: None,
            met: String::new(),
            missed: String::new(),
            gone_if_missed: false,
            bribe: 0,
            catch: String::new(),
            approaches: Vec::new(),
            chosen: None,
            fee: 0,
            tries: 0,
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

    /// The spell is cast on the adversary, who can save against it.
    pub fn allows_a_save(&self) -> bool {
        self.is_the_confrontation() && name::same(&self.target(), &self.name)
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

    /// The lowest level at which a ritual's spell could meet it.
    pub fn least_level(&self, spell: Option<&Spell>) -> i32 {
        let own = spell.and_then(|spell| spell.level_choices().into_iter().min());
        self.level.max(own.unwrap_or(0))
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

    /// Every need but the confrontation.
    pub fn callers_waiting(&self) -> impl Iterator<Item = &Need> {
        self.needs
            .iter()
            .filter(|need| !need.is_the_confrontation())
    }

    /// In a season the dice follow from a casting's need, or else from the hour, so that no undo can fish for others.
    pub fn season_seed(&self, need: Option<&Need>) -> Option<u64> {
        let seed = self.season().and(self.story.seed)?;
        Some(match need {
            Some(need) => derived_seed(
                seed ^ (seed_of((need.name.clone() + &need.text).as_bytes()) % SEED_LIMIT),
                need.tries,
            ),
            None => derived_seed(seed, self.clock.since(Moment::at(1, 0)) as usize),
        })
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
        // One that was chosen is kept though the ritual is changed past meeting it, so that the shortfall is told.
        let chosen = lineup.need.as_ref().and_then(|id| self.need(id));
        aimed_at.extend(chosen.filter(|need| self.is_solo() && need.is_a_puzzle()));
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

    pub fn need_come_of(&self, thread: &Thread) -> Option<&Need> {
        self.needs
            .iter()
            .find(|need| thread.answers_to(&need.from_thread))
    }

    pub fn need(&self, id: &Identity) -> Option<&Need> {
        self.needs.iter().find(|need| need.is(id))
    }

    /// Aims a lineup that has no target at whoever in the party most needs the ritual, or else at someone who is waiting for it.
    pub fn aim_at_likeliest(&self, lineup: &mut Lineup, ritual: &Ritual, numbers: &HarmNumbers) {
        match (
            self.neediest(ritual, numbers),
            self.needs_met_by(ritual).first(),
        ) {
            _ if !lineup.targets.is_empty() => {}
            (Some(dead), _) if dead.health(numbers) == Health::Dead => {
                lineup.targets.push(Target::Member(dead.id()))
            }
            (_, Some(need)) => {
                lineup.aim_at(need);
                lineup.rally(need, ritual, self);
            }
            (Some(_), None) => lineup.targets.push(Target::Neediest),
            (None, None) => {}
        }
    }

    /// The needs whose deadline would have passed by then.
    pub fn needs_missed_by(&self, then: Moment) -> Vec<&Need> {
        self.needs
            .iter()
            .filter(|need| need.deadline < then)
            .collect()
    }
}

impl Lineup {
    /// Against an adversary, the allies stand in the circle until they are sent away.
    /// For any other need, a favour is called in only for a skill that the leader is worse at, and the rest are hired.
    pub fn rally(&mut self, need: &Need, ritual: &Ritual, party: &Party) {
        let leader = party.characters.iter().find(|own| self.leads(&own.id()));
        let allies = party.allies();
        let ablest = |skill: &str| {
            let all = allies.iter().copied().chain(leader);
            all.max_by_key(|own| own.listed_skill(skill).map(|own| *own.1))
                .filter(|own| own.listed_skill(skill).is_some())
        };
        for ally in allies.iter().filter(|ally| !ally.npc) {
            let is_wanted = need.is_the_confrontation()
                || ritual
                    .skill_names()
                    .any(|skill| ablest(skill) == Some(ally));
            identity::set_listed(&mut self.helpers, ally.id(), is_wanted);
        }
        // A crowd from some earlier casting would cost more than was shown.
        if need.is_the_confrontation() {
            self.crowd = None;
        } else if party.is_solo() {
            self.keep_present(party);
            self.crowd =
                Some((ritual.design.casting.min_helpers - self.helpers.len() as i32).max(0));
        }
    }

    /// Makes the person of a need its only target.
    pub fn aim_at(&mut self, need: &Need) {
        self.targets = vec![Target::Named(need.target())];
        self.need = Some(need.id());
    }
}
