window.result = { turned: turnwise.turnToward(0, 1, 0.25) };
try {
  const bird = { count: 1200, speed: 100, steer: [turnwise.flock()] };
  const world = turnwise.createWorld({ seed: 5, species: { bird } });
  for (let step = 0; step < 10; step++) world.step();
  result.hash = world.hash();
} catch ({ message }) {
  result.message = message;
}
