import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Route, Router, Switch } from "wouter-preact";
import { useHashLocation } from "wouter-preact/use-hash-location";
import { hasServer, Refusal, serverElsewhere } from "./data/api/client";
import { useFailure } from "./data/api/failures";
import { readInvitation } from "./data/api/links";
import { PupilGate } from "./screens/events/PupilGate";
import { Home } from "./screens/home/Home";
import { Learn, Together } from "./screens/home/menus";
import { RivalList } from "./screens/home/RivalList";
import { RivalScreen } from "./screens/home/RivalScreen";
import { TableRoute } from "./screens/play/TableRoute";
import { Lesson } from "./shared/lesson/Lesson";
import { NoticeParts } from "./shared/notices/parts";
import { OwnerGate } from "./shared/table/OwnerGate";
import { RematchCall } from "./shared/table/RematchCall";
import { addMessages, spokenLanguage, t } from "./ui/language";
import { Announcer } from "./ui/shell/Announcer";
import { Failures } from "./ui/shell/Failures";
import { Loading, Notice } from "./ui/shell/Notice";

type LazyScreens = typeof import("./screens/lazy");
type Parts = Record<string, string>;
type Draw = (parts: Parts) => ComponentChildren;

const loaded = signal<LazyScreens | undefined>(undefined);
const failure = signal<Refusal | undefined>(undefined);

async function loadScreens(language: string): Promise<void> {
  try {
    [loaded.value] = await Promise.all([import("./screens/lazy"), addMessages(language, "lazy")]);
  } catch {
    failure.value = new Refusal();
  }
}

/** A browser never asks again for a module that it once failed to get, and a reload loses nothing. */
async function reloadIfReachable(): Promise<void> {
  const response = await fetch(".").catch(() => undefined);
  if (response?.ok) location.reload();
}

function Lazy({ draw }: { draw(screens: LazyScreens): ComponentChildren }) {
  useFailure(failure.value, reloadIfReachable);
  return loaded.value ? draw(loaded.value) : <Loading refusal={undefined} />;
}

const lazy =
  (draw: (screens: LazyScreens, parts: Parts) => ComponentChildren): Draw =>
  (parts) => <Lazy draw={(screens) => draw(screens, parts)} />;

/** A site with no server of its own leads to the one that it names, or else shows what it can do. */
function needsServer(draw: Draw): Draw {
  if (hasServer) return draw;
  const server = serverElsewhere;
  return server ? lazy(({ ServerLink }) => <ServerLink server={server} />) : () => <Together />;
}

const invitation = (kind: string, parts: Parts) => readInvitation(`/${kind}/${parts["*"]}`);

/** The first that fits is shown. */
const ROUTES: Record<string, Draw> = {
  "/": () => <Home Reminder={loaded.value?.Reminder} />,
  "/rivals": () => <RivalList />,
  "/rivals/:name": ({ name = "" }) => <RivalScreen key={name} name={name} />,
  "/together": () => <Together />,
  "/learn": () => <Learn />,
  "/lesson": () => <Lesson />,
  "/table/*": (parts) => (
    <NoticeParts.Provider value={loaded.value ?? {}}>
      <TableRoute {...invitation("table", parts)} />
    </NoticeParts.Provider>
  ),
  "/turn/:owner/:id": lazy(({ TappedNotice }, { owner = "", id = "" }) => <TappedNotice owner={owner} id={id} />),
  "/setup/friends": needsServer(lazy(({ Setup }) => <Setup key="friends" purpose="friends" />)),
  "/setup/:purpose": lazy(({ Setup }, { purpose = "" }) => <Setup key={purpose} purpose={purpose} />),
  "/join": needsServer(lazy(({ JoinByCode }) => <JoinByCode />)),
  "/rules": lazy(({ Rules }) => <Rules />),
  "/puzzles/:grade?/:seed?": lazy(({ Puzzles }, parts) => <Puzzles {...parts} />),
  "/practice": lazy(({ Practice }) => <Practice />),
  "/practice/:kind/:idea/:step": lazy(({ Drill }, { kind = "", idea = "", step = "" }) => (
    <Drill {...{ kind, idea, step }} />
  )),
  "/today/:date?": lazy(({ Daily }, parts) => <Daily {...parts} />),
  "/analyse/:segment?/:face?": lazy(({ Analysis }, parts) => <Analysis {...parts} />),
  "/open": lazy(({ OpenRecord }) => <OpenRecord />),
  "/record": lazy(({ RecordReview }) => <RecordReview />),
  "/review/:id": lazy(({ TableReview }, { id = "" }) => <TableReview key={id} id={id} />),
  "/progress": lazy(({ Progress }) => <Progress />),
  "/games": lazy(({ History }) => <History />),
  "/games/:id": lazy(({ KeptReview }, { id = "" }) => <KeptReview key={id} id={id} />),
  "/class-lesson/:id?": lazy(({ ClassLesson }, { id }) => <ClassLesson key={id} id={id} />),
  "/event": needsServer(lazy(({ NewEvent }) => <NewEvent />)),
  "/event/:id/screen": needsServer(lazy(({ Projector }, { id = "" }) => <Projector key={id} id={id} />)),
  "/event/*": needsServer(
    lazy(({ EventScreen }, parts) => {
      const address = invitation("event", parts);
      return <EventScreen key={address.id} {...address} />;
    }),
  ),
  "*": () => <Notice title={t("nav.noPage")} />,
};

/** Routes live in the fragment, so the page works under any path and no link's secret reaches a server's log. */
export function App() {
  useEffect(() => {
    if (spokenLanguage.value && !loaded.value) loadScreens(spokenLanguage.value);
  }, [spokenLanguage.value]);
  const { AutoNavigate, NoticeSync, checkEvents } = loaded.value ?? {};
  useEffect(() => checkEvents?.(), [checkEvents]);
  if (!spokenLanguage.value)
    return (
      <main>
        <Failures />
      </main>
    );
  return (
    <Router hook={useHashLocation}>
      <OwnerGate>
        <PupilGate>
          <Switch>
            {Object.entries(ROUTES).map(([path, draw]) => (
              <Route key={path} path={path}>
                {(parts) => draw(parts as Parts)}
              </Route>
            ))}
          </Switch>
        </PupilGate>
      </OwnerGate>
      <RematchCall />
      {AutoNavigate && <AutoNavigate />}
      {NoticeSync && <NoticeSync />}
      <Announcer />
    </Router>
  );
}
