import { attempt, dismiss, notices } from "../state/notices";
import { words } from "../state/settings";
import { Button } from "./controls";
import { nameOf } from "./shown";

export function Notices() {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => {
        const { phrase, kind, undo } = notice;
        return (
          <div key={notice} class="notice" role={kind === "news" ? undefined : "alert"}>
            <p>{phrase(words.value, nameOf)}</p>
            {undo && (
              <Button
                label={words.value.undo}
                onClick={() => {
                  dismiss(notice);
                  attempt(undo);
                }}
              />
            )}
            <Button label={words.value.close} icon="close" isIconOnly look="quiet" onClick={() => dismiss(notice)} />
          </div>
        );
      })}
    </div>
  );
}
