/* Which pixels of two pictures count as different. */

#include "base/image_difference.h"

#include "tests/unit/unit.h"

#define SIDE 8

/* A grey picture whose rows are all alike. */
static struct image columns(const unsigned char shades[SIDE])
{
    struct image image = {SIDE, SIDE, g_malloc_n((size_t)SIDE * SIDE, IMAGE_CHANNELS)};

    for (size_t place = 0; place < (size_t)SIDE * SIDE; place++)
        memset(image.pixels + place * IMAGE_CHANNELS, shades[place % SIDE], IMAGE_CHANNELS);
    return image;
}

#define SHADES(...) ((const unsigned char[SIDE]){__VA_ARGS__})

static uint64_t count_between(const unsigned char one[SIDE], const unsigned char other[SIDE])
{
    auto_image first = columns(one);
    auto_image second = columns(other);
    auto_image marked = {0};
    auto_image marked_back = {0};
    uint64_t count = image_difference(&first, &second, &marked);

    assert_int_equal(image_difference(&second, &first, &marked_back), count);
    return count;
}

static void rounding_does_not_count(void **state G_GNUC_UNUSED)
{
    assert_int_equal(count_between(SHADES(0), SHADES(3, 3, 3, 3, 3, 3, 3, 3)), 0);
    assert_int_equal(count_between(SHADES(0), SHADES(4, 4, 4, 4, 4, 4, 4, 4)), SIDE * SIDE);
}

static void the_smoothing_of_an_edge_does_not_count(void **state G_GNUC_UNUSED)
{
    assert_int_equal(count_between(SHADES(255, 255, 255, 90), SHADES(255, 255, 255, 160)), 0);
    assert_int_equal(count_between(SHADES(255, 255, 255, 90), SHADES(255, 255, 255, 0)), 0);
}

static void a_stroke_that_shifts_by_part_of_a_pixel_does_not_count(void **state G_GNUC_UNUSED)
{
    assert_int_equal(count_between(SHADES(0, 0, 0, 250), SHADES(0, 0, 0, 180, 70)), 0);
    assert_int_equal(count_between(SHADES(0, 0, 0, 250), SHADES(0, 0, 0, 0, 250)), 2 * SIDE);
}

static void a_stroke_that_grows_counts(void **state G_GNUC_UNUSED)
{
    assert_int_equal(count_between(SHADES(0, 0, 0, 250), SHADES(0, 0, 0, 250, 200)), SIDE);
}

static void an_edge_that_has_moved_counts(void **state G_GNUC_UNUSED)
{
    assert_int_equal(count_between(SHADES(255, 255, 255), SHADES(255, 255, 255, 255)), SIDE);
}

static void a_thin_line_counts(void **state G_GNUC_UNUSED)
{
    assert_int_equal(count_between(SHADES(0), SHADES(0, 0, 0, 40)), SIDE);
    assert_int_equal(count_between(SHADES(0, 0, 0, 80), SHADES(0, 0, 0, 40)), SIDE);
}

static void one_pixel_in_a_corner_is_marked(void **state G_GNUC_UNUSED)
{
    auto_image expected = columns(SHADES(0));
    auto_image actual = columns(SHADES(0));
    auto_image marked = {0};

    actual.pixels[2] = 200;
    assert_int_equal(image_difference(&expected, &actual, &marked), 1);
    assert_memory_equal(marked.pixels, SHADES(230, 0, 40, 191, 191, 0), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_does_not_count),
        cmocka_unit_test(the_smoothing_of_an_edge_does_not_count),
        cmocka_unit_test(a_stroke_that_shifts_by_part_of_a_pixel_does_not_count),
        cmocka_unit_test(a_stroke_that_grows_counts),
        cmocka_unit_test(an_edge_that_has_moved_counts),
        cmocka_unit_test(a_thin_line_counts),
        cmocka_unit_test(one_pixel_in_a_corner_is_marked),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
