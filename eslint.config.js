import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of main/ that each may import. */
const LAYERS = {
  bytes: [],
  asset: ['bytes'],
  codecs: ['bytes', 'asset'],
  formats: ['bytes', 'asset', 'codecs'],
  checks: ['bytes', 'asset', 'codecs', 'formats'],
  compare: ['bytes', 'asset', 'codecs'],
  host: ['bytes', 'asset', 'codecs', 'formats', 'checks', 'compare'],
  cli: ['bytes', 'asset', 'codecs', 'formats', 'checks', 'compare', 'host'],
};

const forbid = (files, ...patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});
const NO_ELECTRON = { regex: '^electron$', message: 'Only electron/ imports Electron.' };

const layerRules = Object.entries(LAYERS).map(([layer, allowed]) => {
  const others = [...Object.keys(LAYERS), 'electron', 'renderer'].filter(
    (name) => name !== layer && !allowed.includes(name),
  );
  return forbid([`main/${layer}/**`], NO_ELECTRON, {
    regex: `^(\\.\\./)+(${others.join('|')})/`,
    message: 'Imports point one way: see docs/architecture.md.',
  });
});

export default defineConfig(
  { ignores: ['out/', 'dist/', 'test-results/'] },
  js.configs.recommended,
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: globals.browser } },
  { files: ['*.ts'], extends: [ts.configs.strict] },
  {
    files: ['{main,electron,renderer}/**/*.{ts,svelte}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  {
    files: ['renderer/**/*.{svelte,svelte.ts}'],
    extends: [svelte.configs.recommended],
    languageOptions: { globals: globals.browser, parserOptions: { parser: ts.parser } },
    // The type checker knows the globals, and ESLint does not know those that are only types.
    rules: { 'no-undef': 'off' },
  },
  // To ESLint every imported component is `any`, so svelte-check alone judges the types in components.
  {
    files: ['renderer/**/*.svelte'],
    extends: [ts.configs.disableTypeChecked],
  },
  layerRules,
  forbid(
    ['renderer/**'],
    NO_ELECTRON,
    {
      regex: '/main/(?!asset/|host/api)|/electron/(?!bridge$)|^node:',
      message: 'The renderer knows only the model and the API types.',
    },
    { regex: '/main/host/api|/electron/bridge$', allowTypeImports: true, message: 'Import only types from here.' },
  ),
);
