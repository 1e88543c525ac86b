//! The commands that roll dice: cast, learn and master.

use super::args::{CastArgs, RollArgs, StudyArgs};
use super::output::{CommandError, CommandResult, note};
use super::{Call, json, json_cast};
use crate::library::fs::disk;
use crate::library::journal::ids::IdSource;
use crate::library::journal::{Entry, Status};
use crate::library::{Change, Committed};
use crate::report::format::{Page, Piece};
use crate::report::play::{casting, journal, sheet, summary};
use crate::report::ritual::stat_block;
use crate::report::solo::news;
use crate::report::{Dcs, percent};
use crate::rules::casting::Casting;
use crate::rules::core::name;
use crate::rules::core::roll::{Roll, Throw};
use crate::rules::core::rule_note::RuleNotes;
use crate::rules::party::target::Target;
use crate::rules::settlement::activity::Activity;
use crate::rules::solo::terms::{self, Engagement};
use crate::rules::study::Lesson;
use crate::rules::systems::profile::Goal;

fn go_ahead(rule_notes: &RuleNotes, args: &RollArgs) -> CommandResult {
    rule_notes
        .warnings
        .iter()
        .for_each(|found| note(format!("warning [{}]: {}", found.code, found.message)));
    rule_notes
        .problems
        .iter()
        .for_each(|found| note(format!("problem [{}]: {}", found.code, found.message)));
    if rule_notes.problems.is_empty() || args.force {
        return Ok(());
    }
    Err(CommandError::Failed(
        "Nothing was rolled. Use --force to go ahead anyway.".into(),
    ))
}

impl Call {
    /// A toll that a crash left owed must be felt by this roll. It is only written with the roll, since a
    /// command that fails changes nothing.
    fn prepare(&mut self, args: &RollArgs) -> CommandResult {
        if args.record {
            self.need_party()?;
            self.need_house_rules()?;
            disk::refuse_read_only(&self.library.folder.party())?;
            let library = &mut *self.library;
            for (_, entry) in library.owed() {
                let mut party = library.party.clone();
                entry.activity.settle(&mut party, library.context());
                library.party = party;
            }
        }
        Ok(())
    }

    /// Says how the sheets are left.
    fn record(&mut self, activity: Activity, args: &RollArgs) -> Result<Page, CommandError> {
        if !args.record {
            return Ok(Page::default());
        }
        self.library.clear_leftovers();
        let paid = journal::paid(
            self.library
                .resume(true)
                .iter()
                .map(|entry| journal::headline(&entry.activity)),
        );
        if !paid.is_empty() {
            note(paid);
        }
        let entry = Box::new(Entry::new(
            IdSource::new().id(),
            self.library.party.clock,
            activity,
        ));
        let mut page = Page::default();
        page.heading("Recorded");
        if let Committed::Entry(entry, _) = self.library.commit(Change::Record(entry))?
            && let Some(settlement) = &entry.settlement
        {
            page.append(sheet::aftermath(
                settlement,
                &self.library.party,
                &self.library.rules.harm,
            ));
            page.append(sheet::sick_days(settlement, Dcs::Shown));
            page.fact("Clock", settlement.clock_after.to_string());
            page.append(news::page(settlement));
        }
        Ok(page)
    }

    /// A stranger may be a target, but a slip in a character's name must not pass for one.
    pub fn target(&self, typed: &str) -> Result<Target, CommandError> {
        self.need_party()?;
        let (party, typed) = (&self.library.party, typed.trim());
        let target = Target::typed(typed, party);
        if party.needs.iter().any(|need| need.is_aimed_at_by(&target)) {
            return Ok(target);
        }
        if let (Target::Named(_), Err(nobody)) = (&target, party.find(typed)) {
            if typed.is_empty()
                || party
                    .characters
                    .iter()
                    .any(|character| name::is_near(typed, &character.name))
            {
                return Err(CommandError::wrong_call(nobody));
            }
            note(format!(
                "{typed} has no sheet, so what lands on them is only read out."
            ));
        }
        Ok(target)
    }

    pub fn cast(&mut self, args: &CastArgs) -> CommandResult {
        self.prepare(&args.roll)?;
        let (ritual, context, party) = (
            self.ritual(&args.ritual)?,
            self.library.context(),
            &self.library.party,
        );
        let (mut lineup, _) = self.circle(&ritual, &args.circle)?;
        lineup.targets_fit = args.fits;
        lineup.targets = args
            .target
            .iter()
            .map(|typed| self.target(typed))
            .collect::<Result<_, _>>()?;
        let engaged = Engagement::of(&lineup, &ritual, party, context);
        let circle = engaged.lineup.gather_present(&ritual, party);
        if circle.leader.is_none() {
            return Err(CommandError::WrongCall(
                "Say who leads, with --leader NAME or --bonus N.".into(),
            ));
        }
        let rule_notes = terms::assess(
            engaged.strict_need(),
            &ritual,
            &circle,
            party.clock,
            context,
        )
        .rule_notes;
        go_ahead(&rule_notes, &args.roll)?;
        let mut seed = args.roll.seed;
        if args.roll.record {
            let mut open = self.library.unfinished().into_iter();
            party
                .room_for_a_casting(open.any(|own| own.1.status == Status::InPlay))
                .map_err(CommandError::failed)?;
            seed = seed.or(party.season_seed(engaged.terms.map(|terms| terms.need)));
        }
        let seed = seed.unwrap_or_else(|| IdSource::new().seed());
        let lineup = engaged
            .ready(&ritual, party, context)
            .map_err(CommandError::failed)?;
        let mut cast =
            Casting::begin(&ritual, &lineup, party, seed, context).map_err(CommandError::failed)?;
        cast.play(context, |play| {
            play.run(&args.roll.rolls, args.interrupt_after, party)?;
            play.land_the_rest(&args.saves)
        })
        .map_err(CommandError::failed)?;
        let mut page = Page(vec![
            Piece::Title(ritual.name().into()),
            Piece::Subtitle(stat_block::subtitle(&ritual)),
        ]);
        page.text(format!(
            "{}. Seed {seed}.",
            circle.words(ritual.system().terms().helper)
        ));
        page.add(Piece::Gap);
        page.append(casting::log_page(&cast, Dcs::Shown));
        page.append(summary::page(&cast, Dcs::Shown));
        let answer = json_cast::Cast::of(&cast, &rule_notes, party, context.rules);
        page.append(self.record(Activity::Casting(Box::new(cast)), &args.roll)?);
        self.answer_after_change(args.roll.record, answer, page)
    }

    pub fn study(&mut self, goal: Goal, args: &StudyArgs) -> CommandResult {
        self.need_party()?;
        self.prepare(&args.roll)?;
        let (ritual, context) = (self.ritual(&args.ritual)?, self.library.context());
        let student = self
            .library
            .party
            .find(&args.leader)
            .map_err(CommandError::wrong_call)?;
        let lesson = Lesson::plan_from(args.from, goal, student, &ritual, context);
        go_ahead(&lesson.rule_notes, &args.roll)?;
        let (party, fresh) = (&self.library.party, IdSource::new().seed());
        let seed = match args.roll.seed {
            None if args.roll.record => lesson.seed_in(party, fresh),
            typed => typed.unwrap_or(fresh),
        };
        let throw = args
            .roll
            .rolls
            .first()
            .map_or(Throw::Dice, |face| Throw::Face(*face));
        let mut study = lesson
            .attempt(student, &ritual, throw, seed)
            .map_err(CommandError::wrong_call)?;
        if args.roll.record {
            study = study.made_in(party).map_err(CommandError::failed)?;
        }
        study.teacher.clone_from(&args.teacher);
        let mut page = Page(vec![Piece::Title(journal::study_words(&study))]);
        page.fact("Odds", percent(lesson.chance()));
        page.append(journal::study(&study, Dcs::Shown));
        let Roll {
            d20,
            total,
            dc,
            passed,
            ..
        } = study.roll;
        let answer = json::StudyJson {
            dc,
            skill: study.skill.clone(),
            d20,
            total,
            passed,
            odds: lesson.chance(),
            seed,
            review: (&lesson.rule_notes).into(),
        };
        page.append(self.record(Activity::Study(study), &args.roll)?);
        self.answer_after_change(args.roll.record, answer, page)
    }
}
