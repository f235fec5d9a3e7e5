import { useEffect } from "preact/hooks";

/** Keeps the screen on while it is wanted. Browsers offer that only on HTTPS and localhost, and may refuse. */
export function useWakeLock(wanted = true): void {
  useEffect(() => (wanted ? keepAwake() : undefined), [wanted]);
}

/** Returns what lets the screen sleep again. */
function keepAwake(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const release = () => void lock?.then((held) => held?.release());
  // The browser takes the lock back whenever the tab is hidden.
  function request() {
    release();
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  }
  document.addEventListener("visibilitychange", request);
  request();
  return () => {
    document.removeEventListener("visibilitychange", request);
    release();
  };
}
