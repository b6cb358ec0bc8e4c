// The dictionary screen: search the entries, edit one, and settle disagreements.

const PAGE = 100;

class Dictionary extends Screen {
  constructor(component) {
    super(component);
    Object.assign(this, { count: PAGE, undos: [], results: h("ol.results"), tally: h(".row"), pane: h(".pane"), tools: h(".row"), last: h(".row.last") });
    this.query = h("input", { type: "search", dir: "auto", placeholder: "Search in either language", "aria-label": "Search the dictionary", autocomplete: "off" });
    this.query.oninput = () => ((this.count = PAGE), this.search());
    this.query.addEventListener("keydown", (event) => this.onSearchKey(event));
    fill(
      this.root,
      h(".browser", h(".finder", this.query, this.results, this.tally), h(".worktop", this.tools, this.pane)),
      h(".status", this.last, this.notice, this.saveState),
    );
    this.refresh();
    this.query.focus({ preventScroll: true });
  }

  /** Enter opens the first result, and the arrows its neighbours. */
  onSearchKey(event) {
    const results = [...this.results.querySelectorAll("button")];
    const at = results.findLastIndex((result) => result.ariaCurrent);
    const place = { Enter: 0, ArrowDown: at + 1, ArrowUp: at - 1 }[event.key];
    if (event.isComposing || !results[place]) return;
    event.preventDefault();
    results[place].click();
    results[place].scrollIntoView({ block: "nearest" });
  }

  refresh() {
    this.search();
    this.link.ask("disputes", () => ({}), (disputes) => {
      this.disputes = disputes;
      const [total] = disputes;
      const label = total ? `⚠ ${counted(total, "disagreement")} to settle` : "No disagreements";
      fill(this.tools, button(label, () => this.open(null), { style: total ? "attention" : "quiet" }));
      if (!this.opened) this.showDisputes();
    });
    if (this.opened) this.open(this.opened);
    const last = this.undos.at(-1);
    fill(this.last, last && [h("small.clipped", "Last: ", h("bdi", last.summary)), button("Undo", () => this.undo(), { style: "quiet" })]);
  }

  act(action) {
    this.undos.push({ token: this.link.post({ side: "source", ...action }), summary: action.summary });
    this.refresh();
  }

  undo() {
    this.link.post({ kind: "undo", undoes: this.undos.pop().token });
    this.refresh();
  }

  search() {
    this.link.ask("search", () => ({ text: this.query.value, count: this.count }), ([total, found], { text, count }) => {
      const word = text.trim();
      const exists = found.some(([key]) => sameWord(key, word));
      fill(this.results, found.map(([key, wording]) => this.resultView(key, wording)));
      fill(
        this.tally,
        h("small", total || word ? counted(total, "headword") : "No entries yet. Accept candidates on the Review page, or import a glossary."),
        count < total && button("Show more", () => ((this.count += 4 * PAGE), this.search()), { style: "quiet" }),
        word && !exists && button(h("span.clipped", "+ New entry ", h("bdi", word)), () => this.open(word), { style: "quiet" }),
      );
    });
  }

  resultView(key, { headword, part_of_speech, senses }) {
    const { source, target } = this.project;
    const senseText = ({ translations }) => translations.map(({ text }) => text).join(", ");
    const unchecked = senses.some((sense) => sense.translations.some(({ status }) => status === "bulk"));
    const label = [
      h("span.clipped", h("b", this.word(headword, source)), " ", h("small", [part_of_speech, unchecked && "not checked"].filter(Boolean).join(" · "))),
      h("span.clipped", this.word(senses.map(senseText).join("; "), target)),
    ];
    return h("li", button(label, () => this.open(key), { "data-key": key, "aria-current": key === this.opened && "true" }));
  }

  open(word) {
    this.opened = word;
    for (const result of this.results.querySelectorAll("button")) result.ariaCurrent = result.dataset.key === word ? "true" : null;
    if (!word) return this.showDisputes();
    this.link.ask("entry", () => ({ word }), (entry) => {
      if (word !== this.opened) return;
      const act = (action) => {
        this.pane.inert = true; // until the saved entry is back, with its new revision
        this.act({ word: entry.word, ...action });
      };
      const save = (changes) => act({ kind: "edit", summary: `${entry.word} edited`, ...changes });
      const mend = button("Wrong lemma", () => this.promptForLemma(entry.word, this.project.source, act));
      const editor = new Editor(this, entry, save, mend);
      fill(this.pane, editor.render()).inert = false;
      if (!entry.history.length) editor.focus();
    });
  }

  showDisputes() {
    const [total, disputes, agreement] = this.disputes;
    const [pairs, share, kappa] = agreement ?? [];
    const row = ([source, target, acceptedBy, rejectedBy]) => {
      const settle = (label, verdict) =>
        button(label, () => this.act({ kind: "settle", word: source, verdicts: [{ source, target, verdict }], summary: `${source}: ${target} settled as ${verdict}` }), { "aria-label": `${label} ${source} ${target}` });
      const cells = [h("b", this.word(source, this.project.source)), this.word(target, this.project.target), h("bdi", acceptedBy.join(", ")), h("bdi", rejectedBy.join(", "))];
      return h("tr", cells.map((cell) => h("td", cell)), h("td", h(".row", settle("Accept", "accepted"), settle("Reject", "rejected"))));
    };
    const heading = h("tr", ["Headword", "Translation", "Accepted by", "Rejected by", "Settle"].map((title) => h("th", title)));
    fill(
      this.pane,
      h(
        ".disputes",
        total ? [h("p", "A disputed pair stays out of the dictionary, and out of what runs learn from, until it is settled."), h("table", heading, disputes.map(row))] : h("p.absent", "Choose an entry to edit it and see its history."),
        agreement && h("p", h("small", `Reviewers agree on ${percent(share)} of the ${counted(pairs, "pair")} that more than one has checked`, kappa === null ? "." : ` (kappa ${kappa.toFixed(2)}).`)),
      ),
    ).inert = false;
  }
}

export default (component) => mount(Dictionary, component);
