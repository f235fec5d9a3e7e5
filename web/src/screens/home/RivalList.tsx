import { Link } from "wouter-preact";
import { nextRival, starsFrom } from "../../data/storage/stars";
import { FIRST_GAME, type Plan, plans } from "../../data/storage/values/plans";
import { allHere, startGame } from "../../shared/setup/plan";
import { levelName } from "../../shared/table/names";
import { allOf, t } from "../../ui/language";
import { Face } from "../../ui/rivals/Face";
import { RIVALS, rivalBlurb, rivalName } from "../../ui/rivals/rivals";
import { Stars } from "../../ui/rivals/Stars";
import { ErrorMessage } from "../../ui/shell/fields";
import { Screen } from "../../ui/shell/Screen";
import { Tile } from "../../ui/shell/Tile";
import { useTask } from "../../ui/shell/useTask";

/** Who plays, and every option that isn't the usual one. */
function describe(plan: Plan): string {
  const { players, cubes } = plan;
  const levels = new Set(players.filter(({ kind }) => kind === "bot").map(({ level }) => levelName(level)));
  const people = players.filter(({ kind }) => kind !== "bot").length;
  const options = (["reroll", "anyEntrance", allHere(players) ? "realDie" : "hints"] as const).filter((it) => plan[it]);
  return [
    [t("home.players", { count: players.length }), allOf([...levels])].filter(Boolean).join(", "),
    people !== 1 && t("home.people", { count: people }),
    cubes !== FIRST_GAME.cubes && `${t("option.cubes")}: ${cubes}`,
    ...options.map((option) => t(`option.${option}`)),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function RivalList() {
  const task = useTask();
  const plan = plans.computer.value;
  return (
    <Screen layout="place" title={t("harbour.title")}>
      <h1>{t("harbour.title")}</h1>
      <div class="tiles harbour">
        {RIVALS.map((rival) => (
          <Tile
            key={rival}
            path={`/rivals/${rival}`}
            name={rivalName(rival)}
            detail={rivalBlurb(rival)}
            figure={<Face rival={rival} mood={starsFrom(rival)[0] ? "glad" : "calm"} />}
            suggested={rival === nextRival()}
          >
            <Stars earned={starsFrom(rival)} />
          </Tile>
        ))}
      </div>
      <p class="soft">{t("harbour.stars")}</p>
      <section class="card column">
        <h2>{t("harbour.own")}</h2>
        <p class="plan soft">{describe(plan)}</p>
        <ErrorMessage>{task.trouble}</ErrorMessage>
        <div class="buttons">
          <button type="button" onClick={() => task.run(() => startGame(plan))}>
            {t("home.play")}
          </button>
          <Link href="/setup/computer" class="button">
            {t("home.change")}
          </Link>
        </div>
      </section>
    </Screen>
  );
}
