/**
 * Frees the memory of `bytes` at once, unless it shares that memory with other buffers. Left to the garbage collector,
 * request bodies accumulate to hundreds of megabytes and cause full collections.
 */
export function freeBuffer(bytes: Uint8Array): void {
  if (bytes.length > 0 && bytes.length === bytes.buffer.byteLength) (bytes.buffer as ArrayBuffer).transfer(0);
}
