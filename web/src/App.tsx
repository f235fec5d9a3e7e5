import { useEffect } from "preact/hooks";
import { Route, Router, Switch } from "wouter-preact";
import { useHashLocation } from "wouter-preact/use-hash-location";
import { hasServer } from "./data/api/client";
import { hasPython, hostAt } from "./data/api/host";
import { readInvitation } from "./data/api/links";
import { BROWSER } from "./data/storage/match";
import { heldMatch } from "./data/storage/matches";
import { Later, LaterEscort, loadFurther } from "./Later";
import { PupilGate } from "./screens/events/PupilGate";
import { Harbour } from "./screens/home/Harbour";
import { Home } from "./screens/home/Home";
import { Learn, Together } from "./screens/home/menus";
import { RivalScreen } from "./screens/home/RivalScreen";
import { TableScreen } from "./screens/play/TableScreen";
import { MoveOffer } from "./shared/invite/MoveOffer";
import { PrivateLink } from "./shared/invite/PrivateLink";
import { Lesson } from "./shared/lesson/Lesson";
import { OwnerGate } from "./shared/table/OwnerGate";
import { RematchCall } from "./shared/table/RematchCall";
import { spokenLanguage, t } from "./ui/language";
import { Announcer } from "./ui/shell/Announcer";
import { Failures } from "./ui/shell/Failures";
import { Notice } from "./ui/shell/Notice";
import { RestartButton } from "./ui/shell/RestartButton";

function Invited({ id, token }: { id: string; token?: string }) {
  if (token) return <PrivateLink id={id} token={token} />;
  const match = heldMatch(id);
  if (match?.home === BROWSER && !hostAt(BROWSER))
    return (
      <Notice title={t(hasServer ? "move.needed" : "offline.notStarted")}>
        {hasServer && <MoveOffer id={id} />}
        {hasPython && <RestartButton />}
      </Notice>
    );
  // Once a copy has been set aside, the table is another game than the one on the screen.
  return <TableScreen key={`${id} ${match?.setAside.length ?? 0}`} id={id} />;
}

/** Routes live in the fragment, so the page works under any path and no link's secret reaches a server's log. */
export function App() {
  useEffect(() => {
    if (spokenLanguage.value) loadFurther();
  }, [spokenLanguage.value]);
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
            <Route path="/" component={Home} />
            <Route path="/rivals" component={Harbour} />
            <Route path="/rivals/:name">{({ name }) => <RivalScreen key={name} name={name} />}</Route>
            <Route path="/together" component={Together} />
            <Route path="/learn" component={Learn} />
            <Route path="/lesson">{() => <Lesson />}</Route>
            <Route path="/table/*">{(parts) => <Invited {...readInvitation(`/table/${parts["*"]}`)} />}</Route>
            <Route component={Later} />
          </Switch>
        </PupilGate>
      </OwnerGate>
      <RematchCall />
      <LaterEscort />
      <Announcer />
    </Router>
  );
}
