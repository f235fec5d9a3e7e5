import { useEffect } from "preact/hooks";
import { announce } from "./Announcer";
import { moveFocusTo } from "./keyboard";

/** Announces a text whenever it changes, and takes a keyboard player to the main button unless the board is next. */
export function useAnnouncement(text: string | undefined): void {
  useEffect(() => {
    if (!text) return;
    announce(text);
    moveFocusTo(".buttons > .main:not(.choosing)");
  }, [text]);
}
