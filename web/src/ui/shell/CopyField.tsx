import { useEffect, useId, useRef, useState } from "preact/hooks";
import { t } from "../language";
import { announce } from "./Announcer";

async function copyFrom(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // The clipboard interface exists only in a secure context, which a home network's address is not.
    return document.execCommand("copy");
  }
}

/** A text to pass on, with a button that copies it. `atOnce` is for a player who has asked for that already. */
export function CopyField({ label, text, atOnce }: { label: string; text: string; atOnce?: boolean }) {
  const field = useRef<HTMLInputElement>(null);
  const id = useId();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    setCopied(false);
    if (atOnce) copy();
  }, [text]);

  async function copy() {
    if (!field.current || !(await copyFrom(field.current))) return;
    setCopied(true);
    announce(t("copy.done"));
  }

  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="with-button">
        <input ref={field} type="text" readOnly id={id} value={text} onFocus={() => field.current?.select()} />
        <button type="button" onClick={copy}>
          {t(copied ? "copy.done" : "copy.button")}
        </button>
      </div>
    </div>
  );
}
