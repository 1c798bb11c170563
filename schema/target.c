#include "schema/target.h"

/* WAI-ARIA 1.2 and `image`, without the abstract roles. The commonest come first, as messages list them. */
static const char *const roles[] = {
    "button",        "link",          "textbox",      "checkbox",    "heading",
    "alert",         "alertdialog",   "application",  "article",     "banner",
    "blockquote",    "caption",       "cell",         "code",        "columnheader",
    "combobox",      "complementary", "contentinfo",  "definition",  "deletion",
    "dialog",        "directory",     "document",     "emphasis",    "feed",
    "figure",        "form",          "generic",      "grid",        "gridcell",
    "group",         "image",         "img",          "insertion",   "list",
    "listbox",       "listitem",      "log",          "main",        "marquee",
    "math",          "menu",          "menubar",      "menuitem",    "menuitemcheckbox",
    "menuitemradio", "meter",         "navigation",   "none",        "note",
    "option",        "paragraph",     "presentation", "progressbar", "radio",
    "radiogroup",    "region",        "row",          "rowgroup",    "rowheader",
    "scrollbar",     "search",        "searchbox",    "separator",   "slider",
    "spinbutton",    "status",        "strong",       "subscript",   "superscript",
    "switch",        "tab",           "table",        "tablist",     "tabpanel",
    "term",          "time",          "timer",        "toolbar",     "tooltip",
    "tree",          "treegrid",      "treeitem",     NULL};

int target_read_nth(const char *text)
{
    guint64 number;

    if (g_ascii_strcasecmp(text, "last") == 0)
        return -1;
    return g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &number, NULL) ? (int)number : 0;
}

static char *nth_complaint(const char *text)
{
    return target_read_nth(text) ? NULL : g_strdup("`nth` takes a number, where 1 is the first, or `last`");
}

const struct option narrowing_options[] = {
    {"role", TYPE_CHOICE, "Only things of this kind, by its ARIA role.", .choices = roles},
    {"within", TYPE_TARGET, "Only inside this dialog, form, section or frame."},
    {"near", TYPE_TARGET, "The match that is closest to this, such as in the same row or card."},
    {"nth", TYPE_TEXT, "Which of several matches: a number from 1, or `last`.", .complain = nth_complaint},
    {0},
};

const struct option target_fields[] = {
    {"target", TYPE_TARGET, "What a person reads on the page.", OPTION_REQUIRED | OPTION_MAIN_TARGET},
    {0},
};

const char *target_read_prefix(const char **text)
{
    static const char *const prefixes[] = {"text", "contains", "css", "xpath", "testid", "beside"};

    for (size_t index = 0; index < G_N_ELEMENTS(prefixes); index++) {
        size_t length = strlen(prefixes[index]);

        if (strncmp(*text, prefixes[index], length) == 0 && (*text)[length] == '=') {
            *text += length + 1;
            return prefixes[index];
        }
    }
    return "words";
}
