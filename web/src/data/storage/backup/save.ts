import { saveFile } from "../../files";
import { postponeReminder } from "../persistence";
import { type Profile, players } from "../values/players";
import { fault } from "./faults";
import { zipped } from "./files";
import { FORMAT, INDEX, MOST_PLAYERS, VERSION } from "./format";
import { packGames } from "./games";
import { savedId } from "./identity";
import { packValues } from "./values";

const day = (date: number) => new Date(date).toISOString().slice(0, 10);

/** The number keeps folders apart, and clear of the names that Windows reserves. */
const folderOf = ({ name }: Profile, index: number) =>
  [index + 1, ...(name.match(/[a-z\d]+/gi) ?? [])].join("-").slice(0, 30);

/** A zip of all this browser's players. It never waits for the network: iOS shares a file only within seconds of a tap. @tested */
export async function packEverything(): Promise<Blob> {
  if (players.value.length > MOST_PLAYERS) throw fault("players");
  const files = new Map([[INDEX, ""]]);

  async function packed(player: Profile, index: number) {
    const games = await packGames(player.id, ({ id, date }, record) =>
      files.set(`games/${folderOf(player, index)}/${day(date)}-${id}.omba`, record),
    );
    return { ...player, id: savedId(player.id), ...packValues(player.id), ...games };
  }

  const everyone = await Promise.all(players.value.map(packed));
  files.set(INDEX, JSON.stringify({ format: FORMAT, version: VERSION, players: everyone }));
  return zipped(files);
}

export async function saveEverything(): Promise<void> {
  if (await saveFile(`omba-${day(Date.now())}.zip`, await packEverything())) postponeReminder();
}
