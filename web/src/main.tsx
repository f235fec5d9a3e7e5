import "./shell/base.css";
import { render } from "preact";
import { App } from "./App";
import { checkServer } from "./api/about";
import { followLanguage } from "./language";
import { followTheme } from "./shell/theme";

followTheme();
checkServer();
await followLanguage();
render(<App />, document.getElementById("page") as HTMLElement);
