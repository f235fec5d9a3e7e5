import { useEffect } from "preact/hooks";
import { navigate } from "wouter-preact/use-hash-location";
import { heldMatch, matchesOf } from "../../data/storage/matches";
import { sync } from "../../data/storage/sync";
import { player, players } from "../../data/storage/values/players";
import { OwnerQuestion } from "../../shared/table/OwnerGate";
import { Loading } from "../../ui/shell/Notice";

const goTo = (path: string) => navigate(path, { replace: true });

/** Opens a notice's table as the player whom it was for, and asks first if that is another than the current one. */
export function TappedNotice({ owner, id }: { owner: string; id: string }) {
  const other = players.value.find((it) => it.id === owner && it.id !== player.value.id);
  useEffect(() => {
    if (other) return;
    let isShown = true;
    // The table may be a rematch that this device has yet to hear of.
    sync(heldMatch(id) ? [] : matchesOf())
      .catch(() => {})
      .then(() => isShown && goTo(`/table/${id}`));
    return () => {
      isShown = false;
    };
  }, [other, id]);
  return other ? (
    <OwnerQuestion kind="table" owners={[other]} onStay={() => goTo("/")} />
  ) : (
    <Loading refusal={undefined} />
  );
}
