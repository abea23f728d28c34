// Describes the kernel to TypeScript, so that no offset, enum or signature is written twice.

const COMMENT = /\/\*[\s\S]*?\*\/|\/\/(?! @shared$).*/gm;
const SHARED_CONSTANT = /@shared\s+export const (\w+): \w+ = (.+);/g;
const FIELD_BYTES = 4;
const SIZES: Record<string, number> = { f64: 8, v128: 16 };

/** The members of each shared enum or class, by its name. */
function sharedBodies(source: string, keyword: 'enum' | 'class'): Map<string, string[]> {
  const found = source.matchAll(new RegExp(`@shared\\s+export ${keyword} (\\w+) \\{([^}]*)\\}`, 'g'));
  return new Map([...found].map(([, name, body]) => [name, body.match(/\w[^,;]*/g) ?? []]));
}

function describeRecord(members: readonly string[]): string {
  const fields = members.map((member) => member.split(/:\s*/));
  let bytes = 0;
  const offsets = fields.map(([field, type]) => {
    const size = SIZES[type] ?? FIELD_BYTES;
    bytes = Math.ceil(bytes / size) * size + size;
    return `${field}: ${bytes - size}`;
  });
  const types = fields.map(([field, type]) => `${field}: '${type}'`);
  return `{ bytes: ${bytes}, offsets: { ${offsets.join(', ')} }, types: { ${types.join(', ')} } }`;
}

/** The constants, enums and classes that the kernel marks `@shared`, and the table of its kinds of rule. */
export function describeShared(kernelSource: string): string {
  const source = kernelSource.replace(COMMENT, '');
  const enums = sharedBodies(source, 'enum');
  const classes = sharedBodies(source, 'class');
  const rules = enums.get('Kind')?.map((name, kind) => {
    const settings = classes.has(`${name}Settings`) ? `${name}SettingsRecord` : 'undefined';
    return `  ${name[0].toLowerCase()}${name.slice(1)}: { kind: ${kind}, settings: ${settings} },\n`;
  });
  if (!rules) throw new Error('The kernel has no enum Kind that is marked @shared.');
  return [
    ...[...source.matchAll(SHARED_CONSTANT)].map(([, name, value]) => `export const ${name} = ${value};`),
    ...[...enums].map(([name, members]) => {
      const values = members.map((member, at) =>
        member.includes('=') ? member.replace(' =', ':') : `${member}: ${at}`,
      );
      return `export const ${name} = { ${values.join(', ')} } as const;`;
    }),
    ...[...classes].map(([name, members]) => `export const ${name}Record = ${describeRecord(members)} as const;`),
    `export const KERNEL_RULES = {\n${rules.join('')}} as const;`,
  ].join('\n');
}

/** The kernel's functions. Every argument and result crosses the boundary as a number. */
export function describeExports(declarations: string): string {
  const methods = [...declarations.matchAll(/function (\w+)\((.*)\): (\w+)/g)].map(([, name, parameters, result]) => {
    const numbers = parameters.replace(/: [^,]+/g, ': number');
    return `  ${name}(${numbers}): ${result === 'void' ? 'void' : 'number'};`;
  });
  return `export interface Kernel {\n${methods.join('\n')}\n}`;
}
