// The large files: beside the page on a site, and inside it in the one file. All are gzipped.

/** @type {(name: string) => any} */
const tag = (name) => document.getElementById(`asset-${name}`);

/** @param {string} name @param {(count: number) => unknown} onBytes */
async function packed(name, onBytes) {
  const { src, size } = tag(name).dataset;
  if (!src) {
    const text = atob(tag(name).textContent);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index += 1) bytes[index] = text.charCodeAt(index);
    onBytes(Number(size));
    return new Blob([bytes]);
  }
  const response = await fetch(src);
  if (!response.ok) throw new Error("this tab is out of date, so reload it");
  const counting = new TransformStream({
    transform(chunk, out) {
      onBytes(chunk.length);
      out.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counting)).blob();
}

/** @param {string} name @param {(count: number) => unknown} [onBytes] */
export async function asset(name, onBytes = () => {}) {
  const unpacked = (await packed(name, onBytes)).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}

/** @param {string} name */
export const sizeOf = (name) => Number(tag(name).dataset.size);
