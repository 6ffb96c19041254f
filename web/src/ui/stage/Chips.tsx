import type { JSX } from "preact";

import { commas } from "../numbers";

interface Props {
  label: string;
  names: string[];
  /** How many more there are than are named. */
  hidden?: number;
  /** Whether those come before the named ones. */
  hidesFirst?: boolean;
  onPress?: (name: string) => void;
}

/** A row of nodes. */
export function Chips({ label, names, hidden = 0, hidesFirst = false, onPress }: Props): JSX.Element {
  return (
    <div class="chips" role="group" aria-label={label}>
      <span class="chips-label" aria-hidden="true">
        {label}
      </span>
      {hidden > 0 && hidesFirst && <span class="faint">{commas(hidden)} earlier, then</span>}
      {names.map((name, index) =>
        onPress ? (
          <button type="button" class="chip" key={name} onClick={() => onPress(name)}>
            {name}
          </button>
        ) : (
          <span class="chip" key={index}>
            {name}
          </span>
        ),
      )}
      {names.length === 0 && <span class="faint">empty</span>}
      {hidden > 0 && !hidesFirst && <span class="faint">and {commas(hidden)} more</span>}
    </div>
  );
}
