//! Who pays a casting's toll, and what each of them pays.

use super::{Awaiting, Caster, Outcome, Progress};
use crate::rules::consequence::impact::Impact;
use crate::rules::core::skill::Ability;
use crate::rules::design::toll::{Toll, TollRoll};
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::health::Health;
use crate::rules::pricing::Method;
use crate::rules::pricing::danger::Risk;

/// The most points of Con that one check can be given, and what each adds in a season.
const MOST_BLOOD: usize = 3;
const SEASONS_BLOOD_BONUS: i32 = 2;

/// What one member pays.
pub struct Share {
    pub caster: Caster,
    pub payment: Impact,
}

impl Progress {
    /// Those with a name who pay the toll. Whoever has dropped out pays all the same.
    pub fn payers(&self) -> &[Caster] {
        if self.toll.spares_helpers() {
            self.plan.members.get(..1).unwrap_or_default()
        } else {
            &self.took_part
        }
    }

    pub fn crowd_pays(&self) -> bool {
        self.crowd > 0 && !self.toll.spares_helpers()
    }

    /// What one of those who pay is charged. Whoever leads at the end pays the leader's toll.
    fn toll_of(&self, payer: &Caster) -> &Toll {
        if self
            .plan
            .members
            .first()
            .is_some_and(|leader| leader.sheet == payer.sheet)
        {
            &self.toll
        } else {
            self.toll.of_helpers()
        }
    }

    /// The toll's next dice, and who rolls them. A plain number needs no roll.
    pub fn next_toll_roll(&self) -> Option<(&Caster, TollRoll)> {
        let rolls = self.payers().iter().flat_map(|payer| {
            self.toll_of(payer)
                .rolls()
                .into_iter()
                .map(move |roll| (payer, roll))
        });
        rolls
            .filter(|(_, roll)| roll.dice.as_fixed().is_none())
            .nth(self.toll_rolls.len())
    }

    pub fn tolls_rolled(&self) -> usize {
        self.toll_rolls.len()
    }

    /// What someone pays, given their toll, what its dice came to, their casting ability, and how they began.
    pub fn payment(
        &self,
        toll: &Toll,
        amounts: &[i32],
        ability: Ability,
        is_exhausted: bool,
    ) -> Impact {
        match (&self.plan.price.method, self.outcome) {
            (Method::Checks(checks), _) if is_exhausted => toll
                .payment(amounts, ability)
                .when_exhausted(checks.con_when_exhausted),
            (Method::Checks(_), _) => toll.payment(amounts, ability),
            (Method::Channel(channel), Some(Outcome::Success)) => {
                Impact::of_spell_damage(channel.energy())
            }
            (Method::Channel(channel), _) => Impact::of_spell_damage(channel.spell_damage_if_lost),
        }
    }

    /// What each member pays, as far as it is rolled. Empty until the casting ends.
    pub fn shares(&self) -> Vec<Share> {
        let (mut shares, mut rolled) = (Vec::new(), self.toll_rolls.iter().copied());
        if self.outcome.is_none() {
            return shares;
        }
        for caster in self.payers() {
            let toll = self.toll_of(caster);
            let Some(amounts) = toll
                .rolls()
                .iter()
                .map(|roll| roll.dice.as_fixed().or_else(|| rolled.next()))
                .collect::<Option<Vec<i32>>>()
            else {
                break;
            };
            shares.push(Share {
                caster: caster.clone(),
                payment: self.payment(toll, &amounts, caster.casting_ability, caster.is_exhausted),
            });
        }
        for giver in &self.blood {
            if shares
                .iter()
                .all(|own: &Share| own.caster.sheet != giver.sheet)
            {
                shares.push(Share {
                    caster: giver.clone(),
                    payment: Impact::default(),
                });
            }
            shares
                .iter_mut()
                .filter(|own| own.caster.sheet == giver.sheet)
                .for_each(|own| own.payment.harm.ability_damage.con += 1);
        }
        shares
    }

    /// What one more point of Con from a member would add to the next check. `None` if they can't give it, or it could kill them.
    pub fn blood_bonus(&self, member: usize, party: &Party, rules: &HouseRules) -> Option<i32> {
        let job = self.plan.lineup.commission.as_ref();
        let bonus = if job.is_some_and(|job| job.least_face.is_some()) {
            // Whoever matches any design is not to be bought with blood.
            0
        } else if party.season().is_some() {
            SEASONS_BLOOD_BONUS
        } else {
            rules.casting.blood_bonus
        };
        let giver = self.plan.members.get(member)?;
        let mut sheet = giver.sheet_in(party)?.clone();
        sheet.harm.ability_damage.con += 1 + self
            .blood
            .iter()
            .filter(|own| own.sheet == giver.sheet)
            .count() as i32;
        let is_theirs = self.fresh_blood == 0
            || self
                .blood
                .last()
                .is_some_and(|last| last.sheet == giver.sheet);
        let is_after_a_miss = self.missed.is_some()
            && self.awaiting() == Awaiting::Check
            && self.plan.pausing().is_none();
        let could_kill =
            Risk::of_toll(&sheet, self.toll_of(giver), &rules.harm).at_worst == Health::Dead;
        (bonus > 0 && is_after_a_miss && is_theirs && self.fresh_blood < MOST_BLOOD && !could_kill)
            .then_some(bonus)
    }
}
