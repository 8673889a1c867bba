import { showLists } from "../ui/dialogs";

export function showHelp(): void {
  showLists("How the studio works", [
    {
      heading: "The text is the mission",
      lines: [
        "Whatever you draw or fill in is written into the text, and whatever you type shows on the map.",
        "`Ctrl+Z` takes back either. `Ctrl+S` downloads the file.",
        "Mistakes are listed under the text. Pick one to see why, and how to mend it.",
      ],
    },
    {
      heading: "On a map",
      lines: [
        "Drag the table to look around. Zoom with the wheel, two fingers, or `+` and `-`.",
        "The arrows move a cursor, and `Enter` does there what a click would. A second click picks what is underneath.",
        "`Shift` with an arrow moves what is selected. `R` turns it, `F` flips it, and `Delete` removes it.",
        "`V` shows sight and distance. `Escape` puts the tool down.",
      ],
    },
    {
      heading: "In the text",
      lines: [
        "`Ctrl+Space` lists what can come next. Point at a name, a card or a rule to read about it.",
        "`F2` renames, `Shift+Alt+F` tidies, `Ctrl+F` searches, and `F8` goes to the next mistake.",
      ],
    },
  ]);
}
