// Runs the TextMate grammar in the tokeniser that VS Code uses.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const root = path.join(__dirname, "../../..");
/** @param {string} file */
const read = (file) => fs.readFileSync(path.join(root, file), "utf8");

const wasm = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async (scope) => JSON.parse(read(`editors/vscode/syntaxes/${scope.replace("source.", "")}.tmLanguage.json`)),
});

/**
 * Each token that is not blank, with its innermost scope.
 * @param {string} source
 */
async function tokenise(source, language = "mission") {
  const grammar = await registry.loadGrammar(`source.${language}`);
  assert(grammar);
  let state = textmate.INITIAL;
  const tokens = source.split("\n").flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex).trim(),
      scope: scopes[scopes.length - 1].replace(/\.(mission|campaign)$/, ""),
    }));
  });
  assert.equal(state.depth, 1, "a text is left open");
  return tokens.filter((token) => token.text);
}

/**
 * @param {string} source
 * @param {Record<string, string>} expected The scope of the first token with each text.
 */
async function assertScopes(source, expected) {
  const tokens = await tokenise(source);
  const found = Object.keys(expected).map((text) => [text, tokens.find((token) => token.text === text)?.scope]);
  assert.deepEqual(Object.fromEntries(found), expected);
}

test("a shipped mission gets the right scopes", async () => {
  await assertScopes(read("missions/bunker-buster.mission"), {
    event: "storage.type",
    "Bunker Buster": "string.quoted.double",
    "core-02B": "support.constant.tile",
    E1: "constant.other.space",
    90: "constant.numeric",
    when: "keyword.control",
    deploy: "keyword.other",
    heroes: "support.type",
    wounded: "constant.language",
    "threat-level": "support.variable",
    "weak-point": "variable.other",
    "and one cracked pillar to park it under.": "string.quoted.triple",
  });
});

test("only punctuation is left plain in any shipped mission", async () => {
  const names = fs.readdirSync(path.join(root, "missions")).filter((name) => name.endsWith(".mission"));
  assert(names.length > 0);
  for (const name of names) {
    const plain = (await tokenise(read(`missions/${name}`))).filter((token) => token.scope === "source");
    assert.deepEqual(plain.filter((token) => /[^\s{}(),]/.test(token.text)), [], name);
  }
});

test("texts, comments and names that hold keywords", async () => {
  await assertScopes('say "open\nSET open-door // why\nsay "{alarm} \\" // still" tür\n// allow: may-repeat', {
    SET: "keyword.other",
    "open-door": "variable.other",
    "// why": "comment.line.double-slash",
    "{alarm}": "constant.other.placeholder",
    '\\"': "constant.character.escape",
    "// still": "string.quoted.double",
    tür: "variable.other",
    "allow:": "keyword.other.directive",
  });
});

test("every keyword of the language is known", async () => {
  const rules = [...read("grammar/mission.pest").matchAll(/^k_(\w+)/gm)];
  const keywords = rules.map((match) => match[1].replaceAll("_", "-"));
  assert(keywords.length > 100);
  const tokens = await tokenise(keywords.join("\n"));
  assert.deepEqual(tokens.filter((token) => token.scope === "variable.other"), []);
});

test("a campaign has colours for all but its punctuation", async () => {
  const keywords = [...read("grammar/campaign.pest").matchAll(/^k_(\w+)/gm)].map((match) => match[1]);
  const source = `${read("missions/cold-lantern/cold-lantern.campaign")}\n${keywords.join("\n")}`;
  const tokens = await tokenise(source, "campaign");

  assert.deepEqual(tokens.filter((token) => token.scope === "source" && /[^\s{},]/.test(token.text)), []);
  assert.equal(tokens.find((token) => token.text === "Cold Lantern")?.scope, "string.quoted.double");
  assert.equal(tokens.find((token) => token.text === "unlock")?.scope, "keyword.control");
});
