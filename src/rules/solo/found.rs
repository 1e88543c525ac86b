//! A found ritual: a legal, complete, random one.

use super::answer;
use super::fit::{self, Finder};
use super::inventor::invent;
use crate::rules::consequence::harm::Harm;
use crate::rules::core::dice::{Purpose, Roller};
use crate::rules::core::name;
use crate::rules::core::words::listing;
use crate::rules::design::Design;
use crate::rules::design::context::RulesContext;
use crate::rules::party::character::Character;
use crate::rules::solo::found_request::{FoundRequest, NotFound};

/// The tag of a found ritual that its finder could hardly cast.
pub const BEYOND_REACH: &str = "beyond reach";
/// How often one is drawn from above the finder's level on purpose.
const BEYOND_PERCENT: i32 = 4;
const TRIES: i32 = 24;

pub fn find(request: &FoundRequest, seed: u64, context: RulesContext) -> Result<Design, NotFound> {
    if !request.system.can_be_invented() {
        return Err(NotFound::Published(request.system));
    }
    let mut roller = Roller::new(seed, Purpose::Found, 0);
    let mut design = match &request.finder {
        Some(sheet) => {
            // It is fitted to them as they are when they are well.
            let sheet = &Character {
                harm: Harm::default(),
                conditions: Vec::new(),
                ..sheet.clone()
            };
            fitted(request, Finder { sheet, context }, &mut roller)?
        }
        None => invent(request, None, &mut roller, context)?,
    };
    design.name = name::numbered(&design.name, |name| context.rituals.named(name).is_some());
    let made_up = format!("Made up by the workbench from seed {seed}.");
    design.gm_notes = listing([&design.gm_notes, &made_up], " ");
    Ok(design)
}

/// Tries lower levels until one gives the finder fair odds. If none does, it is the best, and says so.
fn fitted(request: &FoundRequest, finder: Finder, roller: &mut Roller) -> Result<Design, NotFound> {
    let suited = answer::suited_level(finder.sheet);
    let overreaches = request.level.is_none() && roller.percent(BEYOND_PERCENT);
    let mut best: Option<(f64, Design)> = None;
    for tried in 0..TRIES {
        let highest = suited - suited * tried / (TRIES - 4);
        let level = if overreaches {
            (suited + 2).min(9)
        } else {
            roller.between((highest - 2).max(0), highest.max(0))
        };
        let request = FoundRequest {
            level: request.level.or(Some(level)),
            finder: None,
            ..request.clone()
        };
        let Ok(design) = invent(
            &request,
            (!overreaches).then_some(finder),
            roller,
            finder.context,
        ) else {
            continue;
        };
        let odds = finder.odds(&design);
        if best.as_ref().is_none_or(|best| odds > best.0) {
            best = Some((odds, design));
        }
        if overreaches || odds >= answer::FAIR_ODDS {
            break;
        }
    }
    let (odds, mut design) = match best {
        Some(best) => best,
        None => (0.0, invent(request, None, roller, finder.context)?),
    };
    if odds < fit::LEAST_ODDS {
        design.tags.push(BEYOND_REACH.into());
        let warning = format!("It is beyond the reach of {}, for now.", finder.sheet.name);
        design.gm_notes = listing([&warning, &design.gm_notes], " ");
    }
    Ok(design)
}
