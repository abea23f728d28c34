// Takes a body along its course, by way of places that are clear of every wall.

import { read, readZ, world } from '../../core/context';
import { Field, OnWall } from '../../core/layout';
import { confineX, confineY, confineZ } from '../../core/space';
import { clearance, hasWalls } from '../../core/walls';
import { slide } from '../slide/slide';
import { Course, wrapped, xAt, yAt, zAt } from './course';

function settleAt(course: Course, x: f64, y: f64, z: f64): void {
  course.x = x;
  course.y = y;
  course.clearX = scalar(confineX(course.species, splat(f32(wrapped(x, world.periodX)))));
  course.clearY = scalar(confineY(course.species, splat(f32(wrapped(y, world.periodY)))));
  if (!SPATIAL) return;
  course.z = z;
  course.clearZ = scalar(confineZ(course.species, splat(f32(wrapped(z, world.periodZ)))));
}

/** The start is worked back from the end, and rounding may put it in a wall. The end is known to be clear. */
function findClearPlace(course: Course): void {
  const species = course.species;
  const radius = f64(species.radius);
  settleAt(course, course.startX, course.startY, course.startZ);
  if (clearance(course.clearX, course.clearY, course.clearZ, radius, species.solidLayers) >= radius) return;
  course.x = course.clearX = read(species, Field.X, course.row);
  course.y = course.clearY = read(species, Field.Y, course.row);
  course.z = course.clearZ = readZ(species, Field.Z, course.row);
}

/** Brings `since` up to a time, ahead of a turn or at the end of the step. */
export function travel(course: Course, time: f64): void {
  const x = xAt(course, time);
  const y = yAt(course, time);
  const z = zAt(course, time);
  course.since = time;
  if (!hasWalls(course.species.solidLayers)) {
    settleAt(course, x, y, z);
    return;
  }
  if (course.turns === 0) findClearPlace(course);
  const slid = slide(
    course.species,
    course.clearX,
    course.clearY,
    course.clearZ,
    x - course.x,
    y - course.y,
    z - course.z,
    OnWall.Slide,
  );
  course.x += slid.dx;
  course.y += slid.dy;
  course.clearX = slid.x;
  course.clearY = slid.y;
  if (!SPATIAL) return;
  course.z += slid.dz;
  course.clearZ = slid.z;
}
