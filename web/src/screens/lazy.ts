/** All but the first screen and a table. This script is fetched once the first screen has been painted. */

import "./learn/study.css";

export { NoticeOffer } from "../shared/notices/NoticeOffer";
export { NoticeSwitch } from "../shared/notices/NoticeSwitch";
export { NoticeSync } from "../shared/notices/NoticeSync";
export { SeenReporter } from "../shared/notices/SeenReporter";
export { Reminder } from "../shared/saving/Reminder";
export { AutoNavigate } from "./events/AutoNavigate";
export { ClassLesson } from "./events/classroom/ClassLesson";
export { Projector } from "./events/classroom/Projector";
export { checkEvents } from "./events/deletion";
export { EventScreen } from "./events/EventScreen";
export { NewEvent } from "./events/NewEvent";
export { JoinByCode } from "./home/JoinByCode";
export { ServerLink } from "./home/ServerLink";
export { Setup } from "./home/Setup";
export { Analysis } from "./learn/analysis/Analysis";
export { Daily } from "./learn/puzzles/Daily";
export { Drill } from "./learn/puzzles/Drill";
export { Practice } from "./learn/puzzles/Practice";
export { Puzzles } from "./learn/puzzles/Puzzles";
export { KeptReview } from "./learn/review/KeptReview";
export { OpenRecord } from "./learn/review/OpenRecord";
export { RecordReview } from "./learn/review/RecordReview";
export { TableReview } from "./learn/review/TableReview";
export { Rules } from "./learn/rules/Rules";
export { TappedNotice } from "./play/TappedNotice";
export { History } from "./progress/History";
export { Progress } from "./progress/Progress";
