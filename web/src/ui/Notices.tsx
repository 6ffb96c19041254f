import type { JSX } from "preact";

import { dismiss, notices } from "../state/notices";
import { IconButton } from "./Icon";

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <div class="notice" key={notice.text}>
          <p>{notice.text}</p>
          {notice.action && (
            <button type="button" onClick={notice.action.run}>
              {notice.action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onPress={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
