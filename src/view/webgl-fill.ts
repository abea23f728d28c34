import { fillPaths } from './fill-paths.ts';
import type { Fill } from './renderer.ts';
import { createProgram, createTexture, uploadPicture } from './webgl-program.ts';

// One triangle that covers the canvas.
const VERTEX_SHADER = `#version 300 es
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D picture;
out vec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  result = texelFetch(picture, ivec2(pixel.x, textureSize(picture, 0).y - 1 - pixel.y), 0);
}`;

/** Fills paths through a picture that Canvas 2D draws, which gives any shape a smooth edge with no triangulation. */
export class PathFiller {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  readonly #texture: WebGLTexture;
  readonly #picture = document.createElement('canvas');
  #pictured: readonly Fill[] | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#program = createProgram(gl, VERTEX_SHADER, FRAGMENT_SHADER);
    this.#texture = createTexture(gl);
  }

  fill(fills: readonly Fill[]): void {
    const gl = this.#gl;
    const picture = this.#picture;
    const { width, height } = gl.canvas;
    gl.useProgram(this.#program);
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    if (fills !== this.#pictured || picture.width !== width || picture.height !== height) {
      // Setting the size also clears it.
      Object.assign(picture, { width, height });
      fillPaths(picture.getContext('2d') as CanvasRenderingContext2D, fills);
      uploadPicture(gl, picture);
      this.#pictured = fills;
    }
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  dispose(): void {
    this.#gl.deleteProgram(this.#program);
    this.#gl.deleteTexture(this.#texture);
  }
}
