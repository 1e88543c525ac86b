//! The rows that choose a circle, for the Circle screen, the designer, and a casting that is under way.

use super::targets;
use crate::library::drafts::WorkingCopy;
use crate::report::format::text::Tone;
use crate::report::gold;
use crate::report::play::sheet;
use crate::report::ritual::method;
use crate::rules::advice::starting;
use crate::rules::core::identity::{self, Identified};
use crate::rules::core::limits::{MAX_CROWD, MAX_LEVEL, MAX_SMALL};
use crate::rules::core::odds::Order;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill;
use crate::rules::core::time::{MINUTE, span};
use crate::rules::core::words::{Word, capital, listing, only_if, sentence, signed, thousands};
use crate::rules::design::SkillNeed;
use crate::rules::design::context::RulesContext;
use crate::rules::party::character::Character;
use crate::rules::party::lineup::{Lead, Lineup};
use crate::rules::pricing::checks::Sequence;
use crate::rules::pricing::review::Case;
use crate::rules::solo::demands::MOST_HIRED;
use crate::rules::systems::profile::Part;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::input::{Action, InputError, Section};
use crate::tui::widgets::row::{Look, next_stop};
use crate::tui::widgets::rows::{Rows, number_in};

fn lineup(copy: &mut WorkingCopy) -> &mut Lineup {
    &mut copy.setup.lineup
}

fn offered<'a>(copy: &WorkingCopy, cx: &'a Context) -> Vec<&'a Character> {
    let (setup, all) = (&copy.setup, cx.party.characters.iter());
    let chosen = |c: &Character| setup.lineup.includes(&c.id());
    let mut offered: Vec<_> = all
        .filter(|c| !c.npc || setup.with_npcs || chosen(c))
        .collect();
    offered.sort_by_key(|character| character.npc);
    offered
}

/// The arrows choose who leads, and digits give the bonus of a leader who has no sheet.
pub fn leader<'a>(
    rows: &mut Rows<'a, WorkingCopy>,
    copy: &WorkingCopy,
    priced: &PricedDesign,
    cx: &Context,
) {
    let now = &copy.setup.lineup;
    let bonus = if let Some(Lead::Nameless(bonus)) = now.leader {
        Some(bonus)
    } else {
        None
    };
    let named: Vec<(Option<Lead>, String)> = offered(copy, cx)
        .into_iter()
        .map(|c| (Some(Lead::Named(c.id())), c.name.clone()))
        .collect();
    let row = if named.is_empty() {
        rows.maybe(
            "Leader",
            bonus,
            (-MAX_SMALL..=MAX_SMALL, cx.nameless_bonus, ""),
            |s, bonus| lineup(s).leader = bonus.map(Lead::Nameless),
        )
        .shown(bonus.map_or("type a bonus".into(), |bonus| {
            listing(
                [
                    format!("bonus {}", signed(bonus)),
                    starting::typical_level(bonus)
                        .map(|level| format!("level {level}"))
                        .unwrap_or_default(),
                ],
                ", ",
            )
        }))
        .on_count(set_bonus)
        .on_text("", Kind::Words, |s, typed| {
            number_in(typed, &(1..=MAX_LEVEL)).map(|level| {
                lineup(s).leader = Some(Lead::Nameless(starting::typical_bonus(level)));
                lineup(s).party_level = Some(level);
            })
        })
        .help("Type a skill bonus, or press Enter and type the level of a typical party.")
    } else {
        let nameless = bonus.unwrap_or(cx.nameless_bonus);
        let leaders = [
            vec![(
                Some(Lead::Nameless(nameless)),
                format!("anyone, at {}", signed(nameless)),
            )],
            named,
        ]
        .concat();
        let note = priced
            .circle
            .leader_sheet()
            .map(|leader| {
                sentence(
                    &priced
                        .ritual
                        .system()
                        .rules()
                        .note_on_leader(&priced.ritual, leader),
                )
            })
            .unwrap_or_default();
        rows.one_of("Leader", &now.leader, leaders, |s, leader| {
            lineup(s).leader = leader
        })
        .on_count(set_bonus)
        .help(if note.is_empty() {
            "Who leads. For someone with no sheet, type their skill bonus.".into()
        } else {
            note
        })
    };
    row.topic(Topic::Leader);
}

fn set_bonus(copy: &mut WorkingCopy, typed: &str) -> Result<(), InputError> {
    number_in(typed, &(-MAX_SMALL..=MAX_SMALL))
        .map(|bonus| lineup(copy).leader = Some(Lead::Nameless(bonus)))
}

fn crowd<'a>(rows: &mut Rows<'a, WorkingCopy>, priced: &PricedDesign, context: RulesContext) {
    let (circle, price) = (&priced.circle, &priced.assessment.price);
    let (crowd, named) = (circle.crowd, circle.helpers.len() as i32);
    let row = rows.counter("Crowd", crowd, 0..=MAX_CROWD, |s, crowd| {
        lineup(s).crowd = Some(crowd)
    });
    row.topic(Topic::Unpriced).shown(if crowd == 0 {
        "none".into()
    } else {
        thousands(crowd)
    });
    if let wages @ 1.. = circle.wages() {
        let is_too_dear = circle
            .purse
            .is_some_and(|gp| gp < wages + priced.ritual.design.casting.materials_gp);
        let note = format!(
            "Hired for {}{}.",
            gold(wages),
            only_if(is_too_dear, ", which the purse lacks")
        );
        row.note(
            if is_too_dear {
                Tone::Warning
            } else {
                Tone::Quiet
            },
            note,
        );
    }
    if let Some(channel) = price.channel() {
        row.help("Nameless assistants, who qualify.");
        if crowd > 0 {
            rows.counter(
                "  Concentration",
                channel.crowd_concentration,
                -MAX_SMALL..=MAX_SMALL,
                |s, bonus| lineup(s).crowd_concentration = Some(bonus),
            )
            .shown(signed(channel.crowd_concentration))
            .topic(Topic::Unpriced)
            .help("Each of the crowd's bonus, for a storm or a battle.");
        }
        return;
    }

    let rules = priced.ritual.system().rules();
    let mut stops = rules.crowds_that_count(&priced.ritual, named, context.rules);
    stops.retain(|stop| priced.strict_need.is_none() || *stop <= MOST_HIRED);
    if !stops.is_empty() {
        row.on_step(move |s, by| {
            lineup(s).crowd = Some(next_stop(&stops, crowd, by).unwrap_or(crowd))
        });
    }
    let note = rules.note_on_helpers(&Case {
        ritual: &priced.ritual,
        circle,
        price,
        context,
    });
    row.help(if note.is_empty() {
        "Helpers with no sheet. A step goes to the next number that lowers the DC.".into()
    } else {
        note
    });
}

/// What a helper would bring, or why they can't help.
fn about(helper: &Character, priced: &PricedDesign, context: RulesContext) -> (Tone, String) {
    let (ritual, numbers) = (&priced.ritual, &context.rules.harm);
    if let Some(why) = helper.unfit_because(numbers) {
        return (
            Tone::Warning,
            format!("{} is {why}, and can't take part.", helper.name),
        );
    }
    if let Some(bar) = ritual
        .system()
        .rules()
        .bar_to_helping(ritual, helper, context.rules)
    {
        return (Tone::Warning, bar);
    }
    let listed = |need: &SkillNeed| {
        let bonus = helper.bonus(&need.name, numbers);
        only_if(
            bonus.listed,
            format!("{} {}", skill::short(&need.name), signed(bonus.value)),
        )
    };
    (
        Tone::Quiet,
        only_if(
            ritual.system().has(Part::Skills) || ritual.system().has(Part::PrintedSkills),
            listing(ritual.skills().iter().map(listed), ", "),
        ),
    )
}

/// A tick for each character who could help, and the crowd.
pub fn helpers<'a>(
    rows: &mut Rows<'a, WorkingCopy>,
    copy: &WorkingCopy,
    priced: &PricedDesign,
    cx: &'a Context,
) {
    let now = &copy.setup.lineup;
    rows.heading(&format!("{}s", priced.ritual.system().terms().helper))
        .shown(method::helpers(&priced.ritual.design.casting));
    for character in offered(copy, cx)
        .into_iter()
        .filter(|character| !now.leads(&character.id()))
    {
        let (tone, note) = about(character, priced, cx.rules());
        let crowd = priced.circle.crowd;
        let row = rows.toggle(
            &character.name,
            now.includes(&character.id()),
            move |s, on| {
                let lineup = lineup(s);
                identity::set_listed(&mut lineup.helpers, character.id(), on);
                // A crowd that only made up the numbers gives way to someone with a name.
                if lineup.crowd.is_none() && on {
                    lineup.crowd = Some(crowd - 1).filter(|crowd| *crowd > 0);
                }
            },
        );
        row.topic(Topic::Unpriced);
        row.character = Some(character.id());
        if tone == Tone::Quiet {
            row.shown(note).help(format!(
                "{}: {}.",
                character.name,
                listing(
                    [
                        sheet::vitals(character, &cx.house.harm),
                        sheet::harm_words(&character.harm)
                    ],
                    ", "
                )
            ));
        } else {
            row.shown("can't help").help(note);
        }
    }
    crowd(rows, priced, cx.rules());
}

/// The leader, the helpers and the crowd.
pub fn members<'a>(
    copy: &WorkingCopy,
    priced: &PricedDesign,
    cx: &'a Context,
) -> Rows<'a, WorkingCopy> {
    let mut rows = Rows::of(copy);
    leader(&mut rows, copy, priced, cx);
    helpers(&mut rows, copy, priced, cx);
    offer_npcs(&mut rows, cx);
    rows
}

fn offer_npcs(rows: &mut Rows<WorkingCopy>, cx: &Context) {
    if cx.party.characters.iter().any(|character| character.npc) {
        rows.tick("Offer NPCs too", |s| &mut s.setup.with_npcs)
            .help("As leaders, and as {helper}s.");
    }
}

/// The Circle screen's rows. The first begins the casting.
pub fn main<'a>(
    copy: &WorkingCopy,
    priced: &PricedDesign,
    cx: &'a Context,
) -> Rows<'a, WorkingCopy> {
    let (mut rows, terms) = (Rows::of(copy), priced.ritual.system().terms());
    let begin = rows
        .button(&format!("Begin the {}", terms.casting), Action::Cast)
        .help("Enter begins it, and you roll each check on the next screen.");
    if priced.circle.leader_sheet().is_none() {
        begin
            .on_count(set_bonus)
            .help("Enter begins it. Type a number first to give the leader's skill bonus.");
    }
    if copy.setup.on_clock.is_none() && priced.strict_need.is_none() {
        rows.button(
            &format!("{} it again and again until dawn", capital(terms.cast)),
            Action::UntilDawn,
        )
        .help("Every check is rolled for you. It stops before a toll could drop anyone.");
    }
    leader(&mut rows, copy, priced, cx);
    targets::summary(&mut rows, copy, &priced.ritual, cx);
    if priced.circle.lacks_focus() {
        rows.button(
            &format!("Buy the {}…", terms.focus.to_lowercase()),
            Action::BuyFocus,
        )
        .help("It is bought once, and kept. You can also say that the party has one.");
    }
    rows.button("More…", Action::Open(Section::ThisCasting))
        .help("An enemy's {casting}, the clock, the order of checks, conditions and NPCs.");
    helpers(&mut rows, copy, priced, cx);
    rows
}

/// What is rarely chosen for one casting.
pub fn this_casting<'a>(
    copy: &WorkingCopy,
    priced: &PricedDesign,
    cx: &'a Context,
) -> Rows<'a, WorkingCopy> {
    let mut rows = Rows::of(copy);
    let (setup, price, clock) = (&copy.setup, &priced.assessment.price, cx.party.clock);
    if cx.allows(Action::Enemy) {
        rows.button("An enemy casts it…", Action::Enemy)
            .help("For a cult or a villain whom the party must stop.");
    }
    rows.toggle("On the clock", setup.on_clock.is_some(), move |s, on| {
        s.setup.on_clock = on.then_some(clock)
    })
    .help("The party's own checks fall due as time passes.");
    if let Some(began) = setup.on_clock {
        let each = price
            .checks()
            .map_or(MINUTE, |checks| checks.seconds_per_check.min(10 * MINUTE));
        rows.add("  Began", Look::Stepper)
            .shown(began.to_string())
            .note(
                Tone::Quiet,
                only_if(began < clock, format!("{} ago", span(clock.since(began)))),
            )
            .on_step(move |s, by| s.setup.on_clock = Some(began.plus(each * i64::from(by))))
            .on_text("", Kind::Number, move |s, text| {
                s.setup.on_clock = Some(began.amended(text)?);
                Ok(())
            })
            .help("Step it back, or type a time such as 21:40, or 12, 21:40 with its day.");
    }
    if let Some(channel) = price.channel() {
        let minutes = channel.distraction;
        rows.counter("Distraction", minutes, 0..=channel.minutes, |s, minutes| {
            lineup(s).distraction = minutes
        })
        .shown(if minutes == 0 {
            "none".into()
        } else {
            span(i64::from(minutes) * MINUTE)
        })
        .help("Minutes of storm or battle from the start. One can also begin later.");
    }
    if let Some(checks) = price
        .checks()
        .filter(|c| c.tasks.len() > 1 && matches!(c.sequence, Sequence::Free(_)))
    {
        let orders = Order::ALL
            .iter()
            .map(|order| (*order, order.to_string()))
            .collect();
        rows.one_of("Order", &checks.order(), orders, |s, order| {
            lineup(s).order = Some(order)
        })
        .help("Best tries the hardest check first, and the easiest after a miss.");
    }

    offer_npcs(&mut rows, cx);
    targets::conditions(&mut rows, &priced.circle);
    rows
}
