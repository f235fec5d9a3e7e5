import { expect, test } from "vitest";
import type { TableSeat } from "../../data/api/types";
import { ranking } from "./standings";

const seats = [
  { seat: "S", wins: 0, score: 5 },
  { seat: "W", wins: 2, score: 6 },
  { seat: "N", wins: 1, score: 7 },
  { seat: "E", wins: 1, score: 6 },
] as TableSeat[];

const ranks = (match: number | null) => ranking({ seats, match }).map(({ seat, rank }) => `${rank}${seat}`);

test("a series is ranked by score, and equals share a rank", () => {
  expect(ranks(null)).toEqual(["1N", "2W", "2E", "4S"]);
});

test("a match is ranked by wins, and then by score", () => {
  expect(ranks(2)).toEqual(["1W", "2N", "3E", "4S"]);
});
