/** Quiet sounds, made on the spot: there are no files to fetch. */

import { afterPaint } from "../site/dom.js";
import { preferences } from "../site/preferences.js";

/** Each note is a pitch in hertz, a start and a length in seconds, and a loudness. */
const SOUNDS = {
  move: [
    [190, 0, 0.06, 0.1],
    [1250, 0, 0.015, 0.015],
  ],
  home: [
    [784, 0, 0.14, 0.03],
    [1175, 0.04, 0.18, 0.02],
  ],
  refuse: [
    [130, 0, 0.08, 0.08],
    [110, 0.09, 0.1, 0.08],
  ],
  win: [523, 659, 784, 1047, 1319].map((pitch, i) => [pitch, i * 0.11, 0.8, 0.035]),
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  // Opening the audio device can take a while, but a tab in the background never paints.
  if (document.hidden) playNotes(SOUNDS[name]);
  else afterPaint(() => playNotes(SOUNDS[name]));
}

/** @param {number[][]} notes */
function playNotes(notes) {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  for (const [frequency, delay, length, loudness] of notes) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.003);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
