import { Link } from "wouter-preact";
import { t } from "../language";
import { Screen } from "./Screen";

/** A screen with one thing to say, and a way on. */
export function Notice({ title }: { title: string }) {
  return (
    <Screen layout="page" title={title}>
      <h1 class="notice">{title}</h1>
      <Link href="/" class="button">
        {t("nav.home")}
      </Link>
    </Screen>
  );
}
