// The messages to and from the server; encoder.go and command.go are the other end.

/**
 * @typedef {object} Header
 * @property {string} title
 * @property {string} scene tells one scene from another
 * @property {string} problem
 * @property {number} generation counts the loads of the scene
 * @property {number} resets counts those that Reset asked for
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
 * @property {number | null} force the mean normal force, if there are force chains
 * @property {number} paints a bit for each that is in use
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
 * @typedef {object} Link
 * @property {(command: Command) => void} send
 * @property {(command: Command) => Promise<boolean>} ask for a grab or a drag, whose answer is whether a body is held
 */

/**
 * Keeps a connection to the server.
 * @param {{open(): void, frame(frame: Frame): void, lost(): void}} on
 * @returns {Link}
 */
export function connect(on) {
  /** @type {WebSocket} */
  let socket;
  /** @type {((holding: boolean) => void)[]} */
  const askers = []; // answers come in their order
  function open() {
    socket = new WebSocket(`ws://${location.host}/live`);
    socket.binaryType = "arraybuffer";
    socket.onopen = on.open;
    socket.onmessage = ({ data }) => (typeof data === "string" ? askers.shift()?.(JSON.parse(data).holding) : on.frame(decode(data)));
    socket.onclose = () => {
      for (const answer of askers.splice(0)) answer(false);
      on.lost();
      setTimeout(open, 1000);
    };
  }
  /** Reports whether it could be sent. @param {Command} command */
  function send(command) {
    const connected = socket.readyState === WebSocket.OPEN;
    if (connected) socket.send(JSON.stringify(command));
    return connected;
  }
  open();
  return { send, ask: (command) => new Promise((answer) => (send(command) ? askers.push(answer) : answer(false))) };
}
