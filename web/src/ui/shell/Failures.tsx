import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { failures, slowRequests } from "../../data/api/failures";
import { gameWaits } from "../../data/api/host";
import { explain, t } from "../language";
import { DownloadWait } from "./DownloadWait";

/** The open dialogs, from the lowest to the one on top. */
const dialogs = signal<string[]>([]);

function retryAll() {
  for (const { retry } of failures.peek()) retry();
}

/** Shows failed and slow requests, and retries them. It appears in the top dialog, or else on the screen. */
export function Failures({ dialog }: { dialog?: string }) {
  useLayoutEffect(() => {
    if (!dialog) return;
    dialogs.value = [...dialogs.peek(), dialog];
    return () => {
      dialogs.value = dialogs.peek().filter((it) => it !== dialog);
    };
  }, [dialog]);
  const [first] = failures.value;
  if ((!first && !slowRequests.value) || dialogs.value.at(-1) !== dialog) return null;
  return (
    <div class={`card spread failures ${first ? "failed" : ""}`}>
      {first ? (
        <>
          <p role="alert">{explain(first.refusal)}</p>
          <button type="button" onClick={retryAll}>
            {t("problem.retry")}
          </button>
        </>
      ) : SITE && gameWaits.value ? (
        <DownloadWait />
      ) : (
        <p role="status">{t("problem.slow")}</p>
      )}
    </div>
  );
}
