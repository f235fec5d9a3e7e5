import ReconnectingSocket from "partysocket/ws";
import { checkServer } from "./about";
import { changed, hold, release } from "./changes";
import { root } from "./client";
import type { Listener } from "./interface";
import { openedBy } from "./tableTokens";
import type { Table, TableChange } from "./types";

const TICK_MS = 1500;
const QUIET_MS = 10_000;
const PING_PATIENCE_MS = 3000;

/** Keeps a listener up to date with a table: by socket, and by polling whenever the socket is down or blocked. */
export function follow(id: string, token: string | undefined, listener: Listener, fetchTable: () => Promise<Table>) {
  const url = `${root.replace(/^http/, "ws")}/api/page/tables/${encodeURIComponent(id)}/live`;
  const socket = new ReconnectingSocket(url, [], { minReconnectionDelay: 500, maxReconnectionDelay: 5000 });
  const stopped = new AbortController();
  let heardAt = Date.now();
  let pingedAt: number | undefined;
  let polling = false;
  /** The table as this connection has told it, which is what its next change applies to. */
  let told: Table | undefined;

  const isOpen = () => socket.readyState === socket.OPEN;

  function onTable(table: Table) {
    if (!stopped.signal.aborted) hold(table);
    listener.onTable(table);
  }

  async function refresh() {
    polling = true;
    await fetchTable().then(onTable, listener.onRefusal);
    polling = false;
  }

  function ping() {
    pingedAt ??= Date.now();
    socket.send(JSON.stringify({ ping: true }));
  }

  function tick() {
    if (!isOpen()) {
      if (!polling) refresh();
    } else if (pingedAt && Date.now() - pingedAt > PING_PATIENCE_MS) {
      pingedAt = undefined;
      socket.reconnect();
    } else if (Date.now() - heardAt > QUIET_MS) ping();
  }

  // A phone that has slept may hold a socket that looks open and is dead.
  function wake() {
    if (document.hidden) return;
    refresh();
    if (isOpen()) ping();
  }

  socket.onopen = () => {
    told = undefined;
    const shown = openedBy.get(id) ?? token;
    if (shown) socket.send(JSON.stringify({ token: shown }));
    checkServer();
  };
  socket.onmessage = ({ data }) => {
    heardAt = Date.now();
    pingedAt = undefined;
    const message: TableChange | { pong: true } = JSON.parse(data);
    if (!("pong" in message)) told = changed(told, message);
    // A pong says that the table stands, which also ends any notice of being offline.
    if (told) onTable(told);
  };
  const ticker = setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", wake, stopped);
  addEventListener("online", wake, stopped);
  refresh();

  return {
    refresh,
    stop() {
      stopped.abort();
      release(id);
      clearInterval(ticker);
      socket.close();
    },
  };
}
