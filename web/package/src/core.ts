// The layer under `Game` and `Engine`, for a front end that edits whole trees, as wuzi's own page does.
// Its points always have row 1 at the top, it throws plain `Refusal` objects, and it may change in any release.

export type * from "./generated/wuzi.js";
export { __wbg_reset_state as restart, Collection, catalogue, Document } from "./generated/wuzi.js";
export { init } from "./module.js";
export { isRefusal } from "./refusal.js";
export { type AnswerTo, Searcher } from "./searcher.js";
