/**
 * A tone: its pitch in hertz (0 for noise), start and length in seconds, loudness, and the pitch it slides to.
 * @typedef {[pitch: number, start: number, length: number, gain: number, slide?: number]} Tone
 */

/** @type {Readonly<Record<string, Tone[]>>} */
const SOUNDS = {
  open: [[520, 0, 0.05, 0.07, 640]],
  chord: [
    [440, 0, 0.05, 0.06],
    [660, 0.03, 0.07, 0.06],
  ],
  flood: [392, 523, 659].map((pitch, step) => [pitch, step * 0.04, 0.12, 0.06]),
  flag: [[740, 0, 0.08, 0.08, 1100]],
  unflag: [[620, 0, 0.07, 0.06, 380]],
  blast: [
    [0, 0, 0.6, 0.4],
    [120, 0, 0.45, 0.3, 35],
  ],
  win: [523, 659, 784, 1047].map((pitch, step) => [pitch, step * 0.09, 0.35, 0.1]),
};

/** Synthesised sounds. */
export class SoundPlayer {
  /** @type {AudioContext | undefined} */
  #audio;
  sounds = { ...SOUNDS };

  /** @param {string} name */
  play(name) {
    // Starting the audio device can take longer than a frame, and the board comes first. A hidden tab has no frames.
    (document.hidden ? setTimeout : requestAnimationFrame)(() =>
      setTimeout(() => {
        this.#audio ??= new AudioContext();
        this.#audio.resume();
        for (const tone of this.sounds[name]) playTone(this.#audio, tone);
      }),
    );
  }
}

/**
 * @param {AudioContext} audio
 * @param {Tone} tone
 */
function playTone(audio, [pitch, start, length, gain, slide]) {
  const [from, to] = [audio.currentTime + start, audio.currentTime + start + length];
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, from).linearRampToValueAtTime(gain, from + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.001, to);
  const source = pitch
    ? new OscillatorNode(audio, { type: "triangle", frequency: pitch })
    : noise(audio, length);
  if (slide && "frequency" in source) {
    source.frequency.setValueAtTime(pitch, from).exponentialRampToValueAtTime(slide, to);
  }
  const filter = new BiquadFilterNode(audio, { frequency: pitch ? 5000 : 700 });
  source.connect(filter).connect(volume).connect(audio.destination);
  source.start(from);
  source.stop(to);
}

/**
 * @param {AudioContext} audio
 * @param {number} length
 */
function noise(audio, length) {
  const buffer = audio.createBuffer(1, length * audio.sampleRate, audio.sampleRate);
  buffer.copyToChannel(
    new Float32Array(buffer.length).map(() => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(audio, { buffer });
}
