// The question lives in the page's address, so that reload, back and bookmarks work.
import { $$ } from "./dom.js";

// An address leaves these out, so to change one would change every bookmark.
export const defaults = {
  view: "mug",
  blow: "mug",
  thief: "Pwill: T9; club",
  victim: "ogre",
  who: "elf T5; Str 12; Dex 17; hp 18; leather",
  feat: "jump",
  kind: "running-broad",
  need: "12",
  height: "10",
  feet: "30",
  skill: "3",
  base: "noah",
};

/** Every address that is written says these, unless it says otherwise. */
export const always = {};

function fromUrl() {
  const found = new URLSearchParams(location.hash.slice(1));
  // The first release kept a helmet and an armor apart from their wearers, and had one set of dice.
  if (found.get("helmet"))
    found.set("victim", `${(found.get("victim") ?? defaults.victim).trim()}; ${found.get("helmet")}`);
  if (found.get("armor")) found.set("who_armor", found.get("armor").replace("none", "no armor"));
  if ((found.get("seed") || found.get("ask")) && !found.get("dice_for"))
    found.set("dice_for", found.get("view") ?? "mug");
  found.delete("helmet");
  found.delete("armor");
  return found;
}

let state = fromUrl();
let typingIn = null;
let urlTimer = 0;

export const get = (key) => state.get(key) ?? always[key] ?? defaults[key] ?? "";
export const isInAddress = (key) => state.has(key);
export const isFresh = () => !state.size;

export function getJson(key, otherwise) {
  try {
    const value = JSON.parse(get(key));
    return value?.constructor === otherwise.constructor ? value : otherwise;
  } catch {
    return otherwise;
  }
}

function change(changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (value === (defaults[key] ?? "") && !(key in always)) state.delete(key);
    else state.set(key, value);
  }
}

function writeUrl(method) {
  urlTimer = clearTimeout(urlTimer);
  history[method](null, "", `#${state}`);
}

/** A run of changes with the same `typing` key is one step for the back button. */
export function set(changes, typing = null) {
  if (urlTimer && typing !== typingIn) writeUrl("replaceState");
  if (!Object.keys(always).some(isInAddress)) change(always);
  change(changes);
  // Browsers limit how often the URL may change, and a slider changes it on every pixel.
  if (typing && typing === typingIn) urlTimer ||= setTimeout(writeUrl, 250, "replaceState");
  else writeUrl("pushState");
  typingIn = typing;
  dispatchEvent(new Event("state"));
}

/** Put the same question in other words: no step for the back button, and nothing to redraw. */
export function reword(changes) {
  change(changes);
  writeUrl("replaceState");
}

addEventListener("popstate", () => {
  [state, typingIn, urlTimer] = [fromUrl(), null, clearTimeout(urlTimer)];
  dispatchEvent(new Event("state"));
});

export const blank = (keys) => Object.fromEntries(keys.map((key) => [key, ""]));

/** Keep the state in step with a form. `also(name, value)` gives any changes that go with one. */
export function bind(form, also = () => ({})) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (!target.name) return;
    const value = target.type === "checkbox" ? (target.checked ? "1" : "") : target.value;
    const isTyped = ["text", "textarea"].includes(target.type);
    set({ ...also(target.name, value), [target.name]: value }, isTyped ? target.name : null);
  });
}

export function fill(form) {
  for (const field of $$("[name]", form)) {
    const value = get(field.name);
    if (field.type === "checkbox") field.checked = Boolean(value);
    else if (field.type === "radio") field.checked = field.value === value;
    else if (field.value !== value) field.value = value;
  }
}

/** The filled-in fields under `root` that can be seen, as a request body. */
export function values(root) {
  const typed = ({ name, type, dataset }) => {
    const text = get(name).trim();
    const number = text.replace("\u2212", "-");
    if (type === "checkbox") return true;
    return "whole" in dataset && /^[+-]?\d+$/.test(number) ? Number(number) : text;
  };
  const filled = $$("[name]", root).filter((field) => get(field.name).trim() && !field.closest("[hidden]"));
  return Object.fromEntries(filled.map((field) => [field.name, typed(field)]));
}
