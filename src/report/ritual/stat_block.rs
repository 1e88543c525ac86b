//! A ritual's stat block: outcomes, not just choices.

use super::method::{channel_facts, checks_facts, track};
use crate::report::format::{Page, Piece};
use crate::report::ritual::method::{self, Detail};
use crate::report::{Dcs, gold};
use crate::rules::consequence::save::Save;
use crate::rules::consequence::{Consequence, Hits};
use crate::rules::core::formula::Levels;
use crate::rules::core::name;
use crate::rules::core::words::{join, listing, only_if, sentence, signed};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{CastingNeeds, System};
use crate::rules::modifiers::Reach;
use crate::rules::party::circle::Circle;
use crate::rules::pricing::review::Case;
use crate::rules::pricing::{Method, Price};
use crate::rules::systems::assessment::Assessment;
use crate::rules::systems::profile::Part;

pub const LEDGER: &str = "Ledger";
pub const VARIANT_OF: &str = "Variant of";

/// "Bestow Curse · necromancy 4 · ritual".
pub fn subtitle(ritual: &Ritual) -> String {
    let school = only_if(
        ritual.system().has(Part::Spell),
        join(
            [&ritual.spell.school]
                .into_iter()
                .chain(&ritual.design.spell.also_schools),
        )
        .to_lowercase(),
    );
    let level = format!(
        "{} {}",
        if school.is_empty() { "level" } else { &school },
        ritual.level
    );
    listing(
        [&ritual.spell.name, &level, ritual.system().terms().noun],
        " · ",
    )
}

/// A ritual in the hands of a circle, which is what a stat block is of.
pub struct Priced<'a> {
    pub ritual: &'a Ritual,
    pub circle: &'a Circle<'a>,
    pub assessment: &'a Assessment,
    pub context: RulesContext<'a>,
}

/// How it is cast and what it does, which anyone who has the ritual can read in it.
pub fn open_facts(priced: &Priced, dcs: Dcs) -> Page {
    let Priced {
        ritual,
        circle,
        assessment,
        context,
    } = *priced;
    let (design, price, terms) = (&ritual.design, &assessment.price, ritual.system().terms());
    let mut page = Page::default();
    if circle.leader.is_some() {
        page.fact(terms.circle, circle.words(terms.helper));
    }
    match &price.method {
        Method::Checks(checks) => checks_facts(&mut page, ritual, assessment, checks, dcs),
        Method::Channel(channel) => {
            let note = ritual.system().rules().note_on_helpers(&Case {
                ritual,
                circle,
                price,
                context,
            });
            channel_facts(&mut page, &note, channel, dcs);
        }
    }
    cost_facts(&mut page, &design.casting);
    page.fact("Spell", ritual.spell.summary());
    page.fact("Does", does(ritual, assessment, dcs));
    reach_facts(&mut page, ritual, price, &assessment.reach, dcs);
    page.fact("Limits", listing(&assessment.reach.limits, "; "));
    page.fact(
        "Roll",
        design
            .effect_roll
            .as_ref()
            .map(|dice| format!("{dice} on success"))
            .unwrap_or_default(),
    );
    page.fact(
        "Steps",
        listing(
            design
                .casting
                .steps
                .iter()
                .zip(1..)
                .filter(|own| !own.0.text.is_empty())
                .map(|(step, number)| {
                    crate::rules::casting::drawing::fill(
                        &format!("{number}. {}", step.text),
                        &[
                            ("roller", "the caster"),
                            ("target", "the target"),
                            ("materials", "the materials"),
                            ("focus", "the focus"),
                        ],
                    )
                }),
            " ",
        ),
    );
    page.fact("Culture", &design.culture);
    page.fact("Source", &design.source);
    page
}

/// The GM's stat block, with everything in it.
pub fn page(priced: &Priced, detail: Detail) -> Page {
    let Priced {
        ritual, assessment, ..
    } = *priced;
    let (design, price, terms) = (&ritual.design, &assessment.price, ritual.system().terms());
    let mut page = Page(vec![
        Piece::Title(design.name.clone()),
        Piece::Subtitle(subtitle(ritual)),
    ]);
    page.marked(&design.description);
    page.add(Piece::Gap);
    if detail == Detail::Screen {
        page.fact("Odds", method::odds(assessment));
        page.fact(
            "Balance",
            super::suggestions::balance(ritual, priced.context),
        );
    }
    page.append(open_facts(priced, Dcs::Shown));
    page.fact(
        "Only if",
        listing(
            design
                .success
                .iter()
                .flat_map(Consequence::tiers)
                .flat_map(|tier| &tier.only)
                .map(|only| &only.gm),
            " ",
        ),
    );
    // The parent may have been renamed by hand, and the players may not know of it.
    let parent = priced.context.rituals.named(&design.variant_of);
    page.fact(
        VARIANT_OF,
        parent.map_or(design.variant_of.as_str(), Ritual::name),
    );
    if detail == Detail::Paper {
        page.add(track(price));
    } else {
        page.fact("Tags", design.tags.join(", "));
    }
    page.add(Piece::Gap);
    page.rule_notes(&assessment.rule_notes);
    page.append(ledger(price, design.system));
    if detail == Detail::Screen
        && ritual.is_printed()
        && let Some(dc) = ritual.tables_dc(priced.context.rules)
    {
        page.add(Piece::Aside(format!(
            "The book's tables would give it DC {dc}."
        )));
    }
    if !design.backlash.outcomes.is_empty() {
        page.heading(&format!(
            "{}{}",
            terms.failure,
            match ritual.hits {
                Hits::Circle => "",
                Hits::Leader => ", on the leader alone",
                Hits::Roller => ", on whoever misses last",
            }
        ));
        page.0.extend(
            design
                .backlash
                .outcomes
                .iter()
                .map(|outcome| Piece::Bullet(outcome_words(outcome, ritual, price, detail))),
        );
    }
    if !design.gm_notes.is_empty() {
        page.heading("GM notes");
        page.marked(&design.gm_notes);
    }
    page
}

pub fn ledger(price: &Price, system: System) -> Page {
    let (ledger, total) = (price.ledger(), system.terms().total);
    let mut page = Page::default();
    if ledger.0.is_empty() {
        return page;
    }
    page.heading(LEDGER);
    for (i, line) in ledger.0.iter().enumerate() {
        let amount = if i == 0 {
            line.amount.to_string()
        } else {
            signed(line.amount)
        };
        page.add(Piece::Amount(
            format!("{}{}", line.label, only_if(line.house, " (house rule)")),
            amount,
        ));
    }
    page.add(Piece::Amount(total.into(), ledger.total().to_string()));
    page
}

/// "black candles, 500 gp". Words that give a price already are left to give it.
pub fn priced(what: &str, gp: i32) -> String {
    let says_so = what
        .replace(',', "")
        .split(|c: char| !c.is_ascii_digit())
        .any(|number| number == gp.to_string());
    listing(
        [
            what.trim_end_matches('.'),
            &only_if(gp > 0 && !says_so, gold(gp)),
        ],
        ", ",
    )
}

fn cost_facts(page: &mut Page, manner: &CastingNeeds) {
    page.fact("Used up", priced(&manner.materials, manner.materials_gp));
    page.fact("Focus, kept", priced(&manner.focus, manner.focus_gp));
}

/// "heals 3d8+6", or "10d6 fire, Reflex DC 16 half".
pub fn does(ritual: &Ritual, Assessment { price, reach, .. }: &Assessment, dcs: Dcs) -> String {
    // A spell with no numbers has nothing to add to its name, unless that name means something.
    let has_more =
        |does: &&Consequence| ritual.success().is_some() || !does.leaves().numbers().is_empty();
    let Some(does) = reach.does.as_ref().filter(has_more) else {
        return String::new();
    };
    let levels = Levels {
        caster: price.caster_level,
        spell: ritual.level,
    };
    listing(
        [
            does.at(levels).words(dcs.of(price.save_dc)),
            does.text.clone(),
        ],
        ". ",
    )
}

/// An outcome's text, and its numbers after it. On paper, a text that gives figures of its own stands alone.
pub fn outcome_words(
    outcome: &Consequence,
    ritual: &Ritual,
    price: &Price,
    detail: Detail,
) -> String {
    let numbers = outcome
        .at(Levels {
            caster: price.caster_level,
            spell: ritual.level,
        })
        .words(price.save_dc);
    let secret = only_if(outcome.secret, "Keep this from the players.");
    let text = name::fold(&outcome.text);
    let says_it = text.contains(|c: char| c.is_ascii_digit())
        || numbers
            .split([' ', ','])
            .next()
            .is_some_and(|first| first.len() > 3 && text.contains(&name::fold(first)));
    match detail {
        Detail::Paper => listing(
            [
                outcome.text.clone(),
                only_if(
                    !says_it && !numbers.is_empty(),
                    sentence(&format!("In play: {numbers}")),
                ),
                secret,
            ],
            " ",
        ),
        Detail::Screen => listing(
            [
                outcome.text.clone(),
                only_if(!numbers.is_empty(), format!("[{numbers}]")),
            ],
            " ",
        ),
    }
}

pub fn reach_facts(page: &mut Page, ritual: &Ritual, price: &Price, reach: &Reach, dcs: Dcs) {
    page.fact("Range", &reach.range);
    page.fact("Duration", &reach.duration);
    page.fact(
        if ritual.spell.area.is_empty() && !ritual.spell.effect.is_empty() {
            "Effect"
        } else {
            "Area"
        },
        &reach.area,
    );
    page.fact(
        "Target",
        only_if(reach.targets != reach.area, &reach.targets),
    );
    page.fact("Option", &ritual.design.limitations.option);
    if !ritual.system().has(Part::Spell) {
        return;
    }
    let aura = reach
        .aura
        .filter(|aura| Some(*aura) != price.caster_level)
        .map(|aura| format!(", aura {aura}"));
    let lowered = ritual.design.effects.aura_reduction;
    page.fact(
        "Caster level",
        match price.caster_level {
            Some(level) => format!("{level}{}", aura.unwrap_or_default()),
            None => format!(
                "the leader's{}",
                only_if(lowered > 0, format!(", aura {lowered} lower"))
            ),
        },
    );
    let dc = dcs.of(price.save_dc).map(|dc| format!("DC {dc}"));
    let has_save = Save::of_stat_line(&ritual.spell.save.replace("harmless", "")).is_some()
        || ["", "see text"]
            .iter()
            .any(|own| name::same(&ritual.spell.save, own));
    page.fact(
        "Save",
        listing(
            [
                &only_if(has_save, dc.unwrap_or_default()),
                &ritual.spell.save.replace("None", "none"),
            ],
            ", ",
        ),
    );
}
