// The movers in the order in which they need attention: a binary heap. The sweep runs on the main thread, whose list
// of neighbours has room for every agent.

import { at, idOf, workspace } from '../../core/context';
import { Course, noCourse } from './course';

let size: i32 = 0;

function entry(rank: i32): Course {
  return load<Course>(at(workspace.neighbours, rank));
}

function put(course: Course, rank: i32): void {
  store<Course>(at(workspace.neighbours, rank), course);
  course.rank = rank;
}

/** In a packed crowd many impacts come at once. The hardest goes first, so that the order of the rows is no matter. */
function isBefore(a: Course, b: Course): bool {
  if (a.due !== b.due) return a.due < b.due;
  if (a.closing !== b.closing) return a.closing > b.closing;
  return idOf(a.species, a.row) < idOf(b.species, b.row);
}

function sift(course: Course, from: i32): void {
  let rank = from;
  for (; rank > 0 && isBefore(course, entry((rank - 1) >> 1)); rank = (rank - 1) >> 1) {
    put(entry((rank - 1) >> 1), rank);
  }
  for (let child = 2 * rank + 1; child < size; child = 2 * rank + 1) {
    if (child + 1 < size && isBefore(entry(child + 1), entry(child))) child++;
    if (!isBefore(entry(child), course)) break;
    put(entry(child), rank);
    rank = child;
  }
  put(course, rank);
}

/** Call it whenever `due` has changed. One that is not due within the step leaves the agenda, which so ends empty. */
export function schedule(course: Course): void {
  const rank = course.rank;
  if (course.due < 1) {
    sift(course, rank < 0 ? size++ : rank);
  } else if (rank >= 0) {
    course.rank = -1;
    if (rank < --size) sift(entry(size), rank);
  }
}

export function firstDue(): Course {
  return size > 0 ? entry(0) : noCourse();
}
