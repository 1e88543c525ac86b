//! The modifiers that say when and on whom a ritual works.

use super::Modifier;
use super::row::{Control, Dial, RowFacts, WordsOf};
use crate::rules::core::rule_note::Topic;
use crate::rules::core::words::{Word, listing, sentence};
use crate::rules::design::{Limitations, Timing};
use crate::rules::house::calendar::Occasion;
use crate::rules::modifiers::row::words_of;

pub const LIMITATIONS: &[Modifier] = &[TIMING, HELPLESS, LIMITED_TARGET];

const TIMING: Modifier = Modifier {
    row: RowFacts {
        key: "limitations.timing",
        topic: Topic::Timing,
        label: "Timing",
        help: |_| "It is easier if it works only now and then. Enter says just when.".into(),
        control: Control::Choice(
            |design| &mut design.limitations,
            &["any time", "a rare time", "a very rare time"],
            Some(WordsOf(
                |design| &mut design.limitations.when,
                words_of::<Occasion>,
            )),
        ),
    },
    price: |ritual, prices| match ritual.design.limitations.timing {
        Timing::Any => None,
        Timing::Rare => Some(("Rare timing".into(), prices.limitations.rare)),
        Timing::VeryRare => Some(("Very rare timing".into(), prices.limitations.very_rare)),
    },
    idle: |_| None,
    shown: |ritual, _| ritual.design.limitations.when.clone(),
    shape: |reach, given| {
        let Limitations {
            timing,
            when,
            place,
            ..
        } = &given.ritual.design.limitations;
        let rarely = ["", "only at a rare time", "only at a very rare time"][*timing as usize];
        reach.limits.extend([
            if when.is_empty() { rarely } else { when }.into(),
            place.clone(),
        ]);
    },
};

/// Turning it names a time that is so rare.
impl Dial for Limitations {
    fn get(&self) -> i32 {
        self.timing as i32
    }

    fn set(&mut self, to: i32) {
        self.set_timing(Timing::ALL.get(to as usize).copied().unwrap_or_default());
    }
}

const HELPLESS: Modifier = Modifier {
    row: RowFacts {
        key: "limitations.helpless_target",
        topic: Topic::Helpless,
        label: "Target must be helpless",
        help: |_| "An unwilling target has to be bound, asleep or otherwise helpless.".into(),
        control: Control::Tick(|design| &mut design.limitations.helpless_target),
    },
    price: |ritual, prices| {
        let is_set = ritual.design.limitations.helpless_target;
        is_set.then(|| ("Helpless target".into(), prices.limitations.helpless_target))
    },
    idle: |ritual| {
        let is_welcome = ritual
            .success()
            .is_some_and(|does| does.revives || does.heal.is_some());
        (is_welcome || ritual.spell.is_harmless() || ritual.spell.is_on_a_thing())
            .then_some("Nobody resists it, so a helpless target is no limit.")
    },
    shown: |_, _| String::new(),
    shape: |reach, given| {
        if given.ritual.design.limitations.helpless_target {
            reach
                .limits
                .push("an unwilling target must be helpless".into());
            reach.require(|only| only.helpless = true);
        }
    },
};

const LIMITED_TARGET: Modifier = Modifier {
    row: RowFacts {
        key: "limitations.limited_target",
        topic: Topic::LimitedTarget,
        label: "Only on",
        help: |_| "It works on one narrow kind of target, such as blood kin.".into(),
        control: Control::Named(WordsOf(
            |design| &mut design.limitations.limited_target,
            Vec::new,
        )),
    },
    price: |ritual, prices| {
        let limits = &ritual.design.limitations;
        let dc = limits
            .limited_target_dc
            .unwrap_or(prices.limitations.limited_target);
        (!limits.limited_target.is_empty()).then(|| ("Limited target".into(), dc))
    },
    idle: |_| None,
    shown: |_, _| String::new(),
    shape: |reach, given| {
        let kind = &given.ritual.design.limitations.limited_target;
        if !kind.is_empty() {
            reach.limits.push(format!("only on {kind}"));
            reach.require(|only| {
                only.gm = listing(
                    [sentence(&only.gm), format!("It works only on {kind}.")],
                    " ",
                )
            });
        }
    },
};
