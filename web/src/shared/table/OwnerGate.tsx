import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { useLocation } from "wouter-preact";
import { type Address, readAddress } from "../../data/api/address";
import { root } from "../../data/api/client";
import { useAnswer } from "../../data/api/useAnswer";
import { amendAddress, useHistoryState } from "../../data/storage/historyState";
import { isShared } from "../../data/storage/match";
import { heldMatch, heldMatches, holdersOf } from "../../data/storage/matches";
import { sync } from "../../data/storage/sync";
import { holdersOfEvent } from "../../data/storage/values/events";
import { choosePlayer, type Profile, player } from "../../data/storage/values/players";
import { t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { Loading, Notice } from "../../ui/shell/Notice";
import { playerName } from "../../ui/shell/PlayerForm";

/** The players of this device whose address it is, unless it is the current player's too. */
function otherOwners({ kind, id, token }: Address): Profile[] {
  const keepers = (kind === "event" ? holdersOfEvent : holdersOf)(id, token);
  return keepers.some((it) => it.id === player.value.id) ? [] : keepers;
}

/** The matches with friends that may have gone on to a table that their player has yet to hear of. */
function mayLeadTo({ kind, id, token }: Address) {
  if (kind !== "table" || token || heldMatch(id)) return [];
  return heldMatches.value.filter(({ home, games, unseated }) => home === root && !unseated && games.some(isShared));
}

/** Asks who is playing before it shows an address that belongs to another player of this device. */
export function OwnerGate({ children }: { children: ComponentChildren }) {
  const [path] = useLocation();
  const [stayedAt, stayAt] = useHistoryState<string | undefined>("stayedAt", undefined);
  const address = readAddress(path);
  // Judged on arrival, so that what happens in another tab interrupts nobody.
  const behind = useMemo(() => (address ? mayLeadTo(address) : []), [path]);
  // A failure is left to the table's screen, which meets it too.
  const asked = useAnswer(behind.length ? path : undefined, () => Promise.allSettled([sync(behind)])).value;
  const isKnown = !behind.length || Boolean(asked);
  const owners = useMemo(() => (address ? otherOwners(address) : []), [path, player.value.id, isKnown]);
  if (!isKnown) return <Loading refusal={undefined} />;
  if (!address || !owners[0] || (stayedAt === address.id && !address.token)) return children;

  const stay = () => {
    stayAt(address.id);
    // The seat in a private link stays its owner's.
    if (address.token) amendAddress(`/${address.kind}/${address.id}`);
  };
  return <OwnerQuestion kind={address.kind} owners={owners} onStay={stay} />;
}

export function OwnerQuestion({ kind, owners, onStay }: { kind: Address["kind"]; owners: Profile[]; onStay(): void }) {
  return (
    <Notice title={t(`owner.${kind}`, { name: playerName(owners[0] as Profile) })}>
      {owners.map((owner) => (
        <PanelButton key={owner.id} main onClick={() => choosePlayer(owner.id)}>
          {t("owner.switch", { name: playerName(owner) })}
        </PanelButton>
      ))}
      <PanelButton onClick={onStay}>{t("owner.stay", { name: playerName(player.value) })}</PanelButton>
    </Notice>
  );
}
