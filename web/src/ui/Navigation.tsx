import { words } from "../state/settings";
import { step, study } from "../state/study";
import { Button, Buttons } from "./controls";

export function Navigation() {
  const { neighbours } = study.view.value;
  return (
    <Buttons>
      {(["start", "back", "forward", "end"] as const).map((direction) => (
        <Button
          key={direction}
          label={words.value.directions[direction]}
          icon={direction}
          isIconOnly
          disabled={neighbours[direction] === null}
          onClick={() => step(direction)}
        />
      ))}
    </Buttons>
  );
}
