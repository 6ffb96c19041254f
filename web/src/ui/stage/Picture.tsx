import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Figure, FigureForm } from "../../engine/types";
import { IconButton } from "../Icon";
import { bringToMiddle } from "./Following";
import { Drawing, type Liveliness } from "./Drawing";
import { scaleToFit, useRoom, type Size } from "./room";

/** Below this, the small print of a picture cannot be read. */
const LEGIBLE_SCALE = 0.62;
const ENLARGED_SCALE = 0.85;
/** The side of the button that enlarges, as in pictures.css. */
const BUTTON_PIXELS = 34;

interface Props extends Liveliness {
  figure: Figure;
  class?: string;
  /** Whether to say what the picture's marks mean. */
  isCaptioned?: boolean;
  largestScale?: number;
}

/** One of the engine's figures, in the most detailed form that its room allows. A small one can be enlarged. */
export function FittedPicture(props: Props): JSX.Element {
  const { figure, class: name = "", isCaptioned, largestScale = 1.9, ...liveliness } = props;
  const [frame, view] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const room = useRoom(frame);
  const [isEnlarged, setIsEnlarged] = useState(false);

  const form = useSteadyForm(figure, room);
  const scaleIn = (size: Size): number => {
    const least = figure.is_list ? Math.min(size.width / form.width, LEGIBLE_SCALE) : 0;
    return Math.min(Math.max(scaleToFit(form, size), least), largestScale);
  };
  const isReduced = form !== figure.forms[0] || scaleIn(room) < LEGIBLE_SCALE;
  const hasButton = isEnlarged || (room.width > 0 && isReduced);
  // The button has a strip to itself, on whichever side the picture can spare it.
  const beside = scaleIn({ ...room, width: room.width - BUTTON_PIXELS });
  const above = scaleIn({ ...room, height: room.height - BUTTON_PIXELS });
  const fitted = hasButton ? Math.max(beside, above) : scaleIn(room);

  const shown = isEnlarged ? (figure.forms[0] ?? form) : form;
  const scale = isEnlarged ? Math.max(ENLARGED_SCALE, shown === form ? fitted : 0) : fitted;
  const isScrolled = isEnlarged || figure.is_list;
  useLayoutEffect(() => {
    if (view.current && isScrolled)
      bringToMiddle(view.current, figure.is_list ? ".current" : ".current, .marked");
  }, [shown.svg, scale, isScrolled]);

  const strip = !hasButton ? "" : beside > above ? "button-beside" : "button-above";
  return (
    <>
      <div class={`fitted ${name} ${strip} ${isEnlarged ? "enlarged" : ""}`} ref={frame}>
        <div
          class={`fitted-window ${isScrolled ? "scrolled" : ""}`}
          ref={view}
          tabIndex={isScrolled ? 0 : undefined}
        >
          <Drawing
            svg={shown.svg}
            width={shown.width * scale}
            height={shown.height * scale}
            {...liveliness}
          />
        </div>
        {hasButton && (
          <IconButton
            icon={isEnlarged ? "minus" : "enlarge"}
            label={isEnlarged ? "Fit the picture" : "Enlarge the picture"}
            onPress={() => setIsEnlarged(!isEnlarged)}
          />
        )}
      </div>
      {isCaptioned && <p class="picture-caption">{figure.caption}</p>}
    </>
  );
}

/** A picture that grows and shrinks as a trace plays does not go back and forth between two forms. */
function useSteadyForm({ forms }: Figure, room: Size): FigureForm {
  const last = useRef({ room, index: 0 });
  const least = last.current.room === room ? last.current.index : 0;
  const fits = (form: FigureForm, index: number): boolean =>
    scaleToFit(form, room) >= (index < least ? 1.35 : 1) * LEGIBLE_SCALE;
  const best = Math.max(...forms.map((form) => scaleToFit(form, room)));
  // With none that is legible, detail is given up only for a larger picture.
  const index = forms.findIndex(forms.some(fits) ? fits : (form) => scaleToFit(form, room) >= 0.95 * best);
  last.current = { room, index };
  return forms[index] ?? { svg: "", width: 1, height: 1 };
}
