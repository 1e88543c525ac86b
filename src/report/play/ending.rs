//! The end of a casting: a few sentences to read aloud.

use super::clause::{Clause, sentence_about};
use super::{changes, enemy};
use crate::report::format::{Page, Piece};
use crate::report::play::casting::outcome_word;
use crate::report::play::rolls;
use crate::report::{Dcs, gold};
use crate::rules::casting::{Casting, Event, Outcome, Progress};
use crate::rules::consequence::Consequence;
use crate::rules::consequence::condition::Condition;
use crate::rules::consequence::harm::Harm;
use crate::rules::consequence::line::{Aspect, Recipient, RollLine};
use crate::rules::consequence::meaning::Wording;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::consequence::save::Passing;
use crate::rules::core::time::{span, span_in_full};
use crate::rules::core::words::{in_passing, join, listing, only_if, sentence};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;

/// People, and what happened to each. Those to whom the same happened share a sentence.
#[derive(Default)]
struct Fates(Vec<(Vec<String>, Vec<Clause>)>);

impl Fates {
    fn add(&mut self, name: &str, clauses: Vec<Clause>) {
        match self.0.iter_mut().find(|(_, own)| *own == clauses) {
            Some((names, _)) => names.push(name.to_owned()),
            None if clauses.is_empty() => {}
            None => self.0.push((vec![name.to_owned()], clauses)),
        }
    }

    fn sentences(&self) -> String {
        listing(
            self.0.iter().map(|(names, clauses)| {
                sentence_about(
                    &names.iter().map(String::as_str).collect::<Vec<_>>(),
                    clauses,
                )
            }),
            " ",
        )
    }
}

/// The heading and the paragraphs to read aloud. `party` is as it stands before the casting is settled.
/// With the DCs hidden, it also leaves out the GM's own notes.
pub fn read_aloud(casting: &Casting, party: &Party, numbers: &HarmNumbers, dcs: Dcs) -> Page {
    let (progress, mut page) = (casting.progress(), Page::default());
    let Some(outcome) = progress.outcome else {
        return page;
    };
    if casting.is_an_enemys(party) {
        return enemys(casting, &progress, party, numbers, dcs);
    }
    page.heading(&format!(
        "{}, after {}",
        outcome_word(outcome, casting.design.system),
        span(progress.seconds)
    ));
    let mut party = party.clone();
    let toll_comes_first = casting.design.system.profile().toll_comes_first;
    let toll_first = toll_comes_first.then(|| toll(casting, &progress, &mut party, numbers));
    let landed = progress
        .consequence_rolls
        .as_ref()
        .map(|rolls| landed(rolls, &mut party, numbers, dcs))
        .unwrap_or_default();
    let toll = toll_first.unwrap_or_else(|| toll(casting, &progress, &mut party, numbers));

    let is_a_loss = |own: (Condition, _)| matches!(own.0.meaning().wording, Wording::Loss(_));
    let landed_a_loss = progress.consequence_rolls.iter().any(|rolls| {
        (0..rolls.people.len())
            .filter_map(|person| rolls.impact(person).condition)
            .any(is_a_loss)
    });
    let (mut sentences, mut caveat) = (Vec::new(), String::new());
    // A need that is met is told in its own words.
    let job = progress.plan.lineup.commission.as_ref();
    let is_for_a_need =
        outcome == Outcome::Success && job.is_some_and(|job| job.is_met && job.is_sure);
    let is_said_later = progress
        .surprise
        .iter()
        .any(|own| own.text.starts_with("It works"));
    let it_works = only_if(!is_said_later, "It works.");
    match outcome {
        Outcome::Success if is_for_a_need => sentences.push(it_works),
        Outcome::Success => {
            let own_words = casting
                .design
                .success
                .as_ref()
                .map(|does| sentence(&does.text))
                .unwrap_or_default();
            let says_it_all = !landed.is_empty()
                && casting.design.success.as_ref().is_some_and(|does| {
                    (does.mends() && does.lifts.is_none()) || does.damage.is_some()
                });
            sentences.push(it_works);
            // With a line of the spell's, the consequence's text is the catalogue's note to the GM.
            if casting.spell_line.is_empty() {
                sentences.push(own_words);
            } else {
                caveat = own_words;
                sentences.push(only_if(!says_it_all, sentence(&casting.spell_line)));
            }
            sentences.push(extent(casting, &progress, dcs));
            sentences.extend(
                progress
                    .effect
                    .map(|total| format!("The dice come to {total}.")),
            );
        }
        Outcome::Backlash => sentences.extend(
            progress
                .backlash
                .iter()
                .map(|ruling| sentence(&ruling.text)),
        ),
        Outcome::Interrupted | Outcome::Lost => {
            if let Some(Event::Stopped { reason }) = casting
                .events()
                .find(|event| matches!(event, Event::Stopped { .. }))
                && outcome == Outcome::Lost
            {
                sentences.push(sentence(reason));
            }
            sentences.push(format!(
                "The {} is broken off, and nothing comes of it.",
                casting.design.system.terms().casting
            ));
        }
    }

    sentences.push(only_if(!is_for_a_need, landed));
    sentences.extend(
        progress
            .surprise
            .iter()
            .map(|ruling| sentence(&ruling.text)),
    );
    for paragraph in [listing(sentences, " "), toll] {
        page.add(Piece::Gap);
        page.text(paragraph);
    }
    if landed_a_loss {
        caveat = listing(
            [
                &caveat,
                "What was lost is noted on the sheet, for the player to work out.",
            ],
            " ",
        );
    }
    if !caveat.is_empty() && dcs == Dcs::Shown {
        page.add(Piece::Aside(caveat));
    }
    page
}

/// What players ask of a success: how long, how wide, how far and what save.
fn extent(casting: &Casting, progress: &Progress, dcs: Dcs) -> String {
    let reach = &progress.plan.reach;
    let lasts = if casting.does.as_ref().is_none_or(Consequence::is_only_words) {
        reach.seconds
    } else {
        None
    }
    .map(|seconds| format!("It lasts {}.", span_in_full(seconds)));
    let has_figures =
        |words: &&String| words.contains(|c: char| c.is_ascii_digit()) && !words.contains("level");
    let facts = [("area", &reach.area), ("range", &reach.range)]
        .into_iter()
        .filter(|own| has_figures(&own.1))
        .map(|(what, words)| {
            sentence(&if what == "area" && words.contains("spreads") {
                words.clone()
            } else {
                format!("Its {what} is {}", words.to_lowercase())
            })
        });
    let save = casting.design.spell.save.as_ref().filter(|save| {
        !save.starts_with(['N', 'n'])
            && !save.starts_with("See")
            && !save.contains("harmless")
            && casting.does.as_ref().is_none_or(|does| does.save.is_none())
    });
    let save = save
        .zip(dcs.of(progress.plan.price.save_dc))
        .map(|(save, dc)| {
            format!(
                "The save is {}, at DC {dc}.",
                save.split(';').next().unwrap_or_default()
            )
        });
    listing(lasts.into_iter().chain(facts).chain(save), " ")
}

/// All that is told of a success in secret mode, so that a deceit can be told in the same words.
pub fn as_a_success(casting: &Casting, party: &Party, numbers: &HarmNumbers) -> Page {
    let (progress, mut page) = (casting.progress(), Page::default());
    page.heading(&format!(
        "{}, after {}",
        Outcome::Success,
        span(progress.seconds)
    ));
    let own_words = casting
        .design
        .success
        .as_ref()
        .map_or("", |does| &does.text);
    let does = sentence(if casting.spell_line.is_empty() {
        own_words
    } else {
        &casting.spell_line
    });
    for paragraph in [
        listing(["It works.", &does], " "),
        toll(casting, &progress, &mut party.clone(), numbers),
    ] {
        page.add(Piece::Gap);
        page.text(paragraph);
    }
    page
}

/// An enemy's ending leaves out what it costs them, since those numbers are the GM's.
fn enemys(
    casting: &Casting,
    progress: &Progress,
    party: &Party,
    numbers: &HarmNumbers,
    dcs: Dcs,
) -> Page {
    let (heading, opening) = enemy::ending(casting, progress);
    if progress.is_a_deceit() && dcs == Dcs::Hidden {
        return Page(vec![
            Piece::Heading(heading),
            Piece::Gap,
            Piece::Text(opening),
        ]);
    }
    let does = match (progress.outcome, &casting.design.success) {
        (Some(Outcome::Success), Some(own)) if casting.spell_line.is_empty() => sentence(&own.text),
        (Some(Outcome::Success), _) => sentence(&casting.spell_line),
        _ => progress
            .backlash
            .as_ref()
            .map(|ruling| sentence(&ruling.text))
            .unwrap_or_default(),
    };
    let is_of_the_party = |who: &Recipient| {
        who.sheet
            .as_ref()
            .and_then(|id| party.get(id))
            .is_some_and(|sheet| !sheet.npc)
    };
    let on_the_party = progress
        .consequence_rolls
        .as_ref()
        .filter(|rolls| !rolls.people.is_empty() && rolls.people.iter().all(is_of_the_party));
    let landed = on_the_party
        .map(|rolls| landed(rolls, &mut party.clone(), numbers, dcs))
        .unwrap_or_default();
    let mut page = Page(vec![Piece::Heading(heading), Piece::Gap]);
    page.text(listing([opening, does, landed], " "));
    page
}

/// What the success or the backlash does to each person, as far as it is rolled.
fn landed(rolls: &ConsequenceRolls, party: &mut Party, numbers: &HarmNumbers, dcs: Dcs) -> String {
    if rolls.next_unrolled().is_some() {
        return String::new();
    }
    let (mut fates, mut reasons, now) = (Fates::default(), Vec::new(), party.clock);
    for (person, who) in rolls.people.iter().enumerate() {
        let impact = rolls.impact(person);
        let mut clauses = Vec::from_iter(
            rolls
                .save_of(person)
                .map(|save| Clause::saving(save.passed)),
        );
        match who.sheet.as_ref().and_then(|id| party.get_mut(id)) {
            Some(sheet) => {
                let before = sheet.clone();
                sheet.undergo(&impact, now, numbers);
                clauses.extend(changes::between(
                    &before,
                    sheet,
                    &rolls.consequence.damage_type,
                    now,
                    numbers,
                ));
            }
            None => clauses.extend(changes::of_impact(&impact, &rolls.consequence.damage_type)),
        }
        if clauses.is_empty() && !rolls.consequence.is_only_words() {
            clauses.push(Clause::unaffected());
        }
        fates.add(&who.name, clauses);
        if let Some(reason) = rolls.why_not(person)
            && !reasons.contains(&reason)
            && dcs == Dcs::Shown
        {
            reasons.push(reason);
        }
    }
    let unnamed = match rolls::for_anyone(rolls, Dcs::Shown) {
        does if does.is_empty()
            || rolls.consequence.damage.is_none()
                && !rolls.consequence.mends()
                && rolls.others.is_empty() =>
        {
            String::new()
        }
        does if rolls.people.is_empty() && rolls.others.is_empty() => {
            format!("On whoever it is cast: {does}.")
        }
        does => only_if(
            !rolls.others.is_empty(),
            damage_to_others(rolls).unwrap_or_else(|| {
                format!(
                    "On {}: {does}.",
                    join(rolls.others.iter().map(|own| in_passing(own)))
                )
            }),
        ),
    };
    listing([fates.sentences(), reasons.join(" "), unnamed], " ")
}

/// "Everyone near takes 9 fire damage, or half with a Reflex save (DC 17).", where damage is all that it does.
fn damage_to_others(rolls: &ConsequenceRolls) -> Option<String> {
    let does = &rolls.consequence;
    let rest = Consequence {
        damage: None,
        save: None,
        ..does.clone()
    };
    if !rest.words(None).is_empty() {
        return None;
    }
    let damage = rolls.amount(RollLine::for_all(Aspect::Damage))?;
    if damage == 0 {
        return Some(String::new());
    }
    let left = match does.save.map(|save| save.passing) {
        None => "",
        Some(Passing::Half) => "half",
        Some(Passing::Negates) => "none",
        Some(Passing::Partial) => return None,
    };
    let others: Vec<&str> = rolls.others.iter().map(String::as_str).collect();
    let mut clauses = changes::of_impact(
        &Harm {
            damage,
            ..Harm::default()
        }
        .into(),
        &does.damage_type,
    );
    if let Some(save) = does.save
        && let Some(taken) = clauses.pop()
    {
        let saving = format!(
            ", or {left} with a {} save (DC {})",
            save.kind.label(),
            rolls.save_dc
        );
        clauses.push(taken.followed_by(&saving));
    }
    Some(sentence_about(&others, &clauses))
}

fn toll(
    casting: &Casting,
    progress: &Progress,
    party: &mut Party,
    numbers: &HarmNumbers,
) -> String {
    let (mut fates, now) = (Fates::default(), party.clock);
    for share in progress.shares() {
        let impact = share.payment;
        match share.caster.sheet.as_ref().and_then(|id| party.get_mut(id)) {
            Some(sheet) => {
                let before = sheet.clone();
                sheet.undergo(&impact, now, numbers);
                fates.add(
                    &share.caster.name,
                    changes::between(&before, sheet, "", now, numbers),
                );
            }
            None => fates.add(
                if share.caster.sheet.is_some() {
                    &share.caster.name
                } else {
                    "the leader"
                },
                changes::of_impact(&impact, ""),
            ),
        }
    }
    let crowd = only_if(
        progress.crowd_pays(),
        if casting.design.toll.helpers.is_some() {
            "Each of the crowd pays a helper's toll."
        } else {
            "Each of the crowd pays the same toll."
        },
    );
    let gp = casting.design.casting.materials_gp;
    listing(
        [
            fates.sentences(),
            crowd,
            sentence(&casting.design.toll.other),
            sentence(&casting.design.toll.curse),
            only_if(gp > 0, format!("Materials worth {} are used up.", gold(gp))),
        ],
        " ",
    )
}
