//! A journal entry as the players may read it.

use super::casting::{CheckSeen, Sight};
use crate::library::journal::Entry;
use crate::report::Dcs;
use crate::report::format::{Page, Piece};
use crate::report::play::{enemy, journal};
use crate::report::solo::chronicle::Episode;
use crate::rules::casting::Casting;
use crate::rules::core::identity::Identity;
use crate::rules::core::time::Moment;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::settlement::Settlement;
use crate::rules::settlement::activity::Activity;
use crate::rules::settlement::by_hand::ByHand;
use crate::rules::solo::scene::Scene;
use crate::rules::solo::story_log::Happening;
use crate::rules::study::Study;

/// What the players may read of an entry. It has no notes, threads, DCs, passes or misses, and no NPC's sheet.
pub struct EntrySeen {
    pub headline: String,
    at: Moment,
    body: Page,
}

impl EntrySeen {
    /// `None` for an entry that is the GM's alone.
    pub fn of(entry: &Entry, party: &Party) -> Option<Self> {
        let sight = sight(entry, party);
        let mut body = Page::default();
        let headline = match (&entry.activity, sight) {
            (_, Sight::Nothing) => return None,
            (Activity::Study(study), _) => studied(study),
            (activity, Sight::DiceOnly) => format!(
                "{}: cast in secret",
                activity.castings().first()?.design.name
            ),
            (activity, Sight::FromOutside) => from_outside(activity.castings().first()?).0,
            (activity, Sight::Everything) => journal::headline(activity),
        };
        if let (Sight::FromOutside, Some(casting)) = (sight, entry.casting()) {
            body.0
                .extend(enemy::story(casting).into_iter().map(Piece::Bullet));
            body.text(from_outside(casting).1);
        } else if sight == Sight::DiceOnly && !entry.activity.castings().is_empty() {
            for casting in entry.activity.castings() {
                body.0.extend(
                    CheckSeen::all(casting, sight)
                        .iter()
                        .map(|check| Piece::Bullet(check.words())),
                );
            }
        } else {
            let public = public_part(entry, party);
            if entry.casting().is_none() {
                body.append(journal::sheets_left(&public));
            }
            body.append(journal::deed(&public, Dcs::Hidden));
            body.append(journal::aftermath(&public, Dcs::Hidden));
        }
        Some(Self {
            headline: super::without_dcs(&headline),
            at: entry.at,
            body: body.map_text(super::without_dcs),
        })
    }

    pub fn page(self) -> Page {
        let mut page = Page(vec![
            Piece::Title(self.headline),
            Piece::Subtitle(self.at.to_string()),
        ]);
        page.append(self.body);
        page
    }
}

/// An entry's part of the players' chronicle.
pub(super) fn episode(entry: &Entry, party: &Party, numbers: &HarmNumbers) -> Option<Episode> {
    let sentence = match (&entry.activity, sight(entry, party)) {
        (_, Sight::Nothing) => return None,
        (_, Sight::Everything) => {
            return Some(Episode::of(&public_part(entry, party), party, numbers));
        }
        (activity, Sight::FromOutside) => from_outside(activity.castings().first()?).1,
        (Activity::Study(study), _) => format!("{} pores over {}.", study.student, study.ritual),
        (activity, _) => {
            let casting = activity.castings().first()?;
            format!(
                "{} begins {}.",
                casting.plan.name_of(0),
                casting.design.name
            )
        }
    };
    Some(Episode::of_sentence(entry.at, sentence))
}

pub(super) fn studied(study: &Study) -> String {
    format!("{} studied {}", study.student, study.ritual)
}

/// The headline of an enemy's ritual, and a sentence on how it stands.
fn from_outside(casting: &Casting) -> (String, String) {
    let (progress, name) = (casting.progress(), &casting.design.name);
    if progress.outcome.is_none() {
        return (
            format!("{name}: under way"),
            format!("{name} is under way."),
        );
    }
    let (heading, words) = enemy::ending(casting, &progress);
    (format!("{name}: {}", heading.to_lowercase()), words)
}

fn sight(entry: &Entry, party: &Party) -> Sight {
    let is_npc = |id: &Identity| party.get(id).is_some_and(|sheet| sheet.npc);
    match &entry.activity {
        Activity::Casting(_) | Activity::Series(_) => entry
            .activity
            .castings()
            .first()
            .map_or(Sight::Nothing, |casting| Sight::of(casting, party)),
        Activity::Remark(_)
        | Activity::Found { .. }
        | Activity::Scene(Scene::Oracle(_) | Scene::OpenThread(_) | Scene::CloseThread { .. }) => {
            Sight::Nothing
        }
        Activity::Study(Study { student_id: id, .. })
        | Activity::ByHand(ByHand::Harm { id, .. })
            if is_npc(id) =>
        {
            Sight::Nothing
        }
        Activity::HarmOrHealing(rolls)
            if rolls
                .people
                .iter()
                .filter_map(|who| who.sheet.as_ref())
                .any(is_npc) =>
        {
            Sight::Nothing
        }
        Activity::Study(_) => Sight::DiceOnly,
        Activity::Downtime(..)
        | Activity::HarmOrHealing(_)
        | Activity::ByHand(_)
        | Activity::Scene(
            Scene::Beginning { .. }
            | Scene::Visit(_)
            | Scene::NewSeason(_)
            | Scene::Tidings(_)
            | Scene::Errand(_)
            | Scene::Parting { .. },
        ) => Sight::Everything,
    }
}

/// An entry that is in the open, less the GM's notes and whatever it did out of the players' sight.
fn public_part(entry: &Entry, party: &Party) -> Entry {
    let mut public = Entry {
        notes: String::new(),
        ..entry.clone()
    };
    if let Some(settlement) = &mut public.settlement {
        settlement
            .sheets
            .retain(|change| party.get(&change.id).is_some_and(|sheet| !sheet.npc));
        let Settlement {
            sheets, sick_days, ..
        } = settlement;
        sick_days.retain(|day| sheets.iter().any(|change| change.who == day.who));
        settlement.happenings = public_happenings(settlement);
    }
    public
}

pub(super) fn public_happenings(settlement: &Settlement) -> Vec<Happening> {
    settlement
        .happenings
        .iter()
        .filter(|own| {
            !matches!(
                own,
                Happening::ThreadOpened(_)
                    | Happening::ThreadClosed(_)
                    | Happening::Left(_)
                    | Happening::SeasonEnded { .. }
            )
        })
        .cloned()
        .collect()
}
