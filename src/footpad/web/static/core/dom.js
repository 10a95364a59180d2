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

/** @param {any} element @param {Props} old @param {Props} props */
function setProps(element, old, props) {
  for (const [name, value] of Object.entries({ ...old, ...props })) {
    const wanted = name in props ? value : undefined;
    if (LIVE_PROPERTIES.has(name)) {
      if (element[name] !== wanted) element[name] = wanted ?? "";
    } else if (name.startsWith("on")) element[name] = wanted ?? null;
    else if (name === "style") Object.assign(element.style, wanted);
    else if (name === "key" || wanted === old[name]) continue;
    else if (wanted || wanted === 0) element.setAttribute(name, wanted === true ? "" : wanted);
    else element.removeAttribute(name);
  }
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
  wanted.forEach(({ key, content }, index) => {
    const node = nodes[index];
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (typeof content === "string") {
      if (node.nodeValue !== content) node.nodeValue = content;
    } else {
      patch(node, content.children); // First, since a menu's value needs its options.
      setProps(node, drawn.get(node)?.props ?? {}, content.props);
    }
    drawn.set(node, { key, props: typeof content === "string" ? {} : content.props });
  });
}
