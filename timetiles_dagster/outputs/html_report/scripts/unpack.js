// Reads back what packing.py wrote.

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

async function unpackJson(base64) {
  return (await inflate(base64)).json();
}

async function unpackIntegers({ length, bytes }, ArrayType = Float64Array) {
  const planes = new Uint8Array(await (await inflate(bytes)).arrayBuffer());
  const values = new ArrayType(length);
  if (!planes.length) return values;
  for (let at = 0, value = 0; at < length; at++) {
    // No bit shifts: seconds need more than 32 bits.
    let step = 0;
    for (let byte = planes.length - length + at; byte >= 0; byte -= length) {
      step = step * 256 + planes[byte];
    }
    value += planes[at] & 1 ? -(step + 1) / 2 : step / 2;
    values[at] = value;
  }
  return values;
}
