// What the review and dictionary screens share: languages, the link to the server, and dialogs.

class Screen {
  constructor({ parentElement, data }) {
    this.project = data;
    this.root = h(".screen", { tabindex: -1 });
    this.saveState = h(".save-state", { role: "status" });
    this.notice = h(".notice", { role: "alert" });
    this.link = new Link(data.seat, () => this.showSaveState(), (text) => this.say(text));
    this.trouble = "";
    this.stop = new AbortController();
    // A private window forgets its storage when it closes.
    const warn = (event) => this.trouble && this.link.outbox.length && event.preventDefault();
    window.addEventListener("beforeunload", warn, { signal: this.stop.signal });
    // Streamlit cannot see that a field in a shadow root has the focus, and would rerun on "r".
    this.root.addEventListener("keydown", (event) => event.stopPropagation());
    parentElement.append(this.root);
  }

  /** The attributes that give text its language's font and direction. */
  inLanguage(code) {
    return { lang: code, dir: this.project.languages[code].dir };
  }

  word(text, code) {
    return h("bdi", this.inLanguage(code), text);
  }

  showSaveState() {
    const { outbox, trouble } = this.link;
    const waiting = outbox.length ? `${number(outbox.length)} not saved yet` : this.unconfirmed?.();
    this.saveState.dataset.state = trouble ? "trouble" : waiting ? "saving" : "saved";
    update(this.saveState, h("span", trouble ? "⚠ " : waiting ? "○ " : "✓ ", waiting || "All saved"));
    if (trouble !== this.trouble) this.say(trouble);
    this.trouble = trouble;
  }

  say(text) {
    const close = button("✕", () => this.say(""), { style: "quiet", "aria-label": "Dismiss" });
    fill(this.notice, text && [h("span", { dir: "auto" }, text), close]);
  }

  openDialog(style, title, ...content) {
    const dialog = h(`dialog.${style}`, { "aria-label": title });
    const close = button("Close", () => dialog.close(), { key: "Esc", style: "quiet" });
    fill(dialog, h(".dialog-body", content), h("header", h("h2", { dir: "auto" }, title), close));
    dialog.addEventListener("close", () => {
      dialog.remove();
      if (!this.root.querySelector("dialog[open]")) this.root.focus({ preventScroll: true });
    });
    this.root.append(dialog);
    dialog.showModal();
    return dialog;
  }

  /** Ask for one line of text. */
  prompt(title, label, attributes, onSubmit, ...more) {
    const input = h("input", { autofocus: true, autocomplete: "off", ...attributes });
    const submit = (event) => {
      event.preventDefault();
      dialog.close();
      onSubmit(input.value.trim());
    };
    const form = h("form", { onsubmit: submit }, h("label", label, input), h("button.primary", h("kbd", "Enter"), "Save"));
    const dialog = this.openDialog("question", title, form, more);
    return dialog;
  }

  /** Ask for a word's right lemma, and pass on the action that mends it. */
  promptForLemma(word, language, onAction, ...more) {
    const label = h("span", "The right lemma for ", h("b", this.word(word, language)), ". Leave it empty if this is no word at all.");
    const submit = (into) =>
      onAction(into ? { kind: "merge", into, summary: `${word} merged into ${into}` } : { kind: "no-word", summary: `${word} is no word` });
    return this.prompt("Wrong lemma", label, this.inLanguage(language), submit, h("small", "Later runs respect this."), more);
  }

  close() {
    this.stop.abort();
    this.link.close();
    this.root.remove();
  }
}

const screens = new WeakMap();

/** Streamlit calls a component again with every reply, and its cleanup only at the end. */
function mount(Kind, component) {
  const { parentElement, data, setStateValue } = component;
  if (!screens.has(parentElement)) screens.set(parentElement, new Kind(component));
  const screen = screens.get(parentElement);
  screen.link.receive(data.reply, setStateValue);
  return () => {
    screens.delete(parentElement);
    screen.close();
  };
}
