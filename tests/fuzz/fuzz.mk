# `make fuzz` and `make fuzz-seeds`. The Makefile includes this, after .ci/lint.mk.

FUZZ_NEEDS := $(UNIT_NEEDS) program:clang-14:clang-14 fuzzer:clang-14:libclang-rt-14-dev
FUZZ_TARGETS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/fuzz/*.c))
FUZZ ?= $(FUZZ_TARGETS)
FUZZ_SECONDS ?= 600

.PHONY: fuzz fuzz-seeds fuzz-programs

fuzz-seeds: FUZZ_SECONDS := 0
fuzz fuzz-seeds:
	@.ci/needs install $(FUZZ_NEEDS)
	@$(MAKE) fuzz-programs BUILD=$(BUILD)/fuzz CC=clang-14 CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link'
	@tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ)

# With every object, since this is also where CI hears clang's warnings.
fuzz-programs: $(FUZZ:%=$(BUILD)/fuzz_%) $(OBJECTS)
	@:

$(FUZZ_TARGETS:%=$(BUILD)/fuzz_%): $(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/entry.o \
		$(BUILD)/tests/fuzz/files.o $(UNIT_SUPPORT) $(BUILD)/libcallsheet.a
	@echo "link $@"
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $(WRAPPED:%=-Wl,--wrap=%) -o $@ $(filter %.o,$^) \
		$(filter %.a,$^) $(PROJECT_LIBS) $$(pkg-config --libs cmocka)

$(addprefix $(BUILD)/fuzz_,exec protocol recorder results): $(BUILD)/tests/fuzz/mutate_json.o
$(addprefix $(BUILD)/fuzz_,exec protocol): $(BUILD)/tests/fuzz/pretend_browser.o $(BUILD)/tests/fuzz/pretend_chromium.o
$(BUILD)/fuzz_protocol: $(BUILD)/tests/fuzz/pretend_firefox.o
$(addprefix $(BUILD)/fuzz_,playbook recorder): $(BUILD)/tests/fuzz/checking.o

# The functions that a target has a STAND_IN for.
$(BUILD)/fuzz_exec: WRAPPED := chromium_launch dispatch_alone
$(BUILD)/fuzz_protocol: WRAPPED := chromium_launch program_find firefox_launch websocket_open
$(addprefix $(BUILD)/fuzz_,playbook recorder): WRAPPED := file_text_read file_text_read_up_to

C_FILES += $(wildcard tests/fuzz/*.[ch])
lint-c: $(FUZZ_OBJECTS:.o=.tidy)

-include $(FUZZ_OBJECTS:.o=.d)
