import { clearanceAmong } from './maps.ts';

/** Circles, rects and concave stars over a 400 by 300 world. They overlap each other and the edges. */
export function randomObstacles(random, count, largest = 60) {
  return Array.from({ length: count }, () => {
    const [x, y, kind] = [random(0, 400), random(0, 300), random(0, 3)];
    if (kind < 1) return { shape: 'circle', x, y, radius: random(1, largest) };
    if (kind < 2) return { shape: 'rect', x, y, width: random(0.01, 2 * largest), height: random(0.01, largest) };
    const corners = Math.floor(random(4, 10));
    const turn = random(0, 1) < 0.5 ? 1 : -1;
    const points = Array.from({ length: corners }, (_, index) => {
      const [angle, distance] = [(turn * (index + random(0, 0.8)) * 2 * Math.PI) / corners, random(5, largest)];
      return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
    });
    return { shape: 'polygon', points };
  });
}

/** The distance from a point to the nearest obstacle or solid border, by brute force. Negative inside. */
export function clearanceIn(world, point) {
  return clearanceAmong(world.scene, world.obstacles, point);
}
