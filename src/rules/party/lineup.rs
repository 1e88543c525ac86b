//! Who is chosen to cast, and on whom, before their sheets are looked up.

use super::circle::{Circle, Member};
use super::commission::Commission;
use super::standing::Standing;
use super::target::Target;
use super::{BadName, Party};
use crate::rules::core::identity::Identity;
use crate::rules::core::name;
use crate::rules::core::odds::Order;
use crate::rules::design::ritual::Ritual;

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
