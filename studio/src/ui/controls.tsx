/** The buttons and fields that every pane uses. */

import type { LucideIcon } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Button, Tooltip, TooltipTrigger } from "react-aria-components";

interface ActionProps {
  label: string;
  onPress: () => void;
  icon?: LucideIcon;
  isPrimary?: boolean;
  isDisabled?: boolean;
}

export function Action({ label, onPress, icon: Icon, isPrimary, isDisabled }: ActionProps): ReactNode {
  return (
    <Button className={isPrimary ? "button primary" : "button"} onPress={onPress} isDisabled={isDisabled}>
      {Icon && <Icon aria-hidden />}
      {label}
    </Button>
  );
}

/** A button that shows its label only when it is pointed at. `keys` is its shortcut. */
export function IconAction(props: ActionProps & { icon: LucideIcon; keys?: string }): ReactNode {
  const { label, onPress, icon: Icon, keys, isDisabled } = props;
  return (
    <TooltipTrigger delay={400} closeDelay={0}>
      <Button className="button icon" aria-label={label} onPress={onPress} isDisabled={isDisabled}>
        <Icon aria-hidden />
      </Button>
      <Tooltip className="tooltip" offset={6}>
        {label} {keys && <kbd>{keys}</kbd>}
      </Tooltip>
    </TooltipTrigger>
  );
}

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  /** The label is then only read out. */
  isBare?: boolean;
}

export function Check(props: FieldProps<boolean> & { hint?: string; isDisabled?: boolean }): ReactNode {
  const { label, value, onChange, hint, isDisabled } = props;
  return (
    <label className="check" title={hint}>
      <input
        type="checkbox"
        checked={value}
        disabled={isDisabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
    </label>
  );
}

function Field(props: { id: string; label: string; isBare?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      <label htmlFor={props.id} className={props.isBare ? "unseen" : undefined}>
        {props.label}
      </label>
      {props.children}
    </div>
  );
}

/** Each choice is a value, and what is shown for it. */
export function Pick<T extends string>(
  props: FieldProps<T> & { choices: readonly (readonly [T, string])[] },
): ReactNode {
  const id = useId();
  return (
    <Field id={id} label={props.label} isBare={props.isBare}>
      <select id={id} value={props.value} onChange={(event) => props.onChange(event.target.value as T)}>
        {props.choices.map(([value, shown]) => (
          <option key={value} value={value}>
            {shown}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface EntryProps extends FieldProps<string> {
  type?: "number" | "search";
  placeholder?: string;
  autoFocus?: boolean;
}

export function Entry({ label, value, onChange, isBare, ...rest }: EntryProps): ReactNode {
  const id = useId();
  return (
    <Field id={id} label={label} isBare={isBare}>
      <input
        id={id}
        value={value}
        min={rest.type === "number" ? 0 : undefined}
        autoComplete="off"
        onChange={(event) => onChange(event.target.value)}
        onFocus={(event) => event.target.select()}
        {...rest}
      />
    </Field>
  );
}

/** The core's words, with what stands between backticks set as code. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split("`").map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

/** What a pane shows when it has nothing else. */
export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <div className="empty">{children}</div>;
}
