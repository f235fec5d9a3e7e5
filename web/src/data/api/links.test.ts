import { expect, test, vi } from "vitest";
import { idInHalves, linkTo, readInvitation } from "./links";

vi.hoisted(() => vi.stubGlobal("location", new URL("https://club.example/omba/index.html#/learn")));

const id = "k7m2px9q4r";

test("a link keeps the server's sub-path, and its token stays in the fragment", () => {
  expect(linkTo(undefined, "table", id, "a-B_1")).toBe(`https://club.example/omba/#/table/${id}/a-B_1`);
});

test.for(["table", "event"] as const)("a private link to any %s is read back from a chat message", (kind) => {
  const message = `Join me (${linkTo("http://192.168.1.4:8000/", kind, id, "a-B_1")}).`;
  expect(readInvitation(message)).toEqual({ id, token: "a-B_1" });
});

test.for([idInHalves(id), " K7M2P-x9q4r. ", `${id}?from=chat`])("the code is found in %j", (text) => {
  expect(readInvitation(text)).toEqual({ id });
});

test("the projector's address holds no token, though a token may begin like it", () => {
  expect(readInvitation(linkTo(undefined, "event", id, "screen"))).toEqual({ id });
  expect(readInvitation(linkTo(undefined, "event", id, "screen-1"))).toEqual({ id, token: "screen-1" });
});
