// The WGSL that draws a GPU world. Nothing of a scene is in its text but the number of axes.

import { DART } from '../renderer.ts';

export const WORKGROUP = 128;
/** What one opaque agent adds to a cell of the haze. The most agents that a world can have fit in a u32 together. */
const FULL_WEIGHT = 85;
/** In 3D, the farthest agents have this share of the opacity of the nearest, and this share of their size. */
const FAR_OPACITY = 0.25;
const FAR_SIZE = 0.6;

/** A kernel that runs `body` for each `row`. It strides, so one line of workgroups does for any count. */
function forEachRow(count: string, body: string, before = '', after = ''): string {
  return `
@compute @workgroup_size(${WORKGROUP})
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {${before}
  for (var row = thread.x; row < ${count}; row += groups.x * ${WORKGROUP}) {${body}
  }${after}
}`;
}

/**
 * One species. `Look` is as `lookValues` writes it, and lengths are in pixels. The columns are bound only as far as
 * they are filled, so their length is the count. `placeOf` is measured from the middle of the canvas.
 */
function species(axes: number): string {
  return `
struct Look {
  base: vec4f, alongX: vec4f, alongY: vec4f, alongBlend: vec4f,
  centre: vec2f, scale: vec2f, canvas: vec2f, period: vec2f, blend: vec2f, depth: vec2f, cells: vec2f,
  cell: f32, lag: f32, size: f32, isDisc: f32,
}
@group(0) @binding(0) var<uniform> look: Look;
@group(0) @binding(1) var<storage> poses: array<f32>;
@group(0) @binding(2) var<storage> vx: array<f32>;
@group(0) @binding(3) var<storage> vy: array<f32>;
@group(0) @binding(4) var<storage> traits: array<f32>;
fn pair(row: u32, part: u32) -> vec2f {
  let at = row * ${2 * axes} + part;
  return vec2f(poses[at], poses[at + 1]);
}
fn placeOf(row: u32) -> vec2f {
  let place = (pair(row, 0) - look.centre - vec2f(vx[row], vy[row]) * look.lag) * look.scale;
  if (look.period.x == 0) { return place; }
  return place - look.period * floor(place / look.period + 0.5);
}
fn nearness(row: u32) -> f32 {
  return ${axes === 3 ? 'saturate((poses[row * 6 + 2] - look.depth.x) * look.depth.y)' : '1'};
}
fn colorOf(row: u32) -> vec4f {
  let heading = pair(row, ${axes});
  let blend = saturate((traits[row] - look.blend.x) * look.blend.y);
  let color = saturate(look.base + heading.x * look.alongX + heading.y * look.alongY + blend * look.alongBlend);
  return vec4f(color.rgb, 1) * color.a * mix(${FAR_OPACITY}, 1, nearness(row));
}`;
}

/** Adds each agent's premultiplied colour to the cell of the haze that it is in. */
export function splatShader(axes: number): string {
  const body = `
    let cell = floor((placeOf(row) + look.canvas / 2) / look.cell);
    if (!all((cell >= vec2f()) & (cell < look.cells))) { continue; }
    let at = 4 * (u32(cell.y) * u32(look.cells.x) + u32(cell.x));
    let color = vec4u(colorOf(row) * ${FULL_WEIGHT} + 0.5);
    for (var part = 0u; part < 4; part++) { atomicAdd(&haze[at + part], color[part]); }`;
  return `${species(axes)}
@group(0) @binding(5) var<storage, read_write> haze: array<atomic<u32>>;${forEachRow('arrayLength(&vx)', body)}`;
}

/** A sprite is a row times 4, plus 1 if it is that agent's copy across the left or right edge, and 2 across the others. */
const PLACE_OF_COPY = `
fn placeOfCopy(place: vec2f, copy: u32) -> vec2f {
  return place - select(-look.period, look.period, place > vec2f()) * vec2f(vec2(copy & 1, copy >> 1));
}`;

/** Lists the sprites that are in sight, and fills in the arguments of an indirect draw. */
export function cullShader(axes: number): string {
  const before = `
  if (thread.x == 0) { atomicStore(&draw[1], 1); }
  let wraps = look.period.x > 0;
  let reach = select(look.canvas, min(look.canvas, look.period), wraps) / 2 + look.size + 1;`;
  const body = `
    let place = placeOf(row);
    for (var copy = 0u; copy < select(1u, 4u, wraps); copy++) {
      if (!all(abs(placeOfCopy(place, copy)) < reach)) { continue; }
      let slot = atomicAdd(&draw[0], 3) / 3;
      if (slot < arrayLength(&sprites)) { sprites[slot] = row * 4 + copy; }
    }`;
  return `${species(axes)}${PLACE_OF_COPY}
@group(0) @binding(5) var<storage, read_write> sprites: array<u32>;
@group(0) @binding(6) var<storage, read_write> draw: array<atomic<u32>, 4>;${forEachRow('arrayLength(&vx)', body, before)}`;
}

/** One triangle a sprite, a pixel larger all round than its shape, which leaves room for a soft edge. */
export function spriteShader(axes: number): string {
  return `${species(axes)}${PLACE_OF_COPY}
@group(0) @binding(5) var<storage> sprites: array<u32>;
struct Corner { @builtin(position) position: vec4f, @location(0) local: vec3f, @location(1) color: vec4f }
@vertex fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  if (index / 3 >= arrayLength(&sprites)) { return Corner(); }
  let sprite = sprites[index / 3];
  let row = sprite / 4;
  let side = f32(index % 3) - 1;
  let size = look.size * mix(${FAR_SIZE}, 1, nearness(row));
  let aroundDisc = select(vec2f(-1, 1.7321 * side), vec2f(2, 0), side == 0) * (size + 1);
  let wing = vec2f(${DART.wingX} * size - 1, (${DART.wingY} * size + 1) * side);
  let local = select(select(wing, vec2f(size + 2, 0), side == 0), aroundDisc, look.isDisc > 0);
  let heading = pair(row, ${axes}) * sign(look.scale);
  let facing = normalize(select(vec2f(1, 0), heading, length(heading) > 1e-6));
  let place = placeOfCopy(placeOf(row), sprite % 4) + mat2x2f(facing, vec2f(-facing.y, facing.x)) * local;
  return Corner(vec4f(place / look.canvas * vec2f(2, -2), 0, 1), vec3f(local, size), colorOf(row));
}
@fragment fn fragment(corner: Corner) -> @location(0) vec4f {
  let size = corner.local.z;
  let point = vec2f(corner.local.x, abs(corner.local.y));
  let flank = dot(point - vec2f(size, 0), normalize(vec2f(${DART.wingY}, ${1 - DART.wingX})));
  let tail = dot(point - vec2f(${DART.notchX} * size, 0), normalize(vec2f(${-DART.wingY}, ${DART.wingX - DART.notchX})));
  return corner.color * saturate(0.5 - select(max(flank, tail), length(point) - size, look.isDisc > 0));
}`;
}

/**
 * The background, an open world's dots, and the haze over them. `Ground` is as `groundValues` writes it.
 * A tent filter keeps agents from twinkling as they cross cells. Opacity then rises as d / (1 + d), which never
 * saturates, so a crowd can still be told from a crush.
 */
export const GROUND_SHADER = `
struct Ground { background: vec4f, dotColor: vec4f, origin: vec2f, cells: vec2f, cell: f32, gain: f32, gap: f32, dotSize: f32 }
@group(0) @binding(0) var<uniform> ground: Ground;
@group(0) @binding(1) var<storage> haze: array<vec4u>;
@vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(index & 1, index >> 1)) * 4 - 1, 0, 1);
}
@fragment fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var color = ground.background;
  if (ground.gap > 0) {
    let fromDot = length(fract((pixel.xy - ground.origin) / ground.gap + 0.5) - 0.5) * ground.gap;
    let mark = ground.dotColor * saturate(0.5 + ground.dotSize - fromDot);
    color = mark + color * (1 - mark.a);
  }
  if (ground.gain == 0) { return color; }
  let at = pixel.xy / ground.cell;
  var sum = vec4f();
  var weights = 0.0;
  for (var tap = 0; tap < 9; tap++) {
    let cell = floor(at) + vec2f(vec2(tap % 3, tap / 3) - 1);
    let tent = max(1.4 - abs(cell + 0.5 - at), vec2f());
    let inside = vec2u(clamp(cell, vec2f(), ground.cells - 1));
    sum += vec4f(haze[inside.y * u32(ground.cells.x) + inside.x]) * tent.x * tent.y;
    weights += tent.x * tent.y;
  }
  let over = sum * ground.gain / (weights * ${FULL_WEIGHT});
  return (over + color) / (1 + over.a);
}`;

/** Finds the most of each coordinate, and then of its negative, as keys that sort as u32s and are never 0. */
export function extentShader(axes: number): string {
  const body = `
    let at = row * ${2 * axes};
    let place = vec3f(poses[at], poses[at + 1], ${axes === 3 ? 'poses[at + 2]' : '0'});
    high = max(high, keysOf(place));
    low = max(low, keysOf(-place));`;
  const after = `
  for (var axis = 0; axis < 3; axis++) {
    atomicMax(&extent[axis], high[axis]);
    atomicMax(&extent[axis + 3], low[axis]);
  }`;
  return `
@group(0) @binding(0) var<storage> poses: array<f32>;
@group(0) @binding(1) var<storage, read_write> extent: array<atomic<u32>, 6>;
fn keysOf(place: vec3f) -> vec3u {
  let bits = bitcast<vec3u>(place);
  return select(bits | vec3(0x80000000u), ~bits, bits >= vec3(0x80000000u));
}${forEachRow(`arrayLength(&poses) / ${2 * axes}`, body, 'var high = vec3u(); var low = vec3u();', after)}`;
}
