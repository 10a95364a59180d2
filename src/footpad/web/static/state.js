// The page's state lives in its URL, so that reload, back and bookmarks work.
import { $$ } from "./dom.js";

export const defaults = {
  view: "mug",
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

// Any change to the question makes the dice that were rolled for it void.
const NO_DICE = { rolls: "", seed: "", ask: "" };
const fromUrl = () => new URLSearchParams(location.hash.slice(1));

let state = fromUrl();
let typingIn = null;
let urlTimer = 0;

export const get = (key) => state.get(key) ?? defaults[key] ?? "";

function writeUrl(method) {
  urlTimer = clearTimeout(urlTimer);
  history[method](null, "", `#${state}`);
}

/** A run of changes with the same `typing` key is one step for the back button. */
export function set(changes, typing = null) {
  if (urlTimer && typing !== typingIn) writeUrl("replaceState");
  for (const [key, value] of Object.entries({ ...NO_DICE, ...changes })) {
    if (value === (defaults[key] ?? "")) state.delete(key);
    else state.set(key, value);
  }
  // Browsers limit how often the URL may change, and a slider changes it on every pixel.
  if (typing && typing === typingIn) urlTimer ||= setTimeout(writeUrl, 250, "replaceState");
  else writeUrl("pushState");
  typingIn = typing;
  dispatchEvent(new Event("state"));
}

addEventListener("popstate", () => {
  [state, typingIn, urlTimer] = [fromUrl(), null, clearTimeout(urlTimer)];
  dispatchEvent(new Event("state"));
});

/** Keep the state in step with a form. `also(name)` gives any changes that go with one. */
export function bind(form, also = () => ({})) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (!target.name) return;
    const value = target.type === "checkbox" ? (target.checked ? "1" : "") : target.value;
    const isTyped = ["text", "textarea", "number"].includes(target.type);
    set({ ...also(target.name), [target.name]: value }, isTyped ? target.name : null);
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

/** The filled-in fields under `root`, as a request body. */
export function values(root) {
  const typed = (field) => ({ checkbox: true, number: Number(field.value) })[field.type] ?? field.value;
  const filled = $$("[name]", root).filter((field) => get(field.name).trim());
  return Object.fromEntries(filled.map((field) => [field.name, typed(field)]));
}
