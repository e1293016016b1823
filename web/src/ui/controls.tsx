import type { ComponentChildren } from "preact";
import type { Side } from "wuzi/core";

const ICONS = {
  open: "M3 19V6a1 1 0 0 1 1-1h5l2 2.5h8a1 1 0 0 1 1 1V11M3 19l3-8h16l-3 8z",
  save: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  hint: "M9.5 18h5m-4 3h3M9 15c0-2-3-3-3-6.5a6 5.5 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  resign: "M6 21V4h12l-3 4.5 3 4.5H6",
  start: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  end: "M18 6v12M6 6l7 6-7 6",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  games: "M4 5h4v4H4zM4 15h4v4H4zM12 7h8M12 17h8",
  rename: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  remove: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  close: "M6 6l12 12M18 6 6 18",
};

interface ButtonProps {
  label: string;
  onClick(): void;
  icon?: keyof typeof ICONS;
  /** The label is then for screen readers and a tooltip. */
  isIconOnly?: boolean;
  look?: "primary" | "quiet";
  disabled?: boolean;
  isPressed?: boolean;
  /** Whether quick taps each count. On other buttons, a double tap counts once. */
  repeats?: boolean;
}

export function Button({ label, onClick, icon, isIconOnly, look, disabled, isPressed, repeats }: ButtonProps) {
  return (
    <button
      type="button"
      class={look}
      title={isIconOnly ? label : undefined}
      aria-label={icon && label}
      aria-pressed={isPressed}
      data-repeats={repeats || undefined}
      // A button that is truly disabled would drop the keyboard's focus.
      aria-disabled={disabled || undefined}
      onClick={() => disabled || onClick()}
    >
      {icon && (
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      {!isIconOnly && <span>{label}</span>}
    </button>
  );
}

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: readonly NoInfer<Value>[];
  name(value: NoInfer<Value>): string;
  onChange(value: NoInfer<Value>): void;
}

export function Select<Value>({ label, value, options, name, onChange }: SelectProps<Value>) {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={String(value)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex] as Value)}
      >
        {options.map((option) => (
          <option key={option} value={String(option)}>
            {name(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Switch({ label, isOn, onChange }: { label: string; isOn: boolean; onChange(isOn: boolean): void }) {
  return (
    <label class="switch">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Pebble({ side }: { side: Side }) {
  return <span class={`pebble ${side}`} aria-hidden="true" />;
}

export function Buttons({ children }: { children: ComponentChildren }) {
  return <div class="buttons">{children}</div>;
}
