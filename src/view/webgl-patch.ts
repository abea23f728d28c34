import { ImageCache } from './image-cache.ts';
import type { Patch } from './renderer.ts';
import { createProgram, createTexture, uploadPicture } from './webgl-program.ts';

// Each rectangle is x, y, width and height, as shares of the image or of the canvas.
const VERTEX_SHADER = `#version 300 es
uniform vec4 from, to;
out vec2 place;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  place = from.xy + corner * from.zw;
  gl_Position = vec4(((to.xy + corner * to.zw) * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D image;
in vec2 place;
out vec4 result;

void main() {
  result = texture(image, place);
}`;

/** Mipmaps keep a wall in sight when it is thinner than a pixel. */
function textureOf(gl: WebGL2RenderingContext, image: ImageData): WebGLTexture {
  const texture = createTexture(gl);
  uploadPicture(gl, image);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

export class PatchDrawer {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  readonly #from: WebGLUniformLocation | null;
  readonly #to: WebGLUniformLocation | null;
  readonly #textures: ImageCache<WebGLTexture>;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#program = createProgram(gl, VERTEX_SHADER, FRAGMENT_SHADER);
    this.#from = gl.getUniformLocation(this.#program, 'from');
    this.#to = gl.getUniformLocation(this.#program, 'to');
    this.#textures = new ImageCache(
      (image) => textureOf(gl, image),
      (texture) => gl.deleteTexture(texture),
    );
  }

  draw(patches: readonly Patch[]): void {
    const gl = this.#gl;
    const { width, height } = gl.canvas;
    const textures = this.#textures.keep(patches);
    gl.useProgram(this.#program);
    for (const [index, { image, from, to }] of patches.entries()) {
      gl.bindTexture(gl.TEXTURE_2D, textures[index]);
      const { width: across, height: down } = image;
      gl.uniform4f(this.#from, from.x / across, from.y / down, from.width / across, from.height / down);
      gl.uniform4f(this.#to, to.x / width, to.y / height, to.width / width, to.height / height);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
  }

  dispose(): void {
    this.#gl.deleteProgram(this.#program);
    this.#textures.keep([]);
  }
}
