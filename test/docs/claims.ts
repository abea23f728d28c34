// A comment after a statement, such as `// 17.67: the mean`, claims that statement's value.

import ts from 'typescript';
import { expect } from 'vitest';

const OPENS_A_VALUE = /^(?:-?\d|['"{[]|(?:true|false|null|undefined)(?:$|:))/;

/** The value that a comment starts with, as source text. A colon leads on to any explanation. */
function claimIn(comment: string) {
  if (!OPENS_A_VALUE.test(comment)) return undefined;
  for (const { index } of comment.matchAll(/: |$/g)) {
    try {
      new Function(`(${comment.slice(0, index)})`)();
      return comment.slice(0, index);
    } catch {
      // The value goes on past this colon, or the comment is prose.
    }
  }
  return undefined;
}

/** Makes each claim a call of the global `claim(actual, claimed)`. The count includes any that is nested, which so fails. */
export function withClaims(source: string) {
  const file = ts.createSourceFile('block.ts', source, ts.ScriptTarget.Latest, true);
  let code = source;
  for (const statement of file.statements.toReversed()) {
    const claimed = claimIn(/^ *\/\/ (.*)/.exec(source.slice(statement.end))?.[1] ?? '');
    if (claimed === undefined) continue;
    const [start, end] = [statement.getStart(), statement.end];
    let checked: string;
    if (ts.isVariableStatement(statement)) {
      checked = `${statement.getText()} claim(${statement.declarationList.declarations[0].name.getText()}, ${claimed});`;
    } else if (ts.isExpressionStatement(statement)) {
      const { expression } = statement;
      const logged = ts.isCallExpression(expression) && expression.expression.getText() === 'console.log';
      checked = `claim(${(logged ? expression.arguments[0] : expression).getText()}, ${claimed});`;
    } else continue;
    code = code.slice(0, start) + checked + code.slice(end);
  }
  const count = [...source.matchAll(/; \/\/ (.*)/g)].filter(([, comment]) => claimIn(comment) !== undefined).length;
  return { code, count };
}

/** A fraction holds to the digits that it shows. All else is exact. */
function asShown(claimed: unknown) {
  if (typeof claimed === 'number' && !Number.isInteger(claimed)) {
    return expect.closeTo(claimed, String(claimed).split('.')[1].length);
  }
  if (Array.isArray(claimed)) return claimed.map(asShown);
  if (typeof claimed !== 'object' || claimed === null) return claimed;
  return Object.fromEntries(Object.entries(claimed).map(([key, value]) => [key, asShown(value)]));
}

export function expectClaims(made: unknown[][], count: number) {
  expect(made.map(([actual]) => actual)).toEqual(made.map(([, claimed]) => asShown(claimed)));
  expect(made, 'Each claim must follow a top-level statement').toHaveLength(count);
}
