// The messages to and from the server; encoder.go and command.go are the other end.

/**
 * @typedef {object} Header
 * @property {string} title
 * @property {string} problem
 * @property {number} generation counts the loads of the scene
 * @property {boolean} playing
 * @property {number} step
 * @property {number} time
 * @property {number} bodies
 * @property {number[]} bounds left, bottom, right and top
 * @property {number[]} origin of the places in the arrays
 * @property {string} color
 * @property {boolean} chains
 * @property {number | null} top
 * @property {number} grain the mean radius of the dynamic bodies
 * @property {number | null} kinetic
 * @property {number | null} potential
 * @property {{name: string, ms: number}[]} [timings]
 * @property {string[]} [materials]
 * @property {string[][]} [inspected]
 * @property {number} parts
 * @property {number} lines
 */

/** @typedef {{header: Header, parts: Float32Array, lines: Float32Array, points: Float32Array}} Frame */
/** @typedef {{do: string, x?: number, y?: number, reach?: number, color?: string, chains?: boolean}} Command */

export const PART_FLOATS = 8;
export const LINE_FLOATS = 6;

/** @param {ArrayBuffer} message @returns {Frame} */
function decode(message) {
  const length = new DataView(message).getUint32(0, true);
  /** @type {Header} */
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, length)));
  const floats = new Float32Array(message, 4 + length);
  const lines = header.parts * PART_FLOATS;
  const points = lines + header.lines * LINE_FLOATS;
  return { header, parts: floats.subarray(0, lines), lines: floats.subarray(lines, points), points: floats.subarray(points) };
}

/**
 * Keeps a connection to the server, and returns the function that sends to it.
 * @param {{open(): void, frame(frame: Frame): void, grabbed(holding: boolean): void, lost(): void}} on
 * @returns {(command: Command) => void}
 */
export function connect(on) {
  /** @type {WebSocket} */
  let socket;
  function open() {
    socket = new WebSocket(`ws://${location.host}/live`);
    socket.binaryType = "arraybuffer";
    socket.onopen = on.open;
    socket.onmessage = ({ data }) => (typeof data === "string" ? on.grabbed(JSON.parse(data).holding) : on.frame(decode(data)));
    socket.onclose = () => {
      on.lost();
      setTimeout(open, 1000);
    };
  }
  open();
  return (command) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  };
}
