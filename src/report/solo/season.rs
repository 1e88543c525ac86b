//! A season in words: how it stands, and a day's errand.

use super::{catch, night};
use crate::report::format::{Page, Piece};
use crate::report::gold;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{count, join, listing, only_if, sentence};
use crate::rules::design::context::RulesContext;
use crate::rules::party::Party;
use crate::rules::party::season::{Caller, Season};

use crate::rules::solo::errand::{Errand, ErrandGoal};
use crate::rules::solo::standing::TROUBLES_PER_POINT;

pub const NOTHING_TO_DO: &str = "Nobody will do more for you until you have helped more people.";

pub fn troubles(how_many: usize) -> String {
    count(how_many as i64, "trouble")
}

/// "5 troubles (final DC +2)", or the goodwill that would cancel the next.
pub fn repute(season: &Season, party: &Party) -> String {
    match (
        season.goodwill_to_spare(party),
        season.weight_of_troubles(party),
    ) {
        (0, 0) => troubles(season.troubles(party)),
        (0, by) => format!("{} (final DC +{by})", troubles(season.troubles(party))),
        (spare, _) => format!("{spare} goodwill to spare"),
    }
}

/// How a season is played, after its opening.
pub fn beginning(season: &Season) -> String {
    format!(
        "{} You have until day {}, and each day holds one piece of work: a casting, a lesson or an errand. On the last night, clues, allies and gold will help you, and every {TROUBLES_PER_POINT} troubles that you have made will add 1 to your DC.",
        season.opening,
        season.ends().day()
    )
}

/// "in 3 days".
pub fn countdown(season: &Season, now: Moment) -> String {
    match season.ends().day() - now.day() {
        ..=0 => "tonight".into(),
        1 => "tomorrow".into(),
        days => format!("in {days} days"),
    }
}

pub fn page(season: &Season, party: &Party, context: RulesContext) -> Page {
    let mut page = Page::default();
    page.text(&season.opening);
    page.add(Piece::Gap);
    page.text(format!(
        "On the night of day {} you get one casting to stop it.",
        season.ends().day()
    ));
    page.append(night::standing(season, party, context));
    page.add(Piece::Gap);
    page.append(memory(season));
    page
}

/// Why a clue or goodwill can't be sought today, if either can't.
pub fn closed_errands(season: &Season) -> String {
    let clues = match (season.has_someone_to_ask(), season.has_common_talk()) {
        (true, _) => "",
        (_, true) => "Nobody will tell you more until you have helped someone else.",
        _ => "Asking will find no more clues.",
    };
    let goodwill = only_if(
        !season.can_win_goodwill(),
        "To win goodwill, you must first meet more needs.",
    );
    listing([clues, &goodwill], " ")
}

/// Who remembers what, and the clues so far, the newest first.
pub fn memory(season: &Season) -> Page {
    let mut page = Page::default();
    page.text(closed_errands(season));
    let by = season.later_dc();
    page.fact(
        "Callers",
        only_if(
            by != 0 && !season.friends_came,
            format!(
                "Your bargains make the DC of their needs {}.",
                catch::higher_or_lower(by)
            ),
        ),
    );
    page.fact("Helped", names(season.those(true)));
    page.fact("Let down", names(season.those(false)));
    page.0.extend(
        season
            .clues
            .iter()
            .take(season.clues_found)
            .rev()
            .cloned()
            .map(Piece::Bullet),
    );
    page
}

fn names(callers: Vec<&Caller>) -> String {
    join(callers.iter().map(|caller| &caller.name))
}

pub fn errand(errand: &Errand) -> String {
    let who = &errand.who;
    let (deed, in_vain) = match &errand.goal {
        ErrandGoal::FollowThread { text, .. } => (
            format!("{who} gives the day to an old trouble. {}", sentence(text)),
            "By dark it is no nearer mended.",
        ),
        ErrandGoal::SeekClue { adversary } => (
            format!("{who} spends the day asking after {adversary}."),
            "Nobody who knows anything will say it.",
        ),
        ErrandGoal::BuyClue { adversary, gp } => (
            format!(
                "{who} pays {} in a back room, for word of {adversary}.",
                gold(*gp)
            ),
            "",
        ),
        ErrandGoal::Approach { label, .. } => {
            (format!("{who} decides: \"{}\"", sentence(label)), "")
        }
        ErrandGoal::WinGoodwill => (
            format!("{who} spends the day going from door to door, listening to grievances."),
            "It changes nobody's mind.",
        ),
        ErrandGoal::GiveAlms { gp } => (
            format!(
                "{who} gives {} to those who have had the worst of the season.",
                gold(*gp)
            ),
            "",
        ),
        ErrandGoal::OtherWay { name, .. } => (
            format!("{who} spends the day looking for a way to help {name} without a ritual."),
            "None turns up.",
        ),
    };
    listing(
        [deed.as_str(), if errand.went_well { "" } else { in_vain }],
        " ",
    )
}

pub fn errand_with_its_roll(own: &Errand) -> String {
    let (roll, most) = (own.roll(), own.goal.percent());
    let dice = only_if(
        most < 100,
        format!("You needed {most} or less on d100, and rolled {roll}."),
    );
    listing([errand(own), dice], " ")
}
