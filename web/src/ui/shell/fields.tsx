import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface OneOfProps<T> {
  label: string;
  options: readonly T[];
  value: T;
  name(option: T): ComponentChildren;
  onChange(option: T): void;
}

/** Radio buttons, drawn as one strip. */
export function OneOf<T extends string | number>({ label, options, value, name, onChange }: OneOfProps<T>) {
  const group = useId();
  return (
    <fieldset class="one-of">
      <legend>{label}</legend>
      <div>
        {options.map((option) => (
          <label key={option}>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            <span>{name(option)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface ToggleProps {
  label: string;
  detail?: string;
  value: boolean;
  onChange(value: boolean): void;
}

export function Toggle({ label, detail, value, onChange }: ToggleProps) {
  return (
    <label class="toggle">
      <span>
        {label}
        {detail && <small>{detail}</small>}
      </span>
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
    </label>
  );
}

/** What went wrong, said at once to a screen reader. */
export function ErrorMessage({ children }: { children: string | undefined }) {
  return children ? (
    <p class="trouble" role="alert">
      {children}
    </p>
  ) : null;
}
