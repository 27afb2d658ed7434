// The cassette recorder, the map of the 1K, and the K-1008's monitor.

import type { ByteMap, Kim, Recorder } from "#module";
import { find, make, part, write } from "./dom";

export function showRecorder(recorder: Recorder | null): void {
  part("#recorder").hidden = !recorder;
  if (!recorder) return;
  write(part("#tape-name"), recorder.name);
  write(part("#tape-records"), recorder.records);
  write(part("#counter"), recorder.counter);
  find("#tape-place", HTMLProgressElement).value = recorder.share;
}

export class MapPane {
  private readonly squares: HTMLElement[] = [];

  constructor(kim: Kim) {
    const bytes = part("#bytes");
    bytes.onpointerover = ({ target }) => {
      const address = this.squares.indexOf(target as HTMLElement);
      if (address >= 0) kim.point_at(address);
    };
    bytes.onmouseleave = () => kim.point_at(undefined);
  }

  show(map: ByteMap | null): void {
    part("#map").hidden = !map;
    if (!map) return;
    for (const [address, use] of [...map.bytes].entries()) {
      this.squares[address] ??= part("#bytes").appendChild(make("i", {}));
      const { dataset } = this.squares[address];
      if (dataset.use !== use) dataset.use = use;
    }
    write(part("#used"), map.used);
    write(part("#caption"), map.caption);
  }
}

export function showVideo(kim: Kim, picture: number | null): void {
  part("#video").hidden = picture === null;
  if (picture === null) return;
  const canvas = find("#video canvas", HTMLCanvasElement);
  const pixels = kim.picture() as Uint8ClampedArray<ArrayBuffer>;
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, canvas.width), 0, 0);
}
