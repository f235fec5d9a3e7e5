import "./shell/base.css";
import { effect, untracked } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { checkServer } from "./api/about";
import { startPython } from "./api/host";
import { downloads, pythonWanted } from "./browser/status";
import { keepMatchesCurrent, openStorage } from "./data/storage/background";
import { persistPlayers } from "./data/storage/persistence";
import { keepAttendance } from "./events/attendance";
import { checkEvents } from "./events/holding";
import { followLanguage } from "./language";
import { awaitInstallOffer } from "./offline/installing";
import { keepSite, reloadWhenReplaced } from "./offline/keeping";
import { guardSecondTaps } from "./shell/secondTap";
import { followTheme } from "./shell/theme";

const STORAGE_MS = 3000;

if (SITE) {
  // An invitation or an event needs only the server.
  pythonWanted.value = !/^#\/(table|event)\/./.test(location.hash);
  addEventListener("hashchange", () => {
    pythonWanted.value ||= /^#?\/?(\?|$)/.test(location.hash);
  });
  effect(() => {
    if (!pythonWanted.value) return;
    downloads.mayBegin = untracked(keepSite);
    untracked(startPython);
  });
  reloadWhenReplaced();
  awaitInstallOffer();
}
guardSecondTaps();
checkServer();
// Storage that doesn't answer must not leave the page blank.
Promise.race([openStorage(), new Promise((waited) => setTimeout(waited, STORAGE_MS))]).then(() => {
  followTheme();
  followLanguage();
  keepAttendance();
  render(<App />, document.getElementById("page") as HTMLElement);
  keepMatchesCurrent();
  persistPlayers();
  checkEvents();
});
