//! Who pays a casting's toll, and what each of them pays.

use super::{Caster, Outcome, Progress};
use crate::rules::consequence::impact::Impact;
use crate::rules::core::skill::Ability;
use crate::rules::design::toll::{Toll, TollRoll};
use crate::rules::pricing::Method;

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
        shares
    }
}
