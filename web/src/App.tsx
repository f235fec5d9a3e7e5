import { useEffect } from "preact/hooks";
import { Route, Router, Switch } from "wouter-preact";
import { useHashLocation } from "wouter-preact/use-hash-location";
import { hasServer } from "./api/client";
import { hasPython, hostAt } from "./api/host";
import { BROWSER } from "./data/storage/match";
import { heldMatch } from "./data/storage/matches";
import { PupilGate } from "./events/PupilGate";
import { readInvitation } from "./friends/links";
import { MoveOffer } from "./friends/MoveOffer";
import { PrivateLink } from "./friends/PrivateLink";
import { Harbour } from "./home/Harbour";
import { Home } from "./home/Home";
import { Learn, Together } from "./home/places";
import { RivalScreen } from "./home/RivalScreen";
import { Later, LaterEscort, loadFurther } from "./Later";
import { spokenLanguage, t } from "./language";
import { Lesson } from "./lesson/Lesson";
import { RestartButton } from "./offline/RestartButton";
import { TableScreen } from "./play/TableScreen";
import { OwnerGate } from "./players/OwnerGate";
import { Announcer } from "./shell/Announcer";
import { Failures } from "./shell/Failures";
import { Notice } from "./shell/Notice";
import { RematchCall } from "./table/RematchCall";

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
