import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { readAll } from "../../state/files";
import { openFiles, openPastedGraph } from "../../state/opening";
import type { Session } from "../../state/session";
import { Dialog } from "../Dialog";
import { FileButton } from "../DropZone";
import { AS_TYPED } from "../fields";
import { useUnsent } from "../useUnsent";

export function GraphChooser({ session, disks }: { session: Session; disks: number }): JSX.Element {
  const [isLoading, setIsLoading] = useState(false);
  const [text, setText] = useUnsent(session, "graph", "");
  const choices = [
    ["Example", "graph example"],
    ["Random", "graph random"],
    ["Hanoi", `graph hanoi ${disks}`],
    ["Words", "graph words"],
    ["Maze", "graph maze 9 17"],
    ["Knight", "graph knight"],
    ["Jugs", "graph jugs 3 5"],
  ] as const;
  const openChosen = (files: File[]): void => {
    setIsLoading(false);
    void readAll(files).then((read) => openFiles(session, read));
  };
  const openPasted = (event: Event): void => {
    event.preventDefault();
    setIsLoading(false);
    void openPastedGraph(session, text);
  };
  return (
    <div class="graph-choices" role="group" aria-label="Choose a graph">
      {choices.map(([label, command]) => (
        <button type="button" key={label} onClick={() => void session.send(command)}>
          {label}
        </button>
      ))}
      <button type="button" onClick={() => setIsLoading(true)}>
        Yours…
      </button>
      {isLoading && (
        <Dialog title="Your own graph" onClose={() => setIsLoading(false)}>
          <p class="faint">
            Edges, neighbour lists or a matrix, as CSV, JSON or Python, or a maze of # and dots. You can also
            drop a file on the page.
          </p>
          <form onSubmit={openPasted}>
            <label>
              Paste it here
              <textarea
                value={text}
                onInput={(event) => setText(event.currentTarget.value)}
                required
                rows={6}
                {...AS_TYPED}
                placeholder={"Kingston, Portmore\nPortmore, Spanish Town"}
              />
            </label>
            <div class="buttons">
              <button class="primary">Load the graph</button>
              <FileButton onFiles={openChosen}>Choose a file</FileButton>
            </div>
          </form>
        </Dialog>
      )}
    </div>
  );
}
