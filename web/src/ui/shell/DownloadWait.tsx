import { Link, useLocation } from "wouter-preact";
import { kept } from "../../data/python/status";
import { t } from "../language";

/** How far the download is that a game waits for, and the lesson, which needs none of it. */
export function DownloadWait() {
  const [path] = useLocation();
  return (
    <div class="column download-wait">
      <p role="status">{t("offline.gameWaits")}</p>
      <progress value={kept.value?.fraction} aria-label={t("offline.loading")} />
      {path !== "/lesson" && (
        <Link href="/lesson" class="button main">
          {t("lesson.title")}
        </Link>
      )}
    </div>
  );
}
