// Holds the imports to the layers that docs/contributing.md describes. `npm run lint` runs it.

const USERS = '(playground|examples|bench|validate)';

/** Top to bottom. A layer imports only from itself and from the rows below its own. */
const LAYERS = [
  ['src/cli/'],
  ['src/lab/', 'src/view/', 'src/three/'],
  ['src/world/index', 'src/3d/', 'src/gpu/'],
  ['src/world/inspect/'],
  ['src/world/api/'],
  ['src/world/step/'],
  ['src/world/nav/', 'src/world/rules/'],
  ['src/world/store/'],
  ['src/emit/'],
  ['src/world/spatial/'],
  ['src/world/geometry/', 'src/world/kernel/', 'src/world/checks', 'src/world/types'],
  ['src/plan/', 'src/text/', 'src/tiled/'],
  ['src/scene/'],
  ['src/formula/'],
  ['src/steer/', 'src/math/'],
];

/** @param {string[]} paths @returns {string} a pattern for all that starts with one of them */
const anyOf = (paths) => `^(${paths.join('|')})`;

/** @param {string} name @param {object} from @param {object} to @returns {object} */
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const layerRules = LAYERS.flatMap((row, depth) =>
  row.map((layer) =>
    forbid(
      'imports-run-down',
      { path: `^${layer}` },
      { dependencyTypes: ['local'], pathNot: anyOf([layer, ...LAYERS.slice(depth + 1).flat()]) },
    ),
  ),
);

export default {
  forbidden: [
    forbid('no-circle', {}, { circular: true }),
    forbid('no-missing-import', {}, { couldNotResolve: true }),
    ...layerRules,
    forbid('every-file-has-a-layer', { path: '^src/', pathNot: anyOf(LAYERS.flat()) }, {}),

    forbid(
      'worlds-are-read-through-inspect',
      { path: '^src/(cli|lab|view|three)/' },
      { path: '^src/(world|plan)/', pathNot: '^src/world/(inspect/)?index' },
    ),
    forbid(
      'navigation-has-one-door',
      { pathNot: '^src/world/nav/' },
      { path: '^src/world/nav/', pathNot: '^src/world/nav/(spatial/index|index)' },
    ),
    forbid('rules-see-only-their-context', { path: '^src/world/rules/' }, { path: '^src/world/(store|kernel)/' }),

    forbid(
      'the-view-loads-no-gpu-world',
      { path: '^src/view/' },
      { path: '^src/gpu/', pathNot: '^src/gpu/flags', dependencyTypesNot: ['type-only'] },
    ),

    // So that a 2D program's bundle holds no 3D code.
    forbid(
      'no-3d-code-in-2d',
      { path: '^src/', pathNot: '^src/(3d|gpu|cli)/|/spatial/' },
      { path: '^src/(3d|.*/spatial)/', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'only-the-command-uses-node',
      { path: '^src/', pathNot: '^src/cli/' },
      { dependencyTypes: ['core'], dependencyTypesNot: ['type-import'] },
    ),
    forbid(
      'no-development-package',
      { path: '^src/' },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['npm-peer'] },
    ),
    forbid(
      'peers-are-optional',
      { path: '^src/', pathNot: '^src/(three/|cli/gpu)' },
      { dependencyTypes: ['npm-peer'] },
    ),
    forbid('no-entry-imports-itself', { path: '^src/' }, { dependencyTypes: ['aliased'] }),
    forbid('stands-alone', { path: '^(src/steer|kernel)/' }, { pathNot: '^$1/' }),

    forbid(
      'users-import-the-entries',
      { path: `^${USERS}/` },
      {
        dependencyTypes: ['local'],
        dependencyTypesNot: ['aliased'],
        pathNot: anyOf([
          '$1/',
          'scenes/',
          'scenes-3d/',
          'scene.schema.json',
          'scene-3d.schema.json',
          // Tools and labels, which are no part of what a user shows or measures.
          'scripts/aliases',
          'scripts/find-program',
          'scripts/software-gpu',
          'src/cli/plot',
          'src/lab/measures',
        ]),
      },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^playground/dist/' },
    // Type imports count too.
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'types', 'default'] },
  },
};
