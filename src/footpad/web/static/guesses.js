// What was assumed, each with a way to say otherwise.
import { $$, button, el, refill } from "./dom.js";

/** `hp 11` is a box for the number; `helmet` is only a button. */
function guess({ text, role, piece }, use) {
  if (!role) return el("li", {}, text);
  const [, fact, example] = piece.match(/^([A-Za-z][A-Za-z ]*) (\d\S*)$/) ?? [];
  if (!fact)
    return el(
      "li",
      {},
      el("span", {}, text),
      button(`Change to ${piece}`, () => use([{ role, piece }]), {
        ariaLabel: `Change to ${piece}. ${text}`,
      }),
    );
  const name = `${fact}, for ${text}`;
  const box = el("input", {
    ariaLabel: name,
    placeholder: example,
    autocapitalize: "off",
    pattern: "[A-Za-z ]*\\d[^;]*",
    title: `A number, such as ${example}`,
  });
  Object.assign(box.dataset, { role, fact });
  return el("li", {}, el("span", {}, text), el("label", {}, fact, box));
}

function typedPieces(form) {
  return $$("input", form)
    .filter((box) => box.value.trim())
    .map(({ value, dataset: { role, fact } }) => {
      // The whole piece may be typed too, or another fact in its place.
      const piece = /^\s*\d/.test(value) ? `${fact} ${value.trim()}` : value.trim();
      return { role, piece };
    });
}

/** Whatever has been typed into any box is kept until it is used, and then all is used at once. */
export function showGuesses(form, assumptions, correct) {
  const use = (more) => {
    if (!form.reportValidity()) return;
    const pieces = [...typedPieces(form), ...more];
    form.reset();
    if (pieces.length) correct(pieces);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    use([]);
  };
  const drafts = new Map($$("input", form).map((box) => [box.ariaLabel, box.value]));
  const list = el(
    "ul",
    {},
    assumptions.map((each) => guess(each, use)),
  );
  for (const box of $$("input", list)) box.value = drafts.get(box.ariaLabel) ?? "";
  refill(form, el("h3", {}, "Assumed"), list, $$("input", list).length && el("button", {}, "Use these"));
  form.hidden = !assumptions.length;
}
