//! A solo game that is played by a program, lazily or with sense.

use ritual_workbench::rules::advice::way::{Way, WayLabel};
use ritual_workbench::rules::casting::Casting;
use ritual_workbench::rules::core::dice::TollDice;
use ritual_workbench::rules::core::identity::Identified;
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::time::DAY;
use ritual_workbench::rules::design::SkillNeed;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::toll::TollAbilityDamage;
use ritual_workbench::rules::house::approach::Approach;
use ritual_workbench::rules::party::character::Character;
use ritual_workbench::rules::party::health::Rest;
use ritual_workbench::rules::party::lineup::{Lead, Lineup};
use ritual_workbench::rules::party::need::Need;
use ritual_workbench::rules::solo::draw::DrawKind;

use ritual_workbench::rules::party::season::{Act, Answer, Stage};
use ritual_workbench::rules::party::standing::Standing;
use ritual_workbench::rules::settlement::activity::{Activity, Downtime};
use ritual_workbench::rules::solo::errand::ErrandGoal;
use ritual_workbench::rules::solo::scene::Scene;
use ritual_workbench::rules::solo::standing::DAYS_OF_WARNING;
use ritual_workbench::rules::solo::story_log::Ending;
use ritual_workbench::rules::solo::terms::Engagement;
use ritual_workbench::rules::solo::{
    answer, blood, catch, door, finale, offer, ritualist, season, ways,
};
use ritual_workbench::rules::study::{self, Lesson};
use ritual_workbench::rules::systems::assessment::Assessment;
use ritual_workbench::rules::systems::profile::Goal;

use super::world::World;

/// How a player chooses among the suggested ways.
#[derive(Clone, Copy, Debug)]
pub enum Taste {
    /// This way wherever it is offered, and otherwise the cheapest.
    Always(WayLabel),
    Weighs,
    Surest,
}

/// How a player chooses among the approaches to a catch.
#[derive(Clone, Copy, Debug)]
pub enum Temper {
    Weighs,
    Kind,
}

/// What a day goes to.
enum Step {
    Study(Goal, Ritual),
    Cast(Ritual, Box<Lineup>),
    OtherWay,
}

/// A need that is met is worth about so many troubles, in clues, gold and goodwill.
const NEED_IN_TROUBLES: f64 = 6.0;
const ALLY_IN_TROUBLES: f64 = 2.5;
const ENEMY_IN_TROUBLES: f64 = 4.0;

/// A solo game, and what its needs have been like.
pub struct Game {
    pub world: World,
    seed: u64,
    dice: u64,
    pub seen: Vec<String>,
    pub dilemmas: usize,
    /// The one skill that it designs everything with.
    recipe: Option<&'static str>,
    pub taste: Taste,
    pub temper: Temper,
    /// The ways for each need, which are slow to find.
    ways: Vec<(String, Vec<Way>)>,
    /// The way that it has begun to study for each need.
    plans: Vec<(String, Way)>,
}

impl Game {
    pub fn new(level: i32, seed: u64) -> Self {
        let mut world = World::of_starters();
        world.settle(Activity::Scene(ritualist::beginning(
            level,
            &world.party,
            seed,
            world.context(),
        )));
        let season = season::next(
            &world.party.characters[0],
            seed,
            &world.party,
            world.context(),
        )
        .unwrap();
        world.settle(Activity::Scene(Scene::NewSeason(Box::new(season))));
        let (party, context) = (&world.party, world.context());
        let draw = party.story.next_draw(DrawKind::Needs, seed);
        let first = door::knock(draw, &[&party.characters[0]], party, context).unwrap();
        world.settle(Activity::Scene(Scene::Visit(first)));
        Self {
            world,
            seed,
            dice: seed * 1000,
            seen: Vec::new(),
            dilemmas: 0,
            recipe: None,
            taste: Taste::Weighs,
            temper: Temper::Weighs,
            ways: Vec::new(),
            plans: Vec::new(),
        }
    }

    pub fn leader(&self) -> Character {
        self.world.party.characters[0].clone()
    }

    fn next_seed(&mut self) -> u64 {
        self.dice += 1;
        self.dice
    }

    fn lineup(&self, need: &Need, ritual: &Ritual) -> Lineup {
        let mut lineup = Lineup::led_by(Lead::Named(self.leader().id()));
        lineup.aim_at(need);
        lineup.rally(need, ritual, &self.world.party);
        lineup
    }

    pub fn night(&mut self) {
        self.world.settle(Activity::Downtime(
            Downtime::until_morning(self.world.party.clock, &self.world.rules),
            Vec::new(),
        ));
    }

    fn cast(&mut self, ritual: &Ritual, lineup: &Lineup) {
        let seed = self.next_seed();
        let (party, context) = (&self.world.party, self.world.context());
        let Ok(lineup) =
            Engagement::of(lineup, ritual, party, context).ready(ritual, party, context)
        else {
            return;
        };
        let Ok(mut casting) = Casting::begin(ritual, &lineup, party, seed, context) else {
            return;
        };
        casting
            .play(context, |play| {
                play.run(&[], None, party)?;
                play.land_the_rest(&[])
            })
            .unwrap();
        self.world.settle(Activity::Casting(Box::new(casting)));
    }

    fn study(&mut self, goal: Goal, ritual: &Ritual) -> bool {
        // The oldest makes room.
        if goal == Goal::Master
            && !self.leader().has_a_free_slot(self.world.context())
            && self.leader().standing(ritual, self.world.context()) == Standing::Learned
        {
            let oldest = self.leader().mastered[0].clone();
            self.world.party.characters[0].drop_mastery(&oldest);
        }
        let (leader, seed) = (self.leader(), self.next_seed());
        let lesson = Lesson::plan(goal, &leader, ritual, self.world.context());
        if !lesson.rule_notes.problems.is_empty() {
            return false;
        }
        self.world.settle(Activity::Study(
            lesson
                .attempt(&leader, ritual, Throw::Dice, seed)
                .unwrap()
                .made_in(&self.world.party)
                .unwrap(),
        ));
        true
    }

    /// The best ritual that they know for a need, if they are fit to cast it.
    fn best_known(&self, need: &Need) -> Option<(Ritual, f64)> {
        let leader = self.leader();
        let known = answer::candidates(need, &[&leader], &self.world.party, self.world.context())
            .into_iter();
        known
            .filter(|own| own.study_days == 0 && own.health.can_take_part() && !own.is_too_dear)
            .map(|own| (own.ritual.clone(), own.success))
            .next()
    }

    /// The ways that are suggested for the story's easiest spell.
    fn ways(&mut self, need: &Need) -> Vec<Way> {
        if let Some(known) = self
            .ways
            .iter()
            .find(|own| own.0 == need.text && !need.is_the_confrontation())
        {
            return known.1.clone();
        }
        let mut ways = ways::from_its_easiest_spell(need, &self.world.party, self.world.context());
        for way in &mut ways {
            way.design.name = format!("Rite {} {}", need.deadline.day(), need.name);
        }
        for (way, skill) in ways.iter_mut().zip(self.recipe.iter().cycle()) {
            way.design.casting.skills = vec![SkillNeed::new(
                skill,
                way.design.spell.level.unwrap().max(1),
            )];
        }
        self.ways.push((need.text.clone(), ways.clone()));
        ways
    }

    /// What a way is worth, in troubles.
    fn worth(&self, way: &Way) -> f64 {
        let gold = f64::from(way.wages + way.design.casting.materials_gp);
        let fee = f64::from(offer::villagers_fee(&self.leader(), &self.world.rules));
        let cost = blood::troubles(&way.design.toll, 0, &self.world.rules) as f64
            + gold / fee * self.fee_in_troubles()
            - f64::from(way.pays_as_broad) * way.success;
        let days = match way.lineup.standing {
            Some(Standing::Mastered) => 1.8,
            _ => 0.0,
        };
        let cost = cost + days * self.day_in_troubles();
        match self.taste {
            Taste::Always(label) if way.label == label => 9.0,
            Taste::Always(_) => way.success / 100.0 - cost,
            Taste::Weighs => way.success * NEED_IN_TROUBLES - cost,
            Taste::Surest => way.success,
        }
    }

    /// Gold is worth little once there is enough for the last night.
    fn fee_in_troubles(&self) -> f64 {
        let fee = offer::villagers_fee(&self.leader(), &self.world.rules);
        if self.world.party.gp > Some(8 * fee) {
            0.2
        } else {
            0.6
        }
    }

    /// A day is worth more for each who is waiting.
    fn day_in_troubles(&self) -> f64 {
        0.3 + 0.25 * self.world.party.callers_waiting().count() as f64
    }

    fn best_design(&mut self, need: &Need) -> Option<Way> {
        let mut ways = self.ways(need);
        ways.retain(|way| way.wait == 0);
        if need.is_the_confrontation() {
            return ways
                .into_iter()
                .max_by(|a, b| a.success.total_cmp(&b.success).then(b.dc.cmp(&a.dc)));
        }
        ways.into_iter()
            .max_by(|a, b| self.worth(a).total_cmp(&self.worth(b)))
    }

    fn adopt(&mut self, way: &Way) -> Ritual {
        let ritual = Ritual::resolve(way.design.clone(), self.world.context().spells).unwrap();
        self.world.rituals.push(ritual.clone());
        ritual
    }

    fn errand(&mut self, goal: ErrandGoal) {
        let errand = goal.attempt(&self.leader(), &self.world.party, self.seed);
        self.world.settle(Activity::Scene(Scene::Errand(errand)));
    }

    pub fn play_lazily(&mut self) {
        self.face_the_night();
        for need in self.world.party.needs.clone() {
            if let Some((ritual, _)) = self.best_known(&need) {
                self.cast(&ritual, &self.lineup(&need, &ritual));
            }
        }
        self.night();
    }

    /// Stays in bed until the last days, and then does its best.
    pub fn play_in_bed(&mut self) {
        let season = self.world.party.season().unwrap().clone();
        match season.ends().day() - self.world.party.clock.day() - DAYS_OF_WARNING {
            days @ 1.. => drop(self.world.settle(Activity::Downtime(
                Downtime::Rest(Rest::DaysInBed(days as i32)),
                Vec::new(),
            ))),
            _ => self.confront(&season.confrontation),
        }
    }

    /// Turns everyone away, and gives each day to clues.
    pub fn play_as_a_hermit(&mut self) {
        let (season, party) = (
            self.world.party.season().unwrap().clone(),
            self.world.party.clone(),
        );
        for need in party
            .needs
            .iter()
            .filter(|need| !need.is_the_confrontation())
        {
            self.part(need, Ending::TurnedAway);
        }
        if season.ends().day() - party.clock.day() > DAYS_OF_WARNING {
            self.spend_a_spare_day()
        } else {
            self.confront(&season.confrontation)
        }
    }

    /// Stakes every need on another way.
    pub fn play_without_rituals(&mut self) {
        let (season, party) = (
            self.world.party.season().unwrap().clone(),
            self.world.party.clone(),
        );
        match party.needs.iter().find(|need| !need.is_the_confrontation()) {
            _ if season.ends().day() - party.clock.day() <= DAYS_OF_WARNING => {
                self.confront(&season.confrontation)
            }
            Some(need) => self.errand(ErrandGoal::for_need(need)),
            None => self.spend_a_spare_day(),
        }
    }

    pub fn play_one_recipe(&mut self) {
        self.recipe = Some("Craft (weaving)");
        let bonus = answer::best_bonus(&self.leader());
        self.world.party.characters[0].set_skill("Craft (weaving)", Some(bonus));
        self.play_with_sense();
    }

    /// Studies nothing, and meets every need at once with all the toll that leaves it standing.
    pub fn play_with_toll(&mut self) {
        for need in self.world.party.needs.clone() {
            if need.is_the_confrontation() {
                self.face_the_night();
            }
            let hp = self.leader().present_hp(&self.world.rules.harm).unwrap();
            if self.world.party.need(&need.id()).is_some()
                && let Some(mut way) = self.best_design(&need)
            {
                way.design.toll.damage = TollDice::d6(hp / 12 * 2);
                way.design.toll.ability_damage =
                    TollAbilityDamage::Points(self.leader().abilities.con / 3);
                let ritual = self.adopt(&way);
                self.cast(&ritual, &way.lineup);
            }
        }
        self.night();
    }

    /// Never takes the other ending.
    pub fn face_the_night(&mut self) {
        loop {
            let stages = finale::stages(&self.world.party, self.world.context());
            let has_gold = stages.iter().any(|own| own.answer == Answer::Gold);

            // What the answer is likely to leave on the DC, with no peeking at its dice.
            let cost = |stage: &Stage| {
                let pass = if stage.answer == Answer::GiveWay {
                    1.0
                } else {
                    f64::from(stage.passing) / 100.0
                };

                // The last ally is kept for the hostage.
                let (allies, is_last_act) =
                    (self.world.party.allies().len(), stage.act == Act::Hostage);
                let an_ally = if allies == 1 && !is_last_act && !has_gold {
                    5.0
                } else {
                    1.0
                };
                let price = match (stage.act, stage.answer) {
                    _ if stage.ends_the_night() => 99.0,
                    _ if stage.abandons => allies as f64 + 0.7,
                    (Act::Attack, Answer::Ally) => an_ally - 3.0,
                    (Act::Offer, Answer::Ally) => an_ally - 1.2,
                    (_, Answer::Ally) => an_ally,
                    (Act::Attack, Answer::Clue) => 2.0,
                    (Act::Attack | Act::Offer, Answer::Gold) => 3.0,
                    _ => 0.0,
                };
                4.0 * pass * f64::from(stage.act.stake()) + price
            };
            let Some(stage) = stages
                .into_iter()
                .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            else {
                return;
            };
            self.world
                .settle(Activity::Scene(Scene::Stage(Box::new(stage))));
        }
    }

    pub fn play_with_sense(&mut self) {
        let (season, party) = (
            self.world.party.season().unwrap().clone(),
            self.world.party.clone(),
        );
        let mut needs = party.needs;
        needs.retain(|need| !need.is_the_confrontation());
        needs.sort_by_key(|need| need.deadline);
        if season.last_call() < party.clock || (needs.is_empty() && season.friends_came) {
            needs
                .iter()
                .for_each(|need| self.part(need, Ending::TurnedAway));
            return self.confront(&season.confrontation);
        }
        let is_cheap = |need: &&Need| {
            need.price > 0 && self.fee_in_troubles() < 0.5 && party.gp > Some(3 * need.price)
        };
        if let Some(need) = needs.iter().find(is_cheap) {
            return self.part(need, Ending::Bought);
        }
        if let Some(need) = needs.iter().find(|need| need.is_undecided()) {
            return self.decide(need);
        }
        // The most pressing that is worth a day gets it. Whoever is kept waiting in vain leaves a thread too.
        let work = needs
            .iter()
            .find_map(|need| Some((need, self.next_step(need)?)));
        for need in &needs {
            if need.deadline.since(party.clock) < DAY
                && work.as_ref().is_none_or(|own| own.0 != need)
            {
                let can_pay = need.price > 0 && party.gp > Some(need.price);
                self.part(
                    need,
                    if can_pay {
                        Ending::Bought
                    } else {
                        Ending::TurnedAway
                    },
                );
            }
        }
        match work {
            Some((_, Step::Study(goal, ritual))) => assert!(self.study(goal, &ritual)),
            Some((_, Step::Cast(ritual, lineup))) => {
                self.cast(&ritual, &lineup);
                self.night()
            }
            Some((need, Step::OtherWay)) => self.errand(ErrandGoal::for_need(need)),
            None => self.spend_a_spare_day(),
        }
    }

    /// Takes the approach that its temper likes best, of those that are open.
    fn decide(&mut self, need: &Need) {
        let party = &self.world.party;
        let days_left = party.season().unwrap().ends().day() - party.clock.day();
        let prospects = catch::rough_prospects(need, party, self.world.context());
        let worth = |own: &Approach| {
            let at = need
                .approaches
                .iter()
                .position(|other| other == own)
                .unwrap();
            let odds = prospects.as_ref().map_or(0.0, |all| all.odds[at]);
            let sides = ALLY_IN_TROUBLES * f64::from(!own.ally.is_empty())
                - ENEMY_IN_TROUBLES * f64::from(!own.enemy.is_empty());
            let gold = f64::from(own.fees) * self.fee_in_troubles();
            let terms = gold.max(0.0)
                + sides
                + f64::from(own.clues - own.troubles - i32::from(!own.thread.is_empty()))
                - f64::from(own.later_dc) * days_left as f64 / 9.0;
            match self.temper {
                Temper::Kind => sides - f64::from(own.troubles + 9 * i32::from(own.betrays)),

                Temper::Weighs if own.betrays => terms - 1.0,
                Temper::Weighs => {
                    let odds = odds.sqrt();
                    odds * (NEED_IN_TROUBLES + terms) - 3.0 + gold.min(0.0)
                        - f64::from(own.takes_the_day) * self.day_in_troubles() * 2.0
                }
            }
        };
        let open = need
            .choices()
            .filter(|own| need.bar_to(own.0, party).is_none());
        let (_, goal) = open
            .max_by(|a, b| worth(a.0).total_cmp(&worth(b.0)))
            .unwrap();
        self.errand(goal);
    }

    fn part(&mut self, need: &Need, ending: Ending) {
        let (id, name) = (need.id(), need.name.clone());
        self.world
            .settle(Activity::Scene(Scene::Parting { id, name, ending }));
    }

    fn spend_a_spare_day(&mut self) {
        let (party, open) = (
            &self.world.party,
            ErrandGoal::open(&self.world.party, &self.world.rules),
        );
        let spare = open
            .iter()
            .find(|goal| matches!(goal, ErrandGoal::SeekClue { .. } | ErrandGoal::WinGoodwill));
        match party
            .threads
            .first()
            .map(|thread| ErrandGoal::for_thread(thread, party))
            .or(spare.cloned())
        {
            Some(goal) => self.errand(goal),
            None => self.night(),
        }
    }

    /// What a day on this need would go to, if it is worth one.
    fn next_step(&mut self, need: &Need) -> Option<Step> {
        if let Some((_, way)) = self.plans.iter().find(|own| own.0 == need.text).cloned() {
            return self.follow(need, way);
        }
        let (known, design) = (self.best_known(need), self.best_design(need));
        let (by_heart, by_design) = (
            known.as_ref().map_or(0.0, |own| own.1),
            design.as_ref().map_or(0.0, |way| way.success),
        );
        if !self.seen.contains(&need.text) {
            self.seen.push(need.text.clone());
            // It is a dilemma if two ways are worth about the same, and no known ritual settles it.
            let ways = self.ways(need);
            let is_close = |way: &Way| {
                design.as_ref().is_some_and(|best| {
                    way.label != best.label && self.worth(best) - self.worth(way) < 0.5
                })
            };
            self.dilemmas += usize::from(by_heart < 0.85 && ways.iter().any(is_close));
        }
        match (known, design) {
            (Some((ritual, odds)), _) if odds >= (by_design - 0.25).max(0.4) => Some(Step::Cast(
                ritual.clone(),
                self.lineup(need, &ritual).into(),
            )),

            (_, Some(way)) if way.success >= 0.5 => {
                self.adopt(&way);
                self.plans.push((need.text.clone(), way.clone()));
                self.follow(need, way)
            }
            _ => (need.other_way_percent >= Some(40)).then_some(Step::OtherWay),
        }
    }

    /// Studies as far as the way asks and time allows, and then casts if the odds are fair.
    fn follow(&self, need: &Need, mut way: Way) -> Option<Step> {
        let (party, context, leader) = (&self.world.party, self.world.context(), self.leader());
        let ritual = Ritual::resolve(way.design.clone(), context.spells).unwrap();
        let goal = study::next_goal(&leader, &ritual, context);
        let wanted = way.lineup.standing.take().unwrap_or(Standing::Learned);
        if leader.standing(&ritual, context) > wanted
            && party.has_time_for(need, 1, way.seconds)
            && Lesson::plan(goal, &leader, &ritual, context).is_open()
        {
            return Some(Step::Study(goal, ritual));
        }
        way.lineup.keep_present(party);
        let odds =
            Assessment::of(&ritual, &way.lineup.gather_present(&ritual, party), context).odds?;
        // A backlash comes on top of the toll, so a third of the hit points are kept for it.
        let left = leader.present_hp(&self.world.rules.harm)? - way.design.toll.damage.average();
        let is_fit = left >= leader.hp? / 3 && leader.harm.ability_damage.con <= 3;
        (is_fit && odds.success >= 0.4).then_some(Step::Cast(ritual, way.lineup.into()))
    }

    /// Designs for it with the friends who have come, studies until the day, and casts.
    fn confront(&mut self, need: &Need) {
        let Some(way) = self.best_design(need) else {
            return self.night();
        };
        let ritual = self.adopt(&way);
        let has_days = |game: &Self| {
            game.world.party.clock.day() < need.deadline.day()
                && game.world.party.season().is_some()
        };
        while has_days(self) {
            let goal = study::next_goal(&self.leader(), &ritual, self.world.context());
            if !self.study(goal, &ritual) {
                self.spend_a_spare_day();
            }
        }

        self.face_the_night();
        if self.world.party.season().is_some() {
            let mut lineup = way.lineup;
            lineup.keep_present(&self.world.party);
            lineup.crowd = None;

            self.cast(&ritual, &lineup);
            self.night();
        }
    }

    pub fn wins(&mut self, day: fn(&mut Self)) -> bool {
        while self.world.party.season().is_some() {
            day(self);
        }
        self.world
            .party
            .story
            .season
            .as_ref()
            .unwrap()
            .was_won
            .unwrap()
    }
}
