import Phaser from 'phaser';
import { chase, createWorld, repel } from 'turnwise/world';

const [width, height] = [800, 500];
const FACES_UP = { rotationOffset: Math.PI / 2 };
const SHIP_SPEED = 140;
/** Degrees a second, as Phaser's physics takes it. */
const SHIP_TURN_RATE = 200;

export const world = createWorld({
  width,
  height,
  species: {
    ship: { radius: 12 },
    missile: { radius: 4, speed: 170, turnRate: '110deg', steer: [chase('ship'), repel('missile', { range: 20 })] },
  },
});

class Dogfight extends Phaser.Scene {
  ship!: Phaser.Physics.Arcade.Image;
  keys?: Phaser.Types.Input.Keyboard.CursorKeys;
  hits = 0;

  create(): void {
    const art = this.make.graphics().fillStyle(0x6ee7ff).fillTriangle(12, 0, 24, 30, 0, 30);
    art.generateTexture('ship', 24, 30).destroy();
    this.keys = this.input.keyboard?.createCursorKeys();
    this.ship = this.physics.add.image(width / 2, height / 2, 'ship');
    world.drive(world.add('ship', { x: this.ship.x, y: this.ship.y }), this.ship, FACES_UP);

    const score = this.add.text(12, 10, 'Hits taken: 0');
    const sprites = new Map<number, Phaser.GameObjects.Triangle>();
    const launch = (): void => {
      const missile = world.add('missile', { x: 0, y: Phaser.Math.Between(0, height) });
      const sprite = this.add.triangle(0, 0, 5, 0, 10, 20, 0, 20, 0xffa657);
      world.attach(missile, sprite, FACES_UP);
      sprites.set(missile.id, sprite);
    };
    world.on('touch', 'missile', 'ship', (missile) => {
      world.remove(missile);
      sprites.get(missile.id)?.destroy();
      sprites.delete(missile.id);
      score.setText(`Hits taken: ${++this.hits}`);
      launch();
    });
    for (let count = 0; count < 4; count++) launch();

    // Phaser's physics moves the ship's sprite after `update`, so the world reads it after that.
    this.events.on('postupdate', (_time: number, milliseconds: number) => world.advance(milliseconds / 1000));
  }

  override update(): void {
    const { ship, keys, physics } = this;
    ship.setAngularVelocity(keys?.left.isDown ? -SHIP_TURN_RATE : keys?.right.isDown ? SHIP_TURN_RATE : 0);
    const speed = keys?.up.isDown ? 2 * SHIP_SPEED : SHIP_SPEED;
    physics.velocityFromRotation(ship.rotation - FACES_UP.rotationOffset, speed, ship.body?.velocity);
    physics.world.wrap(ship);
  }
}

export const game = new Phaser.Game({
  width,
  height,
  backgroundColor: '#101a2b',
  physics: { default: 'arcade', arcade: { fixedStep: false } },
  audio: { noAudio: true },
  scene: Dogfight,
});
