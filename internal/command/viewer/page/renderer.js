import { brightness } from "./palette.js";
import { BATCH, LINE_FRAGMENT, LINE_VERTEX, PART_FRAGMENT, PART_VERTEX, TABLE_WIDTH } from "./shaders.js";
import { LINE_FLOATS, PART_FLOATS } from "./wire.js";

/** @import {Camera} from "./camera.js" */
/** @import {Frame, Header} from "./wire.js" */

/** Pairs of floats that shaders read, in a texture on a unit of its own. */
class Table {
  /** @param {WebGL2RenderingContext} gl @param {number} unit */
  constructor(gl, unit) {
    this.gl = gl;
    this.unit = unit;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }

  /** Replaces the contents, unless data is empty. @param {Float32Array} data */
  load(data) {
    const { gl } = this;
    if (data.length === 0) return;
    const rows = Math.ceil(data.length / 2 / TABLE_WIDTH);
    const padded = new Float32Array(rows * TABLE_WIDTH * 2);
    padded.set(data);
    gl.activeTexture(gl.TEXTURE0 + this.unit);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG32F, TABLE_WIDTH, rows, 0, gl.RG, gl.FLOAT, padded);
  }
}

/** Quads that are drawn by one instanced call. */
class Layer {
  count = 0;

  /** @param {Table} quads @param {number} floats for each quad @param {string} vertex @param {string} fragment */
  constructor(quads, floats, vertex, fragment) {
    const { gl } = quads;
    this.gl = gl;
    this.quads = quads;
    this.floats = floats;
    this.program = link(gl, vertex, fragment);
    gl.useProgram(this.program);
    gl.uniform1i(gl.getUniformLocation(this.program, "quads"), quads.unit);
  }

  /** @param {Float32Array} data */
  load(data) {
    this.quads.load(data);
    this.count = data.length / this.floats;
  }

  /** @param {Record<string, number | number[]>} uniforms */
  draw(uniforms) {
    const { gl } = this;
    if (this.count === 0) return;
    gl.useProgram(this.program);
    for (const [name, value] of Object.entries({ ...uniforms, count: this.count })) {
      const location = gl.getUniformLocation(this.program, name);
      if (typeof value === "number") gl.uniform1f(location, value);
      else gl.uniform2fv(location, value);
    }
    gl.drawElementsInstanced(gl.TRIANGLES, 6 * Math.min(this.count, BATCH), gl.UNSIGNED_SHORT, 0, Math.ceil(this.count / BATCH));
  }
}

/** @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment */
function link(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const { type, source } of [{ type: gl.VERTEX_SHADER, source: vertex }, { type: gl.FRAGMENT_SHADER, source: fragment }]) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`A shader does not compile: ${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`The shaders do not link: ${gl.getProgramInfoLog(program)}`);
  return program;
}

/** Draws frames with WebGL 2. */
export class Renderer {
  /** @param {Camera} camera */
  constructor(camera) {
    const gl = camera.canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("This browser has no WebGL 2.");
    this.gl = gl;
    this.camera = camera;
    this.points = new Table(gl, 0);
    this.parts = new Layer(new Table(gl, 1), PART_FLOATS, PART_VERTEX, PART_FRAGMENT);
    this.lines = new Layer(new Table(gl, 2), LINE_FLOATS, LINE_VERTEX, LINE_FRAGMENT);
    const corners = Uint16Array.from({ length: 6 * BATCH }, (_, i) => 4 * Math.floor(i / 6) + [0, 1, 2, 2, 1, 3][i % 6]);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, corners, gl.STATIC_DRAW);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(0x12 / 255, 0x16 / 255, 0x1e / 255, 1);
  }

  /** @param {Frame} frame */
  load({ parts, lines, points }) {
    this.points.load(points);
    this.parts.load(parts);
    this.lines.load(lines);
  }

  /** @param {Header} header @param {number} top of the colour scale */
  draw(header, top) {
    const { gl, camera } = this;
    const { canvas, scale } = camera;
    fitPixels(canvas);
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const view = {
      center: [camera.x - header.origin[0], camera.y - header.origin[1]],
      extent: [canvas.clientWidth / 2 / scale, canvas.clientHeight / 2 / scale],
      pixel: 1 / scale / devicePixelRatio,
      hair: 1 / scale,
    };
    this.parts.draw({ ...view, top: header.color === "material" ? 0 : top, brightness: brightness(header) });
    this.lines.draw({ ...view, thinning: thinning(header, scale) });
  }
}

/** Returns the share of their width that lines keep where bodies are small. @param {Header} header @param {number} scale */
export function thinning({ grain }, scale) {
  return grain > 0 ? Math.min(1, (grain * scale) / 6) : 1;
}

/** Gives a canvas one pixel for each of the screen's. @param {HTMLCanvasElement} canvas */
function fitPixels(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
