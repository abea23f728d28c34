// Posts are agents that stand and will not make way. Those that a walker cannot pass between make up a cluster.

import { LANES } from '../core/layout';
import { angleOf, cosine, sine, wrapAngle } from '../core/math';
import { cross, dot, lengthOf } from '../planar/plane';
import { JourneyField } from '../steer/rules/goto/journey';
import { among, Near, near, nearAlong, nearby, nearLanes, setNear } from './nearby';
import { freeShare } from './room';
import { findSought } from './sought';
import { Walker } from './walker';

/** As a share of the walker's speed: one that is slower than this stands. */
const STILL: f32 = 0.25;
/** In sums of radii: how wide of a post it passes. */
const BERTH: f32 = 1.12;

/** The ends of the last cluster, as angles from the walker's way, and how far off they are. */
export let lowAngle: f32 = 0;
export let highAngle: f32 = 0;
let lowDistance: f32 = 0;
let highDistance: f32 = 0;

/** Fellows that stand on the ring where it stops are posts too, while there is room for it beside them. */
export function findPosts(walker: Walker): i32 {
  const list = nearby();
  if (!(list.heedless | list.standing)) return 0;
  const spreads = walker.journey(JourneyField.Spreads) !== 0;
  const stubborn = list.heedless | (list.holding & ~list.fellows) | (spreads ? list.standing & list.fellows : 0);
  const slow = walker.speed * STILL;
  let posts = 0;
  for (let first = 0; first < list.count; first += LANES) {
    const vx = nearLanes(Near.Vx, first);
    const vy = nearLanes(Near.Vy, first);
    const isFixed = among(list.standing, first) & (nearLanes(Near.Share, first) === splat(1));
    const isStill = (dot(vx, vy, vx, vy) < splat(slow * slow)) & (nearLanes(Near.Distance, first) > splat(0));
    posts |= bitsOf((among(stubborn, first) | isFixed) & isStill) << first;
  }
  return posts ? posts & ~(findSought(walker) & (spreads ? ~list.fellows : -1)) : 0;
}

/** Those of the posts that its way runs into. */
export function postsInWay(walker: Walker, posts: i32): i32 {
  for (let rest = posts; rest; rest &= rest - 1) {
    const post = ctz(rest);
    const along = nearAlong(post, walker.wayX, walker.wayY);
    const aside = abs(nearAlong(post, -walker.wayY, walker.wayX));
    const touch = near(Near.Touch, post);
    const isInWay = along > 0 && aside < touch && along - sqrt(touch * touch - aside * aside) < walker.leg;
    if (!isInWay) posts &= ~(1 << post);
  }
  return posts;
}

/** The angle to a post from the walker's way, with the whole turns that bring it nearest to `beside`. */
function bearingOf(walker: Walker, post: i32, beside: f32): f32 {
  const dx = splat(near(Near.Dx, post));
  const dy = splat(near(Near.Dy, post));
  const wayX = splat(walker.wayX);
  const wayY = splat(walker.wayY);
  return beside + scalar(wrapAngle(angleOf(dot(wayX, wayY, dx, dy), cross(wayX, wayY, dx, dy)) - splat(beside)));
}

function widenCluster(post: i32): void {
  const distance = near(Near.Distance, post);
  const berth = near(Near.Touch, post) * BERTH;
  const tangent = sqrt(max<f32>(distance * distance - berth * berth, 0));
  const half = scalar(angleOf(splat(tangent), splat(berth)));
  if (near(Near.Bearing, post) - half < lowAngle) {
    lowAngle = near(Near.Bearing, post) - half;
    lowDistance = tangent + berth;
  }
  if (near(Near.Bearing, post) + half > highAngle) {
    highAngle = near(Near.Bearing, post) + half;
    highDistance = tangent + berth;
  }
}

/**
 * Finds the ends of the cluster that one post is in, and returns all its posts. Bearings run on from `beside`, past a
 * half turn if need be, as inside a cup.
 */
export function traceCluster(walker: Walker, posts: i32, start: i32, beside: f32): i32 {
  lowAngle = Infinity;
  highAngle = -Infinity;
  setNear(Near.Bearing, start, bearingOf(walker, start, beside));
  let cluster = 1 << start;
  for (let open = cluster; open; ) {
    const post = ctz(open);
    open &= open - 1;
    widenCluster(post);
    for (let rest = posts & ~cluster; rest; rest &= rest - 1) {
      const other = ctz(rest);
      const apart = lengthOf(near(Near.Dx, other) - near(Near.Dx, post), near(Near.Dy, other) - near(Near.Dy, post));
      if (apart >= near(Near.Touch, post) + near(Near.Touch, other)) continue;
      setNear(Near.Bearing, other, bearingOf(walker, other, near(Near.Bearing, post)));
      cluster |= 1 << other;
      open |= 1 << other;
    }
  }
  return cluster;
}

/** Whether no wall meets the last cluster at the end on one side. */
export function isEndOpen(walker: Walker, side: f32): bool {
  const angle = wrapAngle(splat(side > 0 ? highAngle : lowAngle));
  const distance = side > 0 ? highDistance : lowDistance;
  const cos = scalar(cosine(angle)) * distance;
  const sin = scalar(sine(angle)) * distance;
  return freeShare(walker, 0, 0, walker.wayX * cos - walker.wayY * sin, walker.wayX * sin + walker.wayY * cos) === 1;
}
