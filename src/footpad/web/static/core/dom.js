// Views describe what they want with `h`, and `patch` makes the document match. Nothing is read back
// from the document, and text is only ever added as text.

/**
 * @typedef {Record<string, any>} Props
 * @typedef {{ tag: string, props: Props, children: unknown[] }} Tag
 * @typedef {{ key: string, content: Tag | string }} Keyed
 */

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "text"]);
const LIVE_PROPERTIES = new Set(["value", "checked"]); // The user can change these behind our back.

/** @type {WeakMap<Node, { key: string, props: Props }>} */
const drawn = new WeakMap();

/**
 * Describe an element, such as `h("p.fault", {}, text)`. A child that is false or empty is left out.
 * @param {string} selector @param {Props} [props] @param {unknown[]} children @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return { tag, props: { ...props, class: [...classes, props.class].filter(Boolean).join(" ") }, children };
}

/**
 * A child is known by its `key`, or else by its place, in which the ones left out still count.
 * @param {unknown[]} children @param {string} path @returns {Keyed[]}
 */
function keyed(children, path = "") {
  return children.flatMap((child, index) => {
    if (Array.isArray(child)) return keyed(child, `${path}${index}.`);
    if (!child) return [];
    const content = typeof child === "object" ? /** @type {Tag} */ (child) : String(child);
    const own = typeof content === "string" ? index : `${content.props.key ?? index} ${content.tag}`;
    return [{ key: `${path}${own}`, content }];
  });
}

/** @param {Tag | string} content */
function create(content) {
  if (typeof content === "string") return document.createTextNode("");
  if (SVG_TAGS.has(content.tag)) return document.createElementNS("http://www.w3.org/2000/svg", content.tag);
  return document.createElement(content.tag);
}

/** @param {any} element @param {string} name @param {any} value @param {any} oldValue */
function setProp(element, name, value, oldValue) {
  if (LIVE_PROPERTIES.has(name)) {
    if (element[name] !== value) element[name] = value ?? "";
  } else if (name.startsWith("on")) {
    element[name] = value ?? null;
  } else if (name === "style") {
    Object.assign(element.style, value);
  } else if (name !== "key" && value !== oldValue) {
    setAttribute(element, name, value);
  }
}

/** @param {Element} element @param {string} name @param {any} value */
function setAttribute(element, name, value) {
  if (value === true) element.setAttribute(name, "");
  else if (value || value === 0) element.setAttribute(name, value);
  else element.removeAttribute(name);
}

/** Make one node match its description. @param {Node} node @param {Keyed} wanted */
function update(node, { key, content }) {
  if (typeof content === "string") {
    if (node.nodeValue !== content) node.nodeValue = content;
    drawn.set(node, { key, props: {} });
    return;
  }
  patch(node, content.children); // First, since a menu's value needs its options.
  const oldProps = drawn.get(node)?.props ?? {};
  for (const name of Object.keys({ ...oldProps, ...content.props })) {
    setProp(node, name, content.props[name], oldProps[name]);
  }
  drawn.set(node, { key, props: content.props });
}

/** Make these the element's children, keeping those that are there. @param {Node} parent @param {unknown[]} children */
export function patch(parent, children) {
  const wanted = keyed(children);
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.key, node]));
  const nodes = wanted.map(({ key, content }) => {
    const node = old.get(key) ?? create(content);
    old.delete(key);
    return node;
  });
  for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    const inItsPlace = parent.childNodes[index] ?? null;
    if (inItsPlace !== node) parent.insertBefore(node, inItsPlace);
    update(node, wanted[index]);
  });
}
