import type { Seat } from "../../data/api/types";
import { SeatMark } from "../board/Cube";
import { PlayerPicture } from "../shell/PlayerPicture";
import { Face } from "./Face";
import { type Mood, rivalOf } from "./rivals";

interface Props {
  seat: Seat;
  /** Of the bot that plays the seat, if one does. */
  level?: string | null;
  /** Whether the seat is the current player's. */
  you?: boolean;
  mood?: Mood;
  out?: boolean;
}

/** Who has a seat: its mark, which a rival or the current player wears as a badge. */
export function Avatar({ seat, level, you, mood, out }: Props) {
  const rival = rivalOf(level);
  return (
    <i class="avatar">
      {rival ? <Face rival={rival} mood={mood} /> : you && <PlayerPicture />}
      <SeatMark seat={seat} out={out} />
    </i>
  );
}
