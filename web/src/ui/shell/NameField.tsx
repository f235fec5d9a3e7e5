import type { InputHTMLAttributes } from "preact";
import { LONGEST_NAME } from "../../data/storage/values/players";
import { VISIBLE } from "./names";

interface Props extends Pick<InputHTMLAttributes, "autocomplete" | "autofocus" | "placeholder" | "readOnly"> {
  label: string;
  /** The form isn't sent until something of the name shows. */
  required?: boolean;
  value: string;
  onChange(value: string): void;
}

export function NameField({ label, onChange, ...input }: Props) {
  return (
    <label class="field">
      {label}
      <input
        type="text"
        autocomplete="off"
        pattern={input.required ? VISIBLE : undefined}
        maxLength={LONGEST_NAME}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
        {...input}
      />
    </label>
  );
}
