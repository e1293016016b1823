import { SIDES } from "../engine/terms";
import { words } from "../state/settings";
import { study } from "../state/study";
import { Pebble } from "./controls";
import { terms } from "./shown";

/** Whose game the study is, and under which rules. */
export function Heading() {
  const { names } = study.view.value;
  return (
    <div class="heading">
      {SIDES.map(
        (side, index) =>
          names[index] && (
            <b key={side} title={words.value.sides[side]}>
              <Pebble side={side} /> <bdi>{names[index]}</bdi>
            </b>
          ),
      )}
      <span class="muted">{terms.value}</span>
    </div>
  );
}
