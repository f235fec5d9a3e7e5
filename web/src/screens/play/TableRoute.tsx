import { hasServer } from "../../data/api/client";
import { hasPython, hostAt } from "../../data/api/host";
import { BROWSER } from "../../data/storage/match";
import { heldMatch } from "../../data/storage/matches";
import { MoveOffer } from "../../shared/invite/MoveOffer";
import { PrivateLink } from "../../shared/invite/PrivateLink";
import { t } from "../../ui/language";
import { Notice } from "../../ui/shell/Notice";
import { RestartButton } from "../../ui/shell/RestartButton";
import { TableScreen } from "./TableScreen";

/** A table, a private link to one, or why this page can't play it. */
export function TableRoute({ id, token }: { id: string; token?: string }) {
  if (token) return <PrivateLink id={id} token={token} />;
  const match = heldMatch(id);
  if (match?.home === BROWSER && !hostAt(BROWSER))
    return (
      <Notice title={t(hasServer ? "move.needed" : "offline.notStarted")}>
        {hasServer && <MoveOffer id={id} />}
        {hasPython && <RestartButton />}
      </Notice>
    );
  // Once a copy has been set aside, the table is another game than the one on the screen.
  return <TableScreen key={`${id} ${match?.setAside.length ?? 0}`} id={id} />;
}
