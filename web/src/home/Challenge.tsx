import { starsFrom } from "../data/storage/stars";
import { t } from "../language";
import { Face } from "../rivals/Face";
import { Quay } from "../rivals/Quay";
import { type Rival, rivalName } from "../rivals/rivals";
import { Stars } from "../rivals/Stars";
import { playRival } from "../setup/plan";
import type { useTask } from "../shell/useTask";
import "./home.css";

/** A rival waiting on the quay. */
export const Waiting = ({ rival }: { rival: Rival }) => (
  <Quay>
    <Face rival={rival} />
    <p class="card name-plate">
      <b>{rivalName(rival)}</b>
      <Stars earned={starsFrom(rival)} />
    </p>
  </Quay>
);

export const Challenge = ({ rival, task }: { rival: Rival; task: ReturnType<typeof useTask> }) => (
  <button type="button" class="main challenge" onClick={() => task.run(() => playRival(rival))}>
    {t("home.playRival", { name: rivalName(rival) })}
  </button>
);
