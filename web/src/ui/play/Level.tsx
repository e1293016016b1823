import { CHOICES, type LevelChoice, words } from "../../state/settings";
import { Select } from "../controls";

export function Level({ value, onChange }: { value: LevelChoice; onChange(changes: Partial<LevelChoice>): void }) {
  const say = words.value;
  const { level, strength, seconds } = value;
  return (
    <>
      <Select
        label={say.level}
        value={level}
        options={CHOICES.level}
        name={(it) => say.levels[it]}
        onChange={(level) => onChange({ level })}
      />
      {level === "dial" && (
        <label class="field">
          <span>{say.strength(strength)}</span>
          <input
            type="range"
            min={0}
            max={100}
            value={strength}
            onInput={(event) => onChange({ strength: event.currentTarget.valueAsNumber })}
          />
        </label>
      )}
      {(level === "hell" || level === "dial") && (
        <Select
          label={say.thinkingTime}
          value={seconds}
          options={CHOICES.seconds}
          name={say.seconds}
          onChange={(seconds) => onChange({ seconds })}
        />
      )}
    </>
  );
}
