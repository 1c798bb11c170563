BUILD ?= build
CFLAGS ?= -O2 -g
LIBRARIES := glib-2.0 jansson yaml-0.1 libwebsockets libpcre2-8 libcurl libidn2 libpng
FOLDERS := base schema actions browser transport transport/cdp reports runner

PROJECT_CFLAGS := -std=gnu11 -D_GNU_SOURCE -pthread -I. -I$(BUILD) -Wall -Wextra -Wno-missing-field-initializers \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))
PROJECT_LIBS := -pthread -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES)) -lm

SOURCES := $(wildcard $(FOLDERS:%=%/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)

$(BUILD)/callsheet: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PROJECT_LIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PROJECT_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Files that the program carries, through base/embed.h.
$(BUILD)/reports/html.o: $(wildcard reports/page/*)

-include $(OBJECTS:.o=.d)
