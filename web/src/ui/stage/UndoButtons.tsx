import type { JSX } from "preact";

import type { Session } from "../../state/session";
import { IconButton } from "../Icon";

interface Props {
  session: Session;
  of: { can_undo: boolean; can_redo: boolean };
}

export function UndoButtons({ session, of }: Props): JSX.Element {
  return (
    <>
      <IconButton
        icon="undo"
        label="Undo"
        isUseless={!of.can_undo}
        onPress={() => void session.send("undo")}
      />
      <IconButton
        icon="redo"
        label="Redo"
        isUseless={!of.can_redo}
        onPress={() => void session.send("redo")}
      />
    </>
  );
}
