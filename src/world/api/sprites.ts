// Users' objects that follow agents.

import { wrapAngle } from '../../math/trig.ts';
import { refuse } from '../../scene/errors.ts';
import type { Sprite } from '../types.ts';
import type { Handle } from './agent.ts';
import type { Faults } from './faults.ts';
import { isDestroyed } from './objects.ts';
import { poseOf } from './pose.ts';

interface Attachment {
  readonly agent: Handle;
  readonly offset: number;
}

const FIELDS = ['x', 'y', 'rotation'];

function canWrite(sprite: object, field: string): boolean {
  for (let holder = sprite; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const property = Object.getOwnPropertyDescriptor(holder, field);
    if (!property) continue;
    // To write a plain field that is inherited is to add one.
    if (property.writable && holder !== sprite) break;
    return Boolean(property.writable ?? property.set);
  }
  return Object.isExtensible(sprite);
}

function place(sprite: Sprite, { agent, offset }: Attachment, lag: number): void {
  const { x, y, heading } = poseOf(agent, lag);
  sprite.x = x;
  sprite.y = y;
  sprite.rotation = wrapAngle(heading + offset);
}

export class Sprites {
  /** A sprite follows one agent, so one that is taken from a pool and attached again leaves its last. */
  readonly #attached = new Map<object, Attachment>();

  attach(agent: Handle, sprite: Sprite, offset: number, lag: number): () => void {
    if (typeof sprite !== 'object' || sprite === null || !FIELDS.every((field) => canWrite(sprite, field)))
      refuse('sprite', sprite, 'an object whose x, y and rotation can be written');
    const attachment = { agent, offset };
    place(sprite, attachment, lag);
    this.#attached.set(sprite, attachment);
    return () => {
      if (this.#attached.get(sprite) === attachment) this.#attached.delete(sprite);
    };
  }

  detach(agent: Handle, sprite: object): void {
    if (this.#attached.get(sprite)?.agent === agent) this.#attached.delete(sprite);
  }

  update(lag: number, faults: Faults): void {
    if (this.#attached.size === 0) return;
    for (const [sprite, attachment] of this.#attached) {
      try {
        if (attachment.agent.alive && !isDestroyed(sprite)) place(sprite as Sprite, attachment, lag);
        else this.#attached.delete(sprite);
      } catch (error) {
        // It would throw again every frame.
        this.#attached.delete(sprite);
        faults.add(`The sprite of agent ${attachment.agent.id}, which is now let go,`, error);
      }
    }
  }
}
