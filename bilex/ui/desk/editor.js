// The entry editor: homographs, senses, translations and examples of one source word.

const SUGGESTIONS = {
  part_of_speech: ["noun", "verb", "adjective", "adverb", "name", "pronoun", "preposition", "conjunction", "interjection", "phrase"],
  gender: ["masculine", "feminine", "neuter", "common"],
  label: ["formal", "informal", "slang", "literary", "figurative", "technical", "dated", "regional", "offensive"],
};
const blankSense = () => ({ label: "", note: "", examples: [], translations: [] });
const blankTranslation = (word = "") => ({ word, text: word, gender: "" });
const translationsIn = (wordings) => wordings.flatMap((w) => w.senses).flatMap((s) => s.translations);

class Editor {
  /** `entry` is the server's answer. `onSave` receives the verdicts and wordings to post. */
  constructor(screen, entry, onSave, ...tools) {
    Object.assign(this, { screen, entry, onSave, tools });
    this.draftKey = `bilex:draft:${screen.project.seat}:${entry.word}`;
    this.element = h("form.editor", {
      onsubmit: (event) => (event.preventDefault(), this.save()),
      oninput: () => this.keepDraft(),
    });
    const draft = JSON.parse(localStorage.getItem(this.draftKey));
    this.draft = draft ?? this.freshDraft();
    this.changed = Boolean(draft);
  }

  freshDraft() {
    const { revision, wordings } = structuredClone(this.entry);
    if (!wordings[0].senses.length) wordings[0].senses.push(blankSense());
    return { revision, wordings, before: translationsIn(wordings).map((t) => t.word) };
  }

  /** Bring in what is ticked on a card. */
  include(word, example) {
    const senses = this.draft.wordings.flatMap((wording) => wording.senses);
    const holder = senses.find((sense) => sense.translations.some((t) => sameWord(t.word, word)));
    if (!holder) senses[0].translations.push(blankTranslation(word));
    const { examples } = holder ?? senses[0];
    for (const kept of example) {
      if (!examples.some((old) => old.source === kept.source)) examples.push(kept);
    }
  }

  /** Leave out what is rejected on a card. */
  exclude(word) {
    for (const sense of this.draft.wordings.flatMap((wording) => wording.senses)) {
      sense.translations = sense.translations.filter((translation) => !sameWord(translation.word, word));
    }
  }

  focus() {
    this.element.querySelector("input.text").focus();
  }

  keepDraft() {
    localStorage.setItem(this.draftKey, JSON.stringify(this.draft));
    this.changed = true;
    this.element.querySelector(".unsaved").hidden = false;
  }

  /** Apply a change of structure, and put the focus on the field of what it returns. */
  change(apply) {
    this.render(apply());
    this.keepDraft();
  }

  discard() {
    localStorage.removeItem(this.draftKey);
    this.draft = this.freshDraft();
    this.changed = false;
    this.render();
  }

  save() {
    const { word } = this.entry;
    const { revision, wordings, before } = this.draft;
    for (const sense of wordings.flatMap((wording) => wording.senses)) {
      sense.translations = sense.translations.filter((t) => t.text.trim());
      sense.examples = sense.examples.filter((e) => e.source.trim() || e.target.trim());
      for (const translation of sense.translations) translation.word ||= translation.text;
    }
    const after = translationsIn(wordings);
    const verdict = (target, verdict) => ({ source: word, target, verdict });
    const verdicts = [
      ...before.filter((old) => !after.some((t) => sameWord(t.word, old))).map((old) => verdict(old, "rejected")),
      ...after.filter((t) => t.status !== "accepted").map((t) => verdict(t.word, "accepted")),
    ];
    localStorage.removeItem(this.draftKey);
    this.onSave({ verdicts, edit: { word, revision, wordings } });
  }

  field(object, name, label, language, attributes = {}) {
    const input = h("input", {
      value: object[name],
      oninput: () => (object[name] = input.value),
      placeholder: label,
      title: label,
      "aria-label": label,
      autocomplete: "off",
      spellcheck: "false",
      list: name in SUGGESTIONS && name,
      ...(language ? this.screen.inLanguage(language) : { dir: "auto" }),
      ...attributes,
    });
    input.classList.add(name);
    if (!this.fields.has(object)) this.fields.set(object, input);
    return input;
  }

  tool(label, apply, attributes) {
    return button(label, () => this.change(apply), { style: "quiet", ...attributes });
  }

  render(focused) {
    this.fields = new Map();
    const { wordings } = this.draft;
    if (!translationsIn(wordings).length) wordings[0].senses[0].translations.push(blankTranslation());
    fill(
      this.element,
      h(".editor-entries", flagView(this.entry.flag), wordings.map((wording) => this.entryView(wording)), this.historyView()),
      h(
        "footer",
        h("button.primary", { type: "submit" }, h("kbd", "Enter"), "Save entry"),
        button("Add a homograph", () => this.change(() => this.addHomograph(blankTranslation()))),
        this.tools,
        h("span.unsaved", { hidden: !this.changed }, "○ Changes not saved yet", button("Discard", () => this.discard(), { style: "quiet" })),
      ),
      Object.entries(SUGGESTIONS).map(([id, values]) => h("datalist", { id }, values.map((value) => h("option", value)))),
    );
    this.fields.get(focused)?.focus();
    return this.element;
  }

  addHomograph(...translations) {
    const [{ headword, part_of_speech }] = this.draft.wordings;
    const wording = { id: `e${randomId()}`, headword, part_of_speech, gender: "", note: "", senses: [{ ...blankSense(), translations }] };
    this.draft.wordings.push(wording);
    return wording;
  }

  entryView(wording) {
    const { wordings } = this.draft;
    const addSense = () => {
      const translation = blankTranslation();
      wording.senses.push({ ...blankSense(), translations: [translation] });
      return translation;
    };
    return h(
      "fieldset.entry",
      h(
        ".row",
        wordings.length > 1 && h("b.homograph", wordings.indexOf(wording) + 1),
        this.field(wording, "headword", "Headword", this.screen.project.source, { required: true, pattern: ".*\\S.*" }),
        this.field(wording, "part_of_speech", "Part of speech"),
        this.field(wording, "gender", "Gender"),
        this.field(wording, "note", "Note on the entry"),
      ),
      wording.senses.map((sense) => this.senseView(wording, sense)),
      this.tool("+ Sense", addSense),
    );
  }

  senseView(wording, sense) {
    const { source, target } = this.screen.project;
    const add = (list, item) => () => (list.push(item), item);
    return h(
      ".sense",
      h("b", `${wording.senses.indexOf(sense) + 1}.`),
      h(
        ".sense-parts",
        sense.translations.map((translation) => this.translationView(sense, translation)),
        h(".row", this.field(sense, "label", "Usage label"), this.field(sense, "note", "Note on the sense")),
        sense.examples.map((example) =>
          h(
            ".row",
            this.field(example, "source", "Example", source),
            this.field(example, "target", "Example in translation", target),
            this.tool("✕", () => remove(sense.examples, example), { "aria-label": "Remove the example" }),
          ),
        ),
        h(
          ".row",
          this.tool("+ Translation", add(sense.translations, blankTranslation())),
          this.tool("+ Example", add(sense.examples, { source: "", target: "", corpus: "" })),
        ),
      ),
    );
  }

  translationView(sense, translation) {
    const { target } = this.screen.project;
    const { word, text, status, reviewer } = translation;
    return h(
      ".row",
      this.field(translation, "text", "Translation", target),
      this.field(translation, "gender", "Gender"),
      this.mover(sense, translation),
      this.tool("✕", () => remove(sense.translations, translation), { "aria-label": `Reject ${text}`, title: "Reject" }),
      h(
        "small",
        word && word !== text && ["found as ", this.screen.word(word, target), " · "],
        status === "bulk" ? "not individually checked" : reviewer,
      ),
    );
  }

  mover(from, translation) {
    const { wordings } = this.draft;
    const places = wordings.flatMap((wording, entry) => {
      const prefix = wordings.length > 1 ? `Entry ${entry + 1}, sense` : "Sense";
      return [
        ...wording.senses.map((sense, n) => [`${prefix} ${n + 1}`, () => sense, sense === from]),
        [`${prefix} ${wording.senses.length + 1} (new)`, () => wording.senses[wording.senses.push(blankSense()) - 1]],
      ];
    });
    places.push(["A new homograph", () => this.addHomograph().senses[0]]);
    const move = ({ target }) =>
      this.change(() => {
        remove(from.translations, translation);
        places[target.selectedIndex][1]().translations.push(translation);
        return translation;
      });
    const options = places.map(([label, , selected]) => h("option", { selected }, label));
    return h("select", { onchange: move, "aria-label": `Sense of ${translation.text}` }, options);
  }

  historyView() {
    const rows = this.entry.history.map((action) =>
      h(
        action.undone_by ? "li.undone" : "li",
        h("time", new Date(action.made_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
        h("b", { dir: "auto" }, action.reviewer),
        h("span", action.summary, action.kind === "bulk" || action.kind === "import" ? ` (${action.kind})` : ""),
        action.undone_by && h("small", "undone by ", h("bdi", action.undone_by)),
      ),
    );
    return h("section.history", h("h3", "History"), rows.length ? h("ol", rows) : h("small", "Nothing has been decided yet."));
  }
}
