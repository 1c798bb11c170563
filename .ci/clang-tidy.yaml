# What is switched off, and why:
#   easily-swappable-parameters     nearly every function here takes two strings
#   narrowing-conversions, implicit-widening-of-multiplication-result
#                                   GLib, jansson and libwebsockets each have their own type for a size
#   macro-parentheses               it takes the name that EMBED declares for an expression
#   sizeof-expression, no-int-to-ptr
#                                   they fire inside g_clear_pointer and GINT_TO_POINTER
#   DeadStores, unix.Malloc         the analyzer cannot follow g_autofree; `make sanitize` finds leaks
#   DeprecatedOrUnsafeBufferHandling
#                                   it asks for C11's Annex K, which glibc does not have
#   no-recursion                    playbooks, JSON and frames are trees
#   braces-around-statements        clang-format already shows what a condition governs
#   isolate-declaration             `size_t start, end;` shows that the two belong together
#   magic-numbers                   it would have 1000, 404 and every test value named
Checks: >
  -*,
  bugprone-*,
  -bugprone-easily-swappable-parameters,
  -bugprone-implicit-widening-of-multiplication-result,
  -bugprone-macro-parentheses,
  -bugprone-narrowing-conversions,
  -bugprone-sizeof-expression,
  cert-env33-c,
  cert-err34-c,
  cert-flp30-c,
  cert-msc30-c,
  clang-analyzer-*,
  -clang-analyzer-deadcode.DeadStores,
  -clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling,
  -clang-analyzer-unix.Malloc,
  misc-*,
  -misc-no-recursion,
  performance-*,
  -performance-no-int-to-ptr,
  readability-*,
  -readability-braces-around-statements,
  -readability-isolate-declaration,
  -readability-magic-numbers
WarningsAsErrors: '*'
HeaderFilterRegex: '.*'
CheckOptions:
  - {key: readability-function-size.LineThreshold, value: 60}
  - {key: readability-function-size.NestingThreshold, value: 5}
  - {key: readability-function-size.ParameterThreshold, value: 7}
  - {key: readability-function-cognitive-complexity.Threshold, value: 25}
  - {key: readability-function-cognitive-complexity.IgnoreMacros, value: true}
  - {key: readability-identifier-length.IgnoredVariableNames, value: '^(id|x|y|to|at)$'}
  - {key: readability-identifier-length.IgnoredParameterNames, value: '^(id|x|y|to|at)$'}
  - {key: readability-identifier-length.IgnoredLoopCounterNames, value: '^(x|y)$'}
