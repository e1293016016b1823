import { useRef, useState } from "preact/hooks";
import { isRefusal } from "wuzi/core";
import { picture } from "../../board/picture";
import { linkTo } from "../../state/link";
import { explain, notify } from "../../state/notices";
import { words } from "../../state/settings";
import { download, saveAs } from "../../state/writing";
import { Button, Switch } from "../controls";
import { EncodingField } from "../Heading";
import { plainScene } from "../scenes";
import { record, view } from "../shown";
import { Modal } from "./Modal";

export function SaveDialog() {
  const say = words.value;
  const shown = record.peek();
  const [withTexts, setWithTexts] = useState(false);
  const [encoding, setEncoding] = useState<string | null>(null);
  const savePicture = () =>
    picture(plainScene(view.peek()), view.peek().origin).then(
      (png) => download([png], "wuzi.png"),
      (error) => notify({ phrase: explain(error), kind: "problem" }),
    );
  const moves = movesText();
  return (
    <Modal title={say.save}>
      <Button label={say.saveSgf} icon="save" onClick={() => saveAs(shown, { format: "sgf" })} />
      <Button label={say.savePsq} icon="save" onClick={() => saveAs(shown, { format: "psq" })} />
      <Button label={say.savePicture} icon="save" onClick={savePicture} />
      {moves && <Copyable label={say.moves} text={moves} />}
      <Copyable label={say.link} text={linkTo(shown, withTexts)} />
      <Switch label={say.linkWithTexts} isOn={withTexts} onChange={setWithTexts} />
      {location.protocol === "file:" && <p class="muted">{say.localLink}</p>}
      <Button label={say.saveLib} icon="save" onClick={() => saveAs(shown, { format: "lib", encoding })} />
      <EncodingField label={say.libEncoding} value={encoding} none={say.asGiven} onChange={setEncoding} />
    </Modal>
  );
}

/** Empty for a position that no order of moves reaches. */
function movesText(): string {
  try {
    return record.peek().read((it) => it.moves(view.value.origin));
  } catch (error) {
    if (isRefusal(error)) return "";
    throw error;
  }
}

/** A page on a plain http host has no `navigator.clipboard`, but may still copy what is selected. */
async function copy(field: HTMLInputElement): Promise<void> {
  field.focus();
  field.select();
  const succeeded = () => true;
  const isCopied =
    (await navigator.clipboard?.writeText(field.value).then(succeeded, () => false)) || document.execCommand("copy");
  notify({ phrase: (words) => (isCopied ? words.copied : words.notCopied), kind: isCopied ? "news" : "refusal" });
}

function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  return (
    <div class="row copyable">
      <label>
        <span class="muted">{label}</span>
        <input ref={field} type="text" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button label={words.value.copy} onClick={() => field.current && copy(field.current)} />
    </div>
  );
}
