//! Who casts: a leader, named helpers and a crowd.

use crate::rules::core::name;

use super::character::{Bonus, Character};
use super::standing::Standing;
use super::target::{Aim, Target};
use super::{BadName, Party};
use crate::rules::consequence::condition::{self, Condition};
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::limits::MAX_NEED_GP;
use crate::rules::core::odds::Order;
use crate::rules::core::words::{count, join, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::house::numbers::HarmNumbers;

/// What a nameless leader is called.
pub const NAMELESS: &str = "Leader";

/// Who leads a circle.
#[derive(Clone, Debug, PartialEq)]
pub enum Lead {
    /// One bonus in every skill, and qualified for everything.
    Nameless(i32),
    Named(Identity),
}

/// A circle as the user chose it, without its sheets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lineup {
    pub leader: Option<Lead>,
    pub helpers: Vec<Identity>,
    /// `None` supplies the required helpers when none are named.
    pub crowd: Option<i32>,
    /// Overrules the sheet.
    pub standing: Option<Standing>,
    pub order: Option<Order>,
    /// Minutes of large distraction from the start of a channeled ritual.
    pub distraction: i32,
    /// The crowd's Concentration bonus, if not the usual one.
    pub crowd_concentration: Option<i32>,
    pub targets: Vec<Target>,
    /// Which need it is for, where several wait under a target's name.
    pub need: Option<Identity>,
    /// Conditions that don't count in this casting.
    pub switched_off: Vec<SwitchedOff>,
    /// The GM has said that each target is one whom it can work on.
    pub targets_fit: bool,
    pub commission: Option<Commission>,
    /// A nameless leader is a caster of this level, if they stand for a typical party.
    pub party_level: Option<i32>,
}

/// The terms on which a casting is done for someone. Whoever keeps their story works these out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Commission {
    pub id: Identity,
    pub name: String,
    /// What they are called among the targets, where they don't count toward any limit.
    pub subjects: Vec<String>,
    /// A success gives them what they asked for.
    pub is_met: bool,
    /// The story says what a success does, so nobody saves against it.
    pub is_sure: bool,
    /// What someone who resists it adds to the DC.
    pub against: i32,
    /// What the leader's own bargains add to it.
    pub bargained: i32,
    /// Before that is added, no design brings the best check below this on the die.
    pub least_face: Option<i32>,
    /// Their bonus on a save, if it is cast on them. Making it undoes a success.
    pub save: Option<i32>,
    /// Each of these who helps takes 1 off the DC.
    pub allies: Vec<Identity>,
    /// Toll beyond so many points lowers the DC no further.
    pub most_toll: Option<i32>,
    /// A heavy toll brings trouble later.
    pub draws_blood: bool,
    /// It was designed during a season, and so is held to its spell's facts and to skills that suit it.
    pub is_new_design: bool,
    /// What each of the crowd is paid, beyond those who come for nothing.
    pub wage_gp: i32,
    pub unpaid: i32,
}

/// One character's condition, by name.
#[derive(Clone, Debug, PartialEq)]
pub struct SwitchedOff {
    pub who: Identity,
    pub condition: String,
}

impl Lineup {
    pub fn led_by(leader: Lead) -> Self {
        Self {
            leader: Some(leader),
            ..Self::default()
        }
    }

    /// Without what was chosen for one casting alone.
    pub fn lasting(&self) -> Self {
        Self {
            standing: None,
            distraction: 0,
            targets: Vec::new(),
            need: None,
            switched_off: Vec::new(),
            targets_fit: false,
            commission: None,
            ..self.clone()
        }
    }

    pub fn leads(&self, who: &Identity) -> bool {
        matches!(&self.leader, Some(Lead::Named(leader)) if leader == who)
    }

    pub fn includes(&self, who: &Identity) -> bool {
        self.leads(who) || self.helpers.contains(who)
    }

    /// Forgets whoever is no longer in the party, and a helper who now leads.
    pub fn keep_present(&mut self, party: &Party) {
        self.leader
            .take_if(|leader| matches!(leader, Lead::Named(name) if party.get(name).is_none()));
        let mut helpers = std::mem::take(&mut self.helpers);
        helpers.retain(|helper| party.get(helper).is_some() && !self.leads(helper));
        self.helpers = helpers;
    }

    pub fn gather<'a>(&self, ritual: &Ritual, party: &'a Party) -> Result<Circle<'a>, BadName> {
        let absent = |id: &Identity| BadName::Nobody {
            name: id.to_string(),
            hint: String::new(),
        };
        for (i, id) in self.helpers.iter().enumerate() {
            let helper = party.get(id).ok_or_else(|| absent(id))?;
            if self.leads(id) || self.helpers[..i].contains(id) {
                return Err(BadName::Twice(helper.name.clone()));
            }
        }
        if let Some(Lead::Named(id)) = &self.leader {
            party.get(id).ok_or_else(|| absent(id))?;
        }
        Ok(self.gather_present(ritual, party))
    }

    /// Leaves out whoever is no longer in the party.
    pub fn gather_present<'a>(&self, ritual: &Ritual, party: &'a Party) -> Circle<'a> {
        let leader = match &self.leader {
            Some(Lead::Nameless(bonus)) => Some(Member::Nameless(*bonus)),
            Some(Lead::Named(name)) => party.get(name).map(Member::Named),
            None => None,
        };
        let is_counted = |target: &&Target| match (target, &self.commission) {
            (Target::Named(who), Some(job)) => !name::listed(&job.subjects, who),
            _ => true,
        };
        let has_allies = self
            .commission
            .as_ref()
            .is_some_and(|job| !job.allies.is_empty());
        let required = if self.helpers.is_empty() || has_allies {
            (ritual.design.casting.min_helpers - self.helpers.len() as i32).max(0)
        } else {
            0
        };
        Circle {
            leader,
            helpers: self
                .helpers
                .iter()
                .filter(|h| !self.leads(h))
                .filter_map(|h| party.get(h))
                .collect(),
            crowd: self.crowd.unwrap_or(required),
            standing: self.standing,
            order: self.order,
            distraction: self.distraction,
            crowd_concentration: self.crowd_concentration,
            switched_off: self.switched_off.clone(),
            purse: party.gp,
            has_focus: party.has_focus_for(ritual),
            targets: self
                .targets
                .iter()
                .filter(is_counted)
                .map(|target| target.aim(party))
                .collect(),
            commission: self.commission.clone(),
            party_level: self.party_level,
        }
    }
}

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

impl Commission {
    /// The lowest DC that any design could have in a circle, given the best bonus on its checks.
    pub fn least_dc(&self, bonus: i32, circle: &Circle) -> Option<i32> {
        Some(bonus + self.least_face? + self.against - self.allies_in(circle))
    }

    pub fn allies_in(&self, circle: &Circle) -> i32 {
        circle
            .helpers
            .iter()
            .filter(|helper| self.allies.contains(&helper.id()))
            .count() as i32
    }
}
