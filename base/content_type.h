/* The media type that a file's name stands for. */
#pragma once

const char *content_type_of(const char *path);
