//! A ritual's stat block: outcomes, not just choices.

use super::{Audience, Block, Page, gold, listing, only_if, percent};
use crate::rules::channeled::{self, Channel};
use crate::rules::character::Character;
use crate::rules::circle::Circle;
use crate::rules::design::{Limitations, Manner, Timing};
use crate::rules::ledger::Ledger;
use crate::rules::price::{Checks, Method, Price, Reach, Sequence, Task};
use crate::rules::review::Assessment;
use crate::rules::ritual::Ritual;
use crate::rules::spell::Spell;
use crate::rules::standing::Standing;
use crate::rules::system::System;
use crate::rules::time::span;
use crate::rules::{Lore, capital, count, signed, weaving};

/// The last part of a track.
pub(super) const MISSES: &str = "Misses in a row";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Screen,
    /// With a track to tick, and nothing that depends on today's circle.
    Paper,
}

/// "Bestow Curse · necromancy 4 · ritual".
pub fn subtitle(ritual: &Ritual) -> String {
    let school = only_if(ritual.system().is_magic(), ritual.spell.school.to_lowercase());
    let level = format!("{} {}", if school.is_empty() { "level" } else { &school }, ritual.level);
    listing([&ritual.spell.name, &level, ritual.system().terms().noun], " · ")
}

pub fn page(
    ritual: &Ritual,
    circle: &Circle,
    assessment: &Assessment,
    audience: Audience,
    detail: Detail,
    lore: Lore,
) -> Page {
    let (design, price, terms) = (&ritual.design, &assessment.price, ritual.system().terms());
    let mut page = Page(vec![Block::Title(design.name.clone()), Block::Subtitle(subtitle(ritual))]);
    page.text(&design.description);
    page.add(Block::Gap);
    if circle.leader.is_some() {
        page.fact(terms.circle, circle.words(terms.helper));
    }
    match &price.method {
        Method::Checks(checks) => checks_facts(&mut page, ritual, assessment, checks, audience, detail),
        Method::Channel(channel) => channel_facts(&mut page, circle, assessment, channel, audience, lore),
    }
    cost_facts(&mut page, &design.casting);
    reach_facts(&mut page, ritual, price, &assessment.reach, audience);
    page.fact("Limits", limits(&design.limitations));
    page.fact(
        "Roll",
        design.effect_roll.as_ref().map(|dice| format!("{dice} on success")).unwrap_or_default(),
    );
    page.fact("Variant of", &design.variant_of);
    page.fact("Culture", &design.culture);
    if detail == Detail::Paper {
        page.add(track(price));
    } else {
        page.fact("Tags", design.tags.join(", "));
    }
    if !audience.is_gm() {
        return page;
    }
    page.add(Block::Gap);
    page.findings(&assessment.findings);
    page.append(ledger(price));
    if !design.backlash.outcomes.is_empty() {
        page.heading(&format!(
            "{}{}",
            terms.failure,
            only_if(!design.backlash.hits_helpers, ", on the leader alone")
        ));
        page.0.extend(design.backlash.outcomes.iter().cloned().map(Block::Bullet));
    }
    if !design.gm_notes.is_empty() {
        page.heading("GM notes");
        page.text(&design.gm_notes);
    }
    page
}

fn track(price: &Price) -> Block {
    let checks = match &price.method {
        Method::Checks(checks) => checks,
        Method::Channel(channel) => {
            return Block::Track(vec![("Each ten minutes".into(), ((channel.minutes + 9) / 10).min(100))]);
        }
    };
    let mut boxes: Vec<(String, i32)> = match checks.sequence {
        Sequence::Free(_) => checks.tasks.iter().map(|task| (task.skill.clone(), task.successes)).collect(),
        Sequence::Woven { .. } => vec![("Successes".into(), checks.successes())],
    };
    boxes.push((MISSES.into(), 2));
    Block::Track(boxes)
}

pub fn ledger(price: &Price) -> Page {
    let (ledger, total): (&Ledger, _) =
        (price.ledger(), if price.checks().is_some() { "DC" } else { "Energy" });
    let mut page = Page::default();
    page.heading("Ledger");
    for (i, line) in ledger.0.iter().enumerate() {
        let amount = if i == 0 { line.amount.to_string() } else { signed(line.amount) };
        page.add(Block::Amount(format!("{}{}", line.label, only_if(line.house, " (house rule)")), amount));
    }
    page.add(Block::Amount(total.into(), ledger.total().to_string()));
    page
}

/// The standing, and a mark on the one number that is the workbench's own.
pub fn standing(system: System, price: &Price) -> String {
    let ours = system.lists_skills() && price.standing == Standing::Faked;
    format!("{}{}", price.standing.label(system), only_if(ours, " (our rule)"))
}

fn checks_facts(
    page: &mut Page,
    ritual: &Ritual,
    assessment: &Assessment,
    checks: &Checks,
    audience: Audience,
    detail: Detail,
) {
    let design = &ritual.design;
    if audience.sees_dc() {
        page.fact("DC", format!("{}, {}", checks.dc(), standing(design.system, &assessment.price)));
    }
    if audience.is_gm() && detail == Detail::Screen {
        page.fact(
            "Odds",
            match assessment.odds {
                Some(odds) => format!("{} success", percent(odds.success)),
                None => format!(
                    "50% at {}, 90% at {}",
                    signed(checks.bonus_for(0.5)),
                    signed(checks.bonus_for(0.9))
                ),
            },
        );
    }
    let task = |task: &Task| {
        format!(
            "{} ×{}{}",
            task.skill,
            task.successes,
            task.bonus().map(|b| format!(" at {}", signed(b))).unwrap_or_default()
        )
    };
    page.fact(
        "Checks",
        match (design.system, assessment.odds) {
            (System::Weaving, None) => {
                let first = if design.casting.understanding.is_empty() {
                    "understanding"
                } else {
                    &design.casting.understanding
                };
                format!(
                    "{}: {first}{}",
                    count(checks.successes(), "success"),
                    only_if(checks.tasks.len() > 1, ", then shaping")
                )
            }
            _ => listing(checks.tasks.iter().map(task), ", "),
        },
    );
    let average = assessment.odds.filter(|_| audience.is_gm()).map(|odds| {
        // Failures end early, and can bring the average below the best.
        let seconds = checks.seconds_on_average(odds);
        format!(
            "{} on average{}",
            span(seconds),
            only_if(seconds < checks.seconds_at_best(), " with failures")
        )
    });
    page.fact(
        "Time",
        listing([format!("{} at best", span(checks.seconds_at_best())), average.unwrap_or_default()], ", "),
    );
    page.fact(
        "Toll",
        format!("{}{}", design.toll.words(), only_if(design.toll.leader_only, ", for the leader alone")),
    );
    page.fact("Helpers", helpers(&design.casting));
}

pub fn helpers(manner: &Manner) -> String {
    match (manner.min_helpers, manner.max_helpers) {
        (0, None) => String::new(),
        (0, Some(0)) => "none allowed".into(),
        (0, Some(most)) => format!("up to {most}"),
        (least, None) => format!("at least {least}"),
        (least, Some(most)) if least == most => format!("exactly {most}"),
        (least, Some(most)) => format!("{least} to {most}"),
    }
}

/// How many more assistants would make it free, and whether the leader may have them.
pub fn freedom(channel: &Channel, circle: &Circle, lore: Lore) -> String {
    let more = channel.more_to_be_free(&lore.rules.channeled);
    if more == 0 {
        return "It is free.".into();
    }
    let allowed = circle.leader_sheet().map(|leader| match channeled::most_assistants(leader, lore.rules) {
        most if most >= circle.helper_count() + more => format!(", and {} may have {most}", leader.name),
        most => format!(", but {} may have only {most}", leader.name),
    });
    format!("{} would make it free{}.", count(more, "more assistant"), allowed.unwrap_or_default())
}

fn channel_facts(
    page: &mut Page,
    circle: &Circle,
    assessment: &Assessment,
    channel: &Channel,
    audience: Audience,
    lore: Lore,
) {
    page.fact("Energy", format!("{}. {}", count(channel.energy(), "point"), freedom(channel, circle, lore)));
    page.fact(
        "Spell damage",
        format!("{} each, or {} if it is lost", channel.energy(), channel.spell_damage_if_lost),
    );
    page.fact(
        "Time",
        format!(
            "{}, with up to {} of preparation",
            span(channel.seconds()),
            span(channel.preparation_seconds)
        ),
    );
    if audience.sees_dc() {
        page.fact("Distraction", format!("Concentration DC {} each minute", channel.concentration_dc));
    }
    if let Some(odds) = assessment.odds.filter(|_| audience.is_gm() && channel.distraction > 0) {
        page.fact(
            "Odds",
            format!("{} through {} of it", percent(odds.success), count(channel.distraction, "minute")),
        );
    }
}

/// "black candles, 500 gp".
pub fn priced(what: &str, gp: i32) -> String {
    listing([what, &only_if(gp > 0, gold(gp))], ", ")
}

fn cost_facts(page: &mut Page, manner: &Manner) {
    page.fact("Used up", priced(&manner.materials, manner.materials_gp));
    page.fact("Focus, kept", priced(&manner.focus, manner.focus_gp));
}

pub fn reach_facts(page: &mut Page, ritual: &Ritual, price: &Price, reach: &Reach, audience: Audience) {
    page.fact("Range", &reach.range);
    page.fact("Duration", &reach.duration);
    page.fact(
        if ritual.spell.area.is_empty() && !ritual.spell.effect.is_empty() { "Effect" } else { "Area" },
        &reach.area,
    );
    page.fact("Target", only_if(reach.targets != reach.area, &reach.targets));
    page.fact("Option", &ritual.design.limitations.option);
    if !ritual.system().is_magic() {
        return;
    }
    let aura = price
        .aura(ritual)
        .filter(|aura| Some(*aura) != price.caster_level)
        .map(|aura| format!(", aura {aura}"));
    let lowered = ritual.design.effects.aura_reduction;
    page.fact(
        "Caster level",
        match price.caster_level {
            Some(level) => format!("{level}{}", aura.unwrap_or_default()),
            None => format!("the leader's{}", only_if(lowered > 0, format!(", aura {lowered} lower"))),
        },
    );
    let dc = price.save_dc.filter(|_| audience.sees_dc()).map(|dc| format!("DC {dc}"));
    page.fact("Save", listing([&dc.unwrap_or_default(), &ritual.spell.save.replace("None", "none")], ", "));
}

fn limits(limits: &Limitations) -> String {
    let timing = match (limits.when.as_str(), limits.timing) {
        ("", Timing::Any) => String::new(),
        ("", Timing::Rare) => "only at a rare time".into(),
        ("", Timing::VeryRare) => "only at a very rare time".into(),
        (when, _) => when.into(),
    };
    let target = only_if(!limits.limited_target.is_empty(), format!("only on {}", limits.limited_target));
    listing(
        [
            &timing,
            &limits.place,
            &target,
            &only_if(limits.helpless_target, "an unwilling target must be helpless"),
        ],
        "; ",
    )
}

/// Where a weaving falls for its leader, and which word decided.
pub fn weaving_fit(ritual: &Ritual, leader: &Character) -> String {
    let fit = weaving::fit(ritual, leader);
    match (fit.word, &leader.thaumaturge) {
        (_, None) => "no thaumaturge".into(),
        (Some(word), _) => format!("{}, by \"{word}\"", fit.standing.label(System::Weaving)),
        (None, _) => "off the path: no word matches".into(),
    }
}

/// A spell's facts, and where it is from.
pub fn spell(spell: &Spell) -> Page {
    let subschool = only_if(!spell.subschool.is_empty(), format!("({})", spell.subschool));
    let descriptors = only_if(!spell.descriptors.is_empty(), format!("[{}]", spell.descriptors.join(", ")));
    let mut page = Page(vec![Block::Title(spell.name.clone())]);
    page.add(Block::Subtitle(listing([&capital(&spell.school), &subschool, &descriptors], " ")));
    let levels = listing(spell.levels.iter().map(|(class, level)| format!("{class} {level}")), ", ");
    page.fact("Level", if levels.is_empty() { spell.usual_level().to_string() } else { levels });
    page.fact("Range", &spell.range);
    page.fact("Duration", &spell.duration);
    page.fact("Target", &spell.target);
    page.fact("Area", &spell.area);
    page.fact("Effect", &spell.effect);
    page.fact("Save", &spell.save);
    page.fact("From", spell.source());
    page
}
