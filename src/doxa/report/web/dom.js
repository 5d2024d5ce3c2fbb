// Every element is made here, and text is only ever added as text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @param {Element} element
 * @param {Content} content
 */
function append(element, content) {
  if (Array.isArray(content)) {
    content.forEach((item) => append(element, item));
  } else if (content) {
    element.append(content);
  }
}

/**
 * @param {Element} element
 * @param {string | Attributes} attributes A text is the class.
 */
function setAttributes(element, attributes) {
  const named = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, String(value));
    }
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes
 * @param {Content[]} content
 */
export function html(tag, attributes = "", ...content) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  append(element, content);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes = "", ...content) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  append(element, content);
  return element;
}

/**
 * @param {Element} element
 * @param {Content[]} content
 */
export function fill(element, ...content) {
  element.replaceChildren();
  append(element, content);
}

/**
 * @param {string | Attributes} attributes
 * @param {() => void} act
 * @param {Content[]} content
 */
export function button(attributes, act, ...content) {
  const element = html("button", attributes, content);
  element.addEventListener("click", act);
  return element;
}

/**
 * A labelled choice among `options`, which reports the position of the one that is picked.
 * @param {string} label
 * @param {string[]} options
 * @param {number} picked
 * @param {(index: number) => void} pick
 */
export function picker(label, options, picked, pick) {
  const select = html("select", "", options.map((text) => html("option", "", text)));
  select.selectedIndex = picked;
  select.addEventListener("change", () => pick(select.selectedIndex));
  return html("label", "picker", label, select);
}

/**
 * @param {string} id
 * @param {Content} title
 * @param {Content[]} content
 */
export function section(id, title, ...content) {
  return html("section", { id, class: "panel" }, html("h2", "", title), content);
}

/**
 * List items that are made a batch at a time, so that a long list costs nothing until it is read.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => HTMLLIElement} draw
 * @param {number} batch
 * @returns {HTMLLIElement[]}
 */
export function inBatches(items, draw, batch = 50) {
  const drawn = items.slice(0, batch).map(draw);
  const rest = items.slice(batch);
  if (rest.length === 0) {
    return drawn;
  }
  const more = html("li", "more");
  const showMore = () => more.replaceWith(...inBatches(rest, draw, 4 * batch));
  more.append(button("link", showMore, `Show more (${rest.length.toLocaleString("en")} left)`));
  return [...drawn, more];
}
