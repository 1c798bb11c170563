/* Credentials in settings, requests and addresses, which become secrets as they are met. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Makes secrets of the values, at any depth, whose names `is_secret` says yes to. */
void hide_named_values(const json_t *values, bool (*is_secret)(const char *name));

/* The same for the password in `https://user:password@host`. Any other text, or NULL, is passed over. */
void hide_address_password(const char *address);

/* The headers for base_url's origin, new or NULL, from the keys under `browser`. Hides their credentials. */
json_t *home_headers_of(const json_t *browser);
