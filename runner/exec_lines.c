#include "runner/exec_lines.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#define LINE_LIMIT ((size_t)LINE_LIMIT_MB * 1024 * 1024)
#define READ_SIZE 65536

/* One line waits here, so input is read no faster than it is answered. */
static struct {
    bool full;
    enum line_kind kind;
    GString *line;
} slot;

static void hand_over(enum line_kind kind, GString *line)
{
    const struct deadline never = deadline_after(FOREVER_MS, NULL);
    auto_failure failure = {0};

    model_lock();
    while (slot.full)
        wait_for_change(&never, &failure);
    slot.full = true;
    slot.kind = kind;
    slot.line = line;
    model_changed();
    model_unlock();
}

/* `*line` is NULL while the rest of one that was too long, and has been refused, is passed over. */
static void take_piece(GString **line, const char *bytes, size_t length, bool ends_line)
{
    if (*line && (*line)->len + length > LINE_LIMIT) {
        g_string_free(g_steal_pointer(line), true);
        hand_over(LINE_TOO_LONG, NULL);
    }
    if (*line)
        g_string_append_len(*line, bytes, (gssize)length);
    if (*line && ends_line)
        hand_over(LINE_WHOLE, *line);
    if (ends_line)
        *line = g_string_new(NULL);
}

/* The program that hands the input over may have left it non-blocking, and a pause is not its end. */
static ssize_t read_some(char *bytes, size_t size)
{
    ssize_t count;

    while ((count = read(STDIN_FILENO, bytes, size)) < 0 && (errno == EAGAIN || errno == EINTR))
        poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, -1);
    return count;
}

static void *read_lines(void *unused G_GNUC_UNUSED)
{
    GString *line = g_string_new(NULL);
    char bytes[READ_SIZE];

    for (ssize_t count; (count = read_some(bytes, sizeof bytes)) > 0;) {
        for (const char *at = bytes, *end; at < bytes + count; at = end + 1) {
            end = memchr(at, '\n', bytes + count - at) ?: bytes + count;
            take_piece(&line, at, end - at, end < bytes + count);
        }
    }
    if (line)
        hand_over(LINE_WHOLE, line);
    hand_over(LINE_NONE_LEFT, NULL);
    return NULL;
}

bool lines_start(struct failure *failure)
{
    int error = thread_start(read_lines, NULL);

    return !error || fail(failure, "no_resources", "standard input cannot be read: %s", g_strerror(error));
}

enum line_kind lines_next(GString **line, const struct cancellation *cancellation)
{
    const struct deadline never = deadline_after(FOREVER_MS, cancellation);
    auto_failure failure = {0};

    while (!slot.full && wait_for_change(&never, &failure))
        continue;
    if (is_cancelled(cancellation, NULL))
        return LINE_NONE_LEFT;
    *line = g_steal_pointer(&slot.line);
    slot.full = false;
    model_changed();
    return slot.kind;
}
