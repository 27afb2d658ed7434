// Four bytes as five characters, which makes the page a sixteenth smaller than base64 would.
// The digits run from "(" to "}" but for "<": the usual alphabets could end a script element.

const [FIRST, SKIPPED, BASE] = ["(".charCodeAt(0), "<".charCodeAt(0), 85];

export function encode(bytes: Uint8Array): string {
  const text = new Uint8Array(Math.ceil((bytes.length * 5) / 4));
  for (let group = 0; group * 4 < bytes.length; group++) {
    let value = 0;
    for (let at = 0; at < 4; at++) value = value * 256 + (bytes[group * 4 + at] ?? 0);
    for (let at = 4; at >= 0; at--, value = Math.floor(value / BASE)) {
      const code = FIRST + (value % BASE);
      text[group * 5 + at] = code < SKIPPED ? code : code + 1;
    }
  }
  return new TextDecoder().decode(text);
}

export function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Math.floor((text.length * 4) / 5));
  for (let group = 0; group * 5 < text.length; group++) {
    let value = 0;
    for (let at = group * 5; at < group * 5 + 5; at++) {
      // The highest digit stands in for those that a short last group lacks.
      const code = at < text.length ? text.charCodeAt(at) : FIRST + BASE;
      value = value * BASE + (code < SKIPPED ? code : code - 1) - FIRST;
    }
    for (let at = 0; at < 4; at++) bytes[group * 4 + at] = value >>> (24 - 8 * at);
  }
  return bytes;
}
