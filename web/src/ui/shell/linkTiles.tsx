import { type Key, t } from "../language";
import { Emblem, Tile } from "./Tile";

/** A tile that leads to a screen. */
export type TileLink = [path: string, name: Key, emblem: Parameters<typeof Emblem>[0]["of"]];

export const tile = ([path, name, emblem]: TileLink) => (
  <Tile key={path} path={path} name={t(name)} detail={t(`way.${emblem}`)} figure={<Emblem of={emblem} />} />
);

export const LessonTile = () => tile(["/lesson", "lesson.title", "lesson"]);

export const PuzzlesTile = () => tile(["/puzzles", "puzzles.title", "puzzles"]);
