import { dismiss, notices } from "../state/notices";
import { words } from "../state/settings";
import { Button } from "./controls";
import { nameOf } from "./shown";

/** They take room from the end of a panel or a dialog, so they neither cover a control nor move one. */
export function Notices() {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice} class="notice" role={notice.kind === "news" ? undefined : "alert"}>
          <p>{notice.phrase(words.value, nameOf)}</p>
          <Button label={words.value.close} icon="close" isIconOnly look="quiet" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
