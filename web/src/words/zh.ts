import type {
  Action,
  Area,
  Detail,
  Ending,
  Foul,
  Purpose,
  Reason,
  Refusal,
  Score,
  Side,
  Step,
  Tactic,
  TriedMove,
} from "wuzi/core";
import type { Namer } from "../board/points";
import { other, type Run, runsOf } from "../engine/terms";
import type { Words } from "./en";

const sides = { black: "黑方", white: "白方" };
const colours = { black: "黑", white: "白" };
const fouls: Record<Foul, string> = { "double three": "三三", "double four": "四四", overline: "长连" };
const tactics: Record<Tactic["kind"], string> = {
  five: "成五",
  open_four: "活四",
  double_four: "双四",
  four_three: "四三",
  double_three: "双三",
  foul_trap: "抓禁手",
  vcf: "连续冲四胜（VCF）",
  vct: "连续进攻胜（VCT）",
  deep: "必胜",
};
const illegalities = {
  occupied: "落在已有棋子的位置",
  "off-board": "不在棋盘内",
  "out-of-turn": "不该这一方走",
  "after-the-end": "下在对局结束之后",
};
const openingTitles: Record<string, string> = {
  Swap: "三手交换（Swap）",
  Yamaguchi: "山口规则",
  "Soosyrv-8": "索索夫-8",
  "Taraguchi-10": "塔拉山口-10",
};
const notStored: Record<string, string> = {
  QuotaExceededError: "浏览器的存储空间已满",
  VersionError: "你的棋谱由更新版本的 wuzi 保存，将保持原样",
};
const remedies = { size: "棋盘大小", rule: "规则", encoding: "编码" };
const encodings: Record<string, string> = {
  "Simplified Chinese": "简体中文",
  "Traditional Chinese": "繁体中文",
  Japanese: "日文",
  Korean: "韩文",
  Cyrillic: "西里尔文",
  "Western European": "西欧",
  "Central European": "中欧",
  Baltic: "波罗的海",
  Vietnamese: "越南文",
};
const stores = { settings: "设置", boards: "棋盘状态", unsaved: "最近的修改", game: "对局", study: "分析" };

function tactic(it: Tactic, name: Namer): string {
  return ("point" in it ? ` ${name(it.point)} ` : "") + tactics[it.kind];
}

function area(it: Area): string {
  if (it.kind === "anywhere") return "任意位置";
  return it.side === 1 ? "天元" : `中央 ${it.side}×${it.side} 区域${it.kind === "within" ? "内" : "外"}`;
}

function scoreText(it: Score): string {
  const moves = it.movesToFive;
  if (moves === null) return `${it.percent}%`;
  return `${Math.abs(moves)} 步${moves > 0 ? "胜" : "负"}`;
}

function run({ verb, points, count }: Run, name: Namer): string {
  const names = points.map(name).join("、");
  return {
    place: `落子 ${names}`,
    swap: "交换",
    stay: "不交换",
    "add-two": "再下两手",
    "offer-ten": "选择五手十打",
    count: `指定 ${count} 个打点`,
    offer: `给出打点 ${names}`,
    keep: `留下 ${names}`,
  }[verb];
}

function actions(done: Action[], name: Namer): string {
  return runsOf(done)
    .map((it) => run(it, name))
    .join("，然后");
}

function instruction(step: Step, offered: number): string {
  switch (step.kind) {
    case "place":
      return `请在${area(step.area)}下第 ${step.stone} 手（${step.stone % 2 ? "黑" : "白"}子）。`;
    case "choose":
      return "请选择执黑还是执白。";
    case "choose-or-add-two":
      return "请选择执黑还是执白；也可以再下两手，由对手选择。";
    case "choose-or-offer-ten":
      return "请选择执黑还是执白；也可以继续执黑并给出十个打点，此后不再交换。";
    case "count":
      return "请指定黑方第五手的打点数量，白方将留下其中一个。";
    case "offer":
      return `请给出第 ${offered + 1} 个打点（共 ${step.count} 个），打点不能互相对称。`;
    case "keep":
      return "请留下一个打点作为第五手，其余的将被拿掉。";
  }
}

function cause(it: Refusal, name: Namer): string {
  return it.detail ? detail(it.detail, name) : `${it.message}。`;
}

function detail(it: Detail, name: Namer): string {
  switch (it.kind) {
    case "forbidden":
      return `${name(it.point)} 是黑方的${fouls[it.foul]}禁手。`;
    case "occupied":
      return `${name(it.point)} 已有棋子。`;
    case "already-offered":
      return `${name(it.point)} 已经是打点。`;
    case "not-offered":
      return `${name(it.point)} 不是打点。`;
    case "outside-area":
      return `${name(it.point)} 不在${area(it.area)}。`;
    case "symmetric":
      return `${name(it.point)} 与 ${name(it.offered)} 对称，算同一个打点。`;
    case "not-due":
      return `现在还不能落子。${instruction(it.step, 0)}`;
    case "bad-board":
      return `${it.title} 需要边长为奇数且不小于 9 的方形棋盘。`;
    case "illegal":
      return `第 ${it.number} 手${illegalities[it.cause]}。`;
    case "broken": {
      const remedy = it.remedy ? `可以在“打开”中指定${remedies[it.remedy]}。` : "";
      return `${it.line ? `第 ${it.line} 行：` : ""}${it.fault.detail ? "" : "格式有误："}${cause(it.fault, name)}${remedy}`;
    }
    case "off-board":
      return `${it.written} 不在 ${it.size} 的棋盘内。`;
    case "too-long":
      return `内容超过了 ${it.mebibytes} MiB 的上限。`;
    case "over":
      return "对局已经结束。";
    case "empty":
      return "其中没有棋谱。";
    case "compressed":
      return "这是压缩文件，请先解压。";
    case "picture":
      return "这是图片，无法从中读出棋盘。请提供着法或棋谱文件。";
    case "binary":
      return "这是其他程序的文件，不是 wuzi 能识别的棋谱。";
    case "cut-short":
      return "内容不完整。";
    case "only-moves":
      return "这种格式只能记录黑白交替的着手，SGF 可以保存任何局面。";
  }
}

function reason(it: Reason, side: Side, name: Namer): string {
  const opponent = sides[other(side)];
  switch (it.kind) {
    case "foul":
      return `这是${fouls[it.foul]}禁手。`;
    case "allows":
      return `让${opponent}得以${tactic(it.allowed, name)}。`;
    case "misses":
      return `错过了${tactic(it.missed, name)}。`;
    case "reverses":
      return `错过了${tactic(it.missed, name)}，反而让${opponent}得以${tactic(it.allowed, name)}。`;
    case "key_point":
      return `把要点 ${name(it.point)} 留给了${opponent}。`;
    case "initiative":
      return `让${opponent}在 ${name(it.point)} 抢到先手。`;
    case "slow":
      return `这是缓手，${opponent}得以下 ${name(it.point)}。`;
    case "draws":
      return "这一手使对局成为和棋。";
  }
}

function purpose(it: Purpose, name: Namer): string {
  switch (it.kind) {
    case "wins":
      return it.tactic.kind === "five" ? "这一手成五" : `由此可以${tactic(it.tactic, name)}`;
    case "stops":
      return `防住对方的${tactic(it.tactic, name)}`;
    case "threatens":
      return `下一步威胁${tactic(it.tactic, name)}`;
    case "resists":
      return "这一手抵抗最久";
    case "builds":
      return "这一手胜率最高";
  }
}

function ending(it: Ending): string {
  if (!it.winner) return "和棋。";
  const [winner, loser] = [sides[it.winner], sides[other(it.winner)]];
  if (it.kind === "foul") return `黑方${fouls[it.foul]}禁手，${winner}胜。`;
  return { five: `${winner}五连获胜。`, resigned: `${loser}认输，${winner}胜。`, declared: `${winner}胜。` }[it.kind];
}

function outlook({ movesToFive }: Score): string {
  return (movesToFive ?? 0) < 0 ? "此时已经必败" : "此时没有能守住的着法";
}

function merit(point: string, { merit, score, best }: TriedMove, why: string): string {
  switch (merit) {
    case "wins":
      return `${point} ${score.movesToFive === 1 ? "成五" : "必胜"}。好棋！`;
    case "holds":
      return `${point} 成立（${scoreText(score)}）。好棋！`;
    case "best_resistance":
      return `${outlook(best.line.score)}，但 ${point} 是最顽强的抵抗之一（${scoreText(score)}）。`;
    case "weak_resistance":
      return `${outlook(best.line.score)}，但还有比 ${point}（${scoreText(score)}）更顽强的防守。${why}`;
    case "fails":
      return `${point} 不成立。${why}请再试一手。`;
  }
}

export const zh: Words = {
  tag: "zh-Hans",
  title: "wuzi 五子棋",
  tabs: { play: "对弈", analyse: "分析", review: "复盘" },
  sides,
  close: "关闭",
  undo: "撤销",
  redo: "重做",
  takeBack: "悔棋",
  retry: "重试",

  board: ({ width, height }) => `棋盘，${width} 乘 ${height}`,
  stone: (side) => `${colours[side]}子`,
  ghost: (side, number) => `${sides[side]}预想落点${number ? `，第 ${number} 手` : ""}`,
  lastMove: "最后一手",
  winningRow: "获胜的连线",
  markedRow: "在标出的连线上",
  voidRow: (isOverline) =>
    isOverline ? "标出的长连不算获胜：此规则要求恰好五子。" : "标出的五连不算获胜：两端都被堵住了。",
  allowed: "可以落子",
  forbidden: (foul) => `${fouls[foul]}禁手`,
  placeAt: (point) => `落子于 ${point}`,
  played: (side, point) => `${sides[side]} ${point}。`,
  toMove: (side) => `轮到${sides[side]}`,
  ending,
  score: scoreText,
  shortScore: (it) => {
    const moves = it.movesToFive;
    return moves === null ? String(it.percent) : `${moves > 0 ? "胜" : "负"}${Math.abs(moves)}`;
  },

  you: "你",
  human: "棋手",
  players: { opener: "棋手一", responder: "棋手二" },
  yourTurn: "轮到你了。",
  turnOf: (player) => `轮到${player}。`,
  thinking: "wuzi 正在思考…",
  stalled: "wuzi 未能落子。",
  youWin: "你赢了！",
  hint: "提示",
  seekingHint: "正在寻找提示…",
  hintAt: (point, why, score, name) => `提示：${point}。${purpose(why, name)}（${scoreText(score)}）。`,
  hintTo: (done, name) => `提示：${actions(done, name)}。`,
  resign: "认输",
  newGame: "新对局",
  playAgain: "再来一局",
  reviewGame: "复盘本局",
  analyseGame: "分析本局",
  level: "难度",
  levels: {
    random: "随机",
    beginner: "入门",
    easy: "简单",
    normal: "一般",
    hard: "困难",
    hell: "地狱",
    dial: "自定（0 至 100）",
  },
  strength: (level) => `棋力 ${level}`,
  thinkingTime: "每步用时",
  seconds: (seconds) => `最多 ${seconds} 秒`,
  rule: "规则",
  rules: {
    freestyle: "无禁手",
    standard: "标准（长连不胜）",
    renju: "连珠（有禁手）",
    caro: "Caro",
    "caro-exact": "Caro（长连不胜）",
  },
  ruleSummaries: {
    freestyle: "五子或更多连成一线即获胜。",
    standard: "恰好五子连成一线才获胜。",
    renju: "五子连成一线即获胜。黑方有三三、四四和长连禁手。",
    caro: "五子或更多连成一线即获胜，但两端都被堵住的五连不算。",
    "caro-exact": "恰好五子连成一线才获胜，两端都被堵住的不算。",
  },
  size: "棋盘",
  columns: "列数",
  rows: "行数",
  otherSize: "其他…",
  seat: "你执",
  seats: { opener: "黑棋，先手", responder: "白棋，后手", both: "双人对弈" },
  ruledSeats: { opener: "开局方（假先）", responder: "应对方（假后）", both: "双人对弈" },
  start: "开始",

  openingRule: "开局规则",
  noOpeningRule: "无",
  openingSummaries: {
    none: "黑方先行，双方自由落子。",
    pro: "黑方第一手下在天元，第三手须下在中央 5×5 区域外。",
    "long-pro": "黑方第一手下在天元，第三手须下在中央 7×7 区域外。",
    swap: "一方摆前三手，另一方选择执黑或执白。",
    swap2: "一方摆前三手；另一方选择颜色，或再下两手后由对方选择。",
    rif: "在中央摆三手后白方可以交换；黑方第五手给出两个打点，由白方留下一个。",
    yamaguchi: "与 RIF 相同，但第五手的打点数量由开局方指定。",
    "soosyrv-8": "第三手和第四手之后均可交换；下第四手的一方指定打点数量，最多 8 个。",
    "taraguchi-10": "前五手每手之后均可交换，除非黑方选择五手十打。",
  },
  openingTitle: (title) => openingTitles[title] ?? title,
  standardOpening: ({ chinese, code }) => `${chinese}（${code}）`,
  instruction,
  chose: (player, done, name) => `${player}：${actions(done, name)}。`,
  namedCount: (named) => `黑方第五手要给出 ${named} 个打点。`,
  freePlay: "开局结束，现在自由落子。",
  stay: (side) => `继续执${colours[side]}`,
  swapTo: (side) => `交换，执${colours[side]}`,
  addTwo: "再下两手",
  offerTen: "五手十打",

  directions: {
    start: "回到开头",
    back: "后退",
    forward: "前进",
    end: "跳到末尾",
  },
  stop: "停止",
  analyse: "分析",
  effort: (depth, nodes) => `深度 ${depth} · ${nodes.toLocaleString("zh", { notation: "compact" })} 节点`,
  balance: (black) => `黑方胜率：${black}%`,
  bestLines: "候选着法数",
  drawChance: (percent) => `和棋 ${percent}%`,
  twins: (move, twins) => [move, ...twins].join(" = "),
  addLine: "把这个变化加入棋谱",
  moves: "棋谱",
  noMoves: "请在棋盘上落子，或打开一份棋谱。",
  largeTree: "棋谱很大，这里只列出当前变化，其他着法标在棋盘上。",
  pass: "停一手",
  setup: "摆子",
  variation: "棋谱中的着法",
  hasComment: "有注释",
  comment: "注释",
  promote: "设为主线",
  remove: "从此处删除",
  whichRule: "这份棋谱没有写明规则。它用的是哪一种？",
  setUp: "摆子",
  setUpHelp: "可在任意位置摆子，再点同色棋子即可拿掉。",
  erase: "擦除",
  firstMover: "轮到",
  done: "完成",
  newBoard: "新棋盘",
  playOn: "从此处对弈",
  takeGame: "载入对局",

  findWin: "寻找必胜",
  seekingWin: (side) => `正在为${sides[side]}寻找必胜…`,
  noWin: (side) => `${sides[side]}在此无法靠连续冲四和活三取胜：所有这类进攻都会失败。`,
  undecided: (side) => `在限度内没有找到${sides[side]}的必胜，但不排除存在。`,
  hasWin: (side, it, name) => `${sides[side]}可以${tactic(it, name)}。`,
  defendNow: (side, point, moves) => `${point} 之后，最多再 ${moves} 步成五。请为${sides[side]}尝试任意防守。`,
  trapped: (point, foul) => `黑方必须下 ${point}，但那是${fouls[foul]}禁手。`,
  defence: "防点",
  bestDefence: "最强防守",
  backToProof: "回到证明",

  nothingToReview: "还没有可以复盘的着法。请先下一局，或打开一份棋谱。",
  reviewing: "正在复盘…",
  reviewFailed: "复盘失败。",
  graph: "每手之后的黑方胜率",
  graphValue: (number, black) => `第 ${number} 手：黑方 ${black}%`,
  lostAfter: ({ number, loser, wasLost }, point) =>
    `第 ${number} 手 ${point} 之${wasLost ? "前" : "后"}，${sides[loser]}已经必败。`,
  unfinished: "对局尚未结束。",
  lostHere: "败着在这里：",
  toLosingMove: "跳到败着",
  five: "五连",
  neverLost: "在对局的最后没有发现必胜。",
  mistakes: "失误",
  noMistakes: "复盘没有发现失误。",
  grades: { mistake: "疑问手", blunder: "恶手" },
  reason,
  verdict: (side, score) => `${sides[side]}：${scoreText(score)}`,
  tryAgain: "再试一次",
  showWhy: "查看原因",
  showAnswer: "查看答案",
  findBetter: (side, played) => `请为${sides[side]}找一手比 ${played} 更好的棋。`,
  judging: (point) => `正在检验 ${point}…`,
  findDefence: (side, best) => `${outlook(best)}。请为${sides[side]}找出最顽强的防守。`,
  merit,
  seekingAnswer: "正在检验最佳着法…",
  answer: (point, { holds, line }) =>
    `${holds ? "最佳着法是" : "没有能守住的着法，最顽强的抵抗是"} ${point}（${scoreText(line.score)}）。`,
  thisMove: "当前着法",
  firstMistake: "第一个失误",
  nextMistake: "下一个失误",
  decisions: "开局中的选择",
  decision: (done, score, name) => `${actions(done, name)}（${scoreText(score)}）。`,
  betterDecision: (done, score, name) => `更好的是${actions(done, name)}（${scoreText(score)}）。`,
  decider: (isOpener, side) => `${isOpener ? "开局方" : "应对方"}（最终执${colours[side]}）`,

  open: "打开",
  chooseFile: "选择文件…",
  openHelp: "支持 SGF、psq、RenLib、renju.net、PlayOK、弈心等格式，也可以直接拖放或粘贴到页面上。",
  pasteHere: "着法、棋谱或链接",
  asGiven: "以内容为准",
  encoding: "编码",
  encodingName: (name, languages) => (languages ? `${encodings[languages] ?? languages}（${name}）` : name),
  readAs: (encoding) => `文字按 ${encoding} 编码读取。如果显示为乱码，请选择其他编码。`,
  gamesInFiles: (games, files) => `${files > 1 ? "这些" : ""}文件中有 ${games} 局棋`,
  findGame: "棋手姓名、日期或对局序号",
  backToList: (games) => `返回列表（${games} 局）`,
  showMore: (shown, all) => `显示更多（${shown} / ${all}）`,
  noMatch: "没有棋谱。",
  addAll: "全部加入“我的棋谱”",
  shortResult: ({ winner }) => (winner ? `${sides[winner]}胜` : "和棋"),
  noResult: "无结果",
  moveCount: (moves) => `${moves} 手`,
  save: "保存",
  saveSgf: "SGF，包含全部变化",
  savePsq: "psq，当前变化（Piskvork）",
  saveLib: "RenLib 棋库，包含全部变化",
  libEncoding: "棋库的编码",
  savedWithout: (warning) => `已保存，但这种格式不能保留全部内容：${warning}。`,
  savePicture: "图片（PNG）",
  link: "当前局面的链接",
  linkWithTexts: "链接中也包含姓名和注释",
  localLink: "这个链接指向你设备上的文件，别人可以把它粘贴到自己的页面里打开。",
  copy: "复制",
  copied: "已复制。",
  notCopied: "浏览器不允许本页面复制。文字已选中，请手动复制。",

  games: "我的棋谱",
  study: "研究",
  twoPeople: "双人对弈",
  search: "搜索",
  noGames: "你下过或打开过的每一局棋都会保存在这里。",
  name: "名称",
  rename: "重命名",
  delete: "删除",
  deleted: (games) => `已删除（${games}）`,
  restore: "恢复",
  eraseDeleted: "彻底清除…",
  reallyErase: (games) => `要彻底清除这 ${games} 份已删除的棋谱吗？此操作无法撤销。`,
  keepThem: "保留",
  eraseForGood: "彻底清除",
  exportAll: "全部导出",
  notPersistent: "浏览器没有同意永久保存这些棋谱，可能会自行清除。请定期导出备份。",

  settings: "设置",
  language: "语言",
  automatic: "跟随浏览器",
  theme: "主题",
  themes: { light: "浅色", dark: "深色" },
  origin: "第 1 行",
  origins: { bottom: "在下方", top: "在上方" },
  numbered: "显示手数",
  confirmsTaps: "触摸屏上点两次才落子",
  keyboard: "键盘",
  keys: [
    ["Tab", "移到棋盘或各个控件"],
    ["← ↑ → ↓、Enter", "在棋盘上：选点并落子"],
    ["← → Home End", "在棋盘外：前后浏览着法"],
    ["↑ ↓", "在棋盘外：切换变化"],
    ["Page Up、Page Down", "前后浏览着法，在棋盘上也可用"],
    ["Ctrl+Z、Ctrl+Shift+Z", "撤销和重做对棋谱的修改"],
  ],
  about: "wuzi 在本设备上运行，不向任何地方发送数据。",
  licences: "许可证",

  cause,
  linkVersion: (version) => `链接的版本是 ${version}，本页面只能读取版本 1`,
  cannotOpen: (file, why) => `无法打开${file ? ` ${file}` : ""}。${why}`,
  failed: (why) => `操作失败：${why}`,
  cannotStart: (why) =>
    `wuzi 无法启动（${why}）。它需要支持 SIMD 的 WebAssembly：Chrome 115、Firefox 115、Safari 16.4 或更新版本。`,
  engineRestarted: (why) => `引擎意外停止（${why}），已重新启动。`,
  badParameter: (name, least, most) => `地址中的“${name}”已被忽略：它必须是 ${least} 到 ${most} 之间的整数。`,
  storageRefused: (why) => `浏览器拒绝存储（${why}），刷新后设置不会保留。`,
  gamesNotStored: (why) =>
    `${notStored[why] ?? "浏览器拒绝保存棋谱"}（${why}）。新的改动在关闭页面后会丢失，请在“我的棋谱”中导出。`,
  updateReady: "新版本已就绪，刷新后生效。",
  notOffline: (why) => `本页面无法离线使用（${why}）。`,
  storageDamaged: (store) => `已存储的${stores[store]}无法读取，已重新开始。`,
  storedByLater: (store) => `已存储的${stores[store]}来自更新版本的 wuzi。它将保持原样，这里的改动不会被保存。`,
};
