import type { JSX } from "preact";

import type { Session } from "../../state/session";
import { InlineHtml } from "../Html";
import { IconButton } from "../Icon";
import { useUnsent } from "../useUnsent";
import { letterOf, LineBuilder } from "./LineBuilder";

export function ProofBuilder({ session, lines }: { session: Session; lines: string[] }): JSX.Element {
  const [proof, setProof] = useUnsent<number[]>(session, "order", []);
  const drawLine = (line: number): JSX.Element => (
    <>
      <span class="letter">{letterOf(line)}</span>
      <InlineHtml html={lines[line] ?? ""} />
    </>
  );
  return (
    <LineBuilder
      product="proof"
      advice="Press the lines that belong, and put them in order."
      count={lines.length}
      order={proof}
      onChange={setProof}
      drawChoice={drawLine}
      drawPlaced={(line, takeOut) => (
        <>
          {drawLine(line)}
          <IconButton icon="close" label={`Take out line ${letterOf(line)}`} onPress={takeOut} />
        </>
      )}
    >
      {proof.length > 0 && (
        <button
          type="button"
          class="primary"
          onClick={() => void session.answer(`answer ${proof.map(letterOf).join(" ")}`)}
        >
          Check
        </button>
      )}
    </LineBuilder>
  );
}
