import type { TableSeat } from "../../data/api/types";
import { reserveOf } from "../../data/position";
import { isSimple } from "../../data/storage/values/settings";
import { levelName } from "../../shared/table/names";
import { presenceText } from "../../shared/table/words";
import { seatClass } from "../../ui/board/Cube";
import { type Key, t } from "../../ui/language";
import { Avatar } from "../../ui/rivals/Avatar";
import { rivalOf } from "../../ui/rivals/rivals";
import { reactionOf } from "./reactions";
import { SafeFaces } from "./SafeFaces";
import { earlierScore, isScored } from "./standings";
import type { Flat } from "./useFlat";
import type { Game } from "./useGame";
import "./stage.css";
import "./seats.css";

/** Who is at the table, the score, whose turn it is, and which faces each could play. The viewer sits below the board. */
export function Seats({ game, flat }: { game: Game; flat: Flat }) {
  const { seats } = game.table;
  const near = seats.find(({ seat }) => seat === game.viewer) ?? seats[0];
  const speaker = seats.find((it) => it !== near && rivalOf(it.level) && reactionOf(it.seat, game).remark);
  const layout = flat.on ? `flat ${seatClass(game.position.turn)}` : seats.length > 2 ? "crowd" : "duel";
  return (
    <ul class={`above seats ${layout}`} aria-label={t("table.seats")}>
      {seats.map((sitter) => (
        <SeatedPlayer
          key={sitter.seat}
          game={game}
          flat={flat}
          sitter={sitter}
          near={sitter === near}
          speaks={sitter === speaker && !game.hint.words && !game.doubt}
        />
      ))}
    </ul>
  );
}

interface Props {
  game: Game;
  sitter: TableSeat;
}

function SeatedPlayer({ game, sitter, flat, near, speaks }: Props & { flat: Flat; near: boolean; speaks: boolean }) {
  const { position, choice, finished, faceMoves } = game;
  const { seat, kind, level, present, stand_in } = sitter;
  const out = !position.seats.includes(seat);
  const won = position.seats.length === 1 && !out;
  const place = game.table.seats.length > 2 && sitter.place;
  const standing = won ? t("seat.won") : place ? t("seat.outAt", { place }) : t("seat.out");
  const after = game.hint.safeFaces ?? choice?.safeAfter;
  const faces = game.aidsAt(seat).safeFaces && !out && !won && (after ?? game.safe)[seat];
  const { mood, remark } = reactionOf(seat, game);
  const reads = seat === flat.reader;
  const where = flat.on ? `${seatClass(seat)} ${reads ? "reader" : ""}` : near ? "near" : "far";
  return (
    <li class={where} data-side={flat.sideOf(seat)} aria-current={seat === position.turn && (won || !finished)}>
      <Avatar seat={seat} level={level} picture={game.pictureAt(seat)} mood={mood} out={out} />
      <span class="seat-name">
        <b>{game.names(seat)}</b>
        {!game.allHere && kind !== "bot" && (
          <i
            class={`presence ${stand_in ? "stand-in" : present ? "here" : ""}`}
            role="img"
            aria-label={presenceText(sitter)}
            title={presenceText(sitter)}
          />
        )}
      </span>
      <Wins game={game} sitter={sitter} />
      {out || won ? (
        <small class="standing">
          {place && <i class="medal" data-place={place} />}
          <span class={place && isSimple() ? "unseen" : undefined}>{standing}</span>
        </small>
      ) : stand_in && level ? (
        <small class={isSimple() ? "unseen" : "standing"}>{`${levelName(level)} · ${t("standIn.mark")}`}</small>
      ) : (
        faces && <SafeFaces safe={faces} shown={faceMoves.faceOf(seat)} onShow={(face) => faceMoves.show(seat, face)} />
      )}
      {near && faces && after && <span class="unseen">{t("faces.after")}</span>}
      {flat.on && !reads && seat === flat.lastMover && game.canUndo && (
        <button type="button" class="undo" onClick={game.undo}>
          {t("table.undo")}
        </button>
      )}
      {speaks && (
        <q key={remark} class="remark">
          {t(`says.${rivalOf(level)}.${remark}` as Key)}
        </q>
      )}
      {!out && <span class="unseen">{t("seat.reserve", { count: reserveOf(position, seat) })}</span>}
    </li>
  );
}

/** A pip for each win that takes the match. A series without an end has just a number: the score, or a duel's wins. */
function Wins({ game: { table, finished }, sitter }: Props) {
  // The table counts a win before it has been shown.
  const count = sitter.wins - Number(table.winner === sitter.seat && !finished);
  const score = finished ? sitter.score : earlierScore(table, sitter);
  const { match } = table;
  const scored = isScored(table);
  if (!match && !scored && table.game === 1) return null;
  const wins = match ? t("seat.winsOf", { count, match }) : !scored && t("seat.wins", { count });
  const label = [wins, scored && t("seat.score", { score })].filter(Boolean).join(", ");
  return (
    <span class={`wins ${seatClass(sitter.seat)}`} role="img" aria-label={label} title={label}>
      {match
        ? Array.from({ length: match }, (_, pip) => <i key={pip} class={pip < count ? "won" : undefined} />)
        : !scored && count}
      {scored && (
        <span class="seat-score">
          <svg viewBox="0 0 12 10" aria-hidden="true">
            <path d="M0 10V4h4V0h4v6h4v4z" />
          </svg>
          {score}
        </span>
      )}
    </span>
  );
}
