//! The commands that roll dice: cast, learn and master.

use super::args::{CastArgs, RollArgs, StudyArgs};
use super::output::{Failure, Outcome, note};
use super::{Call, json};
use crate::library::journal::{Entry, Mint};
use crate::library::{Change, Receipt};
use crate::report::{Audience, Block, Page, casting, journal, percent, sheet, stat_block};
use crate::rules::casting::Casting;
use crate::rules::deed::Deed;
use crate::rules::dice::Throw;
use crate::rules::finding::Findings;
use crate::rules::review::Assessment;
use crate::rules::study::{Goal, Lesson};

fn go_ahead(findings: &Findings, args: &RollArgs) -> Outcome {
    findings.warnings.iter().for_each(|found| note(format!("warning [{}]: {}", found.code, found.message)));
    findings.problems.iter().for_each(|found| note(format!("problem [{}]: {}", found.code, found.message)));
    if findings.problems.is_empty() || args.force {
        return Ok(());
    }
    Err(Failure::Failed("Nothing was rolled. Use --force to go ahead anyway.".into()))
}

impl Call {
    /// A toll that a crash left owed must be felt by this roll.
    fn prepare(&mut self, args: &RollArgs) -> Outcome {
        if args.record {
            self.need_party()?;
            self.need_house_rules()?;
            self.library.resume(true);
        }
        Ok(())
    }

    /// Says how the sheets are left.
    fn record(&mut self, deed: Deed, args: &RollArgs) -> Result<Page, Failure> {
        if !args.record {
            return Ok(Page::default());
        }
        let entry = Box::new(Entry::new(Mint::new().id(), self.library.party.clock, deed));
        let mut page = Page::default();
        page.heading("Recorded");
        if let Receipt::Entry(entry) = self.library.commit(Change::Settle { entry, waive: false })?
            && let Some(settlement) = &entry.settlement
        {
            page.append(sheet::aftermath(settlement, &self.library.party, &self.library.rules.harm));
            page.fact("Clock", settlement.clock_after.to_string());
        }
        Ok(page)
    }

    pub fn cast(&mut self, args: &CastArgs) -> Outcome {
        self.prepare(&args.roll)?;
        let (ritual, lore, party) = (self.ritual(&args.ritual)?, self.library.lore(), &self.library.party);
        let (lineup, circle) = self.circle(&ritual, &args.circle)?;
        if circle.leader.is_none() {
            return Err(Failure::WrongCall("Say who leads, with --leader NAME or --bonus N.".into()));
        }
        let findings = Assessment::at(&ritual, &circle, party.clock, lore).findings;
        go_ahead(&findings, &args.roll)?;
        let seed = args.roll.seed.unwrap_or_else(|| Mint::new().seed());
        let mut cast = Casting::begin(&ritual, &lineup, party, seed, lore).map_err(Failure::WrongCall)?;
        cast.play(lore, |play| play.run(&args.roll.rolls, args.interrupt_after, party))
            .map_err(Failure::Failed)?;
        let mut page =
            Page(vec![Block::Title(ritual.name().into()), Block::Subtitle(stat_block::subtitle(&ritual))]);
        page.text(format!("{}. Seed {seed}.", circle.words(ritual.system().terms().helper)));
        page.add(Block::Gap);
        page.append(casting::log_page(&cast, Audience::Gm));
        page.append(casting::summary(&cast, Audience::Gm));
        let answer = json::Cast::of(&cast, &findings);
        page.append(self.record(Deed::Casting(Box::new(cast)), &args.roll)?);
        self.output.page(|| answer, || page)
    }

    pub fn study(&mut self, goal: Goal, args: &StudyArgs) -> Outcome {
        self.need_party()?;
        self.prepare(&args.roll)?;
        let (ritual, lore) = (self.ritual(&args.ritual)?, self.library.lore());
        let student = self.library.party.find(&args.leader).map_err(Failure::WrongCall)?;
        let lesson = Lesson::plan(goal, student, &ritual, lore);
        go_ahead(&lesson.findings, &args.roll)?;
        let seed = args.roll.seed.unwrap_or_else(|| Mint::new().seed());
        let throw = args.roll.rolls.first().map_or(Throw::Dice, |face| Throw::Face(*face));
        let mut study =
            lesson.attempt(&student.name, &ritual, throw, seed, lore).map_err(Failure::WrongCall)?;
        study.teacher.clone_from(&args.teacher);
        let mut page = Page(vec![Block::Title(journal::study_words(&study, Audience::Gm))]);
        page.fact("Odds", percent(lesson.chance()));
        page.append(journal::study(&study, Audience::Gm));
        let crate::rules::dice::Roll { d20, total, dc, passed, .. } = study.roll;
        let answer = json::Study {
            dc,
            skill: study.skill.clone(),
            d20,
            total,
            passed,
            odds: lesson.chance(),
            seed,
            review: (&lesson.findings).into(),
        };
        page.append(self.record(Deed::Study(study), &args.roll)?);
        self.output.page(|| answer, || page)
    }
}
