import { hasServer, reachesFriends } from "../../data/api/client";
import { isSolved, solvedThisWeek, useToday } from "../../shared/coach/days";
import { Die } from "../../ui/board/Die";
import { t } from "../../ui/language";
import { LessonTile, PuzzlesTile, type TileLink, tile } from "../../ui/shell/linkTiles";
import { Screen } from "../../ui/shell/Screen";
import { Tile } from "../../ui/shell/Tile";

export function DailyTile() {
  const day = useToday();
  const count = solvedThisWeek();
  const detail = `${isSolved(day) ? "✓ " : ""}${count ? t("daily.week", { count }) : t("daily.detail")}`;
  return <Tile path="/today" name={t("daily.title")} detail={detail} figure={<Die face={5} />} />;
}

const TO_LEARN: TileLink[] = [
  ["/practice", "practice.title", "practice"],
  ["/rules", "rules.title", "rules"],
  ["/analyse", "analysis.title", "analysis"],
  ["/open", "open.title", "record"],
];

export const Learn = () => (
  <Screen layout="place" title={t("nav.learn")}>
    <h1>{t("nav.learn")}</h1>
    <div class="tiles">
      <LessonTile />
      <DailyTile />
      <PuzzlesTile />
      {TO_LEARN.map(tile)}
    </div>
  </Screen>
);

const ON_A_SERVER: TileLink[] = [
  ["/setup/friends", "lobby.invite", "invite"],
  ["/join", "code.title", "code"],
  ["/event", "event.new", "event"],
];

export const Together = () => (
  <Screen layout="place" title={t("together.title")}>
    <h1>{t("together.title")}</h1>
    <div class="tiles">
      {tile(["/setup/device", "home.device", "device"])}
      {reachesFriends && ON_A_SERVER.map(tile)}
    </div>
    {!hasServer && <p class="soft">{t(reachesFriends ? "invite.elsewhere" : "invite.noServer")}</p>}
  </Screen>
);
