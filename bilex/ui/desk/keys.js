// Every command, with its keys. Buttons and the help are drawn from this one table.

const COMMANDS = {
  confirm: { keys: ["Enter", "Space"], help: "Save the marks and go on; with none, accept the candidate in focus", run: (s, card) => s.confirmCard(card) },
  reject: { keys: ["X"], help: "Reject every candidate on show that is not accepted, and go on", run: (s, card) => (card.rejectUnmarked(), s.confirm()) },
  skip: { keys: ["S", "→"], help: "Skip: no verdict, and the word comes back last", run: (s) => s.skip() },
  flag: { keys: ["F"], help: "Flag for later; with Shift, add a note", run: (s, card, shift) => (shift ? openFlagNote(s) : s.flag("")) },
  type: { keys: ["T"], help: "Type a translation", run: (s) => s.typing.focus() },
  edit: { keys: ["E"], help: "Edit the entry: forms, senses, homographs, notes, history", run: openEditor },
  lemma: { keys: ["W"], help: "Wrong lemma: merge it, or mark it as no word; with Shift, the candidate", run: (s, card, shift) => (shift ? openCandidateLemma : openHeadwordLemma)(s, card) },
  down: { keys: ["↓"], help: "Show the evidence for the next candidate", repeats: true, run: (s, card) => card.look(card.focus + 1) },
  up: { keys: ["↑"], help: "Show the evidence for the candidate before", repeats: true, run: (s, card) => card.look(card.focus - 1) },
  more: { keys: ["M"], help: "Show more candidates", run: (s, card) => (card.shown = card.candidates.length) },
  example: { keys: ["N"], help: "Show the next pair of examples", run: (s, card) => s.nextExample(card) },
  keep: { keys: ["K"], help: "Keep these examples in the entry", run: (s, card) => s.keepExample(card) },
  concordance: { keys: ["C"], help: "Open the concordance", run: openConcordance },
  back: { keys: ["B", "←"], help: "Go back a card, undoing nothing", always: true, run: (s) => (s.deck.at = Math.max(s.deck.at - 1, 0)) },
  undo: { keys: ["U", "Ctrl+Z"], help: "Undo the last action", always: true, run: (s) => s.undo() },
  filters: { keys: ["Q"], help: "Choose the run and the filters", always: true, run: (s) => s.deal && openFilters(s) },
  apply: { keys: ["Shift+A"], help: "Apply the decisions to the other headwords, in the background", always: true, run: (s) => s.job.apply() },
  help: { keys: ["?"], help: "List the keys", always: true, run: openHelp },
};
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", NumpadEnter: "Enter" };

/** Go by the letter on a Latin layout, and by the key's place under any other input method. */
function keyOf({ key, code, shiftKey }) {
  if (key === "?" || (code === "Slash" && shiftKey)) return "?";
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return KEY_NAMES[code] ?? code.replace(/^(Key|Digit|Numpad)/, "");
}

function commandFor(event) {
  const key = keyOf(event);
  const names = event.ctrlKey || event.metaKey ? [`Ctrl+${key}`] : [key, event.shiftKey && `Shift+${key}`];
  return Object.keys(COMMANDS).find((name) => COMMANDS[name].keys.some((listed) => names.includes(listed)));
}

/** Fields keep their keys, and a button reached with Tab keeps Enter and Space. */
function belongsElsewhere(event) {
  const [target] = event.composedPath();
  const owners = {
    "input, textarea": true,
    select: ["Enter", "Space", "↑", "↓"].includes(keyOf(event)),
    ":is(button, a, summary):not([role=dialog] *)": ["Enter", "Space"].includes(keyOf(event)),
  };
  return event.altKey || Object.entries(owners).some(([selector, owns]) => owns && target.matches?.(selector));
}

function openHelp(screen) {
  const row = (keys, help) => [h("dt", keys.map((key) => h("kbd", key))), h("dd", help)];
  const dialog = screen.openDialog(
    "help",
    "Keys",
    h(
      "dl",
      { tabindex: -1, autofocus: true },
      row(["1–9"], "Accept a candidate, or take the mark off"),
      row(["Shift+1–9"], "Reject a candidate, or take the mark off"),
      Object.values(COMMANDS).map(({ keys, help }) => row(keys, help)),
    ),
    h("small", "A candidate that you leave unmarked gets no verdict, and may be proposed again."),
  );
  dialog.addEventListener("keydown", (event) => keyOf(event) === "?" && dialog.close());
}
