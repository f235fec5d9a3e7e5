import type { About, FreshRequest, operations, PlayedTurn, ReviewedTurn, Step } from "./schema";

export type * from "./schema";

export type Square = Step["square"];
export type Level = About["levels"][number];
export type Idea = NonNullable<FreshRequest["idea"]>;
export type Chances = ReviewedTurn["before"];
export type SafeFaces = PlayedTurn["safe_faces"];

type Json<T> = T extends { content: { "application/json": infer Content } } ? Content : never;
type Unversioned<T> = T extends unknown ? Omit<T, "version"> : never;
type Asked<Operation> = Operation extends `ask_${infer Name}` ? Name : never;

export type Action = Unversioned<Json<operations["act"]["requestBody"]>>;

/** The name of a method of Python's Rules or Coaching. */
export type Question = Asked<keyof operations>;
export type Ask = <Name extends Question>(
  name: Name,
  body: Json<operations[`ask_${Name}`]["requestBody"]>,
) => Promise<Json<operations[`ask_${Name}`]["responses"][200]>>;
