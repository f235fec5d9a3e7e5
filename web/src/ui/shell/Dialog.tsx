import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language";
import { Failures } from "./Failures";
import { keepGuardOnTop } from "./secondTap";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    keepGuardOnTop();
    return () => {
      element?.close();
      keepGuardOnTop();
    };
  }, []);
  // A dialog that was taken away hears of it later, and must not close the one that took its place.
  const closed = () => dialog.current && onClose();
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={closed} closedby="any">
      <div class="spread">
        <h2 id={heading}>{title}</h2>
        <button type="button" class="quiet icon" aria-label={t("nav.close")} onClick={onClose}>
          ✕
        </button>
      </div>
      <Failures dialog={heading} />
      {children}
    </dialog>
  );
}

interface ConfirmProps extends Omit<Props, "children"> {
  detail: string;
  yes: string;
  onYes(): void;
}

export function Confirm({ title, detail, yes, onYes, onClose }: ConfirmProps) {
  const confirm = () => {
    onClose();
    onYes();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Choice detail={detail} yes={yes} onYes={confirm} onNo={onClose} />
    </Dialog>
  );
}

export const Choice = ({
  detail,
  yes,
  onYes,
  onNo,
}: Pick<ConfirmProps, "detail" | "yes" | "onYes"> & { onNo(): void }) => (
  <>
    <p>{detail}</p>
    <div class="buttons">
      <button type="button" onClick={onNo}>
        {t("nav.cancel")}
      </button>
      <button type="button" class="danger" onClick={onYes}>
        {yes}
      </button>
    </div>
  </>
);
