import "./ui/shell/base.css";
import { effect, untracked } from "@preact/signals";
import { render } from "preact";
import { checkServer } from "./data/api/about";
import { startPython } from "./data/api/host";
import { keepSite, reloadWhenReplaced } from "./data/offline/caching";
import { awaitInstallOffer } from "./data/offline/installing";
import { downloads, pythonWanted } from "./data/python/status";
import { keepMatchesCurrent, openStorage } from "./data/storage/background";
import { persistPlayers } from "./data/storage/persistence";
import { App } from "./routes";
import { keepAttendance } from "./screens/events/attendance";
import { followLanguage } from "./ui/language";
import { guardSecondTaps } from "./ui/shell/secondTap";
import { followTheme } from "./ui/shell/theme";

const STORAGE_MS = 3000;

if (SITE) {
  // An invitation or an event needs only the server.
  pythonWanted.value = !/^#\/(table|turn|event)\/./.test(location.hash);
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
});
