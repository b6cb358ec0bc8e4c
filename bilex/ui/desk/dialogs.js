// What opens over a card: the concordance, the entry editor, and two short questions.

function openConcordance(screen, card) {
  const words = [card.word, card.focused?.word].filter(Boolean).map((word, place) => ({ word, language: card.run.languages[place] }));
  const [tabs, lines, footer] = [h(".row"), h("ol.lines", { tabindex: 0, autofocus: true }), h(".row")];
  let chosen, remaining;

  const lineOf = ([[text, spans, language], translation, corpus]) => {
    const characters = Array.from(text);
    const [start, end] = spans[0] ?? [0, 0];
    const part = (from, to) => characters.slice(from, to).join("");
    return h(
      "li",
      h(".in-context", { ...screen.inLanguage(language), title: text }, h("span.before", h("span", part(0, start))), h("mark", part(start, end)), h("span.after", part(end))),
      h(".row", translation && lineView(screen, translation, "span.gloss"), h("cite", { dir: "auto" }, corpus)),
    );
  };
  const fetchMore = () => {
    const asked = chosen;
    screen.link.ask("concordance", () => dialog.open && { ...asked, start: lines.children.length }, ([total, page], { start }) => {
      if (asked !== chosen || start !== lines.children.length) return;
      lines.append(...page.map(lineOf));
      remaining = total - lines.children.length;
      fill(footer, h("small", `${number(total - remaining)} of ${counted(total, "sentence")}`));
    });
  };
  const choose = (word) => {
    chosen = word;
    const tab = (option) => button(screen.word(option.word, option.language), () => choose(option), { "aria-pressed": String(option === word) });
    fill(tabs, words.map(tab), words.length > 1 && h("small", h("kbd", "←"), " ", h("kbd", "→"), " switch"));
    fill(lines).focus();
    fill(footer, h("small", "Searching…"));
    fetchMore();
  };

  lines.onscroll = () => lines.scrollHeight - lines.scrollTop < 2 * lines.clientHeight && remaining && fetchMore();
  const dialog = screen.openDialog("concordance", "Concordance", tabs, lines, footer);
  dialog.onkeydown = (event) => {
    if (keyOf(event) === "C" && !event.ctrlKey && !event.metaKey) dialog.close();
    else if (event.code === "ArrowLeft") choose(words[0]);
    else if (event.code === "ArrowRight") choose(words.at(-1));
  };
  choose(words[0]);
}

function openEditor(screen, card) {
  if (card.run.reverse && !card.focused) return;
  const accepting = card.run.reverse ? [card.focused] : card.accepting;
  const { source, part_of_speech } = card.pair(card.focused?.word);
  const dialog = screen.openDialog("wide", "Edit the entry", h("p.absent.late", "Opening…"));
  const save = ({ verdicts, edit }) => {
    const written = translationsIn(edit.wordings).map(({ word }) => word);
    const onCard = (target) => (card.run.reverse ? card.focused.word : target);
    const ownsPair = ({ target }) => !card.run.reverse || sameWord(target, card.word);
    for (const { word } of accepting) card.marks.delete(word);
    for (const word of written.filter((target) => ownsPair({ target }))) card.type(onCard(word));
    for (const { target } of verdicts.filter((v) => v.verdict === "rejected" && ownsPair(v))) card.marks.set(onCard(target), "rejected");
    card.kept = card.kept.filter(({ word }) => card.pair(word).source !== source);
    dialog.close();
    screen.confirm({ edit, verdicts });
  };
  screen.link.ask("entry", () => dialog.open && { word: source }, (entry) => {
    if (!entry.wordings[0].senses.length) entry.wordings[0].part_of_speech = part_of_speech;
    const editor = new Editor(screen, entry, save);
    for (const { word } of accepting) {
      editor.include(card.pair(word).target, card.kept.filter((kept) => kept.word === word).map((kept) => kept.example));
    }
    for (const { source: word, target, verdict } of card.verdicts()) {
      if (verdict === "rejected" && word === source) editor.exclude(target);
    }
    fill(dialog.querySelector(".dialog-body"), editor.render());
    editor.focus();
  });
}

function openFlagNote(screen) {
  screen.prompt("Flag with a note", "What needs a second look?", { dir: "auto" }, (note) => screen.flag(note));
}

function openHeadwordLemma(screen, card) {
  const [language, otherLanguage] = card.run.languages;
  const mend = (action) => {
    const sample = card.queue === "sample" && action.kind === "no-word";
    card.reset();
    if (sample) card.rejectUnmarked((candidate) => card.mustJudge(candidate));
    screen.act({ ...action, sample, verdicts: card.verdicts() });
  };
  const toCandidate = () => {
    dialog.close();
    openCandidateLemma(screen, card);
  };
  const label = card.focused && h("span", "Mend the candidate ", screen.word(card.focused.word, otherLanguage), " instead");
  const dialog = screen.promptForLemma(card.word, language, mend, label && button(label, toCandidate, { key: "⇧W", style: "quiet" }));
}

function openCandidateLemma(screen, card) {
  if (!card.focused) return;
  const { word } = card.focused;
  screen.promptForLemma(word, card.run.languages[1], (action) => {
    screen.deck.stay(screen.link.post({ ...action, word, side: card.run.reverse ? "source" : "target" }), action.summary);
    card.marks.delete(word);
    remove(card.candidates, card.focused);
    if (action.into) card.type(action.into);
    card.look(card.focus);
    screen.askForCards({ afresh: true });
    screen.render();
  });
}
