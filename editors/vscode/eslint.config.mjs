import ts from "typescript-eslint";

export default [
  ...ts.configs.strictTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
];
