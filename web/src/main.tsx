import "./shell/base.css";
import { render } from "preact";
import { App } from "./App";
import { checkServer } from "./api/about";
import { startPython } from "./api/host";
import { assessInBackground } from "./archive/assessing";
import { keepEveryGame } from "./archive/keeping";
import { keepBadge } from "./archive/places";
import { downloads } from "./browser/status";
import { persistPlayers } from "./data/storage/persistence";
import { keepAttendance } from "./events/attendance";
import { checkEvents } from "./events/holding";
import { followLanguage } from "./language";
import { awaitInstallOffer } from "./offline/installing";
import { keepSite } from "./offline/keeping";
import { guardSecondTaps } from "./shell/secondTap";
import { followTheme } from "./shell/theme";

if (SITE) {
  downloads.mayBegin = keepSite();
  startPython();
  awaitInstallOffer();
}
followTheme();
persistPlayers();
guardSecondTaps();
keepAttendance();
checkEvents();
checkServer();
followLanguage();
render(<App />, document.getElementById("page") as HTMLElement);
keepEveryGame();
keepBadge();
assessInBackground();
