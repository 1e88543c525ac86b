//! One journal entry as sentences of a story, with no dice or figures.

use super::need;
use crate::library::journal::Entry;
use crate::report::gold;
use crate::report::play::journal;
use crate::rules::casting::{Casting, Event, Outcome, Progress};
use crate::rules::consequence::Weariness;
use crate::rules::consequence::impact::Payment;
use crate::rules::core::abilities::AbilityDamage;
use crate::rules::core::dice::{Dice, seed_of};
use crate::rules::core::time::{DAY, span};
use crate::rules::core::words::{Word, capital, count, join, listing, only_if, sentence};
use crate::rules::party::harm::Rest;
use crate::rules::party::need::Need;
use crate::rules::party::standing::Standing;
use crate::rules::party::story::DrawKind;
use crate::rules::settlement::activity::{Activity, Downtime};
use crate::rules::solo::scene::Scene;
use crate::rules::solo::story_log::Happening;
use crate::rules::study::Study;
use crate::rules::systems::profile::Goal;

/// One of some ways to say a thing. An entry always gets the same one.
fn one_of<T: Clone>(ways: &[T], entry: &Entry) -> T {
    ways[seed_of(entry.id.as_bytes()) as usize % ways.len()].clone()
}

fn visit(need: &Need, entry: &Entry) -> String {
    let comes = one_of(
        &[
            "comes to the door",
            "knocks",
            "is waiting on the step",
            "calls",
            "asks to be heard",
        ],
        entry,
    );
    let asker = if need.who.is_empty() {
        need.name.clone()
    } else {
        format!("{},", need.asker())
    };
    let by = match need.deadline.day() - entry.at.day() {
        ..=0 => "today".into(),
        1 => "by tomorrow".into(),
        _ => format!("by day {}", need.deadline.day()),
    };
    let reward = need::plain_reward(need);
    let terms = if reward.is_empty() {
        format!("It must be done {by}.")
    } else {
        let ways = [
            format!("It must be done {by}, for {reward}."),
            format!("The offer is {reward}, if it is done {by}."),
            format!("Help that comes {by} will earn {reward}."),
        ];
        one_of(&ways, entry)
    };
    listing([&format!("{asker} {comes}."), &need.text, &terms], " ")
}

/// How the checks went, with no figures.
fn course(casting: &Casting, progress: &Progress, entry: &Entry) -> String {
    let misses = casting
        .events()
        .filter(|event| matches!(event, Event::Check(check) if !check.roll.passed));
    let took = span(progress.seconds)
        .replace(" min", " minutes")
        .replace(" h ", " hours ");
    match (progress.outcome, misses.count()) {
        (Some(Outcome::Success), 0) => {
            let ways = [
                "It goes without a stumble",
                "Nothing is fumbled",
                "Every step comes out right",
            ];
            format!("{}, and after {took} it is done.", one_of(&ways, entry))
        }
        (Some(Outcome::Success), 1) => {
            format!("It nearly slips away once, but after {took} it is done.")
        }
        (Some(Outcome::Success), _) => format!("It is touch and go, but after {took} it is done."),
        (Some(Outcome::Backlash), _) => {
            format!(
                "After {took} {}.",
                one_of(
                    &["it goes wrong", "it all comes apart", "it gets out of hand"],
                    entry
                )
            )
        }
        (Some(Outcome::Interrupted | Outcome::Lost), _) => {
            "It is broken off before the end.".into()
        }
        (None, _) => "It is still under way.".into(),
    }
}

/// The ritual's own words, or else its spell's.
fn description(casting: &Casting) -> String {
    if casting.design.description.is_empty() {
        sentence(&casting.spell_line)
    } else {
        sentence(&crate::report::format::marks::plain(
            &casting.design.description,
        ))
    }
}

/// The odds that were taken, and what was put up for them.
fn gamble(casting: &Casting, entry: &Entry) -> String {
    let Some(chance) = casting.plan.price.chance_at_risk() else {
        return String::new();
    };
    let odds = match (chance * 100.0) as i32 {
        ..15 => "There is hardly a chance".to_owned(),
        15..42 => format!(
            "The chance is one in {}",
            ["three", "four", "five", "six"][((1.0 / chance).round() as usize).clamp(3, 6) - 3]
        ),
        42..60 => one_of(
            &["It could go either way", "The odds are about even"],
            entry,
        )
        .into(),
        60..72 => "The odds are fair, and no better".into(),
        72..85 => "It ought to work, though it may not".into(),
        _ => return String::new(),
    };
    let (toll, gp) = (
        &casting.design.toll,
        casting.design.casting.materials_gp + casting.plan.wages,
    );
    let stakes = [
        only_if(toll.damage.is_some(), "blood"),
        only_if(
            toll.ability_damage.points() > 0 || toll.negative_levels > 0,
            "health",
        ),
        only_if(gp > 0, gold(gp)),
    ];
    let stakes = join(stakes.into_iter().filter(|stake| !stake.is_empty()));
    listing(
        [
            format!("{odds}."),
            only_if(
                !stakes.is_empty(),
                format!("It will cost {stakes} whatever happens."),
            ),
            only_if(
                casting.plan.price.standing == Standing::Faked,
                "It has never been learned.",
            ),
        ],
        " ",
    )
}

fn ends_the_season(entry: &Entry) -> bool {
    let mut happenings = entry
        .settlement
        .iter()
        .flat_map(|settlement| &settlement.happenings);
    happenings.any(|own| matches!(own, Happening::SeasonEnded { .. }))
}

fn casting(casting: &Casting, entry: &Entry) -> String {
    let progress = casting.progress();
    let (plan, leader) = (&progress.plan, progress.plan.name_of(0));
    let mut helpers: Vec<String> = progress
        .took_part
        .iter()
        .map(|member| member.name.clone())
        .collect();
    helpers.retain(|helper| *helper != leader);
    if progress.crowd > 0 {
        helpers.push(count(progress.crowd, casting.design.system.terms().helper));
    }
    let mut sentences = vec![format!(
        "{leader} {} {}{}{}.",
        one_of(&["sets about", "begins", "takes up"], entry),
        casting.design.name,
        only_if(
            !plan.need.is_empty(),
            format!(
                " {} {}",
                if ends_the_season(entry) {
                    "against"
                } else {
                    "for"
                },
                plan.need
            )
        ),
        only_if(!helpers.is_empty(), format!(", with {}", join(&helpers))),
    )];
    if !plan.need.is_empty() {
        sentences.extend([description(casting), gamble(casting, entry)]);
    }
    for event in casting.events() {
        match event {
            Event::Complication(complication) => sentences.push(complication.text.clone()),
            Event::Chose { label, .. } => sentences.push(format!(
                "{leader} has to choose, and the answer is: \"{}\"",
                sentence(label)
            )),
            _ => {}
        }
    }
    sentences.push(course(casting, &progress, entry));
    sentences.extend(
        progress
            .backlash
            .iter()
            .chain(&progress.surprise)
            .map(|ruling| without_dice(&ruling.text)),
    );
    let mut payers: Vec<(String, Vec<String>)> = Vec::new();
    for share in progress.shares() {
        // Fatigue on top of fatigue is worse than the toll says.
        let mut changes = entry
            .settlement
            .iter()
            .flat_map(|settlement| &settlement.sheets);
        let left = changes
            .find(|change| change.who == share.caster.name)
            .and_then(|change| change.after.harm.weariness);
        let weariness = share.payment.weariness.map(|paid| left.unwrap_or(paid));
        let (state, name) = (
            toll_felt(&Payment {
                weariness,
                ..share.payment
            }),
            share.caster.name,
        );
        match payers.iter_mut().find(|own| own.0 == state) {
            Some((_, names)) => names.push(name),
            // Nearly every ritual tires its caster, which is not worth telling each time.
            None if state.is_empty() || state == Weariness::Fatigued.word() => {}
            None => payers.push((state, vec![name])),
        }
    }
    sentences.extend(payers.into_iter().map(|(state, names)| {
        let (who, is) = (join(&names), if names.len() == 1 { "is" } else { "are" });
        one_of(
            &[
                format!("It leaves {who} {state}."),
                format!("Afterward {who} {is} {state}."),
                format!("The price is paid, and {who} {is} {state}."),
            ],
            entry,
        )
    }));
    listing(sentences, " ")
}

/// A ruling without its saves in brackets, or its dice.
fn without_dice(text: &str) -> String {
    let mut parts = text.split(" (");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(')') {
            Some((aside, rest))
                if ["Fortitude", "Reflex", "Will", "DC "]
                    .iter()
                    .any(|word| aside.contains(word)) =>
            {
                plain += rest
            }
            _ => plain += &format!(" ({part}"),
        }
    }
    let is_dice = |word: &str| word.contains('d') && word.parse::<Dice>().is_ok();
    listing(
        plain
            .split(' ')
            .map(|word| if is_dice(word) { "some" } else { word }),
        " ",
    )
    .replace("an extra some ", "extra ")
}

/// "hurt and fatigued".
fn toll_felt(payment: &Payment) -> String {
    if let Some(fate) = payment.fate {
        return fate.to_string();
    }
    let states = [
        only_if(payment.damage > 0, "hurt"),
        only_if(
            payment.ability_damage != AbilityDamage::default() || payment.spell_damage > 0,
            "weakened",
        ),
        only_if(payment.negative_levels > 0, "drained"),
        only_if(
            !payment.disease.is_empty(),
            format!("sick with {}", payment.disease),
        ),
        payment
            .weariness
            .map(|weariness| weariness.to_string())
            .unwrap_or_default(),
    ];
    join(states.into_iter().filter(|state| !state.is_empty()))
}

fn study(study: &Study) -> String {
    let end = match (study.roll.passed, study.goal) {
        (true, Goal::Learn) => ", and learns it",
        (true, Goal::Master) => ", and masters it",
        (false, Goal::Learn) => ", and can make nothing of it",
        (false, Goal::Master) => ", but is not yet its master",
    };
    let time = if study.seconds == DAY {
        "a day".into()
    } else {
        span(study.seconds)
    };
    format!(
        "{} spends {time} over {}{end}.",
        study.student, study.ritual
    )
}

fn scene(scene: &Scene, entry: &Entry) -> String {
    match scene {
        Scene::Beginning {
            ritualist,
            gp,
            first,
        } => {
            let known = only_if(
                !ritualist.mastered.is_empty(),
                format!(", knowing {}", join(&ritualist.mastered)),
            );
            let start = format!(
                "{} sets up as a ritualist{known}, with {} put by.",
                ritualist.name,
                gold(*gp)
            );
            listing(
                [start]
                    .into_iter()
                    .chain(first.iter().map(|first| visit(&first.need, entry))),
                "\n\n",
            )
        }
        Scene::Visit(own) => visit(&own.need, entry),
        Scene::NewSeason(season) => season.opening.clone(),
        Scene::Tidings(tidings) => tidings.text.clone(),
        Scene::Errand(errand) => super::season::errand(errand),
        Scene::Oracle(said) if said.draw.kind == DrawKind::Questions && !said.asked.is_empty() => {
            let question = format!("{}?", capital(said.asked.trim_end_matches('?')));
            listing([&question, &said.answer, &said.twist], " ")
        }
        Scene::Oracle(said) => said.twist.clone(),
        Scene::Parting { .. } | Scene::OpenThread(_) | Scene::CloseThread { .. } => String::new(),
    }
}

/// What was done, or nothing where it is only dice.
pub fn deed(entry: &Entry) -> String {
    match &entry.activity {
        Activity::Casting(own) => casting(own, entry),
        Activity::Series(series) => {
            let Some(first) = series.castings.first() else {
                return String::new();
            };
            let done = series
                .castings
                .iter()
                .filter(|own| own.progress().outcome == Some(Outcome::Success));
            let (tries, done) = (count(series.castings.len() as i64, "time"), done.count());
            format!(
                "{} goes through {} {tries}, and {done} of them come off.",
                first.plan.name_of(0),
                first.design.name
            )
        }
        Activity::Study(own) => study(own),
        Activity::Rest(rest) | Activity::Downtime(Downtime::Rest(rest), _) => match rest {
            Rest::Night => String::new(),
            Rest::DaysInBed(1) => "A day is spent in bed.".into(),
            Rest::DaysInBed(days) => format!("{days} days are spent in bed."),
        },
        Activity::HarmOrHealing(_) => format!("{}.", journal::headline(&entry.activity))
            .replace(" hurt.", " comes to harm.")
            .replace(" healed.", " is tended."),
        Activity::Remark(text) => match text
            .strip_prefix("Found ")
            .and_then(|rest| rest.rsplit_once(", from seed "))
        {
            Some((ritual, _)) => format!("A ritual comes to light: {ritual}."),
            None => text.clone(),
        },
        Activity::Scene(own) => scene(own, entry),
        Activity::ByHand(_)
        | Activity::Downtime(Downtime::Wait { .. } | Downtime::Overnight { .. }, _) => {
            String::new()
        }
    }
}
