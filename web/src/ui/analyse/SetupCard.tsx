import { SIDES } from "../../engine/terms";
import { showDialog } from "../../state/dialog";
import { words } from "../../state/settings";
import { giveTurn, study, type Tool, tool } from "../../state/study";
import { Button, Buttons, Select } from "../controls";

export function SetupCard() {
  const say = words.value;
  const take = (held: Tool | null) => () => {
    tool.value = held;
  };
  return (
    <section class="card" aria-label={say.setUp}>
      <Buttons>
        {([...SIDES, "erase"] as const).map((it) => (
          <Button
            key={it}
            label={it === "erase" ? say.erase : say.sides[it]}
            isPressed={tool.value === it}
            onClick={take(it)}
          />
        ))}
      </Buttons>
      <p class="muted">{say.setUpHelp}</p>
      <Select
        label={say.firstMover}
        value={study.view.value.toMove}
        options={SIDES}
        name={(side) => say.sides[side]}
        onChange={giveTurn}
      />
      <Buttons>
        <Button label={say.newBoard} onClick={() => showDialog("new-board")} />
        <Button label={say.done} look="primary" onClick={take(null)} />
      </Buttons>
    </section>
  );
}
