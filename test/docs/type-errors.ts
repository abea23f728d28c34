import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** Each file's errors under the project's own options. What they import is not checked again, which would be slow. */
export function typeErrorsIn(paths: string[]) {
  const { config } = ts.readConfigFile(`${root}tsconfig.json`, ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [] }, ts.sys, root);
  const project = ts.createProgram(paths, options);
  return paths.map((path) => {
    const file = project.getSourceFile(path);
    return [...project.getSyntacticDiagnostics(file), ...project.getSemanticDiagnostics(file)].map((error) => {
      const line = file.text.split('\n')[file.getLineAndCharacterOfPosition(error.start).line];
      return `${line.trim()}\n${ts.flattenDiagnosticMessageText(error.messageText, '\n')}`;
    });
  });
}
