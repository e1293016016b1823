import { useState } from "preact/hooks";
import type { Size } from "wuzi/core";
import { catalogue } from "wuzi/core";
import { range } from "../../board/points";
import { words } from "../../state/settings";
import { Select } from "../controls";

const [shortest, longest] = catalogue().sides;
export const SIDE_LENGTHS = range(longest + 1).slice(shortest);

/** A square board in one choice, and any other in two more. */
export function SizeField({ size, onChange }: { size: Size; onChange(size: Size): void }) {
  const say = words.value;
  const [isFree, setFree] = useState(size.width !== size.height);
  const side = (label: string, which: keyof Size) => (
    <Select
      label={label}
      value={size[which]}
      options={SIDE_LENGTHS}
      name={String}
      onChange={(length) => onChange({ ...size, [which]: length })}
    />
  );
  return (
    <>
      <Select
        label={say.size}
        value={isFree ? null : size.width}
        options={[...SIDE_LENGTHS, null]}
        name={(length) => (length ? `${length}×${length}` : say.otherSize)}
        onChange={(length) => {
          setFree(length === null);
          if (length) onChange({ width: length, height: length });
        }}
      />
      {isFree && side(say.columns, "width")}
      {isFree && side(say.rows, "height")}
    </>
  );
}
