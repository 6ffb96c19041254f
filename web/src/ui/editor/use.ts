import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Editor } from "./base";

/** An editor is large, so `make` fetches it only when it is first shown. */
export function useEditor<Made extends Editor>(
  text: string,
  make: (host: HTMLElement) => Promise<Made>,
): { host: RefObject<HTMLDivElement | null>; editor: Made | undefined } {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Made>();
  useEffect(() => {
    const made = host.current ? make(host.current) : undefined;
    void made?.then(setEditor);
    return () => void made?.then((old) => old.destroy());
  }, []);
  useLayoutEffect(() => editor?.setText(text), [editor, text]);
  return { host, editor };
}
