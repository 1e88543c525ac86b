//! A finished casting's summary, to read aloud.

use super::casting::outcome_word;
use super::rolls;
use crate::report::format::{Page, Piece};
use crate::report::ritual::stat_block::{priced, reach_facts};
use crate::report::{Dcs, gold};
use crate::rules::casting::{Casting, Origin, Outcome, Ruling, Victim};
use crate::rules::consequence::impact::Impact;
use crate::rules::core::time::span;
use crate::rules::core::words::{capital, join, listing, only_if, sentence, thousands};
use crate::rules::house::STANDARD;
use crate::rules::modifiers::Reach;

fn payment_words(payment: &Impact) -> String {
    match listing(
        [
            payment.harm.words(),
            only_if(payment.condition.is_some(), "a curse"),
        ],
        ", ",
    ) {
        words if words.is_empty() => "nothing".into(),
        words => words,
    }
}

fn ruling(page: &mut Page, ruling: &Ruling) {
    page.text(&ruling.text);
    if ruling.origin == Origin::Workbench {
        page.add(Piece::Aside("From the workbench's own tables.".into()));
    }
}

/// Outcome, time, what it did, who pays what, and what was used up.
pub fn page(casting: &Casting, dcs: Dcs) -> Page {
    let (progress, design) = (casting.progress(), &casting.design);
    let (system, price) = (design.system, &progress.plan.price);
    let landed = || {
        progress
            .consequence_rolls
            .as_ref()
            .map(|rolls| rolls::page(rolls, dcs))
            .unwrap_or_default()
    };
    let mut page = Page::default();
    let Some(outcome) = progress.outcome else {
        return page;
    };
    page.heading(&format!(
        "{}, after {}",
        outcome_word(outcome, system),
        span(progress.seconds)
    ));
    if let Some(backlash) = &progress.backlash {
        ruling(&mut page, backlash);
        page.append(landed());
        page.fact(
            "Falls on",
            join(backlash.caught.iter().map(Victim::to_string)),
        );
        let strength = [
            price
                .caster_level
                .map(|level| format!("caster level {level}")),
            dcs.of(price.save_dc).map(|dc| format!("save DC {dc}")),
        ];
        page.fact(
            "Strength",
            listing(
                [Some(format!("level {}", casting.level()))]
                    .into_iter()
                    .chain(strength)
                    .flatten(),
                ", ",
            ),
        );
    }
    if let Ok(ritual) = casting.ritual()
        && outcome == Outcome::Success
    {
        let verb = system.terms().succeeds;
        page.text(match casting.spell_line.as_str() {
            "" => format!("{} {verb}.", capital(ritual.spell_name())),
            line => format!("It works. {}", sentence(line)),
        });
        page.append(landed());
        if let Some(surprise) = &progress.surprise {
            ruling(
                &mut page,
                &Ruling {
                    text: format!("A surprise: {}", surprise.text),
                    ..surprise.clone()
                },
            );
        }
        page.fact(
            "Roll",
            progress
                .effect
                .zip(design.effect_roll.as_ref())
                .map(|(n, dice)| format!("{n}, on {dice}"))
                .unwrap_or_default(),
        );
        let aura = Reach::of(&ritual, price.caster_level, &STANDARD).aura;
        reach_facts(
            &mut page,
            &ritual,
            price,
            &Reach {
                aura,
                ..progress.plan.reach.clone()
            },
            dcs,
        );
    }
    page.heading(&format!("The {}", system.terms().toll));
    for share in progress.shares() {
        page.fact(&share.caster.name, payment_words(&share.payment));
    }
    if progress.crowd > 0 && !design.toll.spares_helpers() {
        let each = if price.channel().is_some() {
            payment_words(&progress.payment(&design.toll, &[], Default::default(), false))
        } else {
            design.toll.of_helpers().numbers()
        };
        page.fact(
            &format!("Crowd of {}", progress.crowd),
            format!("{each}{}", only_if(progress.crowd > 1, ", each")),
        );
    }
    page.fact(
        "XP",
        only_if(
            design.toll.xp > 0,
            format!("{}, from the leader", thousands(design.toll.xp)),
        ),
    );
    page.fact("Also", &design.toll.other);
    page.fact(
        "Wages",
        only_if(progress.plan.wages > 0, gold(progress.plan.wages)),
    );
    page.fact(
        "Used up",
        priced(&design.casting.materials, design.casting.materials_gp),
    );
    page
}
