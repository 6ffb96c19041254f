/** A button must not take the focus from what is being typed in, or a phone's keyboard would close and move it. */
export const keepFocus = (event: Event): void => event.preventDefault();
