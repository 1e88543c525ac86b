//! Who casts: a leader, named helpers and a crowd.

use super::character::{Bonus, Character};
use super::commission::Commission;
use super::lineup::SwitchedOff;
use super::standing::Standing;
use super::target::Aim;
use crate::rules::consequence::condition::{self, Condition};
use crate::rules::core::identity::Identified;
use crate::rules::core::limits::MAX_NEED_GP;
use crate::rules::core::odds::Order;
use crate::rules::core::words::{count, join, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::house::numbers::HarmNumbers;

/// What a nameless leader is called.
pub const NAMELESS: &str = "Leader";

/// Someone who can roll.
#[derive(Clone, Copy, Debug)]
pub enum Member<'a> {
    Nameless(i32),
    Named(&'a Character),
}

impl<'a> Member<'a> {
    pub fn sheet(self) -> Option<&'a Character> {
        match self {
            Self::Nameless(_) => None,
            Self::Named(character) => Some(character),
        }
    }

    pub fn name(self) -> &'a str {
        self.sheet().map_or(NAMELESS, |character| &character.name)
    }

    pub fn bonus(self, skill: &str, numbers: &HarmNumbers) -> Bonus {
        match self {
            Self::Nameless(value) => Bonus {
                value,
                listed: true,
            },
            Self::Named(character) => character.bonus(skill, numbers),
        }
    }
}

/// A lineup with its sheets at hand.
#[derive(Clone, Debug)]
pub struct Circle<'a> {
    pub leader: Option<Member<'a>>,
    pub helpers: Vec<&'a Character>,
    pub crowd: i32,
    pub standing: Option<Standing>,
    pub order: Option<Order>,
    pub distraction: i32,
    pub crowd_concentration: Option<i32>,
    pub switched_off: Vec<SwitchedOff>,
    /// The party's gold, where it is counted.
    pub purse: Option<i32>,
    /// The party owns the ritual's focus, if it has a costly one.
    pub has_focus: bool,
    pub targets: Vec<Aim<'a>>,
    pub commission: Option<Commission>,
    /// A nameless leader is a caster of this level, if they stand for a typical party.
    pub party_level: Option<i32>,
}

/// Who rolls a skill, and every member's bonus in it.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub bonuses: Vec<i32>,
    /// `None` where nobody's sheet lists the skill.
    pub best: Option<usize>,
}

impl<'a> Circle<'a> {
    /// A member's conditions that change checks, and whether each counts in this casting.
    pub fn conditions_of(&self, member: Member<'a>) -> impl Iterator<Item = (&'a Condition, bool)> {
        let conditions = member
            .sheet()
            .into_iter()
            .flat_map(|sheet| &sheet.conditions);
        let conditions = conditions.filter(|own| own.on_checks() != 0);
        conditions.map(move |condition| {
            let is_it = |off: &SwitchedOff| {
                member.sheet().is_some_and(|sheet| sheet.is(&off.who))
                    && off.condition == condition.name
            };
            (condition, !self.switched_off.iter().any(is_it))
        })
    }

    /// A member's bonus in this casting.
    pub fn bonus(&self, member: Member<'a>, skill: &str, numbers: &HarmNumbers) -> Bonus {
        let mut bonus = member.bonus(skill, numbers);
        if let Some(sheet) = member.sheet()
            && !self.switched_off.is_empty()
        {
            let on_checks =
                |conditions: &[Condition]| condition::total(conditions, Condition::on_checks);
            bonus.value +=
                on_checks(&self.counted_conditions(member)) - on_checks(&sheet.conditions);
        }
        bonus
    }

    /// The conditions that are part of a member's bonuses.
    pub fn counted_conditions(&self, member: Member<'a>) -> Vec<Condition> {
        let on = self.conditions_of(member).filter(|own| own.1);
        let on: Vec<Condition> = on.map(|own| own.0.clone()).collect();
        let counted = condition::counting(&on, Condition::on_checks);
        counted.into_iter().map(|own| own.0.clone()).collect()
    }

    /// The best among those whose sheet lists the skill rolls it; on a tie, the first.
    pub fn assign(&self, skill: &str, numbers: &HarmNumbers) -> Assignment {
        let (mut bonuses, mut best) = (Vec::with_capacity(1 + self.helpers.len()), None);
        for (at, member) in self.rollers().enumerate() {
            let bonus = self.bonus(member, skill, numbers);
            if bonus.listed && best.is_none_or(|best: usize| bonus.value > bonuses[best]) {
                best = Some(at);
            }
            bonuses.push(bonus.value);
        }
        Assignment { bonuses, best }
    }

    /// Whether the party has yet to come by the focus. Only a party that counts its gold is held to that.
    pub fn lacks_focus(&self) -> bool {
        !self.has_focus && self.paying_purse().is_some()
    }

    pub fn wages(&self) -> i32 {
        let wages = |job: &Commission| job.wage_gp.saturating_mul((self.crowd - job.unpaid).max(0));
        self.commission.as_ref().map_or(0, wages).min(MAX_NEED_GP)
    }

    /// The toll that falls on one of its members.
    pub fn toll_of<'r>(&self, member: &Character, ritual: &'r Ritual) -> &'r Toll {
        let toll = &ritual.design.toll;
        if self
            .leader_sheet()
            .is_some_and(|leader| leader.name == member.name)
        {
            toll
        } else {
            toll.of_helpers()
        }
    }

    /// An NPC's materials don't come out of the party's purse.
    pub fn paying_purse(&self) -> Option<i32> {
        if self.leader_sheet().is_some_and(|leader| leader.npc) {
            None
        } else {
            self.purse
        }
    }
    pub fn leader_sheet(&self) -> Option<&'a Character> {
        self.leader?.sheet()
    }

    /// The leader first.
    pub fn members(&self) -> impl Iterator<Item = Member<'a>> + '_ {
        self.leader
            .into_iter()
            .chain(self.helpers.iter().map(|helper| Member::Named(helper)))
    }

    /// As [`Self::members`], but nobody rolls until there is a leader.
    pub fn rollers(&self) -> impl Iterator<Item = Member<'a>> + '_ {
        let count = if self.leader.is_some() { usize::MAX } else { 0 };
        self.members().take(count)
    }

    pub fn sheets(&self) -> impl Iterator<Item = &'a Character> + '_ {
        self.members().filter_map(Member::sheet)
    }

    pub fn helper_count(&self) -> i32 {
        self.helpers.len() as i32 + self.crowd
    }

    /// "Ysolde, with Bram and 3 others".
    pub fn words(&self, helper: &str) -> String {
        let leader = match self.leader {
            Some(Member::Nameless(bonus)) => format!("A leader at {}", signed(bonus)),
            Some(named) => named.name().to_owned(),
            None => "No leader yet".into(),
        };
        let mut others: Vec<String> = self
            .helpers
            .iter()
            .map(|helper| helper.name.clone())
            .collect();
        if self.crowd > 0 {
            others.push(count(
                self.crowd,
                if others.is_empty() { helper } else { "other" },
            ));
        }
        if others.is_empty() {
            leader
        } else {
            format!("{leader}, with {}", join(others))
        }
    }
}
