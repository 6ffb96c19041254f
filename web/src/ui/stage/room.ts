import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export interface Size {
  width: number;
  height: number;
}

/** The size of an element, which is nothing while it is hidden. */
export function useRoom(element: RefObject<HTMLElement | null>): Size {
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const measure = (): void => {
      const { clientWidth: width = 0, clientHeight: height = 0 } = element.current ?? {};
      setRoom((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return room;
}

export function scaleToFit(size: Size, room: Size): number {
  return Math.max(Math.min(room.width / size.width, room.height / size.height), 0);
}
