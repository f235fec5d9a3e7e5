/** The small schemas that stored values and the saved file share. */

import * as v from "valibot";

export const whole = (most = Number.MAX_SAFE_INTEGER, least = 0) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

/** The length is in characters as Python counts them. */
export const text = (longest = 500) =>
  v.pipe(
    v.string(),
    v.check((it) => [...it].length <= longest),
  );

export const like = (pattern: RegExp) => v.pipe(v.string(), v.regex(pattern));
export const list = <S extends v.GenericSchema>(item: S, most: number, least = 0) =>
  v.pipe(v.array(item), v.minLength(least), v.maxLength(most));

/** Refuses a list, and keys such as `toString`, which every object has already. */
export const record = <K extends v.GenericSchema<string, string>, S extends v.GenericSchema>(key: K, value: S) =>
  v.pipe(
    v.custom<object>((it) => it?.constructor === Object && Object.keys(it).every((name) => !(name in {}))),
    v.transform((it) => it as v.InferInput<v.RecordSchema<K, S, undefined>>),
    v.record(key, value),
  );

/** Reads null as absent. */
export const maybe = <S extends v.GenericSchema>(schema: S) =>
  v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((it) => (it ?? undefined) as v.InferOutput<S> | undefined),
    ),
  );

export const flag = v.boolean();
export const figure = v.pipe(v.number(), v.gtValue(-1e12), v.ltValue(1e12));
export const id = like(/^\w[\w-]{0,63}$/);
export const token = like(/^[\w-]{1,200}$/);
export const day = like(/^\d{4}-\d\d-\d\d$/);
/** In milliseconds, up to the year 9999. */
export const time = whole(2.534e14);
