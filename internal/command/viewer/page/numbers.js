/** @param {number | null} value @param {string} unit @param {number} digits at most */
export function quantity(value, unit, digits = 4) {
  if (value === null) return "–";
  if (value === 0) return `0 ${unit}`; // and not -0
  const plain = Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7;
  const text = plain ? value.toLocaleString("en", { maximumSignificantDigits: digits }) : Number(value.toPrecision(digits)).toExponential();
  return `${text} ${unit}`;
}

/** Returns the least of 1, 2 or 5 times a power of ten that is at least a value. @param {number} value */
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((m) => m * power >= value) ?? 10);
}
