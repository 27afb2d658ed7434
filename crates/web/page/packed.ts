/** The compressed file that an element holds in base64. */
export function packed(id: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes]).stream();
}
