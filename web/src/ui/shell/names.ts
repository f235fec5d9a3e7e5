/** Matches a name of which something shows. Hangul fillers and the blank Braille cell show nothing either. */
export const VISIBLE = String.raw`.*[^\s\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800].*`;

/** A name as it is kept: with single spaces, and empty if nothing of it shows. */
export const cleanName = (typed: string) =>
  new RegExp(VISIBLE, "u").test(typed) ? typed.replace(/[\s\p{Cc}]+/gu, " ").trim() : "";
