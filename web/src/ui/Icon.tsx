import type { JSX } from "preact";

const STROKES = {
  backspace: "M9 5h12v14H9l-6-7ZM12 9l5 6m0-6-5 6",
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  close: "M6 6l12 12M18 6 6 18",
  left: "m15 5-7 7 7 7",
  right: "m9 5 7 7-7 7",
  up: "m5 15 7-7 7 7",
  down: "m5 9 7 7 7-7",
  send: "M5 12h14m-6-6 6 6-6 6",
  person: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8Zm-8 9a8 8 0 0 1 16 0",
  grip: "M5 8h14M5 12h14M5 16h14",
  book: "M12 6C10 4 7 4 3 5v13c4-1 7-1 9 1 2-2 5-2 9-1V5c-4-1-7-1-9 1Zm0 0v13",
  tick: "m5 13 4 4L19 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  enlarge: "M14 4h6v6M10 20H4v-6M20 4l-6 6M4 20l6-6",
  indent: "M4 12h12m-5-5 5 5-5 5M20 6v12",
  unindent: "M20 12H8m5-5-5 5 5 5M4 6v12",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  check: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18Zm-4-8.5 3 3 5-6",
  terminal: "M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2Zm2 5 3 3-3 3m6 0h4",
  bulb: "M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8Zm1 4h4",
  more: "M5 11a1 1 0 1 0 0 2 1 1 0 0 0 0-2Zm7 0a1 1 0 1 0 0 2 1 1 0 0 0 0-2Zm7 0a1 1 0 1 0 0 2 1 1 0 0 0 0-2Z",
  play: "M7 5v14l12-7Z",
  pause: "M8 5v14M16 5v14",
  again: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5",
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onPress: () => void;
  /** It keeps the focus even so, which a disabled button would drop. */
  isUseless?: boolean;
}

export function IconButton({ icon, label, onPress, isUseless = false }: IconButtonProps): JSX.Element {
  const press = isUseless ? undefined : onPress;
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={isUseless}
      onClick={press}
    >
      <Icon name={icon} />
    </button>
  );
}
