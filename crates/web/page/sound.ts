// The loudspeaker: each frame's samples, played end to end.

const RATE = 48_000;

/** How far ahead of the ear the samples are kept, in seconds. */
const LEAD = 0.08;
const MOST_LEAD = 0.3;

export class Loudspeaker {
  private audio: AudioContext | undefined;
  /** When the samples that are queued end. */
  private end = 0;

  constructor() {
    // A browser lets a page sound only once somebody has touched it.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.audio?.resume());
  }

  play(samples: Float32Array): void {
    if (samples.length === 0) return;
    this.audio ??= new AudioContext({ sampleRate: RATE });
    const { audio } = this;
    if (audio.state !== "running") return;
    if (this.end < audio.currentTime) this.end = audio.currentTime + LEAD;
    if (this.end > audio.currentTime + MOST_LEAD) return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    // A start between two samples would be heard as a click.
    const start = Math.round(this.end * RATE);
    source.start(start / RATE);
    this.end = (start + samples.length) / RATE;
  }
}
