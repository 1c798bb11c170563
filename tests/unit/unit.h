/* cmocka, with the headers that it needs before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
/* base/failure.h has a function of this name. */
#undef fail

#define assert_has(text, part) assert_string_equal(strstr(text, part) ? (part) : (text), part)
#define assert_lacks(text, part) assert_string_equal(strstr(text, part) ? (text) : "", "")
