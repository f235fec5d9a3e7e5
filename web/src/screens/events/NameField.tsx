import { LONGEST_NAME } from "../../data/storage/values/players";
import { VISIBLE } from "../../ui/shell/names";

interface Props {
  label: string;
  /** What an empty field stands for. Without it, a name is required. */
  usual?: string;
  value: string;
  onChange(value: string): void;
}

export function NameField({ label, usual, value, onChange }: Props) {
  return (
    <label class="field">
      {label}
      <input
        type="text"
        autocomplete="off"
        required={!usual}
        pattern={usual ? undefined : VISIBLE}
        placeholder={usual}
        maxLength={LONGEST_NAME}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </label>
  );
}
