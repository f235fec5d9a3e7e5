import type { FunctionComponent } from "preact";
import { Link } from "wouter-preact";
import { reachesFriends } from "../../data/api/client";
import { lastGame, rivalIn } from "../../data/storage/match";
import { matchesOf } from "../../data/storage/matches";
import { nextRival } from "../../data/storage/stars";
import { progress } from "../../data/storage/values/progress";
import { isSimple } from "../../data/storage/values/settings";
import { SeatMark } from "../../ui/board/Cube";
import { t } from "../../ui/language";
import { ErrorMessage } from "../../ui/shell/fields";
import { LanguageChoice } from "../../ui/shell/LanguageChoice";
import { LessonTile } from "../../ui/shell/linkTiles";
import { Screen } from "../../ui/shell/Screen";
import { Tile } from "../../ui/shell/Tile";
import { useTask } from "../../ui/shell/useTask";
import { Challenge, Waiting } from "./Challenge";
import { EventList } from "./EventList";
import { GameList, titleOf } from "./GameList";
import { DailyTile } from "./menus";
import { OfflineStatus } from "./OfflineStatus";
import { matchToResume } from "./useMatches";

/** The offer to install or to save comes with the lazy screens. */
export function Home({ Reminder }: { Reminder?: FunctionComponent }) {
  const task = useTask();
  const match = matchToResume();
  const game = match?.games.findLast(({ summary }) => summary);
  const rival = rivalIn(game?.summary?.players ?? []) ?? nextRival();
  const isNew = !matchesOf().length && !progress.value.counted.length;
  const pair = (["S", "N"] as const).map((seat) => <SeatMark key={seat} seat={seat} />);
  return (
    <Screen layout="home">
      <Waiting rival={rival} />
      <div class="column">
        <h1 class={isSimple() ? "unseen" : "motto"}>{t("home.motto")}</h1>
        <EventList />
        {match ? (
          <Link href={`/table/${lastGame(match).id}`} class="button main challenge">
            {game ? titleOf(game, "home.resume") : t("games.resume")}
          </Link>
        ) : (
          <Challenge rival={rival} task={task} />
        )}
        <ErrorMessage>{task.trouble}</ErrorMessage>
        <p class="aside-line soft">
          {!match && !isSimple() && `${t("home.match")} · `}
          <Link href="/rivals">{t("home.rivals")}</Link>
          {isNew && <LanguageChoice />}
        </p>
        {isNew && <LessonTile />}
        <div class="tile-pair">
          <Tile
            path="/together"
            name={t("together.title")}
            detail={t(reachesFriends ? "together.detail" : "together.here")}
            figure={pair}
          />
          <DailyTile />
        </div>
        <EventList finished />
        <GameList />
        {!isNew && (
          <p class="aside-line">
            <Link href="/games">{t("history.title")}</Link>
          </p>
        )}
        {/* These come late, so they lie below the other controls. */}
        {Reminder && <Reminder />}
        {SITE && <OfflineStatus />}
      </div>
    </Screen>
  );
}
