// The body of the handler for a slider's controls, which are `this`.
const range = this.querySelector('input');
const play = this.querySelector('[data-pause]');
const frames = this.nextElementSibling;
const show = (index) => {
  // Never shrinking keeps the rest of the notebook still.
  frames.style.minHeight = frames.offsetHeight + 'px';
  range.value = index;
  [...frames.children].forEach((frame, own) => (frame.hidden = own !== range.valueAsNumber));
};
const pause = () => {
  clearInterval(this.timer);
  this.timer = null;
  play.textContent = 'Play';
};
if (event.target === play && !this.timer) {
  if (range.value === range.max) show(0);
  play.textContent = 'Pause';
  this.timer = setInterval(() => {
    show(range.valueAsNumber + 1);
    if (range.value === range.max) pause();
  }, Number(play.dataset.pause));
} else {
  pause();
  show(range.valueAsNumber + Number(event.target.dataset.by ?? 0));
}
