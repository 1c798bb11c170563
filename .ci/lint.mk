# `make lint` and `make format`. The Makefile includes this.

LINT_NEEDS := $(UNIT_NEEDS) program:clang-format-14:clang-format-14 program:clang-tidy-14:clang-tidy-14 \
	node:18:nodejs program:npm:npm
C_FILES := $(wildcard $(FOLDERS:%=%/*.[ch]) tests/unit/*.[ch])
NODE_TOOLS := .ci/node_modules/.package-lock.json

.PHONY: lint lint-checks lint-layout lint-includes lint-javascript lint-types lint-editors lint-c format

lint:
	@.ci/needs install $(LINT_NEEDS)
	@$(MAKE) --keep-going --output-sync lint-checks

lint-checks: lint-layout lint-includes lint-javascript lint-types lint-editors lint-c

lint-layout:
	@echo "check layout"
	@clang-format-14 --dry-run --Werror $(C_FILES)

format:
	@clang-format-14 -i $(C_FILES)

lint-includes:
	@echo "check includes"
	@.ci/check-includes

# A stamp follows its object, which already depends on every file that the source reads.
lint-c: $(patsubst %.o,%.tidy,$(OBJECTS) $(UNIT_OBJECTS))

$(BUILD)/%.tidy: %.c $(BUILD)/%.o .ci/clang-tidy.yaml
	@echo "tidy $<"
	@clang-tidy-14 --quiet --config-file=.ci/clang-tidy.yaml $< -- \
		$(PROJECT_CFLAGS) $(PAGE_DEFINES) -fno-caret-diagnostics
	@touch $@

$(NODE_TOOLS): .ci/package-lock.json
	npm ci --prefix .ci --ignore-scripts --no-audit --no-fund

lint-javascript: $(NODE_TOOLS)
	@echo "check JavaScript"
	@.ci/node_modules/.bin/eslint --config .ci/eslint.config.mjs --max-warnings 0 .

CHECK_TYPES := .ci/node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --skipDefaultLibCheck \
	--target es2024 --lib es2024,dom,dom.iterable

# Separate programs, since none of them can see the names of another.
lint-types: $(NODE_TOOLS)
	@echo "check types"
	@$(CHECK_TYPES) $(PAGE_LIBRARY) $(PAGE_RECORDER) $(wildcard browser/page/*.d.ts)
	@$(CHECK_TYPES) $(PAGE_HOOK) $(PAGE_CLOCK)
	@$(CHECK_TYPES) $(wildcard reports/page/*.js reports/page/*.d.ts)
	@$(CHECK_TYPES) $(wildcard transport/bidi/page/*.js)
	@$(CHECK_TYPES) runner/doctor_page.js transport/cdp/ferry.js
	@$(CHECK_TYPES) --module es2022 --moduleResolution bundler --typeRoots .ci/node_modules/@types --types chrome \
		$(wildcard transport/extension/files/*.js transport/extension/files/*.d.ts)

lint-editors: $(NODE_TOOLS) $(BUILD)/callsheet
	@echo "check the schema in an editor"
	@CALLSHEET=$(abspath $(BUILD)/callsheet) node --test --test-reporter=spec .ci/editors.test.mjs
