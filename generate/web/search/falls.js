// Lasting falls in a player's chances. This is study/falls.py, which explains the numbers, and
// tests/web holds it to that.

const SMALLEST_FALL = 15;
const LONGEST_FALL = 24;
const STEEPNESS = 0.5;

/**
 * Where one player's scores fall and stay down, as the indexes of each top and foot, in order.
 * @param {number[]} scores
 */
export function lastingFalls(scores) {
  const points = scores.map((score) => Math.round(100 * score));
  /** @type {{ top: number, foot: number, merit: number }[]} */
  const found = [];
  points.forEach((low, foot) => {
    const later = points.slice(foot + 1, foot + 1 + LONGEST_FALL);
    const afterwards = later.length ? later.reduce((sum, each) => sum + each) / later.length : low;
    for (let top = Math.max(0, foot - LONGEST_FALL); top < foot; top++) {
      const drop = points[top] - low;
      if (drop >= SMALLEST_FALL && afterwards <= low + drop / 2) {
        found.push({ top, foot, merit: drop - STEEPNESS * (foot - top) });
      }
    }
  });
  found.sort(
    (one, other) => other.merit - one.merit || one.top - other.top || one.foot - other.foot,
  );
  /** @type {[number, number][]} */
  const falls = [];
  for (const { top, foot } of found) {
    if (falls.every(([start, end]) => foot <= start || end <= top)) falls.push([top, foot]);
  }
  return falls.sort(([one], [other]) => one - other);
}
