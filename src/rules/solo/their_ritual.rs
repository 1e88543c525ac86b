//! The adversary's own ritual, played as an enemy's casting.

use super::finale::CHECKS_A_STAGE;
use crate::rules::casting::enemy::{Enemy, Prop};
use crate::rules::casting::{CastError, Casting, Event};
use crate::rules::core::odds;
use crate::rules::core::roll::Throw;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, SpellFacts, System};
use crate::rules::party::Party;
use crate::rules::party::season::{Act, Answer, Stage};

/// Their ritual has one check more than the stages hold, which is the one to be stopped.
const LEVEL: i32 = 7;
const MATERIALS_GP: i32 = 5000;

/// Plays their ritual as an enemy's casting through these stages. Each enemy adds 1 to their checks.
/// Gives the checks of the last stage, and their chance in percent.
pub(super) fn their_checks(
    stages: &[&Stage],
    enemies: i32,
    seed: u64,
    context: RulesContext,
) -> Result<(Vec<bool>, i32), CastError> {
    let facts = SpellFacts {
        name: "The last night's work".into(),
        level: Some(LEVEL),
        ..SpellFacts::default()
    };
    let mut design = Design::new(facts, System::default());
    design.casting.materials_gp = MATERIALS_GP;
    let (ritual, mut theirs) = (Ritual::resolve(design, context.spells)?, Party::default());
    let enemy = Enemy::usual(&ritual, theirs.clock, context);
    theirs
        .characters
        .extend(enemy.new_leader(&ritual, &theirs, context));
    let mut casting: Casting = enemy.begin(&ritual, &theirs, seed, context)?;
    let (mut made, mut chance) = (0, 0.0);
    for (at, stage) in stages.iter().enumerate() {
        // After a backlash they begin again, and still lack what the allies took from them.
        let mut blows = &stages[at..=at];
        if casting.progress().outcome.is_some() {
            (casting, blows) = (
                enemy.begin(&ritual, &theirs, seed + (1 << 20) * at as u64, context)?,
                &stages[..=at],
            );
        }
        made = casting.progress().checks;
        casting.play(context, |play| {
            for blow in blows {
                match (blow.act, blow.answer) {
                    (Act::Attack, Answer::Ally) => play.cut_down(enemy.followers, &theirs)?,
                    (Act::Offer, Answer::Ally) => play.spoil(Prop::Materials)?,
                    _ => {}
                }
            }
            let throw = if stage.answer == Answer::GiveWay {
                Throw::Ruled { passed: true }
            } else {
                Throw::Dice
            };
            while play.now.outcome.is_none() && play.now.checks < made + CHECKS_A_STAGE {
                let attempt = play
                    .now
                    .suggestion()
                    .map(|own| own.with_bonus(enemies - stage.shaken));
                if let Some((bonus, dc)) = attempt.and_then(|own| play.now.stakes(own)) {
                    chance = odds::chance(bonus, dc);
                }
                play.roll(attempt, throw)?;
            }
            Ok(())
        })?;
    }
    let passed = |event: &Event| {
        if let Event::Check(check) = event {
            Some(check.roll.passed)
        } else {
            None
        }
    };
    Ok((
        casting.events().filter_map(passed).skip(made).collect(),
        (chance * 100.0).round() as i32,
    ))
}
