import { Link } from "wouter-preact";
import { starsFrom } from "../../data/storage/stars";
import { bot, plans } from "../../data/storage/values/plans";
import { startDuel } from "../../shared/setup/plan";
import { t } from "../../ui/language";
import { RIVALS, type Rival, rivalBlurb, rivalName } from "../../ui/rivals/rivals";
import { ErrorMessage } from "../../ui/shell/fields";
import { Notice } from "../../ui/shell/Notice";
import { Screen } from "../../ui/shell/Screen";
import { useTask } from "../../ui/shell/useTask";
import { Challenge, Waiting } from "./Challenge";

/** Puts the rival in the computer's seats of the remembered set-up. */
const seat = (level: Rival) =>
  plans.computer.update(({ players, ...plan }) => ({
    ...plan,
    players: players.some(({ kind }) => kind === "bot")
      ? players.map((it) => (it.kind === "bot" ? { ...it, level } : it))
      : [...players.slice(0, -1), { ...bot, level }],
  }));

export function RivalScreen({ name }: { name: string }) {
  const task = useTask();
  const rival = RIVALS.find((it) => it === name);
  if (!rival) return <Notice title={t("nav.noPage")} />;
  return (
    <Screen layout="home" title={rivalName(rival)}>
      <h1 class="unseen">{rivalName(rival)}</h1>
      <Waiting rival={rival} />
      <div class="column">
        <p class="motto">{rivalBlurb(rival)}</p>
        <Challenge rival={rival} task={task} />
        <ErrorMessage>{task.trouble}</ErrorMessage>
        <div class="buttons">
          <button type="button" onClick={() => task.run(() => startDuel(rival, 0))}>
            {t("harbour.single")}
          </button>
          <Link href="/setup/computer" class="button" onClick={() => seat(rival)}>
            {t("harbour.options")}
          </Link>
        </div>
        <ul class="card star-goals">
          {(["win", "good", "great"] as const).map((goal, star) => (
            <li key={goal}>
              <span
                role="img"
                aria-label={t(starsFrom(rival)[star] ? "goal.earned" : "goal.open")}
                class={starsFrom(rival)[star] ? "earned" : undefined}
              >
                {starsFrom(rival)[star] ? "★" : "☆"}
              </span>
              {t(`goal.${goal}`)}
            </li>
          ))}
        </ul>
        <p class="aside-line soft">
          <Link href="/rivals">{t("home.rivals")}</Link>
        </p>
      </div>
    </Screen>
  );
}
