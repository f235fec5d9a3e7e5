import { useState } from "preact/hooks";
import { hasServer } from "../../data/api/client";
import type { NewRematch, Table } from "../../data/api/types";
import { heldGame } from "../../data/storage/matches";
import { playerAt } from "../../data/storage/seated";
import { friend, type Player, person } from "../../data/storage/values/plans";
import { players } from "../../data/storage/values/players";
import { SeatMark } from "../../ui/board/Cube";
import type { Names } from "../../ui/board/words";
import { t } from "../../ui/language";
import { Dialog } from "../../ui/shell/Dialog";
import { OneOf, Toggle } from "../../ui/shell/fields";
import { PlayerRow } from "../setup/PlayerRow";
import { newSeat, seatsFor, withChange, withProfile } from "../setup/plan";

const [FEWEST, MOST] = [2, 4];

interface Props {
  table: Table;
  names: Names;
  /** With the device's player of each seat, if seats are given to them. */
  onStart(seats: NewRematch["seats"], seated?: (string | undefined)[]): void;
  onClose(): void;
}

/** Lets the host say who stays for the next game, and who takes the other seats. */
export function NextPlayers({ table, names, onStart, onClose }: Props) {
  const here = table.seats.filter(({ leaving }) => !leaving);
  const [gone, setGone] = useState<string[]>([]);
  const [wanted, setWanted] = useState(table.seats.length);
  const kept = here.filter(({ seat }) => !gone.includes(seat));
  const sizes = [FEWEST, FEWEST + 1, MOST].filter((size) => size >= kept.length);
  const size = Math.max(wanted, kept.length);
  const mayInvite = table.dice === "drawn" && hasServer;
  const newcomer = mayInvite && table.seats.some(({ kind }) => kind === "guest") ? friend : person;
  const [chosen, choose] = useState<Record<number, Player>>({});
  const staying = kept.map(({ seat }) => playerAt(table.id, seat)?.id);
  const offered = players.value.filter(({ id }) => players.value.length > 1 && !staying.includes(id));
  const added = seatsFor(size)
    .slice(kept.length)
    .map((seat, index) => ({ seat, player: withProfile(chosen[index] ?? newcomer, offered) }));
  const newcomers = added.map(({ player }) => player);
  const isSeated = heldGame(table.id)?.own || newcomers.some(({ id }) => id);

  return (
    <Dialog title={t("next.title")} onClose={onClose}>
      <div>
        {here.map(({ seat }) => (
          <div key={seat} class="staying">
            <SeatMark
              seat={seatsFor(size)[kept.findIndex((it) => it.seat === seat)] ?? seat}
              out={gone.includes(seat)}
            />
            <Toggle
              label={names(seat)}
              value={!gone.includes(seat)}
              onChange={(stays) => setGone(stays ? gone.filter((it) => it !== seat) : [...gone, seat])}
            />
          </div>
        ))}
      </div>
      <OneOf label={t("setup.players")} options={sizes} value={size} name={String} onChange={setWanted} />
      {added.map(({ seat, player }, index) => (
        <PlayerRow
          key={seat}
          seat={seat}
          player={player}
          mayInvite={mayInvite}
          onChange={(changes) => choose({ ...chosen, ...withChange(newcomers, index, changes) })}
          offered={offered}
        />
      ))}
      <p class="soft">{t("next.added", { count: added.length })}</p>
      <button
        type="button"
        class="main"
        onClick={() =>
          onStart(
            [...kept.map(({ seat }) => ({ kind: "kept", seat }) as const), ...newcomers.map(newSeat)],
            isSeated ? [...staying, ...newcomers.map(({ id }) => id)] : undefined,
          )
        }
      >
        {t("result.nextGame")}
      </button>
    </Dialog>
  );
}
