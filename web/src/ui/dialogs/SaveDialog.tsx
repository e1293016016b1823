import type { Document } from "#wuzi";
import { picture } from "../../board/picture";
import { isRefusal } from "../../engine/module";
import { linkTo } from "../../state/link";
import { attempt, explain, notify } from "../../state/notices";
import { game, namePlayers } from "../../state/play";
import { origin, words } from "../../state/settings";
import { Button } from "../controls";
import { plainScene } from "../scenes";
import { record, view } from "../shown";
import { Modal } from "./Modal";

const URL_LIFETIME_MS = 60_000;

export function SaveDialog() {
  const say = words.value;
  const shown = record.peek();
  const saveText = (extension: string, write: (document: Document) => string) => () =>
    attempt(() => {
      if (shown === game) namePlayers();
      download(new Blob([shown.read(write)]), extension);
    });
  const savePicture = () => picture(plainScene(view.peek()), origin.peek()).then((png) => download(png, "png"), report);
  const moves = movesText();
  return (
    <Modal title={say.save}>
      <Button label={say.saveSgf} icon="save" onClick={saveText("sgf", (it) => it.sgf())} />
      <Button label={say.savePsq} icon="save" onClick={saveText("psq", (it) => it.psq())} />
      <Button label={say.savePicture} icon="save" onClick={savePicture} />
      {moves && <Copyable label={say.moves} text={moves} />}
      <Copyable label={say.link} text={linkTo(shown)} />
      {location.protocol === "file:" && <p class="muted">{say.localLink}</p>}
    </Modal>
  );
}

/** Empty for a position that no order of moves reaches. */
function movesText(): string {
  try {
    return record.peek().read((it) => it.moves(origin.value));
  } catch (error) {
    if (isRefusal(error)) return "";
    throw error;
  }
}

function Copyable({ label, text }: { label: string; text: string }) {
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    notify({ phrase: (words) => words.copied, kind: "news" });
  };
  return (
    <div class="row copyable">
      <label>
        <span class="muted">{label}</span>
        <input type="text" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button label={words.value.copy} onClick={() => copy().catch(report)} />
    </div>
  );
}

function report(error: unknown): void {
  notify({ phrase: explain(error), kind: "problem" });
}

function download(content: Blob, extension: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = `wuzi.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MS);
}
