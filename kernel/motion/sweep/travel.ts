// Takes a body along its course, by way of places that are clear of every wall.

import { read, world } from '../../core/context';
import { Field, OnWall } from '../../core/layout';
import { confineX, confineY } from '../../core/plane';
import { clearance, hasWalls } from '../../core/walls';
import { slide } from '../slide';
import { Course, wrapped, xAt, yAt } from './course';

function settleAt(course: Course, x: f64, y: f64): void {
  course.x = x;
  course.y = y;
  course.clearX = scalar(confineX(course.species, splat(f32(wrapped(x, world.periodX)))));
  course.clearY = scalar(confineY(course.species, splat(f32(wrapped(y, world.periodY)))));
}

/** The start is worked back from the end, and rounding may put it in a wall. The end is known to be clear. */
function findClearPlace(course: Course): void {
  const species = course.species;
  const radius = f64(species.radius);
  settleAt(course, course.startX, course.startY);
  if (clearance(course.clearX, course.clearY, radius, 0, 0, species.solidLayers) >= radius) return;
  course.x = course.clearX = read(species, Field.X, course.row);
  course.y = course.clearY = read(species, Field.Y, course.row);
}

/** Brings `since` up to a time, ahead of a turn or at the end of the step. */
export function travel(course: Course, time: f64): void {
  const x = xAt(course, time);
  const y = yAt(course, time);
  course.since = time;
  if (!hasWalls(course.species.solidLayers)) {
    settleAt(course, x, y);
    return;
  }
  if (course.turns === 0) findClearPlace(course);
  const slid = slide(course.species, course.clearX, course.clearY, x - course.x, y - course.y, OnWall.Slide);
  course.x += slid.dx;
  course.y += slid.dy;
  course.clearX = slid.x;
  course.clearY = slid.y;
}
