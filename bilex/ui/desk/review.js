// The review screen: it turns commands into actions, and keeps cards and evidence coming.

const DEAL_AFTER_ACTIONS = 15;
const TICK_MS = 2000;
const RENEW_MS = 60_000;
const EVIDENCE_AHEAD = 6;

class Review extends Screen {
  constructor(component) {
    super(component);
    this.deck = new Deck(this.project.seat);
    this.actionsSinceDeal = 0;
    this.build();
    const { signal } = this.stop;
    window.addEventListener("keydown", (event) => this.onKey(event), { capture: true, signal });
    window.addEventListener("pagehide", () => this.deck.remember(), { signal });
    const ticker = setInterval(() => this.tick(), TICK_MS);
    signal.addEventListener("abort", () => (clearInterval(ticker), this.deck.remember()));
    this.askForCards();
    this.job = new JobWatch(this);
    this.render();
    this.root.focus({ preventScroll: true });
  }

  build() {
    const selectors = {
      queue: ".row", progress: ".progress", job: ".job", head: "header.head", candidates: "ol.candidates", more: ".more",
      reasons: "section.reasons", evidence: ".evidence", commands: ".row.commands", last: ".row.last", attention: ".row.attention", empty: ".empty",
    };
    const parts = (this.parts = Object.fromEntries(Object.entries(selectors).map(([name, selector]) => [name, h(selector)])));
    this.typing = h("input", { placeholder: "Type a translation", "aria-label": "Type a translation", autocomplete: "off", spellcheck: "false" });
    this.typing.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      this.typing.value = "";
      this.root.focus();
    };
    const typingForm = h("form.typing", { onsubmit: (event) => (event.preventDefault(), this.takeTyped(), this.root.focus(), this.render()) }, h("kbd", "T"), this.typing);
    parts.head.ariaLive = "polite";
    this.card = h(
      "article.card",
      h(".verdicts", parts.head, parts.candidates, h(".row", typingForm, parts.more), parts.reasons),
      parts.evidence,
    );
    fill(
      this.root,
      h(".toolbar", parts.queue, parts.progress, parts.job),
      this.card,
      parts.empty,
      h("footer", parts.commands, h(".row", this.commandButton("back", "Back", "quiet"), this.commandButton("undo", "Undo", "quiet"))),
      h(".status", parts.last, this.notice, h(".row.corner", parts.attention, this.saveState, this.commandButton("help", "Keys", "quiet"))),
    );
    // A click leaves the focus with the desk, so that the next Enter confirms the card.
    this.root.onmousedown = (event) => {
      if (!event.target.closest("button") || event.target.closest("dialog")) return;
      event.preventDefault();
      this.root.focus({ preventScroll: true });
    };
  }

  commandButton(name, label, style) {
    const { keys, help } = COMMANDS[name];
    return button(label, (event) => this.command(name, event.shiftKey), { key: keys[0].replace("Shift+", "⇧"), style, title: help });
  }

  onKey(event) {
    if (belongsElsewhere(event) || this.root.querySelector("dialog[open]")) return;
    const [key, name] = [keyOf(event), commandFor(event)];
    const isDigit = /^[1-9]$/.test(key) && !event.ctrlKey && !event.metaKey;
    if (!name && !isDigit) return;
    event.preventDefault();
    event.stopPropagation();
    this.root.focus({ preventScroll: true });
    if (event.repeat && !COMMANDS[name]?.repeats) return;
    if (name) return this.command(name, event.shiftKey);
    this.deck.current?.toggle(key - 1, event.shiftKey ? "rejected" : "accepted");
    this.render();
  }

  command(name, shift) {
    this.takeTyped();
    const card = this.deck.current;
    if (card || COMMANDS[name].always) COMMANDS[name].run(this, card, shift);
    this.render();
  }

  takeTyped() {
    const word = this.typing.value.trim().replace(/\s+/g, " ");
    if (word) this.deck.current?.type(word);
    this.typing.value = "";
  }

  confirmCard(card) {
    if (!card.focused) return this.skip();
    for (const { word } of card.accepting) card.marks.set(word, "accepted");
    this.confirm();
  }

  confirm({ edit, verdicts: fromEditor = [] } = {}) {
    const card = this.deck.current;
    card.rejectUnmarked((candidate) => card.mustJudge(candidate));
    const onCard = card.verdicts();
    const isNew = (verdict) => !onCard.some(({ source, target }) => sameWord(source, verdict.source) && sameWord(target, verdict.target));
    const verdicts = [...onCard, ...fromEditor.filter(isNew)];
    const examples = card.kept.filter(({ word }) => card.marks.get(word) === "accepted").map(({ word, example }) => ({ ...card.pair(word), example }));
    const rejected = [...card.marks.values()].filter((mark) => mark === "rejected").length;
    const outcome = [card.ticked.map(({ word }) => word).join(", "), rejected && `${rejected} rejected`].filter(Boolean).join("; ");
    this.act({ kind: "review", sample: card.queue === "sample", verdicts, edit, examples, summary: `${card.word}: ${outcome || "no verdict"}` });
  }

  skip() {
    if (this.deck.at < this.deck.frontier) this.deck.at += 1;
    else this.act({ kind: "skip", summary: `${this.deck.current.word} skipped` });
  }

  flag(note) {
    const card = this.deck.current;
    this.act({ kind: "flag", note, verdicts: card.verdicts(), summary: `${card.word} flagged` });
  }

  act(action) {
    const { word, side } = this.deck.current;
    this.deck.advance(this.link.post({ ...action, word, side }), action.summary, "verdicts" in action);
    this.actionsSinceDeal += 1;
    if (this.actionsSinceDeal >= DEAL_AFTER_ACTIONS || this.deck.ahead.length < EVIDENCE_AHEAD) this.askForCards();
    this.render();
  }

  undo() {
    const last = this.deck.takeBack();
    if (!last) return;
    this.link.post({ kind: "undo", undoes: last.token });
    this.askForCards({ afresh: Boolean(last.candidates) });
  }

  nextExample(card) {
    card.example = (card.example + 1) % (card.evidence.get(card.focused?.word)?.examples.length || 1);
  }

  keepExample(card) {
    const example = exampleOnShow(card);
    if (!example) return;
    if (keptPlace(card) >= 0) return card.kept.splice(keptPlace(card), 1);
    card.kept.push({ word: card.focused.word, example });
    card.marks.set(card.focused.word, "accepted");
  }

  choose(choice) {
    this.wish = choice;
    this.deck.dropHand();
    this.askForCards();
    this.root.focus();
    this.render();
  }

  /** `afresh` has the waiting cards made again, as they are after a new run. */
  askForCards({ afresh } = {}) {
    if (afresh) this.cardsAreStale = true;
    const parameters = () => {
      const held = this.deal ? this.deck.ahead.map((card) => card.word) : null;
      const run_id = this.deal && !this.cardsAreStale ? this.deal.run.id : null;
      Object.assign(this, { actionsSinceDeal: 0, cardsAreStale: false });
      return { held, run_id, choice: this.wish };
    };
    this.dealing = true;
    this.link.ask("deal", parameters, (deal, { held, choice }) => {
      if (choice !== this.wish) return;
      const toolbar = (known) => JSON.stringify([known?.choice, known?.run]);
      const toolbarChanged = toolbar(deal) !== toolbar(this.deal);
      Object.assign(this, { deal, wish: undefined, dealtAt: Date.now(), dealing: this.link.questions.has("deal") });
      this.deck.merge(deal, held ?? []);
      if (toolbarChanged) fill(this.parts.queue, queueView(this));
      update(this.parts.progress, progressView(deal));
      update(this.parts.attention, attentionView(deal.progress));
      this.render();
    });
  }

  askForEvidence() {
    let wanted;
    const parameters = () => {
      const { cards, at, current } = this.deck;
      const inFocus = current?.focused ? [[current, current.focused.word]] : [];
      const coming = cards.slice(at, at + EVIDENCE_AHEAD).flatMap((card) => card.visible.map(({ word }) => [card, word]));
      const others = coming.filter(([card, word]) => card !== current || word !== current.focused.word);
      wanted = [...inFocus, ...others].filter(([card, word]) => !card.evidence.has(word));
      return wanted.length && { wanted: wanted.map(([card, word]) => [card.run.id, card.word, word]) };
    };
    this.link.ask("evidence", parameters, (answers) => {
      const explained = answers.map((found, place) => (wanted[place][0].evidence.set(wanted[place][1], found), wanted[place][0]));
      if (explained.includes(this.deck.current)) this.render();
      else this.askForEvidence();
    });
  }

  tick() {
    if (this.job.active) this.job.ask("job");
    const stale = Date.now() - this.dealtAt;
    if ((this.actionsSinceDeal && stale > 2 * TICK_MS) || (stale > RENEW_MS && !document.hidden)) this.askForCards();
  }

  unconfirmed() {
    return this.deck?.current?.hasUnsavedMarks && "Enter saves the marks";
  }

  render() {
    this.showSaveState();
    const { parts, deck } = this;
    const card = deck.current;
    this.card.hidden = !card;
    parts.empty.hidden = Boolean(card);
    update(parts.commands, card && commandsView(this, card));
    const last = deck.undos.at(-1);
    const hint = deck.at < deck.frontier ? `${counted(deck.frontier - deck.at, "card")} back. Change the marks and press Enter, or → to go forward.` : QUEUE_HINTS[card?.queue];
    update(parts.last, last && h("small.clipped", "Last: ", h("bdi", last.summary)), hint && h("small.hint.clipped", hint));
    if (!card) return update(parts.empty, this.emptyView());
    for (const [name, value] of Object.entries(this.inLanguage(card.run.languages[1]))) this.typing[name] = value;
    this.card.dataset.crowded = card.visible.length > 6;
    update(parts.head, headwordView(this, card));
    update(parts.candidates, card.visible.map((candidate, place) => candidateView(this, card, candidate, place)));
    const hidden = card.candidates.length - card.visible.length;
    update(parts.more, hidden > 0 && this.commandButton("more", `${hidden} more`, "quiet"));
    update(parts.reasons, reasonsView(this, card));
    update(parts.evidence, evidenceView(this, card));
    this.askForEvidence();
  }

  emptyView() {
    if (this.dealing) return h("p.absent.late", "Fetching cards…");
    const { left, choice } = this.deal;
    if (left) return [h("h2", "Other reviewers hold the rest of this queue"), h("p", "Choose another queue, or give a second opinion.")];
    const advice = {
      flagged: "Press F on a card to flag it.",
      second: "It holds headwords that another reviewer has decided and you have not.",
      bulk: "It holds headwords accepted in the table that nobody has checked one by one.",
      again: "It holds headwords left without a translation before the latest run.",
      list: "Words that are decided or flagged are left out. Press Q to add more.",
    };
    return [h("h2", "Nothing is waiting in this queue"), h("p", advice[choice.queue] ?? "Choose another queue, or press Q to widen the filters.")];
  }
}

export default (component) => mount(Review, component);
