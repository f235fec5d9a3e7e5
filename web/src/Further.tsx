import { Route, Switch } from "wouter-preact";
import { Analysis } from "./analysis/Analysis";
import { hasServer } from "./api/client";
import { ClassLesson } from "./classroom/ClassLesson";
import { Projector } from "./classroom/Projector";
import { EventScreen } from "./events/EventScreen";
import { NewEvent } from "./events/NewEvent";
import { JoinByCode } from "./friends/JoinByCode";
import { readInvitation } from "./friends/links";
import { ToServer } from "./friends/ToServer";
import { History } from "./history/History";
import { t } from "./language";
import { Progress } from "./progress/Progress";
import { Daily } from "./puzzles/Daily";
import { Drill } from "./puzzles/Drill";
import { Practice } from "./puzzles/Practice";
import { Puzzles } from "./puzzles/Puzzles";
import { KeptReview } from "./review/KeptReview";
import { OpenRecord } from "./review/OpenRecord";
import { RecordReview } from "./review/RecordReview";
import { TableReview } from "./review/TableReview";
import { Rules } from "./rules/Rules";
import { Setup } from "./setup/Setup";
import { Notice } from "./shell/Notice";

export { Escort } from "./events/Escort";
export { Reminder } from "./saving/Reminder";

/** The screens that are neither the first nor a table. Their script is fetched once the first has been painted. */
export function Further() {
  return (
    <Switch>
      {!hasServer && <Route path="/setup/friends">{() => <ToServer route="/setup/friends" />}</Route>}
      {!hasServer && <Route path="/join">{() => <ToServer route="/join" />}</Route>}
      {!hasServer && <Route path="/event/*?">{() => <ToServer route={location.hash.slice(1)} />}</Route>}
      <Route path="/setup/:purpose">{({ purpose }) => <Setup key={purpose} purpose={purpose} />}</Route>
      <Route path="/class-lesson/:id?">{({ id }) => <ClassLesson key={id} id={id} />}</Route>
      {hasServer && <Route path="/event/:id/screen">{({ id }) => <Projector key={id} id={id} />}</Route>}
      <Route path="/rules" component={Rules} />
      <Route path="/puzzles/:grade?/:seed?">{(parts) => <Puzzles {...parts} />}</Route>
      <Route path="/practice" component={Practice} />
      <Route path="/practice/:kind/:idea/:step">{(parts) => <Drill {...parts} />}</Route>
      <Route path="/today/:date?">{(parts) => <Daily {...parts} />}</Route>
      <Route path="/progress" component={Progress} />
      <Route path="/games" component={History} />
      <Route path="/games/:id">{({ id }) => <KeptReview key={id} id={id} />}</Route>
      <Route path="/analyse/:segment?/:face?">{(parts) => <Analysis {...parts} />}</Route>
      <Route path="/open" component={OpenRecord} />
      <Route path="/record" component={RecordReview} />
      <Route path="/review/:id">{({ id }) => <TableReview key={id} id={id} />}</Route>
      <Route path="/join" component={JoinByCode} />
      <Route path="/event" component={NewEvent} />
      <Route path="/event/*">
        {(parts) => {
          const { id, token } = readInvitation(`/event/${parts["*"]}`);
          return <EventScreen key={id} id={id} token={token} />;
        }}
      </Route>
      <Route>
        <Notice title={t("nav.noPage")} />
      </Route>
    </Switch>
  );
}
