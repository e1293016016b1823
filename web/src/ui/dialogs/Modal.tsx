import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { closeDialog } from "../../state/dialog";
import { words } from "../../state/settings";
import { Button } from "../controls";
import { Notices } from "../Notices";

interface Props {
  title: string;
  children: ComponentChildren;
  onSubmit?(): void;
}

export function Modal({ title, children, onSubmit }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removing, gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={(event) => event.currentTarget.isConnected && closeDialog()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <div class="row">
          <h2>{title}</h2>
          <Button label={words.value.close} icon="close" isIconOnly look="quiet" onClick={closeDialog} />
        </div>
        <div class="contents">{children}</div>
        {/* All else is out of reach while a dialog is open. */}
        <Notices />
      </form>
    </dialog>
  );
}
