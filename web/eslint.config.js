import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['site/*.js'], ignores: ['site/worker.js'], languageOptions: { globals: globals.browser } },
  { files: ['site/worker.js'], languageOptions: { globals: { ...globals.serviceworker, RELEASE: 'readonly' } } },
  { files: ['src/platform/**/*.js'], languageOptions: { globals: globals.browser } },
  // A test also holds the functions that it has the browser run.
  { files: ['*.mjs', 'tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
