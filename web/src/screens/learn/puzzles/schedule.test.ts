import { afterEach, expect, test, vi } from "vitest";
import { launch } from "../../../data/storage/testing/device";

const { python, asking } = vi.hoisted(() => ({ python: vi.fn(), asking: {} }));
vi.mock("../../../data/api/host", () => ({ ask: python }));
vi.mock("../../../data/api/useAnswer", () => ({
  useAnswer(question, ask) {
    asking.answer = question && ask();
  },
}));
afterEach(() => vi.useRealTimers());

const memory = (last: string, due: string) => ({ stability: 1, difficulty: 5, tries: 1, last, due });

async function practiceOn(day: string, storage?) {
  vi.setSystemTime(`${day}T12:00`);
  const { globals } = await launch(storage);
  const page = { ...(await import("./schedule")), ...(await import("../../../data/storage/values/cards")) };
  function useScreen() {
    page.useScheduling();
    return asking.answer;
  }
  return { ...page, globals, schedule: useScreen };
}

test("a mistake that was practised under a wrong date comes back, and is scheduled afresh", async () => {
  const { cards, dueDay, isReady, keepTry, schedule } = await practiceOn("2027-03-09");
  cards.update(() => ({ slip: memory("2030-01-01", "2030-01-04") }));
  expect(isReady("slip")).toBe(true);

  python.mockResolvedValue(memory("2027-03-09", "2027-03-12"));
  keepTry("slip", true);
  await schedule();
  expect(python).toHaveBeenLastCalledWith("schedule", { memory: undefined, solved: true, today: "2027-03-09" });
  expect([dueDay("slip"), cards.value.slip.tries]).toEqual(["2027-03-12", 2]);
  expect([isReady("slip", "2027-03-11"), isReady("slip", "2027-03-12")]).toEqual([false, true]);
});

test("a miss is kept when the connection drops, and the next try doesn't count as a first", async () => {
  const before = await practiceOn("2027-03-09");
  python.mockRejectedValue({ code: "offline" });
  before.keepTry("slip", false);
  await expect(before.schedule()).rejects.toEqual({ code: "offline" });

  const { cards, tries, isReady, keepTry, schedule } = await practiceOn("2027-03-09", before.globals);
  expect(isReady("slip")).toBe(false);
  keepTry("slip", true);
  python.mockResolvedValue(memory("2027-03-09", "2027-03-10"));
  await schedule();
  expect(python).toHaveBeenLastCalledWith("schedule", { memory: undefined, solved: false, today: "2027-03-09" });
  expect([cards.value, tries.value]).toEqual([{ slip: memory("2027-03-09", "2027-03-10") }, {}]);
});
