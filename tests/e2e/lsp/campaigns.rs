//! A `.campaign` file in an editor.

use super::client::Client;
use super::editor::position_after;
use crate::common::{Holotable, SMALL_MISSION, items, strings};
use serde_json::{Value, json};

const CAMPAIGN: &str = r#"campaign "Short"

stages {
  introduction, threat level 2
  finale, threat level 3
}

introduction mission "Small" { unlock "Last" }
finale mission "Last" at the table
"#;

struct Editor {
    client: Client,
    uri: String,
    holotable: Holotable,
}

impl Editor {
    fn new(text: &str) -> (Self, Vec<Value>) {
        let holotable = Holotable::new().file("small.mission", SMALL_MISSION);
        let uri = url::Url::from_file_path(holotable.path("short.campaign"))
            .unwrap()
            .to_string();
        let mut client = Client::initialized().unwrap();
        let findings = client.open(&uri, text).unwrap();
        (Self { client, uri, holotable }, findings)
    }

    /// With the cursor at the end of `before`, which the document begins with.
    fn ask(&mut self, method: &str, before: &str) -> Value {
        let params = json!({
            "textDocument": { "uri": self.uri },
            "position": position_after(before),
            "context": { "includeDeclaration": true },
        });
        self.client.request(&format!("textDocument/{method}"), params).unwrap()["result"].take()
    }
}

fn up_to(phrase: &str) -> &'static str {
    &CAMPAIGN[..CAMPAIGN.find(phrase).unwrap() + phrase.len()]
}

#[test]
fn findings_follow_the_text_and_the_missions_on_disk() {
    let (mut editor, findings) = Editor::new(&CAMPAIGN.replace("unlock \"Last\"", "unlock \"Lost\""));
    assert_eq!(strings(&json!(findings), "code"), ["unknown-mission"]);
    assert!(
        editor
            .client
            .change(&editor.uri, 1, json!({ "text": CAMPAIGN }))
            .unwrap()
            .is_empty()
    );

    editor
        .holotable
        .write("small.mission", format!("{SMALL_MISSION}nonsense\n"));
    let findings = editor.client.findings(&editor.uri).unwrap();
    assert!(
        findings[0]["message"]
            .as_str()
            .unwrap()
            .contains("small.mission has an error")
    );
}

#[test]
fn titles_lead_to_their_declarations_and_files() {
    let (mut editor, _) = Editor::new(CAMPAIGN);
    assert_eq!(
        strings(&editor.ask("documentSymbol", ""), "name"),
        ["Short", "stages", "Small", "Last"]
    );
    assert_eq!(
        editor.ask("definition", up_to("unlock \"La"))[0]["range"]["start"]["line"],
        8
    );
    assert_eq!(items(&editor.ask("references", up_to("unlock \"La"))).len(), 2);

    let file = editor.ask("definition", up_to("mission \"Sm"));
    assert!(file[0]["uri"].as_str().unwrap().ends_with("/small.mission"));
    let hover = editor.ask("hover", up_to("mission \"Sm"));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("  ending \""));
}

#[test]
fn completion_and_formatting_are_those_of_a_campaign() {
    let (mut editor, _) = Editor::new(&CAMPAIGN.replace("at the table", "at   the table"));
    assert_eq!(
        strings(&editor.ask("completion", up_to("unlock \"")), "label"),
        ["Small", "Last"]
    );
    assert_eq!(
        strings(&editor.ask("completion", up_to("level 2\n  ")), "label"),
        ["finale", "introduction", "optional", "side", "story"]
    );
    assert_eq!(
        editor.ask("formatting", "")[0]["newText"],
        "finale mission \"Last\" at the table\n"
    );
}
