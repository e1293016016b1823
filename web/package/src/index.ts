export {
  type AnalyseOptions,
  Engine,
  type EngineOptions,
  LEVELS,
  type Level,
  type SearchOptions,
  type SolveOptions,
} from "./engine.js";
export { Game, type GameOptions, type ReadOptions } from "./game.js";
export type {
  Action,
  Analysis,
  Ending,
  Format,
  Foul,
  Hint,
  Line,
  Opening,
  OpeningRule,
  Origin,
  Point,
  ProofResult,
  Review,
  Role,
  Rule,
  Score,
  Side,
  Size,
  Stone,
} from "./generated/wuzi.js";
export { init } from "./module.js";
export { WuziError } from "./refusal.js";
