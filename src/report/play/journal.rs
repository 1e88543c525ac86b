//! Journal entries, to read and to export.

use super::casting::{log_page, outcome_word, roll_words, source};
use super::sheet::{self, harm_words};
use super::{rolls, summary};
use crate::library::journal::{Entry, Status};
use crate::report::format::{Page, Piece, markdown};
use crate::report::solo::{need, news};
use crate::report::{Dcs, gold};
use crate::rules::casting::series::Series;
use crate::rules::casting::{Casting, Outcome};
use crate::rules::core::time::{Moment, span};
use crate::rules::core::words::{capital, count, join, listing, only_if, sentence};
use crate::rules::party::health::Rest;
use crate::rules::settlement::Settlement;
use crate::rules::settlement::activity::{Activity, Downtime};
use crate::rules::settlement::by_hand::ByHand;
use crate::rules::solo::scene::Scene;
use crate::rules::study::Study;
use crate::rules::systems::profile::Goal;

fn outcome(casting: &Casting) -> &'static str {
    casting.progress().outcome.map_or("under way", |outcome| {
        outcome_word(outcome, casting.design.system)
    })
}

pub fn study_words(study: &Study) -> String {
    let verb = match (study.roll.passed, study.goal) {
        (true, Goal::Learn) => "learned",
        (true, Goal::Master) => "mastered",
        (false, Goal::Learn) => "failed to learn",
        (false, Goal::Master) => "failed to master",
    };
    format!("{} {verb} {}", study.student, study.ritual)
}

pub fn headline(activity: &Activity) -> String {
    match activity {
        Activity::Casting(casting) => format!("{}: {}", casting.design.name, outcome(casting)),
        Activity::Series(series) => {
            let name = series
                .castings
                .first()
                .map_or("", |casting| &casting.design.name);
            format!("{name} ×{}", series.castings.len())
        }
        Activity::Study(study) => study_words(study),
        Activity::Downtime(Downtime::Rest(rest), _) => match rest {
            Rest::Night => "A night's rest".into(),
            Rest::DaysInBed(days) => format!("{} in bed", count(*days, "day")),
        },
        Activity::Downtime(Downtime::Overnight { .. }, _) => "A night's rest".into(),
        Activity::Downtime(Downtime::Wait { seconds }, _) => {
            format!("{} passed", capital(&span(*seconds)))
        }
        Activity::Downtime(Downtime::Vigil { seconds }, _) => {
            format!("{} passed with no sleep", capital(&span(*seconds)))
        }
        Activity::ByHand(ByHand::Sheet {
            name, level, hp, ..
        }) => format!(
            "{name} is now of level {level}{}",
            hp.map(|hp| format!(", with {hp} hp")).unwrap_or_default()
        ),
        Activity::ByHand(ByHand::Tending) => "The dying were tended".into(),
        Activity::ByHand(ByHand::Bleeding) => "The dying were left to their luck".into(),
        Activity::HarmOrHealing(rolls) => {
            let verb = if rolls.consequence.mends() {
                "healed"
            } else {
                "hurt"
            };
            format!("{} {verb}", join(rolls.people.iter().map(|who| &who.name)))
        }
        Activity::ByHand(ByHand::Harm { name, .. }) => format!("{name}'s harm was changed by hand"),
        Activity::ByHand(ByHand::Purse(Some(gp))) => format!("The purse was set to {}", gold(*gp)),
        Activity::ByHand(ByHand::Focus {
            ritual, paid: 0, ..
        }) => format!("The party was given the focus for {ritual}"),
        Activity::ByHand(ByHand::Focus { ritual, paid, .. }) => {
            format!("The focus for {ritual} was bought for {}", gold(*paid))
        }
        Activity::ByHand(ByHand::Purse(None)) => "Gold is no longer counted".into(),
        Activity::Remark(text) => text.clone(),
        Activity::Found { ritual, seed } => format!("Found {ritual}, from seed {seed}"),
        Activity::Scene(scene) => news::headline(scene),
    }
}

/// The headline, with any death that it brought.
pub fn title(entry: &Entry) -> String {
    match join(entry.deaths()) {
        dead if dead.is_empty() => headline(&entry.activity),
        dead if entry.activity.is_bookkeeping() => format!("{dead} died"),
        dead => format!("{}, and {dead} died", headline(&entry.activity)),
    }
}

/// Whether the story of an evening would be the same without it.
pub fn is_small(entry: &Entry) -> bool {
    let is_told = |own: &Settlement| {
        news::worth_telling(&own.happenings).next().is_some() || !own.sick_days.is_empty()
    };
    entry.activity.is_bookkeeping()
        && entry.deaths().is_empty()
        && !entry.settlement.as_ref().is_some_and(is_told)
}

/// The journal as Markdown. Prose, the oracle's answers and bookkeeping run on as one text under their day.
pub fn export<'a>(
    campaign: Option<&str>,
    pages: impl Iterator<Item = (&'a Entry, Page)>,
) -> String {
    let (mut chapters, mut day) = (Vec::<Page>::new(), None);
    for (entry, page) in pages {
        let is_prose = matches!(
            entry.activity,
            Activity::Remark(_) | Activity::Scene(Scene::Oracle(_))
        );
        let (Some(Piece::Title(title)), true) = (page.0.first(), is_prose || is_small(entry))
        else {
            chapters.push(page);
            day = None;
            continue;
        };
        if day.replace(entry.at.day()) != Some(entry.at.day()) {
            chapters.push(Page(vec![Piece::Title(format!("Day {}", entry.at.day()))]));
        }
        if let Some(text) = chapters.last_mut() {
            text.add(if is_prose {
                Piece::Text(title.clone())
            } else {
                Piece::Aside(sentence(title))
            });
            text.0.extend(page.0.iter().skip(2).cloned());
        }
    }
    markdown::book(
        &campaign.map_or("Journal".into(), |own| format!("Journal of {own}")),
        &chapters,
    )
}

const SEED: &str = "Seed";

/// Says so where the GM overruled the leader's sheet.
fn ruling(casting: &Casting) -> String {
    let plan = &casting.plan;
    let is_ruled = plan.lineup.standing.is_some()
        && casting.enemy.is_none()
        && plan.members.iter().any(|own| own.sheet.is_some());
    let standing = plan.price.standing.label(casting.design.system);
    only_if(
        is_ruled,
        format!(
            "The GM ruled that it counts as {standing} for {}.",
            plan.name_of(0)
        ),
    )
}

fn casting(page: &mut Page, casting: &Casting, dcs: Dcs) {
    let progress = casting.progress();
    let crowd = only_if(progress.crowd > 0, format!("a crowd of {}", progress.crowd));
    page.fact(
        casting.design.system.terms().circle,
        listing(
            progress
                .took_part
                .iter()
                .map(|caster| &caster.name)
                .chain([&crowd]),
            ", ",
        ),
    );
    page.text(ruling(casting));
    page.add(Piece::Fact(SEED.into(), casting.seed.to_string()));
    page.append(summary::page(casting, dcs));
    if !casting.steps.is_empty() {
        page.heading("The dice");
        page.append(log_page(casting, dcs));
    }
}

fn series(page: &mut Page, series: &Series, dcs: Dcs) {
    let successes = series
        .castings
        .iter()
        .filter(|c| c.progress().outcome == Some(Outcome::Success))
        .count();
    page.text(
        format!(
            "{successes} of {} succeeded. {}",
            series.castings.len(),
            series.cut_short
        )
        .trim(),
    );
    page.append(rolls::totals(series));
    page.text(series.castings.first().map(ruling).unwrap_or_default());
    page.add(Piece::Fact(SEED.into(), series.seed.to_string()));
    for (casting, n) in series.castings.iter().zip(1..) {
        let progress = casting.progress();
        page.heading(&format!(
            "Casting {n}: {}, at {}",
            outcome(casting),
            progress.now().time_of_day()
        ));
        page.text(
            progress
                .backlash
                .or(progress.surprise)
                .map(|ruling| ruling.text)
                .unwrap_or_default(),
        );
        if let Some(rolls) = &progress.consequence_rolls {
            page.append(rolls::page(rolls, dcs));
        }
        page.append(log_page(casting, dcs));
    }
}

pub fn study(study: &Study, dcs: Dcs) -> Page {
    let mut page = Page::default();
    let source = source(study.roll.source);
    page.fact(
        "Check",
        format!("{}: {}{source}", study.skill, roll_words(&study.roll, dcs)),
    );
    page.fact("Teacher", &study.teacher);
    page.fact("Time", span(study.seconds));
    page.add(Piece::Fact(SEED.into(), study.seed.to_string()));
    page.text(only_if(
        study.needs_clue() && dcs == Dcs::Shown,
        "Another try needs a new clue to the ritual.",
    ));
    page
}

pub fn owed(entry: &Entry) -> String {
    let what = headline(&entry.activity);
    format!(
        "Owed, and not yet on the sheets: {what} ({}). The next start or --record settles it.",
        entry.at
    )
}

/// For whatever settles the entries that were left owed.
pub fn paid(headlines: impl Iterator<Item = String>) -> String {
    let what = join(headlines);
    only_if(
        !what.is_empty(),
        format!("Left owed by an earlier run, and now on the sheets: {what}."),
    )
}

pub fn page(entry: &Entry) -> Page {
    let mut page = Page(vec![
        Piece::Title(title(entry)),
        Piece::Subtitle(entry.at.to_string()),
    ]);
    if entry.status == Status::Owed {
        page.add(Piece::Warning("This is not on the sheets yet.".into()));
    }
    page.text(&entry.notes);
    if entry.casting().is_none() {
        page.append(sheets_left(entry));
    }
    page.append(deed(entry, Dcs::Shown));
    page.append(aftermath(entry, Dcs::Shown));
    page
}

/// The harm of each character whose harm it changed.
pub fn sheets_left(entry: &Entry) -> Page {
    let mut page = Page::default();
    let sheets = entry
        .settlement
        .iter()
        .flat_map(|settlement| &settlement.sheets);
    for change in sheets.filter(|change| change.before.harm != change.after.harm) {
        page.fact(
            &change.who,
            format!("now {}", harm_words(&change.after.harm)),
        );
    }
    page
}

/// What was done and rolled.
pub fn deed(entry: &Entry, dcs: Dcs) -> Page {
    let mut page = Page::default();
    match &entry.activity {
        Activity::Casting(own) => casting(&mut page, own, dcs),
        Activity::Series(own) => series(&mut page, own, dcs),
        Activity::Study(own) => page.append(study(own, dcs)),
        Activity::HarmOrHealing(rolls) => page.append(rolls::page(rolls, dcs)),
        Activity::Scene(
            Scene::Visit(visit)
            | Scene::Beginning {
                first: Some(visit), ..
            },
        ) => {
            page.heading(&visit.need.asker());
            page.append(need::page(&visit.need, entry.at));
        }
        Activity::ByHand(_)
        | Activity::Remark(_)
        | Activity::Found { .. }
        | Activity::Downtime(..)
        | Activity::Scene(_) => {}
    }
    page
}

/// The days of disease that passed, and what came of needs and threads.
pub fn aftermath(entry: &Entry, dcs: Dcs) -> Page {
    let mut page = Page::default();
    if let Some(settlement) = &entry.settlement {
        page.append(sheet::sick_days(settlement, dcs));
        page.text(sheet::lapses(settlement));
        page.append(news::page(settlement));
    }
    page
}

/// Each effect that is still running, and the time that it has left. Those that end soonest come first.
pub fn running<'a>(entries: impl Iterator<Item = &'a Entry>, now: Moment) -> Vec<(String, String)> {
    let mut effects = Vec::new();
    for casting in entries
        .filter(|entry| entry.status == Status::Settled)
        .flat_map(|entry| entry.activity.castings())
    {
        if casting.plan.reach.seconds.is_none() && !casting.plan.reach.permanent {
            continue;
        }
        let progress = casting.progress();
        match progress.effect_ends() {
            Some(end) if end > now => effects.push((
                end.since(now),
                casting,
                format!("{} left", span(end.since(now))),
            )),
            None if progress.outcome == Some(Outcome::Success) => {
                effects.push((i64::MAX, casting, "permanent".into()))
            }
            _ => {}
        }
    }
    effects.sort_by_key(|effect| effect.0);
    effects
        .into_iter()
        .map(|(_, casting, left)| (casting.design.name.clone(), left))
        .collect()
}

/// An entry's page without its seeds, which belong with the details.
pub fn without_details(mut page: Page) -> Page {
    page.0
        .retain(|piece| !matches!(piece, Piece::Fact(label, _) if label == SEED));
    page
}
