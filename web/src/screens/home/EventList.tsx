import { hasServer } from "../../data/api/client";
import { events } from "../../data/storage/values/events";
import { t } from "../../ui/language";
import { Tile, TileIcon } from "../../ui/shell/Tile";

/** The way back to this browser's events: those that go on, or those that have finished. */
export function EventList({ finished = false }) {
  return (
    <>
      {events.value
        .filter(({ gone, finishedAt }) => hasServer && !gone && Boolean(finishedAt) === finished)
        .map(({ id, name, player }) => (
          <Tile
            key={id}
            path={`/event/${id}`}
            name={name}
            detail={t(player ? "event.back" : "desk.back")}
            figure={<TileIcon of="event" />}
            suggested={!finished}
          />
        ))}
    </>
  );
}
