/*
 * Mutation for inputs that are JSON values, one after another. Nearly every change of a byte would only break
 * the syntax, which is jansson's to read; so most changes are made to one value of the parsed input.
 */
#include <stdint.h>

#include "base/json.h"
#include "tests/fuzz/fuzz.h"

#define LONGEST_TEXT 512

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);

static const char odd_values[] =
    "[null, true, false, 0, -1, 1, 0.5, 2147483648, 9223372036854775807, -9223372036854775808, 1e308, [], {},"
    " [null], \"\", \" \", \"\\n\", \"${\", \"${x}\", \"\\u001b[2J\", \"\\u202e\\ud83c\\udf3f\"]";

/* A member of an object, or an item of an array. */
struct slot {
    json_t *owner;
    const char *name;
    size_t index;
};

static void gather_slots(json_t *owner, GArray *slots)
{
    struct slot slot = {owner};
    json_t *value;

    json_array_foreach(owner, slot.index, value) {
        g_array_append_val(slots, slot);
        gather_slots(value, slots);
    }
    json_object_foreach(owner, slot.name, value) {
        g_array_append_val(slots, slot);
        gather_slots(value, slots);
    }
}

static struct slot any_slot(const GArray *slots, GRand *random)
{
    return g_array_index(slots, struct slot, g_rand_int_range(random, 0, slots->len));
}

static json_t *value_in(struct slot slot)
{
    return slot.name ? json_object_get(slot.owner, slot.name) : json_array_get(slot.owner, slot.index);
}

static json_t *mutated_text(const json_t *value)
{
    char text[LONGEST_TEXT + 1];

    g_strlcpy(text, json_string_value(value) ?: "", sizeof text);
    text[LLVMFuzzerMutate((uint8_t *)text, strlen(text), LONGEST_TEXT)] = '\0';
    return json_text(text);
}

static json_t *odd_value(GRand *random)
{
    json_auto_t *all = json_loads(odd_values, 0, NULL);

    return json_incref(json_array_get(all, g_rand_int_range(random, 0, json_array_size(all))));
}

/* With NULL, takes the value out. */
static void replace(struct slot slot, json_t *value)
{
    if (slot.name && value)
        json_object_set_new(slot.owner, slot.name, value);
    else if (slot.name)
        json_object_del(slot.owner, slot.name);
    else if (value)
        json_array_set_new(slot.owner, slot.index, value);
    else
        json_array_remove(slot.owner, slot.index);
}

static void change_one(json_t *values, GRand *random)
{
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(struct slot));

    gather_slots(values, slots);
    struct slot slot = any_slot(slots, random), other = any_slot(slots, random);

    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        return replace(slot, NULL);
    case 1:
        return replace(slot, odd_value(random));
    case 2:
        return replace(slot, json_deep_copy(value_in(other)));
    case 3:
        if (slot.name)
            return replace((struct slot){slot.owner, other.name ?: ""}, json_deep_copy(value_in(other)));
        json_array_insert_new(slot.owner, slot.index,
                              json_deep_copy(json_array_get(slot.owner, other.index) ?: value_in(slot)));
        return;
    default:
        return replace(slot, mutated_text(value_in(slot)));
    }
}

static json_t *values_in(const char *bytes, size_t length)
{
    json_t *values = json_array(), *value;
    json_error_t end;

    for (size_t at = 0; (value = json_loadb(bytes + at, length - at, JSON_DISABLE_EOF_CHECK, &end));
         at += end.position)
        json_array_append_new(values, value);
    return values;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed)
{
    json_auto_t *values = seed % 5 ? values_in((char *)bytes, length) : NULL;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) lines = g_string_new(NULL);

    if (json_array_size(values))
        change_one(values, random);
    for (size_t index = 0; index < json_array_size(values); index++) {
        g_autofree char *line = json_dumps(json_array_get(values, index), JSON_COMPACT | JSON_ENCODE_ANY);

        g_string_append_printf(lines, "%s\n", line);
    }
    if (!lines->len || lines->len > room)
        return LLVMFuzzerMutate(bytes, length, room);
    memcpy(bytes, lines->str, lines->len);
    return lines->len;
}
