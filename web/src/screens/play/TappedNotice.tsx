import { Redirect } from "wouter-preact";
import { navigate } from "wouter-preact/use-hash-location";
import { player, players } from "../../data/storage/values/players";
import { OwnerQuestion } from "../../shared/table/OwnerGate";

/** Asks first if a notice was for another player. The table's address can't tell, since both may have a seat there. */
export function TappedNotice({ owner, id }: { owner: string; id: string }) {
  const other = players.value.find((it) => it.id === owner && it.id !== player.value.id);
  if (!other) return <Redirect to={`/table/${id}`} replace />;
  return <OwnerQuestion kind="table" owners={[other]} onStay={() => navigate("/", { replace: true })} />;
}
