#include "base/content_type.h"

#include <glib.h>
#include <string.h>

#define UTF8 "; charset=utf-8"

static const struct {
    const char *extension;
    const char *type;
} content_types[] = {
    {".avif", "image/avif"},
    {".bmp", "image/bmp"},
    {".css", "text/css" UTF8},
    {".csv", "text/csv" UTF8},
    {".gif", "image/gif"},
    {".gz", "application/gzip"},
    {".htm", "text/html" UTF8},
    {".html", "text/html" UTF8},
    {".ico", "image/x-icon"},
    {".ics", "text/calendar" UTF8},
    {".jpeg", "image/jpeg"},
    {".jpg", "image/jpeg"},
    {".js", "text/javascript" UTF8},
    {".json", "application/json" UTF8},
    {".map", "application/json" UTF8},
    {".md", "text/markdown" UTF8},
    {".mjs", "text/javascript" UTF8},
    {".mp3", "audio/mpeg"},
    {".mp4", "video/mp4"},
    {".ogg", "audio/ogg"},
    {".otf", "font/otf"},
    {".pdf", "application/pdf"},
    {".png", "image/png"},
    {".svg", "image/svg+xml" UTF8},
    {".tsv", "text/tab-separated-values" UTF8},
    {".ttf", "font/ttf"},
    {".txt", "text/plain" UTF8},
    {".vtt", "text/vtt" UTF8},
    {".wasm", "application/wasm"},
    {".wav", "audio/wav"},
    {".webm", "video/webm"},
    {".webmanifest", "application/manifest+json" UTF8},
    {".webp", "image/webp"},
    {".woff", "font/woff"},
    {".woff2", "font/woff2"},
    {".xhtml", "application/xhtml+xml" UTF8},
    {".xml", "application/xml" UTF8},
    {".zip", "application/zip"},
};

const char *content_type_of(const char *path)
{
    const char *extension = strrchr(path, '.');

    for (size_t index = 0; extension && index < G_N_ELEMENTS(content_types); index++)
        if (g_ascii_strcasecmp(extension, content_types[index].extension) == 0)
            return content_types[index].type;
    return "application/octet-stream";
}
