// Correcting a logged ruling. It borrows the view, and then puts everything back as it was.
/** @import { RulingView } from "../core/state.js" */
/** @import { LoggedRuling } from "../types.js" */
import { say, scrollToTop } from "../core/screen.js";
import { QUESTION_KEYS, state, update } from "../core/state.js";
import { inTurn, night, sendCommand } from "../night/night.js";
import { setFold } from "../parts/controls.js";
import { keeping } from "./dice.js";
import { questionOf, stateFor } from "./question.js";

const BORROWED_KEYS = /** @type {const} */ ([...QUESTION_KEYS, "rules_mark", "throws", "view"]);

/** @param {string} id @param {LoggedRuling} ruling */
export function startCorrecting(id, { question, dice = [] }) {
  if (!question) return;
  stopCorrecting();
  const asked = stateFor(question);
  say("dice");
  setFold("tonight", false);
  update({
    ...asked,
    throws: { [String(asked.view)]: { id, mode: "correcting", dice: keeping(dice) } },
    before_correction: Object.fromEntries(BORROWED_KEYS.map((key) => [key, state[key]])),
  });
  scrollToTop();
}

export function stopCorrecting() {
  if (!state.before_correction) return;
  say("dice");
  update({ ...state.before_correction, before_correction: null });
}

/** @param {RulingView} view */
export function confirmCorrection(view) {
  const seen = night();
  // It waits its turn, so that a die that was typed just before it has been read.
  inTurn(async () => {
    const held = state.throws[view];
    if (held?.mode !== "correcting") return;
    const { reply } = await sendCommand(seen, () => ({
      type: "LogRuling",
      ruling_id: held.id,
      question: questionOf(view),
      dice: held.dice.kept,
      is_a_correction: true,
    }));
    if (!reply) return;
    const { view: viewBefore, throws: throwsBefore = {} } = state.before_correction ?? {};
    if (viewBefore !== view || throwsBefore[view]?.id !== held.id) return stopCorrecting();
    // This verdict was on the screen, so its new version stays there.
    update({ throws: { ...throwsBefore, [view]: { ...held, mode: "final" } }, before_correction: null });
  });
}
