import { restartPython } from "../api/host";
import { t } from "../language";

export function RestartButton() {
  return (
    <button type="button" onClick={restartPython}>
      {t("problem.retry")}
    </button>
  );
}
