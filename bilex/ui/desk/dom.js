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

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

/** Replace only what looks different, so that an answer from the server never eats a click. */
function update(element, ...children) {
  const [wanted, old] = [present(children), [...element.children]];
  if (wanted.length !== old.length) return fill(element, wanted);
  wanted.forEach((child, place) => child.isEqualNode(old[place]) || old[place].replaceWith(child));
  return element;
}

const remove = (list, item) => list.splice(list.indexOf(item), 1);
const number = (value) => value.toLocaleString("en");
const percent = (share) => `${Math.round(100 * share)}%`;
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const sameWord = (a, b) => a.normalize().toLowerCase() === b.normalize().toLowerCase();
const randomId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");

function button(label, onclick, { key, style, ...attributes } = {}) {
  const selector = style ? `button.${style}` : "button";
  return h(selector, { type: "button", onclick, ...attributes }, key && h("kbd", key), label);
}

function flagView(flag) {
  return flag && h("p.flag", "⚑ Flagged by ", h("bdi", flag.reviewer), flag.note && [": ", h("bdi", flag.note)]);
}

function bar(share, style = "plain") {
  const width = `${100 * Math.min(Math.max(share, 0), 1)}%`;
  return h(`span.bar.${style}`, { "aria-hidden": "true" }, h("span", { style: `width: ${width}` }));
}
