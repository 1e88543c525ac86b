//! What rituals do, as it is played at the table.

use super::*;

const HURT: &str = r#"
[[characters]]
name = "Bram"
level = 5
hp = 38
harm = { damage = 20 }

[[characters]]
name = "Cole"
level = 4
hp = 30
harm = { fate = "dead" }
"#;

fn with(keys: &str) -> Player {
    let sandbox = Sandbox::new();
    sandbox.write(
        "party.toml",
        format!("{}{HURT}", ADA.replace("= 16, Spell", "= 60, Spell")),
    );
    sandbox.write(
        "rituals/rite.toml",
        format!("name = 'Zrite'\n{}", keys.replace(';', "\n")),
    );
    let mut player = Player::in_sandbox(sandbox);
    player.open("zrite").press("c");
    player
}

#[test]
fn a_dead_friend_is_offered_first_and_raised() {
    let mut player = with("spell.name = 'Raise Dead'; toll.weariness = 'fatigued'");
    player.sees("Target    Cole").press("<enter>3e");
    player
        .sees("Cole is alive again")
        .press("<enter>")
        .go("Party")
        .sees("4/30");
}

#[test]
fn a_healer_works_until_nobody_needs_it() {
    let mut player =
        with("spell.name = 'Cure Light Wounds'; toll.other = 'a song'; printed_dc = 5");
    player
        .press("A")
        .sees("whoever needs it most")
        .press("d3")
        .sees("Nobody needs it now")
        .sees("which healed 20 hp");
    assert_eq!(player.sheet("Bram").harm.damage, 0);
}

#[test]
fn a_fiery_backlash_is_saved_against_changed_landed_and_undone() {
    let mut player = with(
        "spell.name = 'Knock'; toll.weariness = 'fatigued'; backlash.outcomes = [{ text = 'Fire.', damage = '3d6', damage_type = 'fire', save = 'ref half', condition = 'Singed' }]",
    );
    player
        .press("<enter>3ff")
        .sees("3d6 fire")
        .sees("to roll")
        .press("15<enter>20<enter>");
    player
        .sees("Ada makes the save and takes 7 fire damage.")
        .press("<down>2<enter>")
        .sees("takes 15 fire damage, and gains the condition");
    player
        .press("<down><down>x")
        .sees("Ada misses the save.")
        .press("x");
    assert_eq!(player.sheet("Ada").harm.damage, 0);
    let ada = player.press("<enter>").sheet("Ada");
    assert_eq!((ada.harm.damage, ada.conditions.len()), (15, 1));
    assert_eq!(player.press("u").sheet("Ada").harm, Default::default());
}

#[test]
fn filth_fever_runs_its_course_over_a_week_in_bed() {
    let mut player = with("spell.name = 'Knock'; toll.disease = 'filth fever'");
    player
        .press("<enter>3e<enter>")
        .go("Party")
        .press("rd7<enter>")
        .sees("it sets in");
    player
        .sees("Ada saves against filth fever")
        .press("1<enter>")
        .sees("Dex damage")
        .press("20<enter>p")
        .sees("cured");
    assert_eq!(player.press("<enter>").sheet("Ada").harm.diseases, [""; 0]);
    assert_eq!(
        player.press("u").sheet("Ada").harm.diseases,
        ["filth fever"]
    );
}

#[test]
fn harm_by_hand_takes_dice_a_save_and_several_people() {
    let mut player = with("spell.name = 'Knock'");
    player
        .go("Party")
        .press("-4<enter>-3d6<down><right><right>")
        .row("Bram")
        .press(" <enter>");
    player.press("10<enter>pf<enter>");
    assert_eq!(
        ["Ada", "Bram"].map(|who| player.sheet(who).harm.damage),
        [9, 30]
    );
}

#[test]
fn a_condition_is_in_the_bonus_and_can_be_switched_off() {
    let mut player = with("spell.name = 'Knock'; toll.weariness = 'fatigued'");
    player
        .press("?sheet<enter>")
        .row("Add a condition")
        .press("<enter>Drum<enter>")
        .row("On checks")
        .press("2<enter><esc>");
    player
        .sees("+62")
        .press("<enter>3")
        .sees("+62 (+2 Drum)")
        .press("u");
    player
        .enter("More")
        .row("Drum +2")
        .press(" <esc>c3")
        .sees("+60")
        .sees_no("Drum");
}

#[test]
fn the_designer_edits_a_success_from_the_catalogues_and_an_outcome() {
    let mut player =
        with("spell.name = 'Cure Light Wounds'; backlash.outcomes = ['Smoke.', 'Fire.']");
    player
        .press("<esc>")
        .enter("Success")
        .row("On success")
        .sees("heals 1d8+2")
        .press("<enter>")
        .row("Heals")
        .press("<enter><^U>2d8<enter><esc>");
    player
        .row("Fire.")
        .press("<enter>")
        .row("Damage")
        .press("<enter>3d6<enter><esc><^S>");
    let file = player.sandbox.read("rituals/rite.toml");
    assert!(
        file.contains("heal = \"2d8\"")
            && file.contains("['Smoke.', { text = \"Fire.\", damage = \"3d6\" }]"),
        "{file}"
    );
}

/// Ada's ritual has just failed, and the house's only backlash catches these people.
fn after_a_backlash_on(caught: &str) -> Player {
    let sandbox = table();
    sandbox.write("party.toml", format!("{ADA}{HURT}"));
    sandbox.write(
        "house-rules.toml",
        format!("[[tables.backlash]]\ntext = 'Sparks fly.'\ncaught = '{caught}'\ndoes = {{ damage = '1d6' }}\n"),
    );
    let mut player = Player::in_sandbox(sandbox);
    player
        .open("threshold")
        .press("c<enter>3ff")
        .sees("Sparks fly.");
    player
}

#[test]
fn a_bystander_can_be_added_only_to_a_backlash_that_reaches_one() {
    for caught in ["bystander", "area"] {
        let mut player = after_a_backlash_on(caught);
        player
            .sees("Press n to add a bystander")
            .press("n")
            .sees("Who was standing by?")
            .enter("Bram")
            .press("4<enter>")
            .sees("18 → 14 hp")
            .press("<enter>");
        assert_eq!(player.sheet("Bram").harm.damage, 24);
        assert_eq!(player.press("u").sheet("Bram").harm.damage, 20);
    }
    after_a_backlash_on("leader")
        .sees_no("bystander")
        .press("n")
        .sees_no("Who was standing by?");
}
