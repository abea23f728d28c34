// Small maps in Tiled's JSON format.

export const properties = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));

export function tileLayer(name: string, rows: number[][], more = {}) {
  return {
    type: 'tilelayer',
    name,
    x: 0,
    y: 0,
    width: rows[0].length,
    height: rows.length,
    data: rows.flat(),
    ...more,
  };
}

export const objectLayer = (name: string, objects, more = {}) => ({ type: 'objectgroup', name, objects, ...more });

export const group = (name: string, layers, more = {}) => ({ type: 'group', name, layers, ...more });

export const tileset = (tiles, more = {}) => ({ firstgid: 1, tilewidth: 16, tileheight: 16, tiles, ...more });

/** 3 × 2 tiles of 16 pixels. */
export function mapOf(layers, more = {}) {
  const size = { width: 3, height: 2, tilewidth: 16, tileheight: 16 };
  return { type: 'map', orientation: 'orthogonal', infinite: false, ...size, tilesets: [], layers, ...more };
}
