import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/', '**/callsheet-report/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'max-depth': ['error', 4],
      'max-lines-per-function': ['error', { max: 60, skipBlankLines: true, skipComments: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  { files: ['**/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['transport/extension/files/*.js'], languageOptions: { globals: { chrome: 'readonly' } } },
  {
    // These share their top-level names across files, which tsc can see and ESLint cannot.
    files: ['browser/page/**/*.js', 'reports/page/*.js', 'runner/doctor_page.js', 'transport/bidi/page/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: {
      'no-redeclare': ['error', { builtinGlobals: false }],
      'no-undef': 'off',
      'no-unused-vars': ['error', { vars: 'local' }],
    },
  },
];
