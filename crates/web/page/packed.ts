import { decode } from "./base85";

/** The compressed file that an element holds. */
export function packed(id: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  return new Blob([decode(document.getElementById(id)?.textContent ?? "")]).stream();
}
