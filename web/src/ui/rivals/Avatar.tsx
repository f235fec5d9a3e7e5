import type { Seat } from "../../data/api/types";
import type { Profile } from "../../data/storage/values/players";
import { SeatMark } from "../board/Cube";
import { PlayerPicture } from "../shell/PlayerPicture";
import { Face } from "./Face";
import { type Mood, rivalOf } from "./rivals";

interface Props {
  seat: Seat;
  /** Of the bot that plays the seat, if one does. */
  level?: string | null;
  /** Of the device's player who has the seat, if one does. */
  picture?: Profile["picture"];
  mood?: Mood;
  out?: boolean;
}

/** Who has a seat: its mark, which a rival or a player of this device wears as a badge. */
export function Avatar({ seat, level, picture, mood, out }: Props) {
  const rival = rivalOf(level);
  return (
    <i class="avatar">
      {rival ? <Face rival={rival} mood={mood} /> : picture && <PlayerPicture picture={picture} />}
      <SeatMark seat={seat} out={out} />
    </i>
  );
}
