import { restartPython } from "../../data/api/host";
import { t } from "../language";

export function RestartButton() {
  return (
    <button type="button" onClick={restartPython}>
      {t("problem.retry")}
    </button>
  );
}
