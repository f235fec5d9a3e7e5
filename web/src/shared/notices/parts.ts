import { type ComponentType, createContext } from "preact";
import type { Connection } from "../table/useTable";

type Parts = Record<"SeenReporter" | "NoticeOffer" | "NoticeSwitch", ComponentType<{ connection: Connection }>>;

/** The table screen's parts for notices. They come with the lazy screens, to keep the first download small. */
export const NoticeParts = createContext<Partial<Parts>>({});
