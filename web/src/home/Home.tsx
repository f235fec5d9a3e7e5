import { Link } from "wouter-preact";
import { Picture } from "../board/Picture";
import { readPosition } from "../board/position";
import { allOf, t } from "../language";
import { plans, startGame } from "../setup/plan";
import { Trouble } from "../shell/fields";
import { Screen } from "../shell/Screen";
import { useTask } from "../shell/useTask";
import { levelName } from "../table/names";
import { GameList } from "./GameList";
import "./home.css";

const SHOWPIECE = readPosition("E,NW,./W,SNE,./WS,.,N SWNE S 3");

export function Home() {
  const task = useTask();
  const plan = plans.computer.value;
  const levels = new Set(plan.players.filter(({ kind }) => kind === "bot").map(({ level }) => levelName(level)));
  return (
    <Screen layout="home">
      <h1>{t("home.motto")}</h1>
      <Picture position={SHOWPIECE} label={t("home.picture")} />
      <div class="column">
        <button type="button" class="main" onClick={() => task.run(() => startGame(plan))}>
          {t("home.play")}
        </button>
        <Trouble>{task.trouble}</Trouble>
        <p class="plan soft">
          {[t("home.players", { count: plan.players.length }), allOf([...levels])].filter(Boolean).join(", ")} ·{" "}
          <Link href="/setup/computer">{t("home.change")}</Link>
        </p>
        <div class="ways">
          <Link href="/setup/device" class="button">
            {t("home.device")}
          </Link>
          <Link href="/setup/friends" class="button">
            {t("lobby.invite")}
          </Link>
          <Link href="/join" class="button">
            {t("code.title")}
          </Link>
          <Link href="/rules" class="button">
            {t("rules.title")}
          </Link>
        </div>
        <GameList />
      </div>
    </Screen>
  );
}
