import { about } from "../../data/api/about";
import type { Plan } from "../../data/storage/values/plans";
import { duration, t } from "../../ui/language";
import { OneOf } from "../../ui/shell/fields";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const CHOICES = [MINUTE, 5 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY, 30 * DAY];
/** The wait for a move a day. It is longer than a day, so that a day off costs nobody their seat. */
const DAILY = 3 * DAY;

/** Neither name fits an hour, or a week. */
function paceOf(wait: number | null) {
  if (wait === null || wait > DAILY) return "other";
  return wait >= DAY ? "daily" : wait < HOUR ? "now" : "other";
}

/** How long a player may keep the others waiting. Until the host chooses, it is the server's setting. */
export function PatienceChoice({ plan, onChange }: { plan: Plan; onChange(changes: Partial<Plan>): void }) {
  const usual = about.value?.patience ?? MINUTE;
  const chosen = plan.patience === undefined ? usual : plan.patience;
  const choices = [...new Set([...CHOICES, usual, chosen ?? usual])].sort((a, b) => a - b);
  const pace = paceOf(chosen);
  const choose = (value: string) => onChange({ patience: value ? Number(value) : null });
  return (
    <div class="patience">
      <OneOf<typeof pace>
        label={t("patience.pace")}
        options={["now", "daily"]}
        value={pace}
        name={(it) => t(it === "daily" ? "patience.daily" : "patience.now")}
        onChange={(it) => onChange({ patience: it === "daily" ? DAILY : usual < HOUR ? usual : MINUTE })}
      />
      <label class="field">
        {t("patience.label")}
        <select value={String(chosen ?? "")} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          {choices.map((seconds) => (
            <option key={seconds} value={seconds}>
              {duration(seconds)}
            </option>
          ))}
          <option value="">{t("patience.endless")}</option>
        </select>
      </label>
      <small>{t(chosen === null ? "patience.never" : chosen === DAILY ? "patience.spare" : "patience.then")}</small>
    </div>
  );
}
