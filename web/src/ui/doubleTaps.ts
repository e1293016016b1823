// The second tap of a double tap does nothing, whatever the first one has put under the finger.

const SOON_MS = 450;
const NEAR_PIXELS = 24;
const CONTROLS = "button, select, summary, label";

let last = { time: Number.NEGATIVE_INFINITY, x: 0, y: 0, control: null as Element | null };
let isMouse = true;
let isSecond = false;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** A finger also sends this, just before its click. */
function onMouseDown(event: MouseEvent): void {
  const { timeStamp: time, clientX: x, clientY: y, detail, target } = event;
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  // The system counts a mouse's clicks. Safari does not count a finger's.
  const isSameSpot = isMouse ? detail > 1 : Math.hypot(x - last.x, y - last.y) < NEAR_PIXELS;
  const mayRepeat = control === last.control && control?.matches("[data-repeats], label:has([type=text])");
  isSecond = control !== null && isSameSpot && time - last.time < SOON_MS && !mayRepeat;
  if (isSecond) swallow(event);
  else last = { time, x, y, control };
}

export function ignoreDoubleTaps(): void {
  const first = { capture: true };
  addEventListener(
    "pointerdown",
    ({ pointerType }) => {
      isMouse = pointerType === "mouse";
    },
    first,
  );
  addEventListener("mousedown", onMouseDown, first);
  addEventListener(
    "click",
    (event) => {
      // A click by the keyboard has a count of zero.
      if (isSecond && event.detail > 0) swallow(event);
      isSecond = false;
    },
    first,
  );
}
