//! What the Cast screen has to say of the entry on show. It is made once a change, and only drawn after that.

use super::ending::EndingRow;
use crate::library::drafts::CircleSetup;
use crate::library::journal::sight::Sight;
use crate::library::journal::{Entry, Status};
use crate::report::Dcs;
use crate::report::format::text::cut;
use crate::report::format::{Page, Piece};
use crate::report::play::casting::{self, LogLine};
use crate::report::play::ending::read_aloud;
use crate::report::play::narration::Narration;
use crate::report::play::{journal, sheet, summary};
use crate::report::players::Audience;
use crate::report::players::casting::EndingSeen;
use crate::report::ritual::method::dc_words;
use crate::report::ritual::stat_block;
use crate::rules::casting::Outcome;
use crate::rules::casting::{Casting, Progress};
use crate::rules::core::rule_note::Warning;
use crate::rules::core::words::{in_passing, join, listing, only_if, sentence};
use crate::rules::party::character::Character;
use crate::rules::pricing::Method;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;

/// The words on the screen that take a replay or a pricing to work out.
#[derive(Default)]
pub struct Pages {
    pub title: String,
    pub log: Vec<LogLine>,
    /// What a success will do, and to whom.
    pub promise: String,
    /// For an enemy's ritual.
    pub if_stopped_or_failed: (String, String),
    /// The chance of success, check by check.
    pub narration: Narration,
    /// The description, and what could go wrong, until the first roll.
    pub opening: Page,
    /// What to read aloud, once it has ended.
    pub summary: Page,
    /// What is still to roll, and what settling it will change.
    pub(super) rows: Vec<EndingRow>,
    pub stat_block: Page,
    /// Whom settling it would drop or kill.
    pub peril: String,
}

impl Pages {
    pub fn of(cx: &Context, entry: &Entry) -> Self {
        let audience = cx.audience;
        let mut pages = Self::default();
        if let Some(casting) = entry.activity.castings().last() {
            let folded = cx
                .castings
                .get(&entry.id)
                .map(|state| state.progress.clone());
            let progress = folded.unwrap_or_else(|| casting.progress());
            pages.stat_block = stat_block_of(cx, casting, &progress).unwrap_or_default();
            if entry.casting().is_some() {
                pages.title = title(casting, &progress, audience);
                pages.log = casting::log(casting, audience.dcs());
                pages.promise = promise(casting, &progress, audience);
                pages.narration = Narration::of(
                    casting,
                    cx.party,
                    if casting.on_clock {
                        cx.now().since(casting.began)
                    } else {
                        0
                    },
                );
                if casting.enemy.is_some() {
                    pages.if_stopped_or_failed =
                        crate::report::play::enemy::if_stopped_or_failed(casting, cx.rules());
                }
                pages.opening = opening(cx, casting, &progress).unwrap_or_default();
                if progress.outcome.is_some() {
                    pages.summary = match entry.status {
                        _ if cx.is_secret() => {
                            EndingSeen::once_told(entry, Sight::DiceOnly, cx.party, &cx.house.harm)
                                .map(|own| own.page())
                                .unwrap_or_default()
                        }
                        Status::Settled => summary::page(casting, Dcs::Shown),
                        _ => read_aloud(casting, cx.party, &cx.house.harm, Dcs::Shown),
                    };
                    if audience.is_gm() && entry.status != Status::Settled && progress.checks > 0 {
                        // The last check ends it, and is read out before the ending.
                        let last = pages.narration.checks.last().filter(|said| {
                            !said.done.is_empty()
                                && matches!(
                                    progress.outcome,
                                    Some(Outcome::Success | Outcome::Backlash)
                                )
                        });
                        pages
                            .summary
                            .0
                            .splice(..0, last.map(|said| Piece::Text(said.words())));
                        pages
                            .summary
                            .add(Piece::Aside(casting::rolls_in_brief(casting)));
                    }
                    if progress.is_a_deceit() && audience.is_gm() && !cx.party.is_solo() {
                        pages.summary.add(Piece::Aside(
                            "This is a secret, and the players' page won't show it.".into(),
                        ));
                    }
                    pages.rows = super::ending::rows(cx, entry, &progress);
                    pages.peril = peril(cx, entry);
                }
                return pages;
            }
        }
        pages.title = journal::headline(&entry.activity);
        pages.summary = audience.entry(entry, cx.party, &cx.house.harm);
        pages.summary.0.remove(0);
        pages.summary = journal::without_details(pages.summary);
        // A series is long, and how it leaves the sheets is what is wanted first.
        let blocks = &mut pages.summary.0;
        let at = blocks
            .iter()
            .position(|block| matches!(block, Piece::Heading(_)))
            .unwrap_or(blocks.len());
        blocks.splice(at..at, aftermath(cx, entry).0);
        pages
    }
}

fn title(casting: &Casting, progress: &Progress, audience: Audience) -> String {
    let total = match &progress.plan.price.method {
        Method::Checks(checks) => only_if(audience.sees_dc(), dc_words(checks)),
        Method::Channel(channel) => format!("energy {}", channel.energy()),
    };
    listing(
        [
            cut(&casting.design.name, 44),
            total,
            casting
                .enemy
                .clone()
                .unwrap_or(only_if(casting.on_clock, "on the clock")),
        ],
        " · ",
    )
}

fn promise(casting: &Casting, progress: &Progress, audience: Audience) -> String {
    let Ok(ritual) = casting.ritual() else {
        return String::new();
    };
    let plan = &progress.plan;
    let on = join(
        plan.targets
            .iter()
            .map(|who| in_passing(&who.name))
            .chain(plan.nameless_targets()),
    );
    let own = ritual
        .success()
        .map(|does| {
            does.at(plan.price.levels(ritual.level))
                .words(audience.dc(plan.price.save_dc))
        })
        .unwrap_or_default();
    let does = [&casting.spell_line, &own, ritual.spell_name()]
        .into_iter()
        .find(|words| !words.is_empty())
        .unwrap_or_default();
    listing(
        [only_if(!on.is_empty(), format!("On {on}.")), sentence(does)],
        " ",
    )
}

fn opening(cx: &Context, casting: &Casting, progress: &Progress) -> Option<Page> {
    if !casting.steps.is_empty() || casting.enemy.is_some() {
        return None;
    }
    let priced = PricedDesign::of(casting.ritual().ok()?, &CircleSetup::of(progress), cx);
    let mut page = Page::default();
    for warning in priced.assessment.rule_notes.warnings {
        if matches!(
            warning.code,
            Warning::CouldDrop | Warning::CouldKill | Warning::WrongTime | Warning::NoFocus
        ) {
            page.add(Piece::Warning(warning.message));
        }
    }
    page.marked(&casting.design.description);
    Some(page)
}

fn peril(cx: &Context, entry: &Entry) -> String {
    if entry.status != Status::InPlay {
        return String::new();
    }
    let (before, numbers) = (cx.party, &cx.house.harm);
    let mut after = before.clone();
    entry.activity.settle(&mut after, cx.rules());
    let felled = |sheet: &Character| {
        let (was, health) = (
            before.named(&sheet.name)?.health(numbers),
            sheet.health(numbers),
        );
        (health > was && !health.can_take_part()).then(|| format!("{} {health}", sheet.name))
    };
    let felled = join(after.characters.iter().filter_map(felled));
    only_if(
        !felled.is_empty(),
        format!("! Pressing Enter leaves {felled}."),
    )
}

fn aftermath(cx: &Context, entry: &Entry) -> Page {
    let (party, numbers) = (cx.party, &cx.house.harm);
    let rolls = cx
        .castings
        .get(&entry.id)
        .and_then(|state| state.progress.consequence_rolls.as_ref());
    if rolls.is_some_and(|rolls| rolls.next_unrolled().is_some()) {
        return Page::default();
    }
    let foreseen = || entry.activity.settle(&mut party.clone(), cx.rules());
    let settlement = entry.settlement.clone().unwrap_or_else(foreseen);
    let mut page = sheet::aftermath(&settlement, party, numbers);
    if !page.0.is_empty() {
        let is_settled = entry.status == Status::Settled;
        let heading = if is_settled {
            "It left them"
        } else {
            "It will leave them"
        };
        page.0.insert(0, Piece::Heading(heading.into()));
    }
    if entry.casting().is_some() {
        page.append(
            cx.audience
                .page(sheet::sick_days(&settlement, cx.audience.dcs())),
        );
    }
    page
}

fn stat_block_of(cx: &Context, casting: &Casting, progress: &Progress) -> Option<Page> {
    // With no circle, since the plan on the left is the one that counts.
    let priced = PricedDesign::of(casting.ritual().ok()?, &CircleSetup::default(), cx);
    let mut page = priced.stat_block(Audience::Players { with_dc: false }, cx.rules());
    if cx.audience.is_gm() {
        page.append(stat_block::ledger(
            &progress.plan.price,
            casting.design.system,
        ));
        if !casting.design.gm_notes.is_empty() {
            page.heading("GM notes");
            page.marked(&casting.design.gm_notes);
        }
    }
    Some(page)
}
