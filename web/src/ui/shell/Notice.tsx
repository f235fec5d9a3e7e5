import type { ComponentChildren } from "preact";
import { Link } from "wouter-preact";
import { type Refusal, reachesFriends } from "../../data/api/client";
import { explain, t } from "../language";
import { Screen } from "./Screen";

/** A screen with one message and a link onwards. */
export function Notice({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <Screen layout="page" title={title}>
      <h1 class="notice">{title}</h1>
      {children}
      <Link href="/" class="button">
        {t("nav.home")}
      </Link>
    </Screen>
  );
}

/** An empty screen until the server has answered, or its reason for refusing. */
export function Loading({ refusal }: { refusal: Refusal | undefined }) {
  // Only a locked event asks for a token before it shows anything.
  if (refusal?.code === "bad_token") return <Notice title={t("event.locked")} />;
  if (!refusal) return <Screen layout="page">{null}</Screen>;
  const mayBeOnServer = refusal.code === "no_table" && !reachesFriends;
  return <Notice title={explain(refusal)}>{mayBeOnServer && <p>{t("invite.noServer")}</p>}</Notice>;
}
