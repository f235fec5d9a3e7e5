import { useContext, useState } from "preact/hooks";
import { Link } from "wouter-preact";
import type { Seat } from "../../data/api/types";
import { readPosition } from "../../data/position";
import { useHistoryState } from "../../data/storage/historyState";
import { isSimple } from "../../data/storage/values/settings";
import { type Joining, useJoining } from "../../shared/invite/JoinForm";
import { Lobby } from "../../shared/invite/Lobby";
import { rosterTitle } from "../../shared/invite/Roster";
import { SeatNews } from "../../shared/invite/SeatNews";
import { SeatQuestions } from "../../shared/invite/SeatQuestions";
import { SeatsDialog } from "../../shared/invite/SeatsDialog";
import { Lesson } from "../../shared/lesson/Lesson";
import { NoticeParts } from "../../shared/notices/parts";
import { useRematchCall } from "../../shared/table/RematchCall";
import { isSlow } from "../../shared/table/slow";
import { type Connection, useTable } from "../../shared/table/useTable";
import { Board } from "../../ui/board/Board";
import { t } from "../../ui/language";
import { Confirm } from "../../ui/shell/Dialog";
import { ErrorMessage, Toggle } from "../../ui/shell/fields";
import { Loading } from "../../ui/shell/Notice";
import { Screen } from "../../ui/shell/Screen";
import { useWakeLock } from "../../ui/shell/useWakeLock";
import { Ending, hasEnding } from "./Ending";
import { EventResult } from "./EventResult";
import { PlayPanel } from "./PlayPanel";
import { CorrectFace } from "./RealDie";
import { RecordButton, ResultPanel, resultOf } from "./ResultPanel";
import { Seats } from "./Seats";
import { BrowsePanel, TurnList } from "./Turns";
import { TypedMove } from "./TypedMove";
import { useCues } from "./useCues";
import { useFlat } from "./useFlat";
import { useGame } from "./useGame";
import { keepsBoard, VacancyPanel } from "./VacancyPanel";
import "./play.css";
import "./flat.css";

export function TableScreen({ id }: { id: string }) {
  const { connection, refusal } = useTable(id);
  const joining = useJoining(id, connection);
  const { SeenReporter } = useContext(NoticeParts);
  useRematchCall(connection);
  if (!connection) return <Loading refusal={refusal} />;
  return (
    <>
      <Stage connection={connection} joining={joining} />
      <SeatNews connection={connection} />
      {SeenReporter && <SeenReporter connection={connection} />}
      <SeatQuestions connection={connection} joining={joining} />
    </>
  );
}

function Stage({ connection, joining }: { connection: Connection; joining: Joining }) {
  const [learning, setLearning] = useHistoryState("learning", false);
  const waiting = connection.table.status === "waiting";
  if (learning) return <Lesson table={{ begun: !waiting, onBack: () => setLearning(false) }} />;
  if (waiting && !keepsBoard(connection))
    return <Lobby connection={connection} joining={joining} onLearn={() => setLearning(true)} />;
  return <GameScreen connection={connection} />;
}

function GameScreen({ connection }: { connection: Connection }) {
  const game = useGame(connection);
  const { table, position, viewer, names, choice, scene, last, browsing, finished } = game;
  const [resigning, setResigning] = useState<Seat>();
  const [managing, setManaging] = useState(false);
  const { NoticeSwitch } = useContext(NoticeParts);
  const flat = useFlat(game);
  useCues(game);
  useWakeLock(!finished && (Boolean(table.event) || !isSlow(game)));

  const title = finished ? resultOf(game) : t("turn.of", game.who(position.turn));
  const nav = (
    <>
      <CorrectFace game={game} small />
      <button
        type="button"
        class="quiet turns"
        aria-pressed={browsing}
        onClick={() => game.browse(browsing ? undefined : game.count)}
      >
        {t("turns.title")}
      </button>
    </>
  );
  const mayResign = table.status === "finished" ? [] : readPosition(table.position).seats.filter(game.isMine);
  const menu = (close: () => void) => (
    <>
      {table.event ? (
        <Link class="button" href={`/event/${table.event}`}>
          {t("event.back")}
        </Link>
      ) : (
        <button
          type="button"
          onClick={() => {
            close();
            setManaging(true);
          }}
        >
          {rosterTitle()}
        </button>
      )}
      {flat.on && <CorrectFace game={game} />}
      {(flat.on || isSimple()) && (
        <>
          <button
            type="button"
            onClick={() => {
              close();
              game.browse(game.count);
            }}
          >
            {t("turns.title")}
          </button>
          <Link class="button" href="/rules">
            {t("nav.rules")}
          </Link>
        </>
      )}
      <RecordButton game={game} />
      {mayResign.map((seat) => (
        <button
          key={seat}
          type="button"
          class="danger"
          onClick={() => {
            close();
            setResigning(seat);
          }}
        >
          {t("resign.button", game.who(seat))}
        </button>
      ))}
      {NoticeSwitch && <NoticeSwitch connection={connection} />}
      {flat.offered && (
        <div class="whole-row">
          <Toggle label={t("table.flat")} value={flat.wanted} onChange={flat.want} />
        </div>
      )}
    </>
  );

  if (hasEnding(game))
    return (
      <Screen layout="page" title={title} nav={nav} menu={menu}>
        <Ending game={game} />
        {managing && <SeatsDialog connection={connection} onClose={() => setManaging(false)} />}
      </Screen>
    );

  const leftBehind = game.othersWentOn && (!finished || browsing) ? t("result.begun") : undefined;
  const trouble = game.task.trouble ?? game.hint.trouble ?? leftBehind;
  const moving = scene?.phase === "rolled" || scene?.phase === "travelling";
  return (
    <Screen layout="stage" title={game.myTurn ? `● ${title}` : title} nav={nav} menu={menu}>
      <h1 class="unseen">{t("table.heading", { game: table.game })}</h1>
      <Seats game={game} flat={flat} />
      <Board
        position={position}
        viewer={viewer}
        seated={readPosition(table.start).seats}
        names={names}
        choice={choice}
        path={moving ? scene.turn : undefined}
        travelled={scene?.travelled}
        trap={browsing ? undefined : game.playback.trap.value}
        last={last?.route.length ? last : undefined}
        {...game.reach}
        {...game.hint.board}
        {...game.faceMoves.board}
      />
      <div class="panel" data-side={flat.sideOf(flat.reader)}>
        {browsing ? (
          <BrowsePanel game={game} />
        ) : finished ? (
          table.event ? (
            <EventResult game={game} />
          ) : (
            <ResultPanel game={game} />
          )
        ) : table.status === "waiting" ? (
          <VacancyPanel game={game} onSeats={() => setManaging(true)} />
        ) : (
          <PlayPanel game={game} onSeats={() => setManaging(true)} />
        )}
        <div class="toast">
          <ErrorMessage>{trouble}</ErrorMessage>
          {game.note && !trouble && !finished && <p class="trouble note">{game.note}</p>}
        </div>
      </div>
      {!browsing && !finished && game.me.seats.length > 0 && <TypedMove game={game} />}
      <div class="below">{!browsing && <TurnList game={game} />}</div>
      {managing && <SeatsDialog connection={connection} onClose={() => setManaging(false)} />}
      {resigning && mayResign.includes(resigning) && (
        <Confirm
          title={t("resign.title", game.who(resigning))}
          detail={t("resign.detail")}
          yes={t("resign.yes")}
          onYes={() => game.act({ action: "resign", seat: resigning })}
          onClose={() => setResigning(undefined)}
        />
      )}
    </Screen>
  );
}
