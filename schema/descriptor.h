/*
 * Descriptors: the one place that knows an action's name, options, types, help and example. Checking,
 * compiling, `exec`, `actions`, the JSON Schema and the reference page are all made from them.
 *
 * A value has three forms:
 *   written   as in a playbook, or in the params of an `exec` line
 *   compiled  checked JSON that keeps its ${}; `compile` prints it, and `exec` accepts it
 *   resolved  with variables filled in and every type final; handlers read this
 *
 * A compiled command is
 *   {"command_type": ..., "params": {...}, "source": {"file", "line", "column", "length"}, "step": {...}}
 * where `source` is the step's main value (its verb, if it has none) and `step` holds "verb", "title" (the
 * verb and its main value as written, ${} kept) and the compiled step options. A step that compiles to
 * several commands has `step` on the first one alone.
 */
#pragma once

#include "base/failure.h"

enum type {
    TYPE_NONE,
    TYPE_TEXT,
    TYPE_BOOLEAN,
    TYPE_INTEGER,
    TYPE_NUMBER,
    TYPE_DURATION, /* written with a unit; in commands, milliseconds under the name with `_ms` added */
    TYPE_CHOICE,   /* one of `choices`, in any case */
    TYPE_VARIABLE, /* a name that later steps may use in ${}; never filled in */
    TYPE_PATH,     /* resolved to an absolute path, from the folder of the file that names it */
    TYPE_SCRIPT,   /* text that is never filled in */
    /*
     * Resolved to a list of alternatives, each
     *   {"by": "words" | "text" | "contains" | "css" | "xpath" | "testid" | "beside" | "any",
     *    "text", "role",
     *    "nth" (from 1, or -1 for last), "within": [...], "near": [...]}
     * The prefix is read before variables are filled in. "any" is a role with no text.
     */
    TYPE_TARGET,
    TYPE_FORM,       /* targets to texts; resolved to a list of {"target": [...], "value": text}, in order */
    TYPE_MAPPING,    /* of `fields` */
    TYPE_DICTIONARY, /* of any names, each with a value as `each` describes */
    TYPE_DATA,  /* any lists and mappings of text; a lone ${name} resolves to the variable's whole value */
    TYPE_STEPS, /* compiled to a list of commands, which resolving leaves as they are */
    TYPE_CONDITION, /* one step that is a check; compiled as TYPE_STEPS is */
    TYPE_JSON,      /* as TYPE_DATA, but unquoted numbers, true, false and null are JSON's own */
    TYPE_ROWS,      /* a list, or one item; or a data file's name, which resolves to {"file": its path} */
};

enum option_flag {
    OPTION_REQUIRED = 1 << 0,
    OPTION_LIST = 1 << 1,         /* one value or several; always a list once compiled */
    OPTION_MAY_BE_EMPTY = 1 << 2, /* "" is a value; elsewhere it is a mistake, when written or filled in */
    OPTION_TYPED = 1 << 3,        /* typed into the step's target, so secret if that reads like a password */
    OPTION_MAIN_TARGET = 1 << 4,  /* `role`, `within`, `near` and `nth` stand beside it and resolve into it */
    OPTION_COMMAND_ONLY = 1 << 5, /* no playbook may write it */
    OPTION_STEP_ONLY = 1 << 6,    /* no `exec` line may write it */
    OPTION_ADDRESS = 1 << 7, /* may be relative to base_url; a run with none is refused before it starts */
    OPTION_CREDENTIALS = 1 << 8,   /* a value under a name that reads like a password is secret */
    OPTION_HEADERS = 1 << 9,       /* so is one under a name that reads like a token, a key or a cookie */
    OPTION_MARKABLE = 1 << 10,     /* secret where its step says `secret: true` */
    OPTION_SHORTHAND = 1 << 11,    /* of a mapping: a text alone is the value of its first key */
    OPTION_COUNTS_PAGES = 1 << 12, /* of a script: its handler fills it in, with ${page} too */
    OPTION_READ = 1 << 13,         /* of a path: the file has to be there */
};

/* A list of options ends with one that has no name. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): tables give the first members by position. */
struct option {
    const char *name;
    enum type type;
    const char *help;
    unsigned flags;
    const char *const *choices;  /* ends with NULL */
    const struct option *fields; /* of a TYPE_MAPPING */
    const struct option *each;   /* of a TYPE_DICTIONARY */
    double minimum, maximum;     /* of a number; the maximum holds if it is above the minimum */
    const char *fallback;        /* as it would be written; compiled in when the option is missing */
    /* What is wrong with a text, for the caller to free, or NULL. One with ${} is judged once filled in. */
    char *(*complain)(const char *text);
    unsigned needs; /* of a step that has it */
};

/* What a test has to be given before it starts. */
enum need {
    NEED_GATE = 1 << 0,
    NEED_INTERCEPTION = 1 << 1,
    NEED_DOWNLOADS = 1 << 2,
    NEED_REQUEST_LOG = 1 << 3,
    NEED_CLOCK = 1 << 4,
    NEED_GATE_ITSELF = 1 << 5, /* with NEED_GATE: nothing that is fixed at the start can stand in for it */
    NEED_TUNNELS = 1 << 6,     /* with both: nor can a browser that blocks requests itself */
    NEED_MANY_TABS = 1 << 7,   /* that load pages at once, and succeed or fail together */
    NEED_ASKING = 1 << 8,      /* some step has an `is_possible` */
};

struct stage; /* actions/step.h */
struct step;

#define OPTION_GROUPS 4

/* A verb of playbooks, a command, or both. */
struct action {
    const char *verb;    /* with a `run`, it is a command too */
    const char *command; /* in place of a verb, for what only `exec` and compiling reach */
    const char *family;  /* the heading that help and the reference list it under */
    const char *summary;
    const char *example; /* steps, or for a command with no verb an `exec` line */
    const char *gives;   /* the command's result and error codes, for the reference */
    struct option value; /* the main value; its name is the param's */
    const struct option *options[OPTION_GROUPS];
    unsigned needs;
    bool is_check;    /* it only looks, so it can be a condition */
    bool includes;    /* its main value names a playbook, whose steps become the param `steps` */
    bool without_tab; /* the command does not work on one tab, so `exec` asks for none */
    /* What is wrong with the compiled params as a whole, for the caller to free, or NULL. */
    char *(*complain)(const json_t *params);
    /* The list of {"command_type", "params"} for compiled params. By default there is one command. */
    json_t *(*compile)(json_t *params);
    /* Fails with `unsupported` before a test's first step, with nothing filled in, if the browser cannot. */
    bool (*is_possible)(const struct stage *stage, const json_t *params, struct failure *failure);
    bool (*run)(struct step *step, struct failure *failure);
};

/* What people and other tools call a verb. These are only ever suggested. */
struct synonyms {
    const char *verb;
    const char *words; /* with a space between them */
};

struct language {
    const struct action *const *actions; /* ends with NULL */
    const struct option *step_options;   /* those that every step may have */
    const struct synonyms *synonyms;     /* ends with one that has no verb, or is NULL */
};

const char *action_name(const struct action *action);

/* NULL if there is none. The first finds either of the others. */
const struct action *language_action(const struct language *language, const char *name);
const struct action *language_verb(const struct language *language, const char *verb);
const struct action *language_command(const struct language *language, const char *command_type);

/* A new list of one command, as `compile` returns it. */
json_t *as_one_command(const char *command_type, json_t *params);
