// The zip format's CRC-32. fflate works it out when it writes, but neither checks nor exports it.

/** Four tables in one, so that a step takes four bytes. */
const TABLE = new Int32Array(4 * 256);
for (let byte = 0; byte < 256; byte++) {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  TABLE[byte] = crc;
}
for (let at = 256; at < TABLE.length; at++)
  TABLE[at] = (TABLE[at - 256] >>> 8) ^ TABLE[TABLE[at - 256] & 255];

/** `before` is the checksum of all that came before these bytes. */
export function crc32(bytes: Uint8Array, before: number): number {
  let crc = ~before;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) {
    crc =
      TABLE[768 + ((crc ^ bytes[at]) & 255)] ^
      TABLE[512 + (((crc >>> 8) ^ bytes[at + 1]) & 255)] ^
      TABLE[256 + (((crc >>> 16) ^ bytes[at + 2]) & 255)] ^
      TABLE[(crc >>> 24) ^ bytes[at + 3]];
  }
  for (; at < bytes.length; at++) crc = (crc >>> 8) ^ TABLE[(crc ^ bytes[at]) & 255];
  return ~crc >>> 0;
}
