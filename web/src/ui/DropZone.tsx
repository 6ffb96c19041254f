import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { droppedFiles } from "../state/files";

interface Props {
  label: string;
  onFiles: (files: File[]) => void;
  hidden?: boolean;
  children: ComponentChildren;
}

export function DropZone({ label, onFiles, hidden = false, children }: Props): JSX.Element {
  const [isOver, setIsOver] = useState(false);
  const hover = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setIsOver(true);
  };
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    setIsOver(false);
    void droppedFiles(event.dataTransfer).then(onFiles);
  };
  return (
    <div class="drop-zone" hidden={hidden} onDragOver={hover} onDrop={drop}>
      {children}
      {isOver && (
        <div class="drop-cover" onDragLeave={() => setIsOver(false)}>
          {label}
        </div>
      )}
    </div>
  );
}

interface FileButtonProps {
  onFiles: (files: File[]) => void;
  isPrimary?: boolean;
  /** Gives every file in one folder. */
  isForFolder?: boolean;
  children: ComponentChildren;
}

export function FileButton(props: FileButtonProps): JSX.Element {
  const { onFiles, isPrimary = false, isForFolder = false, children } = props;
  const input = useRef<HTMLInputElement>(null);
  const chosen = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    // Otherwise the same file could not be chosen twice.
    currentTarget.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button type="button" class={isPrimary ? "primary" : ""} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        {...{ webkitdirectory: isForFolder }}
        onChange={chosen}
      />
    </>
  );
}
