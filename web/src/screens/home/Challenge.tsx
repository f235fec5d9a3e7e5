import { starsFrom } from "../../data/storage/stars";
import { playRival, playRivalLabel } from "../../shared/setup/plan";
import { Backdrop } from "../../ui/rivals/Backdrop";
import { Face } from "../../ui/rivals/Face";
import { type Rival, rivalName } from "../../ui/rivals/rivals";
import { Stars } from "../../ui/rivals/Stars";
import type { useTask } from "../../ui/shell/useTask";
import "./home.css";

/** A rival's portrait against the backdrop. */
export const Waiting = ({ rival }: { rival: Rival }) => (
  <Backdrop>
    <Face rival={rival} />
    <p class="card name-plate">
      <b>{rivalName(rival)}</b>
      <Stars earned={starsFrom(rival)} />
    </p>
  </Backdrop>
);

export const Challenge = ({ rival, task }: { rival: Rival; task: ReturnType<typeof useTask> }) => (
  <button type="button" class="main challenge" onClick={() => task.run(() => playRival(rival))}>
    {playRivalLabel(rival)}
  </button>
);
