// What always stays next to the board: the arrows or the game's state, the button that places an aimed stone, and the comment.

import type { ComponentChildren } from "preact";
import { aim } from "../state/aim";
import { tab, words } from "../state/settings";
import { step, study } from "../state/study";
import { Button } from "./controls";
import { pick } from "./scenes";
import { nameOf } from "./shown";

/** The button that places the aimed stone, or else the children. */
export function PlaceOr({ children }: { children: ComponentChildren }) {
  const point = aim.value;
  return (
    <div class="slot">
      {point ? (
        <Button label={words.value.placeAt(nameOf(point))} look="primary" onClick={() => pick(point)} />
      ) : (
        children
      )}
    </div>
  );
}

function Arrow({ direction }: { direction: "start" | "back" | "forward" | "end" }) {
  return (
    <Button
      label={words.value.directions[direction]}
      icon={direction}
      isIconOnly
      repeats
      disabled={study.view.value.neighbours[direction] === null}
      onClick={() => step(direction)}
    />
  );
}

export function StudyBar() {
  const { last, stones, comment, outline } = study.view.value;
  const number = stones.find(({ point }) => point === last)?.number;
  // The strip stays while the record has any comment, so that stepping moves nothing below it.
  const hasComments = comment !== "" || outline.some(([, moves]) => moves.some(({ hasComment }) => hasComment));
  return (
    <>
      <div class="bar">
        <Arrow direction="start" />
        <Arrow direction="back" />
        <PlaceOr>{last && <p class="muted">{`${number}. ${nameOf(last)}`}</p>}</PlaceOr>
        <Arrow direction="forward" />
        <Arrow direction="end" />
      </div>
      {hasComments && (
        <p class={`comment in-${tab.value}`} role="note">
          {comment}
        </p>
      )}
    </>
  );
}
