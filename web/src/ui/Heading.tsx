import { computed } from "@preact/signals";
import { catalogue } from "wuzi/core";
import { SIDES } from "../engine/terms";
import { showDialog } from "../state/dialog";
import { opened, readAgain } from "../state/reading";
import { words } from "../state/settings";
import { setRule, study } from "../state/study";
import { Button, Buttons, Pebble, Select } from "./controls";
import { terms } from "./shown";

/** Whose game the study is, and under which rules. */
export function Heading() {
  const { names } = study.view.value;
  const title = study.entry.value?.title || study.summary.value.title;
  return (
    <div class="heading">
      {title && (
        <b>
          <bdi>{title}</bdi>
        </b>
      )}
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

/** Stands in the place of the engine's findings while the record names no rule. */
export function RuleQuestion() {
  const say = words.value;
  return (
    <section class="card guide" aria-label={say.whichRule}>
      <p>{say.whichRule}</p>
      <Buttons>
        {catalogue().rules.map((rule) => (
          <Button key={rule} label={say.rules[rule]} onClick={() => setRule(rule)} />
        ))}
      </Buttons>
    </section>
  );
}

export function EncodingField(props: {
  label: string;
  value: string | null;
  none?: string;
  onChange(it: string | null): void;
}) {
  const { encodings } = catalogue();
  const languages = new Map(encodings);
  const options = new Set([...(props.none ? [null] : []), ...languages.keys(), props.value]);
  const name = (it: string | null) => (it ? words.value.encodingName(it, languages.get(it)) : (props.none ?? ""));
  return <Select {...props} options={[...options]} name={name} />;
}

/** The latest files, while the study is a game of theirs. */
const source = computed(() => (opened.value?.taken?.serial === study.serial.value ? opened.value : null));

/** Names the encoding of the study's file, if that was a guess. */
export function EncodingCard() {
  const encoding = source.value?.taken?.encoding;
  if (!encoding) return null;
  return (
    <div class="card">
      <p>{words.value.readAs(encoding)}</p>
      <EncodingField label={words.value.encoding} value={encoding} onChange={(it) => it && readAgain(it)} />
    </div>
  );
}

export function BackToList() {
  const count = source.value?.collection.count() ?? 0;
  if (count < 2) return null;
  return (
    <div class="buttons small">
      <Button label={words.value.backToList(count)} onClick={() => showDialog("file")} />
    </div>
  );
}
