import { LINE_FRAGMENT, LINE_VERTEX, PART_FRAGMENT, PART_VERTEX, TABLE_WIDTH } from "./shaders.js";
import { LINE_FLOATS, PART_FLOATS } from "./wire.js";

/** @import {Camera} from "./camera.js" */
/** @import {Frame, Header} from "./wire.js" */

/** Quads that are drawn by one instanced call. */
class Layer {
  count = 0;

  /** @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment @param {number} floats for each quad */
  constructor(gl, vertex, fragment, floats) {
    this.gl = gl;
    this.floats = floats;
    this.program = link(gl, vertex, fragment);
    this.buffer = gl.createBuffer();
    this.array = gl.createVertexArray();
    gl.bindVertexArray(this.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    for (const [location, size] of [4, floats - 4].entries()) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, floats * 4, location * 16);
      gl.vertexAttribDivisor(location, 1);
    }
  }

  /** @param {Float32Array} data */
  load(data) {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW);
    this.count = data.length / this.floats;
  }

  /** @param {Record<string, number | number[]>} uniforms */
  draw(uniforms) {
    const { gl } = this;
    if (this.count === 0) return;
    gl.useProgram(this.program);
    for (const [name, value] of Object.entries(uniforms)) {
      const location = gl.getUniformLocation(this.program, name);
      if (typeof value === "number") gl.uniform1f(location, value);
      else gl.uniform2fv(location, value);
    }
    gl.bindVertexArray(this.array);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.count);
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
    this.parts = new Layer(gl, PART_VERTEX, PART_FRAGMENT, PART_FLOATS);
    this.lines = new Layer(gl, LINE_VERTEX, LINE_FRAGMENT, LINE_FLOATS);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(0x12 / 255, 0x16 / 255, 0x1e / 255, 1);
  }

  /** @param {Frame} frame */
  load({ parts, lines, points }) {
    const { gl } = this;
    this.parts.load(parts);
    this.lines.load(lines);
    if (points.length === 0) return;
    const rows = Math.ceil(points.length / 2 / TABLE_WIDTH);
    const table = new Float32Array(rows * TABLE_WIDTH * 2);
    table.set(points);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG32F, TABLE_WIDTH, rows, 0, gl.RG, gl.FLOAT, table);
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
    this.parts.draw({ ...view, top: header.color === "material" ? 0 : top, brightness: header.chains ? 0.5 : 1 });
    this.lines.draw({ ...view, thinning: header.grain > 0 ? Math.min(1, (header.grain * scale) / 6) : 1 });
  }
}

/** Gives a canvas one pixel for each of the screen's. @param {HTMLCanvasElement} canvas */
export function fitPixels(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
