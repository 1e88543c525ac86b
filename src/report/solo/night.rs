//! The last night in words: what will decide it, each answer, and how it falls out.

use super::season::troubles;
use crate::report::format::Page;
use crate::report::{gold, percent};
use crate::rules::core::words::{capital, count, join, listing, only_if, signed};
use crate::rules::design::context::RulesContext;
use crate::rules::house::tables::{Sacrifice, Truce};
use crate::rules::party::Party;
use crate::rules::party::season::{Act, Answer, Season, Stage};

use crate::rules::solo::finale::{self, A_CLUE, HIRED_HANDS};
use crate::rules::solo::standing::{
    CLUES_TO_KNOW, MOST_FRIENDS, STRENGTH, TROUBLES_A_LETDOWN, TROUBLES_PER_POINT,
};
use crate::rules::solo::truce::{CLUES_FOR_A_TRUCE, TruceTerms};

/// What will decide the confrontation.
pub fn standing(season: &Season, party: &Party, context: RulesContext) -> Page {
    let mut page = Page::default();
    let Some(leader) = party.ritualists(&context.rules.harm).first().copied() else {
        return page;
    };
    if let Some(terms) = season.next_act().and(season.known_truce(party, context)) {
        let way = format!("You know of another way to win: {}.", terms.truce.label);
        page.fact(
            "Or",
            listing(
                [&way, price(terms.truce), &hearing(season, party, &terms)],
                " ",
            ),
        );
    }
    let to_come = [
        (
            CLUES_TO_KNOW,
            "you will know what it takes, and can prepare. Asking finds only those first three. With six, you may find another way to win",
        ),
        (
            CLUES_FOR_A_TRUCE,
            "you will know of another way to win, if the last night begins well. Only callers can give you those clues",
        ),
    ];
    if let Some((all, gain)) = to_come
        .iter()
        .find(|own| own.0 > season.clues_found && own.0 <= season.clues.len())
        && !season.friends_came
    {
        page.fact(
            "Clues",
            format!("With {} more {gain}.", all - season.clues_found),
        );
    }
    page.fact(
        "DC",
        format!(
            "No design can bring it below about {}, and toll can take off only {}. Then the adversary adds {STRENGTH}, every {TROUBLES_PER_POINT} troubles add 1, and each ally takes 1 off.",
            finale::least_dc(season, leader), -season.most_toll() * context.rules.toll.dc_per_point
        ),
    );
    let sworn = only_if(
        !season.sworn().is_empty(),
        format!(" So will {}.", join(season.sworn())),
    );
    page.fact(
        "Allies",
        only_if(
            !season.friends_came,
            format!("Up to {MOST_FRIENDS} of the callers whom you help will come.{sworn} Anyone who still owes you a favour always comes. Each can stand in the circle, or be sent against the adversary in one act, which usually does more."),
        ),
    );
    let enemies = join(season.enemies());
    page.fact(
        "Enemies",
        only_if(
            !enemies.is_empty(),
            format!("You have crossed {enemies}. An enemy adds 1 to the adversary's checks."),
        ),
    );
    if season.next_act().is_some() {
        let price = finale::hire_price(leader, context);
        page.fact("Gold", format!(
            "On the last night you can pay a mob to hinder the adversary. It takes what you can spare, from {} to {}, and the more the better.",
            gold(price * HIRED_HANDS.start()), gold(price * HIRED_HANDS.end())
        ));
    }
    page.fact("Night", match season.next_act() {
        Some(_) => format!("The adversary acts three times before you cast, and unless you hinder them your DC will rise by about {}. If you hinder them well, it will fall. You can spend an ally, a clue or gold on each act, but no clue will save the hostage in the last. The first clue that you spend would take {} off their checks. It does more the more you have found, and each later one does half as much, or less.", finale::most_hold(), A_CLUE + season.clues_in_hand().max(1) as i32),
        None => only_if(season.hold() != 0, format!("Their checks have moved the DC by {}.", signed(season.hold()))),
    });
    if let Some(save) = season.save() {
        page.fact("Save", format!(
            "They get one at {}, and if they make it you have lost. It moves with the night, and each clue that you keep lowers it, but a natural 20 always makes it.",
            signed(save)
        ));
    }
    page
}

fn price(truce: &Truce) -> &'static str {
    match truce.price {
        Sacrifice::Purse => "Its price is all your gold.",
        Sacrifice::Rituals => "Its price is every ritual that you know.",
        Sacrifice::Level => "Its price is that you gain no level this season.",
        Sacrifice::Ritualist => "Its price is that your ritualist leaves the story.",
    }
}

/// What it takes for the other ending to be heard.
fn hearing(season: &Season, party: &Party, terms: &TruceTerms) -> String {
    let (most, least) = (terms.most_hold, gold(terms.least_gp));
    if !terms.is_in_reach(season) {
        return "As things stand, they can't be shaken enough to hear of another ending.".into();
    }
    if season.next_act() == Some(Act::Hostage) {
        return only_if(
            !terms.is_affordable(party),
            format!("The other ending would take {least}."),
        );
    }
    let mark = match most {
        ..0 => format!("lower your DC by {} or more", -most),
        _ => "do not raise your DC".into(),
    };
    let gold = only_if(
        terms.least_gp > 0,
        format!(", and your purse holds at least {least}"),
    );
    let easier = only_if(
        most < 0 && !season.is_night(party.clock),
        " Fewer troubles would make that easier.",
    );
    format!(
        "You can offer the other ending in the last act, if their checks in the first two {mark}{gold}.{easier}"
    )
}

/// What hangs on one stage of the last night.
pub fn stakes(
    season: &Season,
    act: Act,
    odds: Option<[f64; 2]>,
    party: &Party,
    context: RulesContext,
) -> String {
    let allies = match party.allies().len() {
        1 => "1 ally".into(),
        all => format!("{all} allies"),
    };
    let checks = format!(
        "They now make two checks. Each that they pass adds {0} to your DC, and each that they miss takes {0} off.{1} You have {2} and {allies}.",
        act.stake(),
        only_if(act != Act::Hostage, " The later acts count for more."),
        count(season.clues_in_hand() as i64, "clue")
    );
    let truce = season
        .known_truce(party, context)
        .map(|terms| hearing(season, party, &terms));
    let odds = odds.map(|[worst, best]| {
        format!(
            "{} can leave your best ritual with odds from {} to {}.",
            if act == Act::Hostage {
                "If nobody is abandoned, this act"
            } else {
                "This act"
            },
            percent(worst),
            percent(best)
        )
    });
    listing(
        [checks, odds.unwrap_or_default(), truce.unwrap_or_default()],
        " ",
    )
}

/// An answer to the adversary, what it would cost, and what it leaves them.
pub fn choice(stage: &Stage) -> String {
    let is_rolled = !stage.ends_the_night() && stage.answer != Answer::GiveWay;
    let chance = only_if(
        is_rolled,
        format!("They pass {}% of the time.", stage.passing),
    );
    let gap = only_if(
        stage.answer == Answer::Ally,
        "One fewer in the circle adds 1 to your DC.",
    );
    listing([answer(stage), gap, chance], " ")
}

fn answer(stage: &Stage) -> String {
    let (ally, letdown) = (&stage.ally, troubles(TROUBLES_A_LETDOWN));
    match (&stage.truce, stage.act, stage.answer) {
        (Some(truce), ..) => format!("{}. You win. {}", truce.label, price(truce)),
        (_, Act::Attack, Answer::Ally) => {
            format!("Send {ally} to draw off the followers, for -3 on all their checks tonight.")
        }
        (_, Act::Offer, Answer::Ally) => {
            format!("Send {ally} to spoil the materials, for -2 on all their checks tonight.")
        }
        (_, _, Answer::Ally) => format!(
            "Send {ally} to bring {} away, for -{} on these two checks.",
            stage.hostage, stage.shaken
        ),
        (_, Act::Hostage, Answer::Gold) => format!(
            "Pay a mob {} to bring {} away, for -{} on these two checks.",
            gold(stage.paid),
            stage.hostage,
            stage.shaken
        ),
        (_, _, Answer::Gold) => format!(
            "Pay a mob {} to hinder them, for -{} on these two checks.",
            gold(stage.paid),
            stage.shaken
        ),
        (_, Act::Hostage, Answer::Clue) => format!(
            "Spend a clue for -{}, and abandon {}. That is {letdown}, and every ally leaves.",
            stage.shaken, stage.hostage
        ),
        (_, _, Answer::Clue) => format!(
            "Spend a clue, for -{} on these two checks. A clue in a later act will then do half as much, or less.",
            stage.shaken
        ),
        (_, Act::Attack, _) => "Let them come at you. You lose half your hit points.".into(),
        (_, Act::Offer, Answer::Bear) => "Refuse.".into(),
        (_, Act::Offer, _) => format!("Take their {}, and stand aside. You lose.", gold(stage.gp)),
        (_, _, Answer::Bear) => {
            format!(
                "Go on, and abandon {}. That is {letdown}, and every ally leaves.",
                stage.hostage
            )
        }
        _ => format!(
            "Lower your hands until {} is let go. They pass both checks.",
            stage.hostage
        ),
    }
}

/// The answer as it fell out, and how their ritual went on.
pub fn outcome(stage: &Stage) -> String {
    let Stage { ally, hostage, .. } = stage;
    let deed = match (&stage.truce, stage.act, stage.answer) {
        (Some(truce), ..) => listing([&only_if(!hostage.is_empty(), format!("You ask to be heard, and {hostage} is let go.")), &truce.text], " "),
        (_, Act::Attack, Answer::Ally) => format!("{} breaks from the circle with a great noise, and the followers give chase.", capital(ally)),
        (_, Act::Offer, Answer::Ally) => format!("You haggle for as long as you can. Behind their back, {ally} is upsetting the bowls."),
        (_, _, Answer::Ally) => format!("{} goes in by the back way, and gets {hostage} clear.", capital(ally)),
        (_, Act::Hostage, Answer::Gold) => format!("You count out gold on the tavern table. A dozen who were not brave a minute ago go in together, and come out with {hostage}."),
        (_, _, Answer::Gold) => "You send gold to the tavern. Back comes a mob with pans and torches, and nobody can hear themselves chant.".into(),
        (_, _, Answer::Clue) if stage.abandons => format!("You call out what you have learned. {} They hear every word, and {hostage} pays for it. Nobody will stand beside you after that.", stage.clue),
        (_, _, Answer::Clue) => format!("You call out what you have learned. {} They hear every word.", stage.clue),
        (_, Act::Attack, _) => "You stand over the chalk and take what comes. When they draw back you are bleeding, and the circle is whole.".into(),
        (_, Act::Offer, Answer::Bear) => "You say no, and go back to your chalk.".into(),
        (_, Act::Offer, _) => "You take the purse, and rub out your circle with your foot.".into(),
        (_, _, Answer::Bear) => format!("You keep your hands raised, and do not look at {hostage}. Nobody will stand beside you after that."),
        _ => format!("You lower your hands until {hostage} is let go, and the time is not wasted on the other side."),
    };
    let theirs = match stage.checks[..] {
        [] => "",
        [true, true] => "Their ritual goes on without a fault.",
        [false] | [false, false] => "Their ritual bucks in their hands, and they lose ground.",
        [false, _] => "Their ritual falters, and then steadies.",
        _ => "Their ritual gains a step, and then it falters.",
    };
    listing([&deed, theirs], " ")
}

/// What their checks have done to the last casting.
pub fn swing(stage: &Stage) -> String {
    match stage.swing() {
        _ if stage.checks.is_empty() => String::new(),
        0 => "They pass one check and miss one, and those cancel out.".into(),
        by @ 1.. => format!("They pass both checks, and your DC rises by {by}."),
        by => format!("They pass neither check, and your DC falls by {}.", -by),
    }
}
