//! The groups of an import: their cards, their numbers and where they arrive.

use super::*;

const OFFICER: &str = "DG004";
const VADER: &str = "DG072";
const WALKER: &str = "DG014";

#[test]
fn a_custom_character_keeps_its_size_traits_and_cost() {
    let card = json!({"characterType": 2, "cost": 7, "rcost": 3, "size": 2, "health": 6, "speed": 3, "attackType": 1,
        "miniSize": 1, "isElite": true, "traits": ["Creature", "Gourmet"], "groupTraits": [4]});
    let character = json!({"cardID": "TC1", "cardName": "Bog Hound", "groupAttack": "1Red", "groupDefense": "1Black",
        "deploymentCard": card});
    let mission = sandbox(vec![point((1, 2))], vec![start("", json!([deploy("TC1", 0)]))]);

    let text = plays(
        &merged(mission, json!({"customCharacters": [character]})),
        "expect count(large imperials) == 2; expect count(creatures) == 2",
    );
    let card = text.split("\n\n").find(|item| item.starts_with("card ")).unwrap();
    insta::assert_snapshot!("custom_character", card);
}

#[test]
fn a_custom_character_that_is_never_deployed_is_named() {
    let character = json!({"cardID": "TC1", "cardName": "Bog Hound", "deploymentCard": {"characterType": 2}});
    with_mission(&merged(
        sandbox(vec![], vec![]),
        json!({"customCharacters": [character]}),
    ))
    .run("import cold.json")
    .says("The custom character \"Bog Hound\", which the mission never deploys.");
}

#[test]
fn a_massive_figure_arrives_indoors() {
    let arrival = json!([{"eventActionType": 14, "mapSection": guid(2)}, deploy(WALKER, 0)]);
    plays(
        &sandbox(vec![point((1, 6))], vec![start("", arrival)]),
        "expect any \"AT-ST\" in vault",
    );
}

#[test]
fn health_follows_the_threat_level_however_it_is_worded() {
    let wordings = [
        "Apply +*2* Health to the Imperial Officer.",
        "Apply additional Health equal to twice the threat level to the Imperial Officer.",
        "The Imperial Officer gains additional Health equal to twice the threat level.",
        "The Imperial Officer has *3* Health instead of its listed Health.",
        "When the Imperial Officer has suffered *3* {H}, he is defeated.",
    ];
    for wording in wordings {
        let events = vec![start(wording, json!([deploy(OFFICER, 0)]))];
        plays(
            &sandbox(vec![point((3, 1))], events),
            "expect health of imperial-officer == 9",
        );
    }
}

#[test]
fn a_villain_comes_back_with_only_his_new_bonus() {
    let with_bonus = |on_defeat, bonus| {
        json!([merged(
            deploy(VADER, on_defeat),
            json!({"showMod": true, "modification": bonus})
        )])
    };
    let events = vec![
        start("", with_bonus(52, "+1 H")),
        event(52, "Again", "", with_bonus(60, "+4 Health")),
        victory(),
    ];
    plays(
        &mission(vec![point((3, 1))], events),
        "expect health of darth-vader == 17; defeat darth-vader; expect no ending; \
         expect health of darth-vader == 20; defeat darth-vader; expect ending \"Rebels win\"",
    );
}

#[test]
fn a_group_goes_to_the_highlight_that_the_text_names() {
    let unplaced = merged(deploy(OFFICER, 0), json!({"deploymentPoint": 2}));
    let entities = vec![
        highlight(11, "Here", (3, 2), "Red"),
        highlight(12, "There", (0, 2), "Green"),
    ];
    let events = vec![start(
        "Deploy the officer to the red highlighted space.",
        json!([unplaced]),
    )];
    plays(&sandbox(entities, events), "expect imperial-officer is in D3");
}

#[test]
fn a_figure_that_only_the_text_describes_is_played() {
    let described = "{-} The cook is a Rebel figure (Health: 7, Speed: 2, Defense: 1 white die).\n\
                     {-} While the cook is adjacent to a healthy hero, he cannot suffer {H}.";
    let text = "The cook can escape through the gap. When the cook is defeated, click \"Fallen\".";
    let gap = token(11, "Gap", (3, 2), text, &[("Cook escapes", 60), ("Fallen", 51)]);
    let mission = mission(vec![gap], vec![start(described, json!([])), victory()]);

    plays(
        &mission,
        "expect health of cook == 7; place cook at D3; cook moves to D2; cook interacts with gap; \
         expect ending \"Rebels win\"",
    );
    plays(
        &mission,
        "place \"Gaarkhan\" at B4; place cook at C4; cook suffers 7 damage; expect no ending; \
         place heroes at B1; cook suffers 7 damage; expect ending \"Out of time\"",
    );
}
