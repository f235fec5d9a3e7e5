import { Refusal } from "./api/client";
import { report } from "./api/failures";
import type { Problem } from "./api/types";

/** In an app on an iPhone's home screen, a download fills the screen and leaves no way back. */
const downloadTraps = () => "standalone" in navigator && navigator.standalone === true;

/** Offers a file to be saved. It gives false if the user closes the share sheet. */
export async function saveFile(name: string, content: Blob): Promise<boolean> {
  if (downloadTraps())
    return share(new File([content], name, { type: content.type === "application/zip" ? content.type : "text/plain" }));
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return true;
}

function nextTap(): Promise<void> {
  return new Promise((resolve) => {
    const hide = report({
      refusal: new Refusal({ code: "tap_to_share" } as Problem),
      retry() {
        hide();
        resolve();
      },
    });
  });
}

async function share(file: File): Promise<boolean> {
  // iOS shares only within five seconds of a tap, and a file of thousands of games takes longer to make.
  if (navigator.userActivation?.isActive === false) await nextTap();
  try {
    const asFile = file.type !== "text/plain" || navigator.canShare({ files: [file] });
    await navigator.share(asFile ? { files: [file] } : { text: await file.text() });
    return true;
  } catch (error) {
    const cancelled = (error as Error).name === "AbortError";
    if (!cancelled) throw new Refusal({ code: navigator.share === undefined ? "no_sharing" : "stopped" } as Problem);
    return false;
  }
}
