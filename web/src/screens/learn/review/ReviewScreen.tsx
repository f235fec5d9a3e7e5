import type { ComponentChildren } from "preact";
import { navigate } from "wouter-preact/use-hash-location";
import type { OpenedRecord, Seat } from "../../../data/api/types";
import { readPosition } from "../../../data/position";
import { goBack, useHistoryState } from "../../../data/storage/historyState";
import { type Game, seatIn } from "../../../data/storage/match";
import { useFigures } from "../../../shared/coach/useFigures";
import type { Names } from "../../../ui/board/words";
import { t } from "../../../ui/language";
import { Notice } from "../../../ui/shell/Notice";
import { FullReview } from "./FullReview";
import { Highlights } from "./Highlights";
import { useReview } from "./useReview";
import "./review.css";

interface Props {
  record: OpenedRecord;
  names: Names;
  /** The level of the bot in a seat. */
  levels(seat: Seat): string | null | undefined;
  you?: Seat;
  /** The player's own copy, which knows where they had help. */
  game?: Game;
  /** `returns` goes back in the history, to the screen as it was left. */
  back: { path: string; label: string; returns?: boolean };
  /** In the simple view too. */
  opensOnFigures?: true;
}

/** What both forms of the review show. */
export interface Reviewing extends Props, ReturnType<typeof useReview> {
  seats: Seat[];
  seat: Seat;
  setSeat(seat: Seat): void;
  leave(): void;
  figuresButton: ComponentChildren;
}

export function ReviewScreen(props: Props) {
  const { record, levels, you, game, back } = props;
  const review = useReview({ record: record.text, ...(game && helpIn(game, record)) });
  const { seats } = readPosition(record.start);
  const losers = seats.filter((it) => it !== record.winner);
  const opening = you ?? seatIn(game ?? {}) ?? losers.find((it) => !levels(it)) ?? losers[0] ?? "S";
  const [seat, setSeat] = useHistoryState<Seat>("seat", opening);
  const [figures, figuresButton] = useFigures(props.opensOnFigures);
  if (!record.turns.length) return <Notice title={t("turns.none")} />;
  const leave = () => (back.returns ? goBack : navigate)(back.path);
  const Form = figures ? FullReview : Highlights;
  return <Form {...props} {...review} {...{ seats, seat, setSeat, leave, figuresButton }} />;
}

/** After an undo, a mark may lie on another seat's turn. */
function helpIn({ helped, firstChoices, summary }: Game, { turns }: OpenedRecord) {
  const isOwn = (index: number) => summary?.seats.some((seat) => seat === turns[index]?.seat) ?? true;
  return { aided: helped.filter(isOwn), first_choices: firstChoices };
}
