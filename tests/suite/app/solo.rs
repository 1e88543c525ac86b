//! A solo game, by keys.

use super::player::Player;

fn begun() -> Player {
    let mut player = Player::new();
    player.press("<shift-tab><enter>5<enter>");
    player
}

/// Ada, who has mastered Threshold, and Tam, who is waiting for a ward.
fn tam_waits() -> Player {
    tam_waits_in("")
}

/// The same, with these further keys in the party's file.
fn tam_waits_in(keys: &str) -> Player {
    let sandbox = super::table();
    let need = "[[needs]]\nname = 'Tam'\nkind = 'ward'\ndeadline = 'day 2, 18:00'\ngp = 40\nmissed = 'The wolves get in.'\n";
    sandbox.write(
        "party.toml",
        format!(
            "gp = 10\nstory.solo = true\n{keys}\n{}mastered = ['Threshold']\n{need}",
            super::ADA
        ),
    );
    let mut player = Player::in_sandbox(sandbox);
    player.go("Solo");
    player
}

#[test]
fn a_game_begins_in_four_keys_survives_a_restart_and_can_be_undone() {
    let mut player = begun();
    player
        .sees("is preparing a ritual")
        .sees("You have until day")
        .press("<enter>")
        .sees("Season 1")
        .sees("Takes")
        .sees("1,080 gp");
    let first = player.on_disk().party;
    assert_eq!(
        (
            first.characters[0].level,
            first.characters[0].mastered.len()
        ),
        (5, 2)
    );
    player.press("u");
    assert_eq!(player.on_disk().party.characters, []);
    player.press("<^R>");
    let mut player = player.restart();
    player.go("Solo").sees(&first.needs[0].name);
    assert_eq!(player.on_disk().party.needs, first.needs);
}

#[test]
fn nobody_comes_at_will_and_an_undone_night_brings_the_same_person_after_a_restart() {
    let mut player = begun();
    assert_eq!(
        player
            .press("<enter>?next need")
            .sees("No command")
            .press("<esc>")
            .on_disk()
            .party
            .needs
            .len(),
        1
    );
    player.press("x<enter>");
    // Not every morning brings someone.
    let sleep = |_| {
        player
            .press("<esc>")
            .go("Solo")
            .press("zz")
            .on_disk()
            .party
            .needs
    };
    let needs = (0..9).map(sleep).find(|own| !own.is_empty()).unwrap();
    assert_eq!(player.press("u").on_disk().party.needs, []);
    assert_eq!(
        player
            .restart()
            .press("<esc>")
            .go("Solo")
            .press("zz")
            .on_disk()
            .party
            .needs,
        needs
    );
}

#[test]
fn a_need_is_answered_from_its_list_and_told_in_the_chronicle() {
    let mut player = tam_waits();
    player
        .sees("Threshold: ")
        .sees("in time")
        .press("<enter>1")
        .sees("[Circle]");
    player
        .press("<enter>20<enter>20<enter><enter>")
        .sees("Tam gives 40 gp.");
    player.press("<enter>").sees("0 needs").sees("50 gp");
    let story = player.sandbox.run(&["journal", "--story"]).out;
    assert!(
        story.contains("## Day 1")
            && story.contains("Threshold for Tam.")
            && story.contains("Tam gives 40 gp."),
        "{story}"
    );
    assert!(!story.contains("DC") && !story.contains("Seed"), "{story}");
}

#[test]
fn the_clock_enforces_a_deadline_however_it_moves() {
    for keys in ["Tsday 3<enter>", "rd2<enter>"] {
        let mut player = tam_waits();
        player
            .press(keys)
            .sees("The clock stops. Time runs out for Tam")
            .press("<esc>Tsday 3<enter>")
            .press(if keys.starts_with('r') { "<esc>Th" } else { "" })
            .sees("Nothing more can be done for Tam. The wolves get in.")
            .press("<esc>")
            .sees("1 thread");
        assert_eq!(
            player.sandbox.json(&["recap"])["threads"][0],
            "Tam was left without help"
        );
        player.press("u").sees("1 need · 0 threads");
        assert_eq!(player.sandbox.json(&["recap"])["needs"][0]["name"], "Tam");
    }
}

#[test]
fn a_suggested_spell_is_named_as_it_is_spoken() {
    let sandbox = super::table();
    let need = "[[needs]]\nname = 'Tam'\nkind = 'finding'\nspells = ['Scrying, Greater']\ndeadline = 'day 2, 18:00'\n";
    sandbox.write(
        "party.toml",
        format!("story.solo = true\n{}{need}", super::ADA),
    );
    Player::in_sandbox(sandbox)
        .go("Solo")
        .press("<enter>")
        .sees("such as Greater Scrying");
}

#[test]
fn ending_the_day_warns_of_a_deadline_before_morning() {
    let mut player = tam_waits();
    player
        .press("Tsday 2, 12:00<enter>z")
        .sees("too late to do anything about Tam");
    assert_eq!(player.on_disk().party.needs[0].name, "Tam");
}

#[test]
fn design_one_offers_only_spells_that_would_do_and_aims_at_the_person() {
    let mut player = tam_waits();
    player
        .press("d")
        .sees("For Tam: a ward")
        .sees("Alarm")
        .sees_no("Acid");
    player.press("<enter>c").sees("Target    Tam");
}

#[test]
fn a_need_and_a_thread_can_be_written_by_hand_and_closed() {
    let mut player = tam_waits();
    player
        .press("?write need<enter><enter>Wren<enter>G<enter>")
        .sees("2 needs")
        .sees("Wren: healing");
    player
        .press("?write thread<enter>the miller knows<enter>G")
        .sees("The miller knows.")
        .press("x")
        .sees("0 threads");
}

#[test]
fn the_oracle_answers_on_any_screen_and_writes_to_the_journal() {
    let mut player = Player::new();
    player
        .press("Y3d1+3<enter>")
        .sees("6")
        .press("Is it locked?<up><enter>")
        .sees("Is it locked? (likely) ");
    player
        .press("<down><down><down><down><enter>")
        .sees("Inspiration: ")
        .press("0d0<enter>")
        .sees("Dice look like");
    player.press("<esc>").go("Journal").sees("3 entries");
}

#[test]
fn the_need_command_changes_nothing_and_names_its_answers() {
    let player = begun();
    let (party, name) = (
        player.sandbox.read("party.toml"),
        player.on_disk().party.characters[0].name.clone(),
    );
    let need = |seed: i32| {
        player
            .sandbox
            .json(&["need", "--leader", &name, "--seed", &seed.to_string()])
    };
    assert_eq!(need(1), need(1));
    assert!(
        (0..30)
            .map(need)
            .any(|own| own["within_reach"] == true && own["answers"][0].is_string())
    );
    assert_eq!(player.sandbox.read("party.toml"), party);
    assert_eq!(
        player.sandbox.run(&["need", "--leader", "Nobody"]).code,
        Some(2)
    );
}

#[test]
fn ending_the_day_brings_morning_and_a_caller_in_one_undo() {
    let mut player = tam_waits();
    player.press("z").sees("Day 2, 06:00").sees("2 needs");
    player.press("u").sees("Day 1, 08:00").sees("1 need");
}

#[test]
fn a_backlash_leads_back_to_the_need_with_a_thread_and_is_the_next_thing_to_undo() {
    let mut player = tam_waits();
    player
        .press("<enter>1<enter>ff<enter><enter>")
        .sees("Tam is still waiting")
        .press("<enter>")
        .sees("1 need · 1 thread");
    player.press("u").sees("1 need · 0 threads");
}

#[test]
fn looking_for_another_way_takes_the_day_and_ends_the_need_either_way() {
    let mut outcomes = Vec::new();
    for seed in 1..=12 {
        let mut player = tam_waits_in(&format!("story.seed = {seed}"));
        player
            .press("<enter>")
            .sees("It takes the day, with a 50% chance")
            .press("m");
        let party = player.on_disk().party;
        assert_eq!(party.clock.day(), 2, "seed {seed}");
        assert!(party.needs.iter().all(|need| need.name != "Tam"));
        outcomes.push(party.threads.is_empty());
    }
    let met = outcomes.iter().filter(|met| **met).count();
    assert!((2..=10).contains(&met), "{outcomes:?}");
}

#[test]
fn the_last_night_leads_from_one_stage_to_the_next_and_then_to_the_casting() {
    let mut player = begun();
    let season = player
        .press("<enter>")
        .on_disk()
        .party
        .story
        .season
        .unwrap();
    let today = format!("clock = \"Day {}, 08:00\"", season.ends().day());
    let party = player.sandbox.read("party.toml");
    let others: Vec<&str> = party
        .lines()
        .filter(|line| !line.starts_with("clock"))
        .collect();
    player
        .sandbox
        .write("party.toml", format!("{today}\n{}", others.join("\n")));
    let mut player = player.restart();
    player
        .press("<esc>")
        .go("Journal")
        .press("nThe day comes.<enter>")
        .press("<esc><esc>")
        .go("Solo")
        .row("Stop ")
        .press("<enter>")
        .sees("Wait for dusk")
        .press("<enter><enter>");
    for stage in ["1 of 3", "2 of 3", "3 of 3"] {
        player.sees(stage).sees_no("…").press("1<enter>");
    }
    player.sees("Design a ritual for it").sees("18:00");
}

#[test]
fn a_casting_takes_the_day_and_whoever_cannot_wait_is_turned_away_by_choice() {
    let mut player = tam_waits();
    let una = "[[needs]]\nname = 'Una'\nkind = 'ward'\ndeadline = 'day 1, 23:00'\n";
    let party = player.sandbox.read("party.toml");
    player.sandbox.write("party.toml", party + una);
    player = player.restart();
    player
        .go("Solo")
        .enter("Begin a new season")
        .press("<enter>");
    player
        .enter("Tam")
        .press("1<enter>20<enter>20<enter><enter><enter>")
        .go("Solo");
    player
        .sees("today's work is done")
        .enter("Una")
        .sees("TOO LATE")
        .press("m")
        .sees("A day holds one");
    player
        .press("z")
        .sees("too late to do anything about Una")
        .press("x");
    let party = player.on_disk().party;
    assert_eq!(
        (party.clock.day(), party.season().unwrap().troubles(&party)),
        (2, 2)
    );
}

#[test]
fn a_way_that_counts_on_mastery_leads_to_the_lesson_and_not_to_the_casting() {
    let sandbox = super::table();

    // Nothing in it can be bettered for free, so the way leaves it as it is.
    let ritual = "name = 'Vigil'\nspell = 'Arcane Lock'\ntoll.weariness = 'exhausted'\n[casting]\nhour_per_check = true\nskills = [{ name = 'Knowledge (arcana)', successes = 1 }, { name = 'Spellcraft', successes = 1 }]\n";
    sandbox.write("rituals/vigil.toml", ritual);
    let need = "[[needs]]\nname = 'Tam'\nkind = 'ward'\ndeadline = 'day 9, 18:00'\nspells = ['Arcane Lock']\n";
    let party = format!(
        "story.solo = true\n{}learned = ['Vigil']\n{need}",
        super::ADA
    );
    sandbox.write("party.toml", party);
    let mut player = Player::in_sandbox(sandbox);
    player.go("Solo").enter("Tam").press("1t");
    player.until("<down>", |line| line.contains("enter master it"));
    player.press("<enter>").sees("Master Vigil");
    assert!(player.session.model.library.open.is_empty());
}

#[test]
fn an_effect_of_ones_own_is_aimed_at_the_need_that_it_is_designed_for() {
    let mut player = tam_waits();
    player.press("dZyx<enter>1<enter><^S>");
    player.go("Circle").sees("Tam");
    player.go("Solo").sees("Zyx:");
}

#[test]
fn a_variant_of_a_mastered_ritual_has_one_figure_before_its_lesson() {
    let player = tam_waits();
    let variant = player.sandbox.read("rituals/threshold.toml").replace(
        "name = \"Threshold\"",
        "name = 'Lintel'\nvariant_of = 'Threshold'",
    );
    player.sandbox.write("rituals/lintel.toml", variant);
    let mut player = player.restart();
    player.go("Solo").sees("Lintel: 88%");
    player.open("Lintel").sees("88% for Ada, once");
}

#[test]
fn no_rest_goes_past_the_dusk_of_the_last_night() {
    let mut player = begun();
    let dusk = player.on_disk().party.season().unwrap().dusk();
    for _ in 0..30 {
        if player.on_disk().party.clock < dusk {
            player.press("<esc><esc>").go("Solo").press("rw");
        }
    }
    assert_eq!(player.on_disk().party.clock, dusk);
}

#[test]
fn full_slots_take_no_choice_away() {
    Player::with_party()
        .press("nScrying<enter>t<enter>")
        .sees("Learn it and master it")
        .sees("slots are full")
        .sees("2  Learn it first");
}

#[test]
fn the_circle_says_what_being_exhausted_already_costs() {
    let sandbox = super::table();
    let ritual = "name = 'Vigil'\nspell = 'Alarm'\ntoll.weariness = 'exhausted'\n";
    sandbox.write("rituals/vigil.toml", ritual);
    let sheet = format!(
        "{}mastered = ['Vigil']\nharm.weariness = 'exhausted'\n",
        super::ADA
    );
    sandbox.write("party.toml", sheet);
    Player::in_sandbox(sandbox)
        .open("Vigil")
        .go("Circle")
        .sees("Ada 2 Con");
}

#[test]
fn a_catch_is_put_before_the_casting_and_its_words_are_told() {
    for road in ["<enter>", "d"] {
        let mut player = tam_waits();
        let party = player.sandbox.read("party.toml");
        let catch = "catch = 'The wolves have cubs.'\nfee = 30\napproaches = [\n\
            { label = 'Ward the fold', fees = 2, met = 'The cubs go hungry.', missed = 'The cubs grow fat.' },\n\
            { label = 'Feed them too', fees = -1, dc = -2, clues = 2 }]\n";
        player.sandbox.write("party.toml", party + catch);
        player = player.restart();
        player
            .go("Solo")
            .sees("There is a catch.")
            .press(road)
            .sees("The wolves have cubs.")
            .sees("If it works, you get 60 gp more.")
            .sees("Your purse can't pay")
            .press("2");
        assert!(player.on_disk().party.needs[0].is_undecided());
        player.press("<enter>1").sees("Cast Threshold");
        let mut player = player.restart();
        player
            .go("Solo")
            .sees("Ward the fold.")
            .sees("The cubs grow fat.")
            .press("<enter>1<enter>20<enter>20<enter><enter>")
            .sees("The cubs go hungry.");
        assert_eq!(player.on_disk().party.gp, Some(110));
        let story = player.sandbox.run(&["journal", "--story"]).out;
        assert!(
            story.contains("The wolves have cubs.") && story.contains("Ward the fold."),
            "{story}"
        );
    }
}

#[test]
fn a_season_has_one_casting_at_a_time() {
    let mut player = begun();
    let rite = player.on_disk().party.characters[0].mastered[0].clone();
    for _ in 0..2 {
        player
            .press("<esc>")
            .go("Library")
            .press(&format!("/{rite}<enter>c<enter>"));
    }
    player.sees("A casting is under way");
    let leader = player.on_disk().party.characters[0].name.clone();
    let ran = player
        .sandbox
        .run(&["cast", &rite, "--leader", &leader, "--force", "--record"]);
    assert!(ran.err.contains("A casting is under way"), "{}", ran.err);
}
