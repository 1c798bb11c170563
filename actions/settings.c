#include "actions/settings.h"

#define LARGEST_VIEWPORT 10000

#define APPLE(device)                                                                                        \
    "Mozilla/5.0 (" device                                                                                   \
    " like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
#define ANDROID(kind)                                                                                        \
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 " kind       \
    "Safari/537.36"

static const char *const device_names[] = {"iPhone SE",  "iPhone 13", "iPhone 14", "iPhone 15", "iPhone 16",
                                           "iPhone",     "iPad",      "Pixel 7",   "Pixel 8",   "Pixel",
                                           "Galaxy S24", "phone",     "tablet",    "desktop",   NULL};

/* The first whose name begins the chosen one. */
static const struct device {
    const char *name, *viewport;
    double density;
    const char *user_agent;
} devices[] = {
    {"iPhone SE", "375x667", 2, APPLE("iPhone; CPU iPhone OS 18_0")},
    {"iPhone 13", "390x844", 3, APPLE("iPhone; CPU iPhone OS 18_0")},
    {"iPhone 14", "390x844", 3, APPLE("iPhone; CPU iPhone OS 18_0")},
    {"iPhone", "393x852", 3, APPLE("iPhone; CPU iPhone OS 18_0")},
    {"iPad", "820x1180", 2, APPLE("iPad; CPU OS 18_0")},
    {"Pixel", "412x915", 2.625, ANDROID("Mobile ")},
    {"Galaxy", "360x780", 3, ANDROID("Mobile ")},
    {"phone", "390x844", 2, ANDROID("Mobile ")},
    {"tablet", "800x1280", 2, ANDROID("")},
    {"", "1280x720", 1},
};

char *viewport_complaint(const char *text)
{
    g_auto(GStrv) sides = g_strsplit(text, "x", 2);

    if (g_strv_length(sides) == 2 &&
        g_ascii_string_to_unsigned(sides[0], 10, 1, LARGEST_VIEWPORT, NULL, NULL) &&
        g_ascii_string_to_unsigned(sides[1], 10, 1, LARGEST_VIEWPORT, NULL, NULL))
        return NULL;
    return g_strdup_printf(
        "a viewport is a width and a height in pixels, each up to %d\nwrite it like 1280x720",
        LARGEST_VIEWPORT);
}

json_t *viewport_of(const char *text)
{
    char *rest;
    json_int_t width = strtol(text, &rest, 10);

    return json_pack("{sI sI}", "width", width, "height", (json_int_t)strtol(rest + 1, NULL, 10));
}

static char *locale_complaint(const char *text)
{
    return g_regex_match_simple("^[a-z]{2,3}(-[a-z0-9]{2,8})*$", text,
                                G_REGEX_CASELESS | G_REGEX_DOLLAR_ENDONLY, 0)
               ? NULL
               : g_strdup("a locale is a language, and perhaps a country after a hyphen\nwrite it like de or "
                          "en-GB");
}

/* Where the system has no list of zones, the browser is the judge. */
static char *timezone_complaint(const char *text)
{
    g_autoptr(GTimeZone) known = g_time_zone_new_identifier("Europe/Oslo"),
                         zone = g_time_zone_new_identifier(text);

    return zone || !known
               ? NULL
               : g_strdup_printf("there is no time zone \"%s\"\nwrite it like Europe/Oslo or UTC", text);
}

static char *proxy_complaint(const char *text)
{
    g_autofree char *scheme = NULL;
    int port = -1;

    g_uri_split_network(text, G_URI_FLAGS_PARSE_RELAXED, &scheme, NULL, &port, NULL);
    return port > 0 && (strcmp(scheme, "http") == 0 || strcmp(scheme, "socks5") == 0)
               ? NULL
               : g_strdup("a proxy is http://HOST:PORT or socks5://HOST:PORT, perhaps with USER:PASSWORD@ "
                          "before the host");
}

static char *one_line_complaint(const char *text)
{
    return strpbrk(text, "\r\n") ? g_strdup("a header cannot hold a line break") : NULL;
}

const struct option header_value_option = {
    .type = TYPE_TEXT, .flags = OPTION_MAY_BE_EMPTY, .complain = one_line_complaint};

char *headers_complaint(const json_t *headers)
{
    const char *name;
    json_t *value;

    json_object_foreach((json_t *)headers, name, value)
        if (!*name || name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "!#$%&'*+-.^_`|~")])
            return g_strdup_printf("\"%s\" cannot be a header's name\nit takes letters, digits and hyphens",
                                   name);
    return NULL;
}

static const struct option credentials_fields[] = {
    {"user", TYPE_TEXT, "The user's name.", OPTION_REQUIRED},
    {"password", TYPE_TEXT, "The password.", OPTION_REQUIRED | OPTION_MAY_BE_EMPTY},
    {0},
};

static const struct option place_fields[] = {
    {"latitude", TYPE_NUMBER, "In degrees north.", OPTION_REQUIRED, .minimum = -90, .maximum = 90},
    {"longitude", TYPE_NUMBER, "In degrees east.", OPTION_REQUIRED, .minimum = -180, .maximum = 180},
    {0},
};

const struct option browser_options[] = {
    {"viewport", TYPE_TEXT, "The width and height of the page, in pixels: the device's, or else 1280x720.",
     .complain = viewport_complaint},
    {"device", TYPE_CHOICE, "A screen, touch and user agent to imitate. The browser stays what it is.",
     .choices = device_names},
    {"locale", TYPE_TEXT, "The language, and the way of writing numbers and dates.",
     .complain = locale_complaint},
    {"timezone", TYPE_TEXT, "The time zone, such as Europe/Oslo.", .complain = timezone_complaint},
    {"color_scheme", TYPE_CHOICE, "What the person prefers.",
     .choices = (const char *const[]){"light", "dark", NULL}},
    {"user_agent", TYPE_TEXT, "What the browser calls itself.", .complain = one_line_complaint},
    HEADERS_OPTION("Headers for every request to base_url's origin, and for no other."),
    {"basic_auth", TYPE_MAPPING, "Credentials for base_url's origin, and for no other.", OPTION_CREDENTIALS,
     .fields = credentials_fields},
    {"geolocation", TYPE_MAPPING, "Where the person is. Pages may ask for it.", .fields = place_fields},
    {"permissions", TYPE_CHOICE, "What pages may use without asking.", OPTION_LIST,
     .choices = (const char *const[]){"geolocation", "notifications", "clipboard", "clipboard-read",
                                      "clipboard-write", "camera", "microphone", "midi", NULL}},
    {"proxy", TYPE_TEXT, "A proxy for every host but localhost and 127.0.0.1.", .complain = proxy_complaint},
    {"ignore_https_errors", TYPE_BOOLEAN, "Accept any certificate."},
    {0},
};

const struct option crawl_options[] = {
    {"delay", TYPE_DURATION, "The least time between two page loads from one host."},
    {"robots", TYPE_CHOICE,
     "Whether robots.txt binds the pages that `extract` goes on to; `obey` by default.",
     .choices = (const char *const[]){"obey", "ignore", NULL}},
    {"skip", TYPE_CHOICE, "What is not to be fetched.", OPTION_LIST | OPTION_MAY_BE_EMPTY,
     .choices = (const char *const[]){"images", "fonts", "media", NULL}},
    {0},
};

unsigned crawl_needs(const json_t *crawl)
{
    return json_array_size(json_object_get(crawl, "skip")) ? NEED_INTERCEPTION : 0;
}

unsigned browser_needs(const json_t *browser)
{
    return (json_object_get(browser, "proxy") ? NEED_GATE | NEED_GATE_ITSELF | NEED_TUNNELS : 0) |
           (json_object_get(browser, "headers") || json_object_get(browser, "basic_auth") ? NEED_INTERCEPTION
                                                                                          : 0);
}

json_t *emulation_of(json_t *browser)
{
    const struct device *device = devices;
    json_t *emulation = json_deep_copy(browser);

    while (!g_str_has_prefix(member_text_or(browser, "device", ""), device->name))
        device++;
    json_object_update_new(emulation, viewport_of(member_text_or(browser, "viewport", device->viewport)));
    json_object_update_missing_new(emulation,
                                   json_pack("{sf sb ss*}", "density", device->density, "mobile",
                                             device->user_agent != NULL, "user_agent", device->user_agent));
    if (json_object_get(browser, "geolocation"))
        json_array_append_new(member_list(emulation, "permissions"), json_string("geolocation"));
    return emulation;
}
