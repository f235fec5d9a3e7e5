import { Route, Switch } from "wouter-preact";
import { hasServer } from "./data/api/client";
import { readInvitation } from "./data/api/links";
import { ClassLesson } from "./screens/events/classroom/ClassLesson";
import { Projector } from "./screens/events/classroom/Projector";
import { EventScreen } from "./screens/events/EventScreen";
import { NewEvent } from "./screens/events/NewEvent";
import { JoinByCode } from "./screens/home/JoinByCode";
import { Setup } from "./screens/home/Setup";
import { ToServer } from "./screens/home/ToServer";
import { Analysis } from "./screens/learn/analysis/Analysis";
import { Daily } from "./screens/learn/puzzles/Daily";
import { Drill } from "./screens/learn/puzzles/Drill";
import { Practice } from "./screens/learn/puzzles/Practice";
import { Puzzles } from "./screens/learn/puzzles/Puzzles";
import { KeptReview } from "./screens/learn/review/KeptReview";
import { OpenRecord } from "./screens/learn/review/OpenRecord";
import { RecordReview } from "./screens/learn/review/RecordReview";
import { TableReview } from "./screens/learn/review/TableReview";
import { Rules } from "./screens/learn/rules/Rules";
import { History } from "./screens/progress/History";
import { Progress } from "./screens/progress/Progress";
import { t } from "./ui/language";
import { Notice } from "./ui/shell/Notice";

export { Escort } from "./screens/events/AutoNavigate";
export { Reminder } from "./shared/saving/Reminder";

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
