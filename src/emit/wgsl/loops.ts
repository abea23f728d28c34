// The loops over an agent's neighbours, as text to put a body in: WGSL has no functions as values. A body sees `other`.
// src/gpu/shaders/search.ts and senses.ts have what they call.

/** Over each species that a sight sees, as `crowd`. */
export function eachCrowd(sight: string, body: string): string {
  return `for (var member = 0u; member < ${sight}.memberCount; member++) {
    let crowd = crowdOf(${sight}, member);
    ${body}
  }`;
}

/** Over those of `crowd` that `search` finds within its reach. Each stands for `other.share` agents. */
export function eachFound(body: string): string {
  return `while (nextRun(&search)) {
    for (; search.row < search.end; search.row += search.stride) {
      let offset = offsetTo(search.row);
      if (dot(offset, offset) > search.reachSquared || search.row == me.row) { continue; }
      let other = otherAt(crowd, search.row, offset, f32(search.stride));
      ${body}
    }
  }`;
}

/** Over all that `sight` sees. */
export function eachSeen(body: string): string {
  return eachCrowd(
    'sight',
    `var search = startSearch(crowd, sight.range, sight.sample);
    ${eachFound(`if (isSeen(sight, other)) { ${body} }`)}`,
  );
}

/** Over those that `findNearest` last found for `sight`, nearest first. */
export function eachNearest(body: string): string {
  return `for (var place = 0u; place < nearestCount; place++) {
    let other = nearestAt(sight, place);
    ${body}
  }`;
}
