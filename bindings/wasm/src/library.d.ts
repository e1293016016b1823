// The values that the library itself writes as text or as JSON.

/** Such as "h8". `Game` and `Engine` count rows from the game's origin; `wuzi/core` counts from the top. */
export type Point = string & { readonly brand: "point" };
export type Origin = "bottom" | "top";
export type Side = "black" | "white";
/** The two players, whose colours an opening rule may swap. The opener starts as black. */
export type Role = "opener" | "responder";
export type Foul = "double three" | "double four" | "overline";
export type Grade = "mistake" | "blunder";
export type Merit = "wins" | "holds" | "best_resistance" | "weak_resistance" | "fails";
export type Format = "sgf" | "psq" | "lib" | "pos" | "lines" | "board" | "svg";
export type Remedy = "size" | "rule" | "encoding";
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
export type OpeningRule = "pro" | "long-pro" | "swap" | "swap2" | "rif" | "yamaguchi" | "soosyrv-8" | "taraguchi-10";
export type StandardOpening = { code: string; name: string; chinese: string };
export type Action = Point | "swap" | "stay" | "add-two" | "offer-ten" | `${"count" | "offer" | "keep"}=${string}`;
export type Area = { kind: "anywhere" } | { kind: "within" | "outside"; side: number };
export type Step =
  | { kind: "place"; stone: number; area: Area }
  | { kind: "choose" | "choose-or-add-two" | "choose-or-offer-ten" | "keep" }
  | { kind: "count"; most: number }
  | { kind: "offer"; count: number };
export type Tactic =
  | { kind: "five" | "open_four" | "double_four" | "four_three" | "double_three" | "foul_trap"; point: Point }
  | { kind: "vcf" | "vct" | "deep" };
export type Purpose = { kind: "wins" | "stops" | "threatens"; tactic: Tactic } | { kind: "resists" | "builds" };
export type Reason =
  | { kind: "foul"; foul: Foul }
  | { kind: "allows"; allowed: Tactic }
  | { kind: "misses"; missed: Tactic }
  | { kind: "reverses"; missed: Tactic; allowed: Tactic }
  | { kind: "key_point" | "initiative" | "slow"; point: Point }
  | { kind: "draws" };
