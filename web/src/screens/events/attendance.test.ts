import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { launch } from "../../data/storage/testing/device";

const MINUTE = 60_000;
const MARA = { token: "mara" };

beforeEach(() => vi.useFakeTimers({ toFake: ["Date", "setInterval"] }));
afterEach(() => vi.useRealTimers());

/** A page in a tab that has this storage. */
async function load(tab?: Storage) {
  await launch();
  if (tab) vi.stubGlobal("sessionStorage", tab);
  vi.stubGlobal("document", new EventTarget());
  const page = await import("./attendance");
  page.keepAttendance();
  return page;
}

async function withMara() {
  const page = await load();
  page.attend(MARA);
  return page;
}

test("a pupil is taken to be there until twenty minutes after their last touch", async () => {
  const { isAttended } = await withMara();
  for (const touch of ["pointerdown", "keydown", "click"]) {
    vi.advanceTimersByTime(19 * MINUTE);
    dispatchEvent(new Event(touch));
  }
  expect([isAttended(MARA), isAttended({ token: "tom" })]).toEqual([true, false]);
  vi.advanceTimersByTime(21 * MINUTE);
  expect(isAttended(MARA)).toBe(false);
});

test("the touch that wakes a tablet after a long sleep doesn't count as the pupil's", async () => {
  const { isAttended } = await withMara();
  vi.setSystemTime(Date.now() + 21 * MINUTE);
  dispatchEvent(new Event("click"));
  expect(isAttended(MARA)).toBe(false);
});

test.each([
  ["a reload keeps the pupil", 1000, true],
  ["a tab that is restored later asks", 5 * MINUTE, false],
])("%s", async (_, away, attended) => {
  await withMara();
  dispatchEvent(new Event("pagehide"));
  vi.advanceTimersByTime(away);
  expect((await load(sessionStorage)).isAttended(MARA)).toBe(attended);
});

test("a copy of a reloaded tab asks", async () => {
  await withMara();
  dispatchEvent(new Event("pagehide"));
  await load(sessionStorage);
  expect((await load(sessionStorage)).isAttended(MARA)).toBe(false);
});
