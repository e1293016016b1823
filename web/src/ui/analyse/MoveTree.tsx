import { useEffect, useRef } from "preact/hooks";
import type { ListedMove } from "wuzi/core";
import { words } from "../../state/settings";
import { goTo, study } from "../../state/study";
import { Pebble } from "../controls";
import { nameOf } from "../shown";

/** Deeper variations are indented no further. */
const DEEPEST = 6;
const CURRENT = '[aria-current="true"]';

export function MoveTree() {
  const say = words.value;
  const { outline, isOutlineWhole, node } = study.view.value;
  const tree = useRef<HTMLElement>(null);
  useEffect(() => reveal(tree.current), [node]);
  return (
    <nav class="tree" ref={tree} aria-label={say.moves}>
      {outline.length === 0 && <p class="muted">{say.noMoves}</p>}
      {!isOutlineWhole && <p class="muted">{say.largeTree}</p>}
      {outline.map(([depth, moves]) => (
        <div
          key={moves[0]?.node}
          class={depth ? "variation" : undefined}
          style={{ "--depth": Math.min(depth, DEEPEST) }}
        >
          {moves.map((move) => (
            <Move key={move.node} move={move} isCurrent={move.node === node} showsFork={!isOutlineWhole} />
          ))}
        </div>
      ))}
    </nav>
  );
}

/** Scrolls the tree alone: on a phone, `scrollIntoView` would take the board away. */
function reveal(tree: HTMLElement | null): void {
  const current = tree?.querySelector<HTMLElement>(CURRENT);
  if (!tree || !current) return;
  tree.scrollTop = current.offsetTop - (tree.clientHeight - current.offsetHeight) / 2;
  if (tree.contains(document.activeElement)) current.focus({ preventScroll: true });
}

function Move({ move, isCurrent, showsFork }: { move: ListedMove; isCurrent: boolean; showsFork: boolean }) {
  const say = words.value;
  const { node, number, side, point, hasComment, hasAlternatives } = move;
  const text = !side ? say.setup : point ? nameOf(point) : say.pass;
  const spoken = side ? `${number} ${text}, ${say.sides[side]}` : text;
  return (
    <button
      type="button"
      class="quiet"
      aria-current={isCurrent}
      aria-label={hasComment ? `${spoken}, ${say.hasComment}` : spoken}
      tabIndex={isCurrent ? 0 : -1}
      onClick={() => goTo(node)}
    >
      {side && (
        <>
          <small>{number}</small> <Pebble side={side} />
        </>
      )}
      {text}
      {hasComment && <small>✎</small>}
      {showsFork && hasAlternatives && <small>+</small>}
    </button>
  );
}
