/* The subcommands. Each takes its own arguments, its name first, and returns the exit status. */
#pragma once

enum exit_status {
    EXIT_PASSED = 0,
    EXIT_TEST_FAILED = 1,
    EXIT_INVALID = 2,
    EXIT_UNUSABLE = 3, /* no usable browser or output folder */
    EXIT_SIGNAL_BASE = 128,
};
