// A creature's text, as its opening words and the pieces after them.
import { menus } from "./menus.js";

/** Who it is. While this stays the same, so do the ticks and the dice. */
export const headOf = (text) => text.trim().split(/[;\n]/)[0].trim().toLowerCase();

/** Which fact a simple piece states: "hp" for `hp 9`. */
export function factOf(piece) {
  const words = piece.trim().toLowerCase();
  if (/^(no )?helmet$/.test(words)) return "helmet";
  if (menus.races.includes(words)) return "race";
  if (menus.armors.includes(words)) return "armor";
  if (/^([a-z]{1,2}\d+\/?)+$|^hd \S+$|^0-level$/.test(words) && !/^(hp|ac|ms)\d/.test(words)) return "rank";
  return words.match(/^([a-z][a-z ]*) \d[\d'"./]*$/)?.[1] ?? words;
}

export function without(text, fact) {
  const [head, ...pieces] = text.trim().replace(/;$/, "").split(";");
  return [head.trim(), ...pieces.filter((piece) => factOf(piece) !== fact)].join(";").trim();
}

export const withPiece = (text, piece) => `${without(text, factOf(piece))}; ${piece}`;
