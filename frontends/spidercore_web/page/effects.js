/** Sounds, and the celebration of a win. */

/** @import {Stage} from "./stage.js" */
/** @import {View} from "./types.js" */

import { make } from "./dom.js";
import { mayMove, showCard } from "./look.js";

const LOUDNESS = 0.08;
const CARDS_THROWN = 36;

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {Stage} stage
 * @param {View} view
 */
export function playEffects(stage, view) {
  const kinds = view.events.map((event) => event.kind);
  const heard = stage.look.sent.sounds.find(([kind]) => kinds.includes(kind));
  // A sound can wait for the cards to be drawn. Before the player has done anything, a browser allows none.
  if (heard && view.settings.sound && navigator.userActivation?.hasBeenActive) setTimeout(() => play(heard[1]));
  if (kinds.includes("won") && mayMove(view.settings)) celebrate(stage.byId("felt"), view.runs.flat());
}

/** @param {number[][]} notes Each is a start, a frequency and how fast it dies away. */
function play(notes) {
  audio ??= new AudioContext();
  for (const [start, frequency, decay] of notes) {
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    const when = audio.currentTime + start;
    volume.gain.setTargetAtTime(LOUDNESS, when, 0.001);
    volume.gain.setTargetAtTime(0, when + 0.003, 1 / decay);
    tone.connect(volume).connect(audio.destination);
    tone.start(when);
    tone.stop(when + 6 / decay);
  }
}

/**
 * @param {HTMLElement} felt
 * @param {string[]} cards
 */
function celebrate(felt, cards) {
  const { clientWidth: width, clientHeight: height } = felt;
  const fountain = felt.appendChild(make("div", { inert: "" }));
  const flights = cards.slice(0, CARDS_THROWN).map((card, index) => {
    const [far, high, spin] = [
      (Math.random() - 0.5) * width,
      Math.random() * height * 0.5,
      (Math.random() - 0.5) * 720,
    ];
    /** @type {(share: number, top: number) => string} */
    const at = (share, top) => `translate(${width / 2 + far * share}px, ${top}px) rotate(${spin * share}deg)`;
    const frames = [
      { transform: at(0, height), easing: "ease-out" },
      { transform: at(0.7, high), easing: "ease-in" },
      { transform: at(1.2, height * 1.2) },
    ];
    return fountain.appendChild(showCard(card)).animate(frames, { duration: 1800, delay: 45 * index, fill: "both" })
      .finished;
  });
  Promise.allSettled(flights).then(() => fountain.remove());
}
