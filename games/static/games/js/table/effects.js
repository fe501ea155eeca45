// Sound, vibration and confetti.

import { make, wantsMotion } from "../common/dom.js";
import { options } from "./options.js";
import { SUITS } from "../cards/rules.js";

// A run of discards climbs this pentatonic scale, given in semitones.
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24];

/** Notes as [semitones above middle C, start, length], in seconds.
 * @type {Record<string, {notes: (run: number) => number[][], pulses: number[]}>} */
const EFFECTS = {
  x: { notes: (run) => [[12 + SCALE[Math.min(run, SCALE.length - 1)], 0, 0.16]], pulses: [8] },
  m: { notes: () => [[7, 0, 0.09]], pulses: [8] },
  d: { notes: () => [0, 1, 2, 3].map((card) => [-5, card * 0.05, 0.04]), pulses: [14] },
  undo: {
    notes: () => [
      [4, 0, 0.07],
      [0, 0.06, 0.09],
    ],
    pulses: [8],
  },
  refusal: { notes: () => [[-10, 0, 0.14]], pulses: [18, 50, 18] },
  win: {
    notes: () => [12, 16, 19, 24, 28].map((pitch, index) => [pitch, 0.2 + index * 0.11, 0.8]),
    pulses: [30, 70, 30, 70, 120],
  },
};

/** @type {AudioContext | undefined} */
let audio;
let discardsInARow = 0;

/** @param {string} event A move's letter, `undo`, `refusal` or `win`. */
export function signal(event) {
  const { notes, pulses } = EFFECTS[event];
  if (options.sound) for (const note of notes(discardsInARow)) sound(note);
  discardsInARow = event === "x" ? discardsInARow + 1 : 0;
  if (!wantsMotion()) return;
  if (options.haptics) navigator.vibrate?.(pulses);
  if (event === "win") throwConfetti();
}

/** @param {number[]} note */
function sound([pitch, delay, length]) {
  audio ??= new AudioContext();
  // Phones suspend it when the page goes to the background.
  audio.resume();
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, {
    type: "triangle",
    frequency: 261.6 * 2 ** (pitch / 12),
  });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.2, start + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}

function throwConfetti() {
  for (let index = 0; index < 64; index += 1) {
    const piece = document.body.appendChild(make("i", "confetti"));
    piece.dataset.suit = SUITS[index % SUITS.length];
    const [x, y, turn] = [Math.random() * 100 - 50, Math.random() * 42, Math.random() * 720 - 360];
    const flight = [
      { transform: "scale(0)", easing: "ease-out" },
      {
        transform: `translate(${x * 0.7}vw, ${-y}vh) rotate(${turn / 2}deg)`,
        offset: 0.35,
        easing: "ease-in",
      },
      { transform: `translate(${x}vw, 60vh) rotate(${turn}deg)` },
    ];
    piece.animate(flight, 1500 + Math.random() * 900).onfinish = () => piece.remove();
  }
}
