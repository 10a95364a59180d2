// Keeping a plan's jumps right while its stages are renamed and removed. Python reads them.
/** @import { Keys } from "./draft.js" */
import { withKey } from "../core/state.js";

const JUMP_KEYS = ["on_fail", "then"];

/** A stage must have a name before a jump can lead to it. @param {Keys[]} stages @param {Keys} stage */
const nameOf = (stages, stage) => stage.name ?? `Stage ${stages.indexOf(stage) + 1}`;

/** The value of a jump to a stage. @param {Keys[]} stages @param {Keys} stage */
export const jumpTo = (stages, stage) => `go to ${nameOf(stages, stage)}`;

/** @param {Keys} stage @param {string} jump */
const keysWith = (stage, jump) => JUMP_KEYS.filter((key) => stage[key] === jump);

/** Give a name to each stage that a jump leads to. @param {Keys[]} stages */
export const withTargetsNamed = (stages) =>
  stages.map((stage) => {
    const isATarget = stages.some((other) => keysWith(other, jumpTo(stages, stage)).length > 0);
    return isATarget ? { ...stage, name: nameOf(stages, stage) } : stage;
  });

/** Replace a jump wherever it is made before the stage at `index`. @param {Keys[]} stages @param {number} index @param {Keys} values By key. */
function redirected(stages, index, values) {
  const old = jumpTo(stages, stages[index]);
  return stages.map((stage, place) => {
    const keys = place < index ? keysWith(stage, old) : [];
    return keys.reduce((changed, key) => withKey(changed, key, values[key]), stage);
  });
}

/** @param {Keys[]} stages @param {number} index @param {string} name */
export function withStageRenamed(stages, index, name) {
  const renamed = stages.with(index, withKey(stages[index], "name", name));
  const jump = jumpTo(renamed, renamed[index]);
  return withTargetsNamed(
    redirected(stages, index, { on_fail: jump, then: jump }).with(index, renamed[index]),
  );
}

/** A jump to the removed stage leads to the one after it. If there is none, it ends the list. @param {Keys[]} stages @param {number} index */
export function withStageRemoved(stages, index) {
  const next = stages.at(index + 1);
  const jump = next && jumpTo(stages, next);
  const values = jump ? { on_fail: jump, then: jump } : { on_fail: "", then: "end" };
  return withTargetsNamed(redirected(stages, index, values)).toSpliced(index, 1);
}
