// Building blocks. Text only ever enters the page as text nodes, so it stays text.

function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on") || name === "value") element[name] = value;
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const number = (value) => value.toLocaleString("en");
const percent = (share) => `${Math.round(100 * share)}%`;
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const sameWord = (a, b) => a.normalize().toLowerCase() === b.normalize().toLowerCase();
const randomId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");

function button(label, onclick, { key, style, ...attributes } = {}) {
  const selector = style ? `button.${style}` : "button";
  return h(selector, { type: "button", onclick, ...attributes }, key && h("kbd", key), label);
}

function bar(share, style = "plain") {
  const width = `${100 * Math.min(Math.max(share, 0), 1)}%`;
  return h(`span.bar.${style}`, { "aria-hidden": "true" }, h("span", { style: `width: ${width}` }));
}

/** What both screens have: the project's languages, the link to the server, and dialogs. */
class Screen {
  constructor({ parentElement, data }) {
    this.project = data;
    this.root = h(".screen", { tabindex: -1 });
    this.saveState = h(".save-state", { role: "status" });
    this.notice = h(".notice", { role: "alert" });
    this.link = new Link(data.seat, () => this.showSaveState(), (text) => this.say(text));
    this.stop = new AbortController();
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
    const unsaved = outbox.length ? `${number(outbox.length)} not saved yet` : "All saved";
    this.saveState.dataset.state = trouble ? "trouble" : outbox.length ? "saving" : "saved";
    fill(this.saveState, trouble ? "⚠ " : outbox.length ? "○ " : "✓ ", unsaved);
    if (trouble || this.notice.textContent.startsWith(this.shownTrouble)) this.say(trouble);
    this.shownTrouble = trouble || undefined;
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
