import { type Key, t } from "../language";
import { Tile, TileIcon } from "./Tile";

/** A tile that leads to a screen. */
export type TileLink = [path: string, name: Key, icon: Parameters<typeof TileIcon>[0]["of"]];

export const tile = ([path, name, icon]: TileLink) => (
  <Tile key={path} path={path} name={t(name)} detail={t(`way.${icon}`)} figure={<TileIcon of={icon} />} />
);

export const LessonTile = () => tile(["/lesson", "lesson.title", "lesson"]);

export const PuzzlesTile = () => tile(["/puzzles", "puzzles.title", "puzzles"]);
