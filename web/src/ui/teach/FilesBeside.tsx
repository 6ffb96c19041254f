import type { JSX } from "preact";

import type { Files } from "../../engine/types";
import { download } from "../../state/files";

/** Each can be downloaded, since the images of an imported notebook are nowhere else. */
export function FilesBeside({ files }: { files: Files }): JSX.Element | null {
  if (files.size === 0) return null;
  return (
    <p class="beside faint">
      Beside it:{" "}
      {[...files].map(([name, bytes]) => (
        <button type="button" key={name} title="Download" onClick={() => download(name, bytes)}>
          {name}
        </button>
      ))}
    </p>
  );
}
