import { CHOICES, change, settings, words } from "../../state/settings";
import { Select } from "../controls";

export function Level() {
  const say = words.value;
  const { level, strength, seconds } = settings.value;
  return (
    <>
      <Select
        label={say.level}
        value={level}
        options={CHOICES.level}
        name={(it) => say.levels[it]}
        onChange={(level) => change({ level })}
      />
      {level === "dial" && (
        <label class="field">
          <span>{say.strength(strength)}</span>
          <input
            type="range"
            min={0}
            max={100}
            value={strength}
            onInput={(event) => change({ strength: event.currentTarget.valueAsNumber })}
          />
        </label>
      )}
      {(level === "hell" || level === "dial") && (
        <Select
          label={say.thinkingTime}
          value={seconds}
          options={CHOICES.seconds}
          name={say.seconds}
          onChange={(seconds) => change({ seconds })}
        />
      )}
    </>
  );
}
