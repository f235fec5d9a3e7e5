import ReconnectingSocket from "partysocket/ws";
import { checkServer } from "./about";
import { type Refusal, root } from "./client";

const TICK_MS = 2000;
const QUIET_MS = 10_000;
/** How long the server may leave a ping or an action unanswered before the socket counts as dead. */
const PATIENCE_MS = 3000;

interface Topic<Value, Change> {
  /** What the server is asked for, each time that the subscription begins. */
  request(): object;
  /** The first change of a subscription applies to nothing. */
  apply(value: Value | undefined, change: Change): Value;
  onValue(value: Value): void;
  /** Asks for the value by HTTP, while the socket doesn't bring it. */
  poll?(): Promise<Value>;
  onRefusal?(refusal: Refusal): void;
}

/** `acted` answers the oldest action that has no answer yet. */
interface Message {
  id?: number;
  data?: unknown;
  refused?: string;
  acted?: boolean;
}

interface Subscriber {
  begin(): void;
  hear(message: Message): void;
  forget(): void;
  tick(): void;
  refresh(): void;
}

const subscribers = new Map<number, Subscriber>();
const unanswered: ((message?: Message) => void)[] = [];
let lastId = 0;
let connection: ReturnType<typeof connect> | undefined;

/** The tab's one socket. It closes once nothing is subscribed to. */
function connect() {
  const url = `${root.replace(/^http/, "ws")}/api/page/live`;
  const socket = new ReconnectingSocket(url, [], { minReconnectionDelay: 500, maxReconnectionDelay: 5000 });
  const closed = new AbortController();
  let heardAt = Date.now();
  let deadline: ReturnType<typeof setTimeout> | undefined;

  /** Whether the socket was open to take it. */
  function send(message: object): boolean {
    if (socket.readyState !== socket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function expectAnswer() {
    deadline ??= setTimeout(() => {
      forget();
      socket.reconnect();
    }, PATIENCE_MS);
  }

  function expectNothing() {
    heardAt = Date.now();
    clearTimeout(deadline);
    deadline = undefined;
  }

  function forget() {
    expectNothing();
    for (const it of subscribers.values()) it.forget();
    for (const answer of unanswered.splice(0)) answer();
  }

  const ping = () => send({ ping: true }) && expectAnswer();

  function tick() {
    if (!subscribers.size && !unanswered.length) return close();
    for (const it of subscribers.values()) it.tick();
    if (Date.now() - heardAt > QUIET_MS) ping();
  }

  // A phone that has slept may hold a socket that looks open and is dead.
  function wake() {
    if (document.hidden) return;
    for (const it of subscribers.values()) it.refresh();
    ping();
  }

  function close() {
    connection = undefined;
    closed.abort();
    clearInterval(ticker);
    expectNothing();
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  socket.onopen = () => {
    expectNothing();
    for (const it of subscribers.values()) it.begin();
    checkServer();
  };
  socket.onclose = forget;
  socket.onmessage = ({ data }) => {
    const message: Message = JSON.parse(data);
    expectNothing();
    if ("acted" in message) unanswered.shift()?.(message);
    else subscribers.get(message.id ?? 0)?.hear(message);
    if (unanswered.length) expectAnswer();
  };
  const ticker = setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", wake, closed);
  addEventListener("online", wake, closed);
  return { send, expectAnswer };
}

/** Keeps up with a topic: by the socket, and by polling whenever that is down, blocked or refuses. */
export function subscribe<Value, Change>(topic: Topic<Value, Change>) {
  connection ??= connect();
  const { send, expectAnswer } = connection;
  const id = ++lastId;
  /** As the socket has told it, which is what its next change applies to. */
  let told: Value | undefined;
  let isRefused = false;
  let isPolling = false;
  let hasFailed = false;

  function begin() {
    told = undefined;
    isRefused = false;
    return send({ id, ...topic.request() });
  }

  function hear({ data, refused }: Message) {
    isRefused = Boolean(refused);
    told = refused ? undefined : topic.apply(told, data as Change);
    if (!subscribers.has(id)) return;
    if (told) topic.onValue(told);
    else refresh();
  }

  async function refresh() {
    isPolling = true;
    try {
      const value = await topic.poll?.();
      hasFailed = false;
      if (value && subscribers.has(id)) topic.onValue(value);
    } catch (refusal) {
      hasFailed = true;
      if (subscribers.has(id)) topic.onRefusal?.(refusal as Refusal);
    }
    isPolling = false;
  }

  function tick() {
    if (isPolling) return;
    if (isRefused && !hasFailed) begin();
    else if (!told || hasFailed) refresh();
  }

  subscribers.set(id, { begin, hear, tick, refresh, forget: () => (told = undefined) });
  if (!begin()) refresh();

  return {
    refresh,
    stop() {
      if (subscribers.delete(id)) send({ id });
    },
    /** The value just after an action. Nothing if the socket is down or refuses, and a failure if the answer is lost. */
    act: (action: object) =>
      new Promise<Value | undefined>((resolve, reject) => {
        if (!told || !send({ id, action })) return resolve(undefined);
        expectAnswer();
        unanswered.push((message) => {
          if (!message) return reject();
          if (message.acted) hear(message);
          resolve(message.acted ? told : undefined);
        });
      }),
  };
}
