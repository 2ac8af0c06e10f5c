// Addresses, and their two spellings: "1,0/2,1" for people, and the digits "15" for data.

export const SPOTS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** @param {Address} address */
export function formatAddress(address) {
  return address.map((spot) => `${spot % 3},${Math.floor(spot / 3)}`).join("/");
}

/**
 * @param {string} text
 * @returns {Address | null}
 */
export function parseAddress(text) {
  const spots = text.replace(/\s/g, "").split("/");
  if (!spots.every((spot) => /^[0-2],[0-2]$/.test(spot))) return null;
  return spots.map((spot) => Number(spot[0]) + 3 * Number(spot[2]));
}

/** @param {Address} address */
export function toDigits(address) {
  return address.join("");
}

/**
 * @param {string} digits
 * @returns {Address}
 */
export function fromDigits(digits) {
  return Array.from(digits, Number);
}

/**
 * Whether `address` is `board` or lies within it.
 * @param {Address} address
 * @param {Address} board
 */
export function isInside(address, board) {
  return board.every((spot, level) => address[level] === spot);
}

/**
 * @param {Address} one
 * @param {Address} other
 */
export function isSame(one, other) {
  return one.length === other.length && isInside(one, other);
}
