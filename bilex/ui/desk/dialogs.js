// What opens over a card: the concordance, the entry editor, and two short questions.

function openConcordance(screen, card) {
  const words = [card.word, card.focused?.word].filter(Boolean).map((word, place) => ({ word, language: card.run.languages[place] }));
  const [tabs, lines, footer] = [h(".row"), h("ol.lines", { tabindex: 0, autofocus: true }), h(".row")];
  let chosen;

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
    screen.link.ask("concordance", () => ({ ...asked, start: lines.children.length }), ([total, page], { start }) => {
      if (asked !== chosen || start !== lines.children.length) return;
      lines.append(...page.map(lineOf));
      const shown = lines.children.length;
      fill(footer, h("small", `${number(shown)} of ${counted(total, "sentence")}`), shown < total && button("Show more", fetchMore, { style: "quiet" }));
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
  const accepting = card.run.reverse || !card.marks.size ? [card.focused].filter(Boolean) : card.ticked;
  const { source, part_of_speech } = card.pair(card.focused?.word);
  const dialog = screen.openDialog("wide", "Edit the entry", h("p.absent.late", "Opening…"));
  const save = ({ verdicts, edit }) => {
    const written = translationsIn(edit.wordings).map(({ word }) => word);
    const onCard = (target) => (card.run.reverse ? card.focused.word : target);
    const ownsPair = ({ target }) => !card.run.reverse || sameWord(target, card.word);
    for (const { word } of accepting) card.marks.delete(word);
    for (const word of written.filter((target) => ownsPair({ target }))) card.type(onCard(word));
    for (const { target } of verdicts.filter((v) => v.verdict === "rejected" && ownsPair(v))) card.marks.set(onCard(target), "rejected");
    card.kept = card.kept.filter(({ word }) => !accepting.some((candidate) => candidate.word === word));
    dialog.close();
    screen.confirm({ edit, verdicts });
  };
  screen.link.ask("entry", () => ({ word: source }), (entry) => {
    if (!entry.wordings[0].senses.length) entry.wordings[0].part_of_speech = part_of_speech;
    const editor = new Editor(screen, entry, save);
    for (const { word } of accepting) {
      editor.include(card.pair(word).target, card.kept.filter((kept) => kept.word === word).map((kept) => kept.example));
    }
    fill(dialog.querySelector(".dialog-body"), editor.render());
    dialog.querySelector("input.text, input").focus();
  });
}

function askInDialog(screen, title, label, attributes, submitLabel, onSubmit, ...more) {
  const input = h("input", { autofocus: true, autocomplete: "off", ...attributes });
  const submit = (event) => {
    event.preventDefault();
    dialog.close();
    onSubmit(input.value.trim());
  };
  const form = h("form", { onsubmit: submit }, h("label", label, input), h("button.primary", h("kbd", "Enter"), submitLabel));
  const dialog = screen.openDialog("question", title, form, more);
  return dialog;
}

function openFlagNote(screen) {
  askInDialog(screen, "Flag with a note", "What needs a second look?", { dir: "auto" }, "Flag", (note) => screen.flag(note));
}

function openLemma(screen, card) {
  const [language, otherLanguage] = card.run.languages;
  const strikeHeadword = (into) => {
    if (into) return screen.act({ kind: "merge", into }, `${card.word} merged into ${into}`);
    const verdicts = card.queue === "sample" ? (card.rejectUnmarked((c) => card.mustJudge(c)), card.verdicts()) : [];
    screen.act({ kind: "no-word", verdicts, sample: card.queue === "sample" }, `${card.word} is no word`);
  };
  const strikeCandidate = (into) => {
    const { word } = card.focused;
    const summary = into ? `${word} merged into ${into}` : `${word} is no word`;
    const side = card.run.reverse ? "source" : "target";
    screen.deck.stay(screen.link.post({ kind: into ? "merge" : "no-word", side, word, into, summary }), summary);
    card.marks.delete(word);
    remove(card.candidates, card.focused);
    if (into) card.type(into);
    card.look(card.focus);
    screen.render();
  };
  const ask = (word, code, strike, other) => {
    const label = h("span", "The right lemma for ", h("b", screen.word(word, code)), ". Leave it empty if this is no word at all.");
    const dialog = askInDialog(screen, "Wrong lemma", label, screen.inLanguage(code), "Save", strike, h("small", "Later runs respect this."), other && button(other.label, () => (dialog.close(), other.open()), { style: "quiet" }));
  };
  const candidate = card.focused && {
    label: h("span", "Mend the candidate ", screen.word(card.focused.word, otherLanguage), " instead"),
    open: () => ask(card.focused.word, otherLanguage, strikeCandidate),
  };
  ask(card.word, language, strikeHeadword, candidate);
}
