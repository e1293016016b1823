import { useRef, useState } from "preact/hooks";
import type { Rule } from "wuzi/core";
import { catalogue } from "wuzi/core";
import { showDialog } from "../../state/dialog";
import { opened, openFiles, openText } from "../../state/reading";
import { words } from "../../state/settings";
import { Button, Select } from "../controls";
import { EncodingField } from "../Heading";
import { Modal } from "./Modal";
import { SIDE_LENGTHS } from "./SizeField";

export function OpenDialog() {
  const say = words.value;
  const chooser = useRef<HTMLInputElement>(null);
  const pasted = useRef<HTMLTextAreaElement>(null);
  const [rule, setRule] = useState<Rule | null>(null);
  const [size, setSize] = useState<string | null>(null);
  const [encoding, setEncoding] = useState<string | null>(null);
  const listed = opened.value?.collection.count() ?? 0;
  return (
    <Modal title={say.open} onSubmit={() => openText(pasted.current?.value ?? "", { rule, size })}>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          openFiles(currentTarget.files ?? [], { rule, size, encoding });
          // So that the same file can be chosen again, with another rule or size.
          currentTarget.value = "";
        }}
      />
      <Button label={say.chooseFile} icon="open" onClick={() => chooser.current?.click()} />
      {listed > 1 && <Button label={say.backToList(listed)} onClick={() => showDialog("file")} />}
      <p class="muted">{say.openHelp}</p>
      <textarea
        ref={pasted}
        rows={4}
        aria-label={say.pasteHere}
        placeholder={`${say.pasteHere}\nh8 i9 j10`}
        spellcheck={false}
        autocapitalize="off"
      />
      <Select
        label={say.rule}
        value={rule}
        options={[null, ...catalogue().rules]}
        name={(it) => (it ? say.rules[it] : say.asGiven)}
        onChange={setRule}
      />
      <Select
        label={say.size}
        value={size}
        options={[null, ...SIDE_LENGTHS.map(String)]}
        name={(it) => (it ? `${it}×${it}` : say.asGiven)}
        onChange={setSize}
      />
      <EncodingField label={say.encoding} value={encoding} none={say.asGiven} onChange={setEncoding} />
      <button type="submit" class="primary">
        {say.open}
      </button>
    </Modal>
  );
}
